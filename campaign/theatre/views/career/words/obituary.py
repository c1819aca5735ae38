"""A ship's life in a few sentences: while she serves, and when she is lost."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from campaign.core.figures import show_date
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.views.career.episodes import Action, ChangedHands, Chased, Command, Episode, Lost, Mishap, Prizes
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words import prose
from campaign.theatre.views.career.words.phrases import sentence, several, span, the_side, times
from campaign.theatre.views.career.words.voice import Voice


def end_of(record: ServiceRecord) -> Lost | ChangedHands | None:
    """How she was lost to the side that she began with, if she has been. A fort is rebuilt, and never lost."""
    ship = record.ship
    if ship.role == "fort":
        return None
    if ship.fate != "afloat":
        return next(reversed(record.of_kind(Lost)), None)
    return next(reversed(record.of_kind(ChangedHands)), None) if ship.side != ship.first_side else None


def epitaph(record: ServiceRecord) -> str:
    """Such as "Sunk by Kearsarge, Channel, 19 Jun 1864"."""
    if not (end := end_of(record)):
        return ""
    if isinstance(end, ChangedHands) or end.fate == "interned":
        how = sentence(end.lines[0].entry.cause)[:-1]
        if isinstance(end, ChangedHands) and end.side:
            captor = record.names.side(end.side)
            how = how.replace(f" by {captor}", f" by {the_side(captor)}")
    else:
        attacker = end.last_blow and end.last_blow.entry.attacker
        how = f"Sunk by {record.names.ships([attacker])}" if attacker else "Sunk"
    return ", ".join(filter(None, [how, end.place, show_date(end.date)]))


def in_brief(record: ServiceRecord) -> str:
    """Such as "3 actions, 1 ship beaten, 31 prizes"."""
    totals = record.totals
    counts = ((totals.actions, "action", ""), (totals.beaten, "ship", " beaten"), (totals.prizes, "prize", ""))
    return ", ".join(f"{n} {noun}{'s' if n > 1 else ''}{more}" for n, noun, more in counts if n) or "never in action"


def obituary(record: ServiceRecord) -> list[str]:
    """Its paragraphs. There are none for a ship that has not been lost."""
    if not (end := end_of(record)):
        return []
    return [" ".join(_last_day(Voice(record), end)), life(record)]


def life(record: ServiceRecord) -> str:
    """The second of them."""
    if not (end := end_of(record)):
        return ""
    return " ".join(_life(Voice(until(record, end)), end))


def until(record: ServiceRecord, end: Episode) -> ServiceRecord:
    """Without what a prize went on to do under her new flag."""
    return replace(record, episodes=[*takewhile(lambda episode: episode is not end, record.episodes), end])


def _last_day(voice: Voice, end: Episode) -> Iterator[str]:
    record = voice.record
    yield f"{', '.join(filter(None, [end.place, show_date(end.date)]))}."
    for episode in record.episodes:
        same_action = isinstance(episode, Action) and episode.entered == end.entered and episode.date == end.date
        if (
            same_action
            or episode is end
            or (isinstance(episode, Command) and episode.date == end.date and episode.is_final)
        ):
            yield prose.words(voice, episode)
    fate_is_told = any(one.date == end.date and one.is_final for one in record.of_kind(Command))
    if record.ship.captain and not fate_is_told and isinstance(end, Lost):
        yield f"Her captain was {record.ship.captain}."


def _life(voice: Voice, end: Episode) -> Iterator[str]:
    record, totals = voice.record, voice.record.totals
    served = (end.date - record.episodes[0].date).days
    if record.is_whole and served:
        yield f"She had served {span(served)}."
    # A ship of ours that is taken becomes a stranger, but we know what she did before.
    is_known = record.is_whole or record.ship.first_side == record.view.side
    known = "She" if is_known else "So far as we know, she"
    if totals.prizes:
        dollars = sum(prize.dollars for haul in record.of_kind(Prizes) for prize in haul.prizes)
        worth = f", worth {voice.names.prizes.money(dollars)}" if dollars else ""
        yield f"{known} took {several(totals.prizes, 'prize')}{worth}."
    if totals.actions > 1:
        otherwise = -sum(mishap.hull_change for mishap in record.of_kind(Mishap))
        besides = f", besides {otherwise} that she lost out of action" if otherwise else ""
        fights = several(totals.actions, "action")
        yield f"In {fights} she dealt {totals.dealt} hull and lost {record.hull_lost}{besides}."
    elif totals.actions and end.engagement:
        yield "It was her first action." if is_known else "It was the only time that we fought her."
    if record.beaten:
        yield f"She had beaten {voice.ships(dict.fromkeys(one.ship for one in record.beaten))}."
    if escapes := sum(run.ran == "she" and run.got_clear for run in record.of_kind(Chased)):
        yield f"She outran her hunters {times(escapes)}."
    if rival := record.rival:
        yield f"She and {voice.ships([rival.ship])} had met {times(rival.meetings)}."
    blows = {line.entry.id: line for line in record.history.lines}
    for one in carried(record.view, record.ship, record.history.lines, end.date):
        if one.opened and one.opened.attacker and one.opened.date < end.date:
            mark = (
                f"a patch on her {one.harm.word}" if one.state == "scar" else voice.injuries([blows[one.opened.id]])[0]
            )
            since = f"{voice.ships([one.opened.attacker])}, from {show_date(one.opened.date)}"
            yield f"To the end she bore the mark of {since}: {mark}."
            return
