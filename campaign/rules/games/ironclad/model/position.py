"""The state of a 3 x 3 battle, and the choices that change it.

Saves hold these tuples as JSON arrays, so a new field goes last and has a default.
"""

from typing import Literal, NamedTuple

Status = Literal["fighting", "reserve", "left", "struck", "silenced", "sunk"]
Phase = Literal["begin", "fire", "guns", "initiative", "move", "over"]

AHEAD, PORT, STARBOARD = "A", "P", "S"


class Ship(NamedTuple):
    place: str
    heading: int
    hull: int
    guns: tuple[int, ...]
    status: Status = "fighting"
    engine_damaged: bool = False
    steering_damaged: bool = False
    burning: bool = False
    aground: bool = False
    due: int = 1
    """The first turn in which she may move. In a zone, she must then come on."""
    zone_entries: int = 0
    under_way: bool = True
    """She moved a square last turn."""
    rolled_critical: bool = False
    freshly_hurt: bool = False
    rammed_with: tuple[int, ...] = ()
    first_volley: int = 0
    """Dice that her captain adds, until she has fired."""
    wounds: tuple[str, ...] = ()
    """The open ones that are not on her card."""
    steady: bool = False
    """Under `steady-aim`, she had speed to spare in her last move."""

    def moved(self, place: str, heading: int, under_way: bool) -> "Ship":
        """The commonest change to a ship, which `_replace` takes three times as long over."""
        fields: list[object] = list(self)
        fields[PLACE], fields[HEADING], fields[UNDER_WAY] = place, heading, under_way
        return tuple.__new__(Ship, fields)


PLACE, HEADING, UNDER_WAY = map(Ship._fields.index, ("place", "heading", "under_way"))


class Begin(NamedTuple):
    """Start the first turn."""


class Fire(NamedTuple):
    """A target for each battery, or None to hold its fire."""

    ship: int
    targets: tuple[int | None, ...]


class LoseGuns(NamedTuple):
    """The battery that each lost die comes from."""

    ship: int
    batteries: tuple[int, ...]


class MoveFirst(NamedTuple):
    side: int


class Move(NamedTuple):
    """A path of AHEAD, PORT and STARBOARD, which may end in a ram or in leaving the battle."""

    ship: int
    path: str = ""
    ram: int | None = None
    leave: bool = False


class ComeOn(NamedTuple):
    """From a zone onto a square or, when every square is held, to a neighbouring zone."""

    ship: int
    place: str
    heading: int = 0


Choice = Begin | Fire | LoseGuns | MoveFirst | Move | ComeOn


class Position(NamedTuple):
    turn: int
    phase: Phase
    side: int
    """The side that must decide."""
    ships: tuple[Ship, ...]
    waiting: tuple[int, ...] = ()
    """The ships that have still to decide in this phase."""
    orders: tuple[Fire, ...] = ()
    first_mover: int = 0
    last_attack: int = 0
    booms: tuple[str, ...] = ()
    winner: int | None = None
    reason: str = ""
