"""A ship's picture and story, for her own document, a campaign's and her printed card."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from campaign.core.figures import show_date
from campaign.core.ledger import HULL
from campaign.exchange.documents.blocks import Block, Heading, Paragraph, ShipCard, Table
from campaign.exchange.documents.figures.ship import hull_chart, portrait
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.captains import caption
from campaign.theatre.views.career.episodes import Episode
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words import prose, summary
from campaign.theatre.views.career.words.obituary import in_brief, obituary
from campaign.theatre.views.career.words.voice import Voice
from campaign.theatre.views.ship_status import state_of

PICTURE, PICTURE_ON_A_CARD = (110, 20), (76, 12)
"""Columns and rows."""
ON_A_CARD = ("fought", "wounded", "damaged", "patched", "mended", "refitted", "changed hands", "lost")
LINES_ON_A_CARD = 3
LONGEST_NOTE_ON_A_CARD = 300


def _carries(voice: Voice) -> list[str]:
    return [
        f"{one.mark} {one.name}{f': {one.cost}' if one.cost else ''}.".strip()
        for one in (*summary.burdens(voice.record), *summary.hull_hits(voice.record))
    ]


def bare_card(view: View, ship: Known) -> ShipCard:
    """With her damage crossed off, and nothing of her past."""
    rules = view.rules
    parts = [(part, ship.damage.get(part.name, 0)) for part in rules.parts(ship.card)]
    labelled = any(part.label and not part.place for part, _ in parts if part.kind == "guns")
    about = [view.side_name(ship.side), view.fleet_name(ship), caption(view, ship)]
    guns = [] if labelled or rules.template else rules.batteries(ship.card, {})
    particulars = " · ".join(filter(None, [*rules.particulars(ship.card, {}), *guns, rules.warning(ship.card)]))
    return ShipCard(ship.name, " · ".join(filter(None, about)), particulars, rules.critical_point(ship.card), parts)


def card(record: ServiceRecord, notes: Sequence[str]) -> ShipCard:
    """It lies on the table, so it is given only the notes that are for everyone."""
    plain, voice = bare_card(record.view, record.ship), Voice(record)
    latest = [episode for episode in record.episodes if episode.kind in ON_A_CARD][-LINES_ON_A_CARD:]
    story = [f"{show_date(episode.date)}: {prose.words(voice, episode)}" for episode in latest]
    totals = [f"{in_brief(record)}."] if any(record.totals) else []
    carries = _carries(voice)
    if record.view.rules.template:
        # Her boxes say it all, but for the numbers on her picture.
        names = [(one.mark, one.name.rpartition(" ")[0]) for one in summary.burdens(record)]
        names += [(one.mark, plain.parts[0][0].label) for one in summary.hull_hits(record)]
        key = "; ".join(f"{mark} {name}" for mark, name in names if mark)
        carries, story = [], [*story, *([f"The numbers on her picture show where she is hit: {key}."] if key else ())]
    return plain._replace(
        portrait=portrait(record, *PICTURE_ON_A_CARD, with_key=False),
        carries=[*carries, *notes_on_a_card(notes)],
        story=[*totals, *story],
    )


def notes_on_a_card(notes: Sequence[str]) -> list[str]:
    return [shorten(note, LONGEST_NOTE_ON_A_CARD, placeholder="…") for note in notes[-LINES_ON_A_CARD:]]


def story_blocks(record: ServiceRecord, level: int) -> Iterator[Block]:
    view, ship, voice = record.view, record.ship, Voice(record)
    yield portrait(record, *PICTURE)
    yield from (Paragraph(paragraph, quoted=True) for paragraph in obituary(record))
    particulars = [*view.rules.particulars(ship.card, ship.damage), *view.rules.batteries(ship.card, ship.damage)]
    side = view.side_name(ship.side)
    state = f"Hull {view.hull(ship)} of {view.hull_max(ship)}; {state_of(view, ship)}"
    yield Paragraph(f"{'' if side in state else f'{side}. '}{state}. Her card now: {', '.join(particulars)}.")
    facts = {
        "She carries": " ".join(_carries(voice)),
        "Captain": caption(view, ship),
        "Record": "; ".join(summary.record_phrases(voice)),
        "Rival": summary.rivalry(voice),
    }
    yield from (Paragraph(f"{label}: {words.removesuffix('.')}.") for label, words in facts.items() if words)
    if any(part.place for part in record.history.parts):
        yield bare_card(view, ship)
    if any(line.entry.part == HULL for line in record.history.lines):
        yield hull_chart(voice)
    if record.episodes:
        yield Heading("Her story", level)
        yield Table(("Date", "Place", "What befell her", "Hull"), [_row(voice, episode) for episode in record.episodes])
    if record.history.lines:
        yield Heading("Every hit and repair", level)
        yield _ledger(record)


def _row(voice: Voice, episode: Episode) -> tuple[str, ...]:
    change = f"{episode.hull_change:+d}" if episode.hull_change else ""
    return show_date(episode.dateline), episode.place, prose.words(voice, episode), change


def _ledger(record: ServiceRecord) -> Table:
    history = record.history
    rows = [
        (
            str(record.hit_numbers.get(line.entry.id, "")),
            show_date(line.entry.date),
            line.entry.place,
            " ".join(filter(None, [history.cause(line), history.earlier(line), line.entry.note])),
            history.dice(line),
            history.effect(line),
            str(history.hull(line)),
        )
        for line in history.lines
    ]
    return Table(("Hit", "Date", "Place", "Cause", "Dice", "Effect", "Hull"), rows)
