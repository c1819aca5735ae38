"""A ship's story beside the chapters. It has what was hers alone, and only points to the actions that they tell."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from campaign.core.ledger import HULL
from campaign.core.names import listed
from campaign.theatre.model.events import CaptainEvent
from campaign.theatre.views.career import episodes
from campaign.theatre.views.career.episodes import Episode
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words import prose
from campaign.theatre.views.career.words.battle_prose import BEAT
from campaign.theatre.views.career.words.epilogue import marks_borne
from campaign.theatre.views.career.words.phrases import WOUND, a_few, several, times
from campaign.theatre.views.career.words.voice import Voice
from campaign.theatre.views.chronicle.clashes import IN_ACTION, Clash
from campaign.theatre.views.chronicle.doings import is_of_the_war
from campaign.theatre.views.chronicle.past import Past

TOLD_ELSEWHERE = (episodes.Joined, episodes.Passage, episodes.PortCall, episodes.Chased, episodes.Epilogue)
"""By the chapters, or by her track."""
ENDINGS = {
    "sunk": "Lost in action against",
    "taken": "Taken in action against",
    "silenced": "Silenced by",
    "saved": "Struck, but was saved, in action against",
}


class Item(NamedTuple):
    date: date
    place: str
    text: str


class Stories:
    def __init__(self, past: Past, actions: Sequence[Clash]) -> None:
        self._past = past
        self._numbers = {id(party.action): clash.number for clash in actions for party in clash.parties}
        self._in_action = {(party.id, clash.date) for clash in actions for party in clash.parties}
        self._captors: dict[tuple[str, int], str] = {}

    def lines(self, record: ServiceRecord) -> list[Item]:
        """What happened in one place on one day is one item."""
        voice, follows_a_card, items = Voice(record), False, list[Item]()
        for episode in record.episodes:
            told = self._words(voice, episode)
            if not follows_a_card:
                # The card itself is in a chapter.
                told = prose.after_its_card(episode, told)
            follows_a_card = episode.card or (isinstance(episode, episodes.Incident) and bool(told))
            if isinstance(episode, episodes.Note):
                label = "A note" if episode.readers in ("", "everyone") else "A private note"
                items.append(Item(episode.dateline, "", f"{label}: {told}"))
            elif told and items and items[-1].date == episode.dateline and episode.place in ("", items[-1].place):
                items[-1] = items[-1]._replace(text=f"{items[-1].text} {told}")
            elif told:
                items.append(Item(episode.dateline, episode.place, told))
        return items

    def _words(self, voice: Voice, episode: Episode) -> str:
        was_in_action = (voice.record.ship.id, episode.date) in self._in_action
        match episode:
            case episodes.Action() if id(episode) in self._numbers:
                return self._pointer(voice, episode)
            case episodes.Wounded(in_action=True) | episodes.ChangedHands() | episodes.Lost(fate="sunk") if (
                was_in_action
            ):
                return ""
            case episodes.Incident(event=event) if is_of_the_war(self._past, event):
                return ""
            case episodes.Errand(is_done=True):
                return ""
            case episodes.NewCaptain(events=[event]) if event is _first_appointment(voice.record):
                # Her sketch names him.
                return ""
            case episodes.Command(events=events) if was_in_action:
                hers = [event for event in events if event.kind not in IN_ACTION]
                return prose.words(voice, replace(episode, events=hers)) if hers else ""
            case episodes.Prizes(prizes=prizes):
                # Ships in company share their prizes, which are named with the first of them.
                ship = voice.record.ship.id
                captors = {self._captors.setdefault((prize.name, prize.dollars), ship) for prize in prizes}
                if ship not in captors:
                    return f"Shared in {several(len(prizes), 'prize')} with {voice.ships(sorted(captors))}."
        return "" if isinstance(episode, TOLD_ELSEWHERE) else prose.words(voice, episode)

    def _pointer(self, voice: Voice, action: episodes.Action) -> str:
        enemies = voice.ships(action.enemies)
        groups = ((verb, [one.ship for one in action.beaten if one.ending == end]) for end, verb in BEAT.items())
        beat = listed(f"{verb} {voice.ships(ships)}" for verb, ships in groups if ships)
        if not action.enemies:
            told = {"sunk": "Lost in action", "taken": "Taken in action"}.get(action.ending, "In action")
        elif action.ending in ENDINGS:
            told = f"{ENDINGS[action.ending]} {enemies}"
        elif voice.record.ship.role == "transport" and action.consorts:
            told = f"With {voice.ships(action.consorts)}, in action against {enemies}"
        elif beat:
            told = beat[0].upper() + beat[1:]
        elif action.ran == "they" and action.enemy_left:
            told = f"Chased {enemies}, who got away"
        else:
            verb = {"she": "Chased by", "they": "Ran down", None: "Fought"}[action.ran]
            told = f"{verb} {enemies}{', and got away' if (action.ran, action.ending) == ('she', 'left') else ''}"
        return f"{told} (action {self._numbers[id(action)]})."


def _appointments(record: ServiceRecord) -> list[CaptainEvent]:
    """Those under her first flag."""
    told = (
        one
        for one in record.of_kind(episodes.Command)
        if record.condition_after(one.entered).side == record.ship.first_side
    )
    return [event for one in told for event in one.events if event.kind in ("appointed", "took over")]


def _first_appointment(record: ServiceRecord) -> CaptainEvent | None:
    """Only if she had no captain before it."""
    had_one = any(one.captain for one in record.of_kind(episodes.Joined))
    return None if had_one else next(iter(_appointments(record)), None)


def _captains(record: ServiceRecord) -> list[str]:
    ship = record.ship
    names = [one.captain for one in record.of_kind(episodes.Joined)]
    names += [record.names.captain(event.captain) for event in _appointments(record)]
    return [*dict.fromkeys(filter(None, [*names, ship.captain if ship.side == ship.first_side else ""]))]


def sketch(past: Past, record: ServiceRecord) -> str:
    """Whose she was, what she did in all, and how she stands."""
    view, ship, totals, voice = past.view, record.ship, record.totals, Voice(record)
    under = f", under {listed(captains, 'and then')}" if (captains := _captains(record)) else ""
    later = f", and afterwards for {past.side(ship.side)}" if ship.side != ship.first_side else ""
    verb = "was garrisoned" if ship.role == "fort" else "sailed"
    told = [f"{view.names[ship.id]} {verb} for {past.side(ship.first_side)}{under}{later}."]
    dollars = sum(prize.dollars for haul in record.of_kind(episodes.Prizes) for prize in haul.prizes)
    worth = f" worth {past.names.prizes.money(dollars)}" if dollars else ""
    deeds = [f"took {several(totals.prizes, 'prize')}{worth}"] if totals.prizes else []
    deeds += [f"was in {several(totals.actions, 'action')}"] if totals.actions else []
    if totals.dealt:
        blows = f", dealing {totals.dealt} hull and losing {record.hull_lost or 'none'}"
    else:
        blows = f", losing {record.hull_lost} hull" if record.hull_lost else ""
    if deeds:
        she = "She" if record.is_whole else "So far as is known, she"
        told.append(f"{she} {' and '.join(deeds)}{blows}.")
    if escapes := sum(run.ran == "she" and run.got_clear for run in record.of_kind(episodes.Chased)):
        told.append(f"She outran her hunters {times(escapes)}.")
    if record.rival:
        told.append(f"She crossed the path of {voice.ships([record.rival.ship])} {times(record.rival.meetings)}.")
    if ship.fate == "afloat":
        marks = [f"{view.hull(ship)} of her {view.hull_max(ship)} hull"] if HULL in ship.damage else []
        marks += marks_borne(voice)
        state = f"with {a_few(marks, 4, WOUND)}" if marks else "in good repair"
        seen = (
            "She finished"
            if past.is_over
            else "She is still in service,"
            if ship.id in view.ships
            else "She was last seen"
        )
        told.append(f"{seen} {state}.")
    return " ".join(told)
