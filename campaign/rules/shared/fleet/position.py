"""A position in a fleet action, and the choices that every such game has."""

from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar, runtime_checkable

NotesT = TypeVar("NotesT")
NotesT_co = TypeVar("NotesT_co", covariant=True)
T = TypeVar("T")

UNIT = 100
"""Distances are whole hundredths of an inch, a centimetre or a hex, so that a game repeats exactly."""

Status = Literal["fighting", "left", "sunk", "burning", "struck"]
Lost = tuple[int, ...]
"""Points lost from each of her parts, the hull first."""


class Ship(NamedTuple):
    x: int
    y: int
    heading: int
    """Degrees clockwise from north."""
    lost: Lost
    status: Status = "fighting"
    under_way: bool = True


class Aim(NamedTuple):
    ship: int
    battery: int
    target: int


class Position(NamedTuple, Generic[NotesT_co]):
    turn: int
    stage: int
    """How far the turn has gone through its rule set's stages."""
    phase: str
    side: int
    first: int
    """The side that moves first in this turn."""
    ships: tuple[Ship, ...]
    divisions: tuple[tuple[int, ...], ...]
    """The ships that can move, each line from van to rear."""
    notes: NotesT_co
    """Whatever else one rule set must remember."""
    waiting: tuple[int, ...] = ()
    """The ships that have yet to move in this phase."""
    aims: tuple[Aim, ...] = ()
    """Fire that has been ordered, but not yet rolled."""
    last_in_range: int = 0
    winner: int | None = None
    reason: str = ""


@dataclass(frozen=True)
class Begin:
    pass


@dataclass(frozen=True)
class Fire:
    """The whole side's fire, in the order in which it is rolled."""

    aims: tuple[Aim, ...]


@runtime_checkable
class Order(Protocol):
    """A move, on any waters."""

    @property
    def ship(self) -> int: ...


def line_of(position: Position[object], ship: int) -> tuple[int, ...]:
    return next(line for line in position.divisions if ship in line)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def show_distance(distance: float) -> str:
    return f"{distance / UNIT:g}"
