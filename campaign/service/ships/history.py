"""The past, as one view may see it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Generic, NamedTuple, TypeVar, overload

from campaign.core.errors import Illegal
from campaign.core.ledger import FATE, FLAG, HULL, Condition, Entry, Fate, Line, enter, fold
from campaign.core.names import find
from campaign.service.amendments import as_corrected
from campaign.service.session import Session
from campaign.theatre.model.definition.chart_rules import SAILING
from campaign.theatre.model.events import Letter, Passing
from campaign.theatre.model.records import (
    PERSON,
    PUBLIC,
    SHARED,
    UMPIRE,
    DatedEvent,
    Engagement,
    News,
    Ship,
    TrackPoint,
)
from campaign.theatre.model.standing.notes import Reader
from campaign.theatre.model.standing.wounds import as_she_was, card_on
from campaign.theatre.model.turn_state import Sighting
from campaign.theatre.model.view import Known, Stranger, View, card_as_seen, stranger
from campaign.theatre.views.ship_history import ShipHistory

T = TypeVar("T")
PAGE = 100
UNTRUE = {"false": "False", "rumour": "Rumour", "planted": "Planted"}


def find_ship(view: View, name: str) -> Known:
    if len(found := view.finder.meant_by(name)) == 1:
        return found[0]
    return find(name, view.roster(), "ship", lambda ship: ship.name, lambda ship: ship.id)


def the_lost(view: View) -> list[Known]:
    """Our own first, and the latest of them first. A fort is rebuilt, so it is never lost for good."""
    ships: list[Known] = [*view.ships.values(), *view.strangers.values()]
    lost = [ship for ship in ships if ship.role in SAILING and (ship.fate != "afloat" or ship.side != ship.first_side)]
    lost.sort(key=lambda ship: (ship.last_entry if isinstance(ship, Ship) else ship.seen) or view.today, reverse=True)
    return sorted(lost, key=lambda ship: ship.first_side != view.side)


def ship_history(session: Session, view: View, ship_id: str) -> ShipHistory:
    entries = with_notes_for(session, view, session.archive.ledger(ship_id))
    return history_from(session, view, ship_id, entries, session.archive.notes_on(audience(view), ship_id))


def history_from(
    session: Session, view: View, ship_id: str, entries: Sequence[Entry], notes: Sequence[DatedEvent]
) -> ShipHistory:
    world, archive = session.world, session.archive
    ship, known = world.ships[ship_id], view.known(ship_id)
    assert known
    lines = fold(ship.first_side, entries, world.rules.parts(ship.card))
    if isinstance(known, Stranger):
        lines = as_seen(lines, _side_that_saw(view))
    if template := world.rules.template:
        # What befell a track that is now a fact, or dropped, is kept out of sight until it is a track again.
        shown = {track.key for track in template.tracks}
        lines = [line for line in lines if line.entry.part in ("", HULL) or (line.part and line.part.column in shown)]
    attackers = {
        attacker: world.ships[attacker].name if attacker in world.ships else archive.former_name("ship", attacker)
        for attacker in {e.attacker for line in lines for e in (line.entry, *line.superseded) if e.attacker}
    }
    return ShipHistory(known, world.rules.parts(known.card), lines, attackers, session.worded(notes), view.names)


def with_notes_for(session: Session, view: View, entries: list[Entry]) -> list[Entry]:
    """Without the notes that are not for this view. In format 1, only its text tied an entry's note to a battle's."""
    if not ((who := audience(view)) and any(entry.note for entry in entries)):
        return entries
    kept = session.archive.notes_kept_from(who)
    numbers = {note.note for note in kept}
    old = {(note.engagement, note.event.words(view.naming)) for note in kept if note.note < 0}

    def is_old_and_kept(entry: Entry) -> bool:
        return (entry.engagement, entry.note) in old or view.viewer == PUBLIC

    return [
        replace(entry, note="")
        if (entry.note_number in numbers if entry.note_number else is_old_and_kept(entry))
        else entry
        for entry in entries
    ]


def _side_that_saw(view: View) -> str:
    """A ship that was once his side's has no secrets from those days, unless she may have been a partner's."""
    return "" if view.side and view.sides[view.side].juniors else view.side


def _was_seen(line: Line, side: str) -> bool:
    """The gazette reports every battle, loss and capture."""
    return line.entry.engagement is not None or line.entry.kind in (FATE, FLAG) or line.after.side == side


def as_seen(lines: Sequence[Line], side: str) -> list[Line]:
    """The gazette tells of her fate and her hull, so the rest of her stays as she was last seen."""
    seen: list[Line] = []
    for line in [line for line in lines if _was_seen(line, side) or line.changes_the_hull]:
        last = seen[-1].after if seen else Condition(line.after.side)
        if not _was_seen(line, side):
            line = line._replace(after=enter(last, line.entry, line.parts).after)
        elif line.entry.engagement is None and line.after.side != side:
            damage = {**last.damage, HULL: line.after.damage.get(HULL, 0)}
            known = {part: lost for part, lost in damage.items() if lost}
            line = line._replace(after=replace(line.after, damage=known, scars=last.scars))
        seen.append(line)
    return seen


def reader(view: View) -> str | None:
    return None if view.viewer == UMPIRE or view.phase == "over" or not view.is_charted else view.viewer


def audience(view: View) -> Reader | None:
    """What the archive must know of whose view this is. None is the umpire."""
    if view.viewer == UMPIRE:
        return None
    if view.viewer == PUBLIC:
        return the_public(view)
    if view.viewer == SHARED:
        return Reader(reader(view), () if reader(view) else tuple(view.players))
    return Reader(reader(view), (view.viewer,))


def the_public(view: View) -> Reader:
    """It reads only the notes that are for everyone, and the secrets of the war only once that is over."""
    return Reader("" if view.is_charted and view.phase != "over" else None, ())


class Paged(Sequence[T], Generic[T]):
    """A long list, newest first, that is read from the save a page at a time."""

    def __init__(self, length: int, read: Callable[[int, int], list[T]]) -> None:
        self._length, self._read = length, read
        self._pages: dict[int, list[T]] = {}

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return [self[n] for n in range(self._length)[index]]
        page, place = divmod(range(self._length)[index], PAGE)
        if page not in self._pages:
            self._pages[page] = self._read(PAGE, page * PAGE)
        return self._pages[page][place]


def news(session: Session, view: View) -> Sequence[News]:
    archive, side = session.archive, audience(view)
    return Paged(archive.count_news(side), lambda count, skip: session.worded(archive.news(side, count, skip)))


def notes_by_ship(session: Session, view: View) -> dict[str, list[str]]:
    return _notes_by_ship(session, audience(view))


def notes_for_cards(session: Session) -> dict[str, list[str]]:
    """Anyone at the table may pick up a card, whoever printed it."""
    return _notes_by_ship(session, Reader("", ()))


def _notes_by_ship(session: Session, who: Reader | None) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    notes = (note for kind in ("ship note", "note") for note in session.archive.news(who, kind=kind))
    for note in session.worded(sorted(notes, key=lambda note: (note.date, note.note > 0, abs(note.note)))):
        if note.ship:
            found.setdefault(note.ship, []).append(note.text)
    return found


def latest_news(session: Session, view: View, count: int) -> list[News]:
    """A note on a ship names her, and the umpire is told what is not true."""
    events, told = session.archive.news(audience(view), count), []
    for event, news in zip(events, session.worded(events), strict=True):
        about = view.names.get(news.ship or "") if news.kind == "note" else None
        untrue = UNTRUE.get(event.truth) if view.viewer == UMPIRE else None
        told.append(news._replace(text=": ".join(filter(None, [untrue, about, news.text]))))
    return told


def fresh_letters(session: Session, view: View) -> list[Letter]:
    """Those that reached a player at the start of this turn. Against the computer alone there can be none."""
    if not view.side or view.phase == "over" or (view.is_a_duel and not session.is_shared):
        return []
    news = session.archive.news(audience(view), heard=view.today.isoformat())
    return [item.event for item in news if isinstance(item.event, Letter)]


def count_fresh_news(session: Session, view: View) -> int:
    """How much of the latest news came with the last action that brought any."""
    return session.archive.count_fresh_news(audience(view))


def last_note(session: Session, view: View) -> tuple[News | None, int]:
    """With the number of news items that have come since."""
    note = next(iter(session.worded(session.archive.news(audience(view), 1, kind="note"))), None)
    return note, session.archive.count_since_note(audience(view)) if note else 0


def finished_engagements(session: Session) -> Sequence[Engagement]:
    world, archive = session.world, session.archive
    return Paged(archive.count_finished(), lambda *page: as_corrected(world, archive, archive.finished(*page)))


def has_been_fought(session: Session, ship: str, by: str) -> bool:
    return any(side == by for battle in session.archive.meetings(ship) for _, side in battle.ships)


def just_finished(session: Session) -> list[Engagement]:
    """The engagements that the last action ended, whose reviews are where the player left off.

    A mission's battle that the computer fought against itself is only news.
    """
    ended, world = session.archive.just_finished(), session.world
    return [engagement for engagement in ended if PERSON in engagement.players or not world.is_charted]


class TrueTracks(NamedTuple):
    tracks: list[TrackPoint]
    near_misses: list[News]
    retractions: int


def true_tracks(session: Session, view: View) -> TrueTracks:
    """The true story, which only the umpire may read before the end."""
    if reader(view):
        raise Illegal("The true tracks are secret until the campaign is over.")
    archive = session.archive
    misses = [miss for miss in archive.news(None, kind="near miss") if not _met_after_all(session, miss)]
    return TrueTracks(archive.tracks(), session.worded(misses), archive.retractions())


def _met_after_all(session: Session, miss: DatedEvent) -> bool:
    """A search can fail on the very day that an attack on her anchorage brings her to action."""
    if not isinstance(miss.event, Passing):
        return False
    first, *others = miss.event.sides
    battles = (battle for ship in first for battle in session.archive.meetings(ship) if battle.date == miss.date)
    return any(ship in side for battle in battles for ship, _ in battle.ships for side in others)


def known_tracks(session: Session, view: View) -> list[TrackPoint]:
    """A player's own tracks, or everyone's if nothing is secret from this view."""
    points = session.archive.tracks()
    if not reader(view):
        return points

    def own(areas: Mapping[str, str]) -> dict[str, str]:
        return {ship: area for ship, area in areas.items() if ship in view.ships or _side_that_saw(view)}

    return [replace(point, areas={view.side: own(point.areas.get(view.side, {}))}) for point in points]


def view_on(session: Session, view: View, day: date) -> View:
    """The view's ships as they were at the end of a day. Only their cards and their condition are of that day."""
    world, ledgers = session.world, session.archive.ledgers()
    ships, strangers = {}, {}
    for known in view.roster():
        ship = world.ships[known.id]
        lines = fold(ship.first_side, ledgers.get(ship.id, ()), world.rules.parts(ship.card))
        card = card_on(world.rules, ship.card, lines, day)
        if isinstance(known, Stranger):
            lines = as_seen(lines, _side_that_saw(view))
        if ship.joined > day and not (lines and lines[0].entry.date <= day):
            continue
        then = replace(as_she_was(world.rules, ship, lines, day), card=card)
        if isinstance(known, Ship) and then.side == ship.side:
            ships[ship.id] = then
        else:
            strangers[ship.id] = stranger(
                replace(then, card=card_as_seen(world, then)), Sighting(then.damage, then.fate, scars=then.scars)
            )
    return replace(view, today=day, ships=ships, strangers=strangers, engagements={})


def as_met_in_battle(session: Session, view: View) -> View:
    """An open campaign has no secrets at the keyboard. For a player elsewhere: own ships, and others as last fought."""
    strangers = {}
    for battle in as_corrected(session.world, session.archive, session.archive.finished()):
        if any(side.id == view.side for side in battle.setup.sides):
            for one, end in zip(battle.setup.ships, battle.standings, strict=True):
                if (ship := view.ships.get(one.id)) and ship.side != view.side:
                    fate: Fate = "sunk" if end.fate == "sunk" else "afloat"
                    as_fought = replace(ship, name=one.name, card=one.card)
                    strangers[ship.id] = stranger(as_fought, Sighting(end.damage, fate, seen=battle.date))
    own = {key: ship for key, ship in view.ships.items() if ship.side == view.side}
    captains = {key: captain for key, captain in view.captains.items() if captain.side == view.side}
    return replace(view, ships=own, strangers=strangers, captains=captains)
