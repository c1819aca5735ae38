"""The draft in which an action changes a world."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

from campaign.core.dice import SeededDice
from campaign.core.ledger import Condition, Damage, Entry, Line, enter, fold
from campaign.core.names import id_stem, ids_for, plain, short_name
from campaign.theatre.model.events import Event, Prose
from campaign.theatre.model.records import (
    BattleStep,
    CampaignState,
    DatedEvent,
    Fleet,
    Participant,
    Readership,
    Record,
    Ship,
    Side,
    TrackPoint,
)
from campaign.theatre.model.world import COLLECTIONS, World

PRIZES = "Prizes"


def _name_key(record: Side | Fleet) -> tuple[str, str]:
    return record.side if isinstance(record, Fleet) else "", plain(record.name)


class Draft:
    """Collects the changes of one action. The world that it was made from is never touched."""

    def __init__(self, world: World) -> None:
        self._collections: dict[str, Any] = {
            collection: dict(getattr(world, collection)) for collection in COLLECTIONS.values()
        }
        self.world = replace(world, **self._collections)
        self.changed: dict[tuple[type[Record], str | int], tuple[Record, bool]] = {}
        """The newest version of each changed record, and whether it has gone from the world."""
        self.written: list[Entry | DatedEvent | Readership | Participant | BattleStep | TrackPoint] = []
        self._unused_ids: dict[tuple[str, str], Iterator[str]] = {}
        self._ids_by_name: dict[tuple[str, str], str] | None = None
        self.unsettled: set[str] = set()
        """Ships whose whole ledgers must be folded again, because their past has changed."""
        self.corrected: set[str] = set()

    def put(self, record: Record) -> None:
        if isinstance(record, CampaignState):
            definition = self.world.definition
            if record.additions is not self.world.state.additions:
                definition = definition.with_additions(record.additions)
            self.world = replace(self.world, state=record, definition=definition)
        else:
            self._collections[COLLECTIONS[type(record)]][record.id] = record
        if self._ids_by_name is not None and isinstance(record, Side | Fleet):
            self._ids_by_name[_name_key(record)] = record.id
        self.changed[type(record), record.id] = record, False

    def remove(self, record: Record) -> None:
        collection = COLLECTIONS[type(record)]
        self._collections[collection].pop(record.id, None)
        self.changed[type(record), record.id] = record, True
        if isinstance(record.id, str):
            self.world = replace(self.world, retired=self.world.retired | {(collection, record.id)})

    def new_id(self, kind: type[Record], name: str) -> str:
        collection = COLLECTIONS[kind]
        # The search goes on from where it left off, or a thousand like names would take a million tries.
        candidates = self._unused_ids.setdefault((collection, id_stem(name)), ids_for(name))
        return next(
            key
            for key in candidates
            if key not in self._collections[collection] and (collection, key) not in self.world.retired
        )

    def id_named(self, name: str, side: str = "") -> str | None:
        """That of the side with this name or, given a side, of its fleet. An import asks thousands of times."""
        if self._ids_by_name is None:
            records: list[Side | Fleet] = [*self.world.sides.values(), *self.world.fleets.values()]
            self._ids_by_name = {_name_key(record): record.id for record in reversed(records)}
        found = self._ids_by_name.get((side, plain(name)), "")
        record = self.world.fleets.get(found) if side else self.world.sides.get(found)
        return found if record and _name_key(record) == (side, plain(name)) else None

    def add_fleet(self, side: str, name: str, area: str = "", harbour: str | None = None, commander: str = "") -> Fleet:
        """A name that the side has already is numbered, since forms and rosters find a fleet by name."""
        name = next(n for n in chain([name], (f"{name} {number}" for number in count(2))) if not self.id_named(n, side))
        fleet = Fleet(self.new_id(Fleet, f"{side} {name}"), side, name, area, harbour, commander=commander)
        self.put(fleet)
        return fleet

    def amend(self, **changes: Any) -> None:
        """Change the state of the turn."""
        turn_state = self.world.turn_state
        if any(getattr(turn_state, name) != value for name, value in changes.items()):
            self.put(replace(self.world.state, turn_state=replace(turn_state, **changes)))

    def dice(self) -> SeededDice:
        return SeededDice(self.world.seed, "campaign", self.world.state.turn)

    def roll(self, purpose: str, subject: str, detail: str = "") -> int:
        """One die, which depends on nothing but the turn and what it is for."""
        return self.dice().roll(1, purpose, 0, subject, detail)[0]

    def fleet_named(self, side: str, name: str) -> Fleet:
        """That side's fleet of this name, which is formed if there is none."""
        known = (fleet for fleet in self.world.fleets.values() if (fleet.side, fleet.name) == (side, name))
        return next(known, None) or self.add_fleet(side, name)

    def tell(self, event: Event | str, side: str | None = None, ship: str | None = None) -> None:
        """News for one player, or for everyone. Text is told as it stands."""
        told = Prose(event) if isinstance(event, str) else event
        self.written.append(DatedEvent(self.world.state.date, told, side=side, ship=ship))

    def tell_each(self, event: Event, players: Iterable[str]) -> None:
        today = self.world.state.date
        self.written += [DatedEvent(today, event, side=player, repeated=n > 0) for n, player in enumerate(players)]

    def enter(self, entry: Entry) -> None:
        """Write in a ship's ledger."""
        self.written.append(entry)
        ship = self.world.ships[entry.ship]
        if entry.corrects:
            self.corrected.add(ship.id)
        if entry.corrects or (ship.last_entry and entry.date < ship.last_entry):
            self.unsettled.add(ship.id)
        else:
            self._settle(ship, enter(ship.condition, entry, self.world.rules.parts(ship.card)))

    def refold(self, ship_id: str, saved: Iterable[Entry], brought_forward: Line | None = None) -> list[Line]:
        """Settle a ship from her saved entries and those of this draft."""
        ship = self.world.ships[ship_id]
        fresh = [entry for entry in self.written if isinstance(entry, Entry) and entry.ship == ship_id]
        lines = fold(ship.first_side, [*saved, *fresh], self.world.rules.parts(ship.card), brought_forward)
        self._settle(ship, lines[-1] if lines else None, corrected=True)
        self.unsettled.discard(ship_id)
        return lines

    def _settle(self, ship: Ship, last: Line | None, corrected: bool = False) -> None:
        now = last.after if last else Condition(ship.first_side)
        side = now.side if now.side in self.world.sides else ship.side
        fleet = self.world.fleets[ship.fleet]
        if fleet.side != side and not fleet.area:
            fleet = self.fleet_named(side, PRIZES)
        elif fleet.side != side:
            fleet = self.add_fleet(side, short_name(ship.name), fleet.area)
            ship = replace(ship, prize_crew=not corrected, troops=False)
        if side != ship.side:
            ship = replace(ship, mending="ask", remedies={}, prisoners=0, stripping=0)
        if (side, now.fate) != (ship.side, ship.fate):
            ship = replace(ship, lost_to=self._lost_to(ship, side, last))
        if now.damage.keys() != ship.damage.keys():
            ship = self._with_other_wounds(ship, now.damage)
        self.put(
            replace(
                ship,
                side=side,
                fleet=fleet.id,
                damage=now.damage,
                fate=now.fate,
                scars=now.scars,
                last_entry=last.entry.date if last else None,
                docked=ship.docked and now.fate == "afloat" and bool(now.damage),
            )
        )

    def _lost_to(self, ship: Ship, side: str, last: Line | None) -> tuple[str, ...]:
        """Where she had more enemies than one: whoever has taken her, or struck the last blow."""
        world = self.world
        if len(world.sides) < 3 or not last or (last.after.fate, side) == ("afloat", ship.first_side):
            return ()
        attacker = world.ships.get(last.entry.attacker or "")
        victor = side if side != ship.side else attacker.side if attacker else ""
        return (victor,) if world.are_hostile(victor, ship.first_side) else ship.lost_to

    def _with_other_wounds(self, ship: Ship, damage: Damage) -> Ship:
        """Orders for a wound end with it, and one that floods a bunker spoils half her coal."""
        if not (rules := self.world.wound_rules):
            return ship
        fresh = [wound for wound in rules.open_in(damage) if wound.key not in ship.damage]
        if self.world.is_charted and any(wound.spills_coal for wound in fresh):
            ship = replace(ship, coal=ship.coal - ship.coal // 2)
        if ship.in_hand and ship.in_hand not in damage:
            ship = replace(ship, in_hand="", turns_spent=0)
        remedies = {part: remedy for part, remedy in ship.remedies.items() if part in damage}
        return ship if remedies == ship.remedies else replace(ship, remedies=remedies)
