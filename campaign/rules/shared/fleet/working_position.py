"""A position while one choice is carried out, with the dice and the log."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic

from campaign.core.dice import Dice, Roll
from campaign.core.ledger import FATE
from campaign.rules.battle import Event, EventKind
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.position import NotesT, Position, Ship, Status, replaced


class _WeaponDice:
    """Dice for one weapon of one ship, so that an attack need not know whose it is."""

    def __init__(self, dice: Dice, turn: int, ship: str, battery: str) -> None:
        self._dice, self._key = dice, (turn, ship, battery)

    def roll(
        self, count: int, purpose: str, turn: int = 0, ship: str = "", battery: str = "", wave: int = 0
    ) -> list[int]:
        return self._dice.roll(count, purpose, *self._key, wave)


class WorkingPosition(Generic[NotesT]):
    def __init__(
        self,
        cards: Sequence[FleetCard],
        ids: Sequence[str],
        position: Position[NotesT],
        dice: Dice,
        log: list[Event] | None,
    ) -> None:
        self.cards, self.ids, self.now, self.all_dice, self.log = cards, ids, position, dice, log

    def change(self, **fields: Any) -> None:
        self.now = self.now._replace(**fields)

    def place(self, index: int, ship: Ship) -> None:
        self.change(ships=replaced(self.now.ships, index, ship))

    def dice(self, index: int, battery: str = "") -> Dice:
        return _WeaponDice(self.all_dice, self.now.turn, self.ids[index], battery)

    def event(self, kind: EventKind, text: str, ship: int | None = None, rolls: tuple[Roll, ...] = ()) -> Event:
        return Event(self.now.turn, kind, text, ship, rolls=rolls)

    def record(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def tell(self, kind: EventKind, text: str, ship: int | None = None, rolls: tuple[Roll, ...] = ()) -> None:
        self.record(self.event(kind, text, ship, rolls))

    def hurt(self, event: Event, points: int, part: int = 0) -> None:
        """Take points from a part of the ship that the event befalls, as far as she has them. A wreck loses none."""
        assert event.ship is not None
        ship, harmed = self.now.ships[event.ship], self.cards[event.ship].parts[part]
        afloat = self.cards[event.ship].hull_left(ship.lost)
        if afloat and (points := min(points, harmed.size - ship.lost[part])):
            lost = replaced(ship.lost, part, ship.lost[part] + points)
            self.place(event.ship, ship._replace(lost=lost))
            event = replace(event, part=harmed.name, change=-points)
        self.record(event)

    def is_holed(self, index: int) -> bool:
        ship = self.now.ships[index]
        return ship.status == "fighting" and not self.cards[index].hull_left(ship.lost)

    def lose(self, index: int, status: Status = "sunk", text: str = "sunk", rolls: tuple[Roll, ...] = ()) -> None:
        self.place(index, self.now.ships[index]._replace(status=status))
        self.record(replace(self.event("fate", text, index, rolls), part=FATE))

    def sink_if_holed(self, index: int) -> None:
        if self.is_holed(index):
            self.lose(index)

    def close_up(self, keep: Callable[[int], object]) -> None:
        """Drop the other ships from their divisions."""
        self.regroup([[index for index in line if keep(index)] for line in self.now.divisions])

    def regroup(self, divisions: Sequence[Sequence[int]]) -> None:
        self.change(divisions=tuple(tuple(line) for line in divisions if line))
