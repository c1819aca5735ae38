"""Copying the past into a sequel's first action.

Every old id is kept, and the new campaign's ships take others. Those that do not come are stored as removed, since a
survivor's story is read from their ledgers too.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import timedelta

from campaign.core.ledger import FLAG, Entry
from campaign.service.club import counters
from campaign.service.sequel.casting import Casting
from campaign.service.sequel.legacy import Legacy
from campaign.service.ships import history
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import CaptainEvent, Recalled, ResultTyped
from campaign.theatre.model.records import EARLIER, UMPIRE, DatedEvent, Participant, Readership, Ship, Side
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.views.career.earlier import CARRIED, FIRST_SERVED


class Carrying:
    def __init__(self, draft: Draft, legacy: Legacy, casting: Casting) -> None:
        self._draft, self._legacy, self._joins = draft, legacy, casting.joins
        self._old, self._archive = legacy.world, legacy.session.archive
        self._coming = {ship.id: ship for ship in casting.ships}

    def everything(self, fleets: Mapping[str, str]) -> None:
        """`fleets` has the new fleet of each ship that comes."""
        draft, was = self._draft, self._old.state
        draft.put(replace(draft.world.state, engagements=was.engagements, notes=was.notes))
        ledgers = self._ledgers()
        for ship in self._coming.values():
            draft.put(self._afresh(ship, fleets[ship.id]))
        self._write(ledgers)
        self._those_left_behind()
        fought = self._battles()
        news = self._archive.every_item(history.audience(self._legacy.view))
        self._captains(news)
        self._notes(news, ledgers, fought)
        self._stories(news)
        counters.carry(draft, self._legacy.counters, self._joins, self._legacy.session.path.stem)

    def _afresh(self, ship: Ship, fleet: str) -> Ship:
        """She keeps all that lasts. In the new campaign a prize is her captor's own, and scores as such."""
        side, world = self._joins[ship.side], self._draft.world
        return Ship(
            id=ship.id,
            name=ship.name,
            side=side,
            fleet=fleet,
            card=ship.card,
            first_side=side,
            joined=ship.joined,
            damage=ship.damage,
            scars=ship.scars,
            last_entry=ship.last_entry if side == ship.side else world.state.date,
            captain=ship.captain,
            battles=ship.battles,
            docked=ship.docked and not world.is_charted,
            mend_first=ship.mend_first,
            role=ship.role,
            sails=ship.sails,
            coal=ship.bunker,
            bunker=ship.bunker,
            mending=ship.mending,
            refits=ship.refits,
        )

    def _ledgers(self) -> dict[str, list[Entry]]:
        """With only the notes that the old save's player could read, on the ships that come."""
        legacy, ledgers = self._legacy, self._archive.ledgers()
        hers = history.with_notes_for(
            legacy.session, legacy.view, [e for s in self._coming for e in ledgers.pop(s, ())]
        )
        ledgers = {ship: [replace(entry, note="") for entry in ledger] for ship, ledger in ledgers.items()}
        for entry in hers:
            ledgers.setdefault(entry.ship, []).append(entry)
        return ledgers

    def _write(self, ledgers: Mapping[str, list[Entry]]) -> None:
        """These are the first entries of the new save, so each one's id will be its place among them."""
        entries = sorted((entry for ledger in ledgers.values() for entry in ledger), key=lambda entry: entry.id)
        entries = [*self._first_flags(ledgers), *entries, *self._handovers()]
        ids = {entry.id: number for number, entry in enumerate(entries, 1)}
        self._draft.written += [
            replace(entry, id=number, corrects=entry.corrects and ids[entry.corrects])
            for number, entry in enumerate(entries, 1)
        ]

    def _first_flags(self, ledgers: Mapping[str, list[Entry]]) -> Iterator[Entry]:
        """Her ledger is folded from the side that she now begins with, so it must open by saying if that is new."""
        for ship in self._coming.values():
            ledger = ledgers.get(ship.id, [])
            if ship.first_side != self._joins[ship.side] and not any(e.cause.startswith(FIRST_SERVED) for e in ledger):
                eve = min([ship.joined, *(entry.date for entry in ledger)]) - timedelta(1)
                cause = f"{FIRST_SERVED}{self._archive.former_name('side', ship.first_side)}"
                yield Entry.of_kind(FLAG, ship.id, eve, cause, "", ship.first_side)

    def _handovers(self) -> Iterator[Entry]:
        world = self._draft.world
        for ship in self._coming.values():
            if (side := self._joins[ship.side]) != ship.side:
                yield Entry.of_kind(
                    FLAG, ship.id, world.state.date, f"handed over to {world.sides[side].name}", "", side
                )

    def _those_left_behind(self) -> None:
        draft, old, archive = self._draft, self._old, self._archive
        for key in sorted(archive.ships_ever() - self._coming.keys()):
            if ship := old.ships.get(key) or archive.removed_ship(key):
                draft.remove(ship)
        for key in sorted({*old.sides, *(key for kind, key in old.retired if kind == "sides")} - {*draft.world.sides}):
            draft.remove(Side(key, archive.former_name("side", key)))

    def _battles(self) -> set[int]:
        """Returns those in which any who comes took part."""
        fought = set()
        for battle in self._archive.finished(earlier_too=True):
            self._draft.remove(replace(battle, turn=EARLIER, mission=None))
            sides, ships = battle.setup.sides, battle.setup.ships
            self._draft.written += [Participant(battle.id, ship.id, sides[ship.side].id) for ship in ships]
            self._draft.written += self._archive.steps(battle.id)
            fought |= {battle.id for ship in ships if ship.id in self._coming}
        return fought

    def _captains(self, news: list[DatedEvent]) -> None:
        """Those who have a ship or wait for one, and those whom a survivor's story names."""
        legacy, told = self._legacy, [(item, item.event) for item in news if isinstance(item.event, CaptainEvent)]
        named = {event.captain for _, event in told if event.ship in self._coming}
        for captain in self._old.captains.values():
            if captain.side not in self._joins or (legacy.has_secrets and captain.side != legacy.view.side):
                continue
            status = "ashore" if captain.status == "in command" and captain.ship not in self._coming else captain.status
            if captain.id in named or captain.status == "ashore" or status == "in command":
                self._draft.put(replace(captain, side=self._joins[captain.side], status=status, fit_from=0))
        for item, event in told:
            if his := self._draft.world.captains.get(event.captain):
                reader = item.side and his.side
                self._draft.written.append(DatedEvent(item.date, event, "service", reader, item.ship, item.engagement))

    def _player(self, old: str) -> str:
        """The one who takes his place. What has nobody to go to is the umpire's, and never another commander's."""
        side = self._joins.get(self._old.side_of(old), UMPIRE)
        if self._draft.world.side_of(old) == side:
            return old
        return side if old in (*self._old.sides, self._legacy.view.viewer) else UMPIRE

    def _notes(self, news: list[DatedEvent], ledgers: Mapping[str, list[Entry]], fought: set[int]) -> None:
        """They keep their readers, and the numbers by which a ledger quotes them. None greets the player again."""
        quoted = {entry.note_number for ship in self._coming for entry in ledgers.get(ship, ()) if entry.note_number}
        notes = [
            note
            for note in news
            if note.kind in ("note", "ship note")
            if note.ship in self._coming or (not note.ship and (note.engagement in fought or note.note in quoted))
        ]
        for note in notes:
            self._draft.written.append(replace(note, kind="ship note", side=note.side and self._player(note.side)))
        for number, readers in self._archive.readerships([note.note for note in notes]).items():
            players = {name if name == EVERYONE else self._player(name) for name in readers} - {UMPIRE}
            self._draft.written.append(Readership(number, tuple(sorted(players))))

    def _stories(self, news: list[DatedEvent]) -> None:
        draft, legacy = self._draft, self._legacy
        is_public = not legacy.world.is_charted or legacy.view.phase == "over"

        def keep(item: DatedEvent, ship: str) -> None:
            reader = None if is_public and item.side is None else self._joins[self._coming[ship].side]
            draft.written.append(replace(item, side=reader))

        for item in news:
            if isinstance(item.event, ResultTyped) and any(ship in self._coming for ship in item.event.ships):
                draft.written.append(replace(item, kind="service", side=item.side and UMPIRE))
            elif isinstance(item.event, Recalled) and item.event.ship in self._coming:
                keep(item, item.event.ship)
        title = draft.world.definition.title
        sentence = f"Went on to a new campaign: {title}." if draft.world.is_charted else "Went on to a new campaign."
        for ship in self._coming.values():
            for item in legacy.recollections(ship):
                keep(item, ship.id)
            draft.written.append(
                DatedEvent(self._old.state.date, Recalled(ship.id, CARRIED, sentence), "service", ship=ship.id)
            )
