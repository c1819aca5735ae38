"""The working copy of a position while one choice is carried out."""

from typing import TypedDict, Unpack

from campaign.core.dice import Dice, Roll
from campaign.core.ledger import FATE, HULL, Place
from campaign.rules.battle import Event, EventKind
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene


class Details(TypedDict, total=False):
    """The rest of an `Event`."""

    attacker: int | None
    battery: str
    range: str
    part: str
    change: int
    spot: Place | None


class WorkingPosition:
    """Changed in place, and frozen into the next position when someone must decide again."""

    def __init__(self, scene: Scene, position: Position, dice: Dice, log: list[Event] | None) -> None:
        self.scene = scene
        self.dice = dice
        self.log = log
        (
            self.turn,
            self.phase,
            self.side,
            ships,
            self.waiting,
            self.orders,
            self.first_mover,
            self.last_attack,
            self.booms,
            self.winner,
            self.reason,
        ) = position
        self.ships = list(ships)

    def freeze(self) -> Position:
        fields = (
            self.turn,
            self.phase,
            self.side,
            tuple(self.ships),
            self.waiting,
            self.orders,
            self.first_mover,
            self.last_attack,
            self.booms,
            self.winner,
            self.reason,
        )
        # As `Position(*fields)`, in a third of the time. Every step of every play-out ends here.
        return tuple.__new__(Position, fields)

    def stop_waiting_for(self, index: int) -> None:
        waiting = self.waiting
        self.waiting = waiting[1:] if waiting[0] == index else tuple(other for other in waiting if other != index)

    def roll(self, index: int, purpose: str, count: int = 1, battery: str = "", wave: int = 0) -> list[int]:
        return self.dice.roll(count, purpose, self.turn, self.scene.ids[index], battery, wave)

    def tell(
        self, kind: EventKind, text: str, ship: int | None = None, rolls: tuple[Roll, ...] = (), **more: Unpack[Details]
    ) -> None:
        if self.log is not None:
            self.log.append(Event(self.turn, kind, text, ship, rolls=rolls, **more))

    def hurt(
        self, index: int, damage: int, kind: EventKind, text: str, rolls: tuple[Roll, ...], **more: Unpack[Details]
    ) -> None:
        ship = self.ships[index]
        if lost := min(damage, ship.hull):
            self.ships[index] = ship._replace(hull=ship.hull - lost, freshly_hurt=True)
            more["part"], more["change"] = HULL, -lost
        else:
            more["spot"] = None
        if self.log is not None:
            self.tell(kind, text, index, rolls, **more)

    def lose_gun(
        self,
        index: int,
        battery: int,
        count: int,
        text: str,
        roll: Roll,
        by: int | None = None,
        spot: Place | None = None,
    ) -> None:
        ship, name = self.ships[index], self.scene.cards[index].battery_names[battery]
        guns = tuple(left - count if b == battery else left for b, left in enumerate(ship.guns))
        self.ships[index] = ship._replace(guns=guns)
        self.tell("damage", text, index, (roll,), part=name, change=-count, attacker=by, spot=spot)

    def sink_if_holed(self, index: int) -> None:
        ship = self.ships[index]
        if ship.hull <= 0 and ship.status != "sunk":
            self.ships[index] = ship._replace(status="sunk", burning=False)
            self.tell("fate", "destroyed" if self.scene.forts[index] else "sunk", index, part=FATE)
