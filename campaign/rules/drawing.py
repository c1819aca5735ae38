"""A position as plain shapes, from which a report draws it. x runs east and y north."""

from typing import Literal, NamedTuple


class Patch(NamedTuple):
    kind: Literal["water", "margin", "land", "shoal", "boom", "mines"]
    label: str
    x: float
    y: float
    width: float
    height: float


class Counter(NamedTuple):
    ship: int
    x: float
    y: float
    heading: float | None
    """Degrees clockwise from north, if she has one."""
    wreck: bool = False


class Drawing(NamedTuple):
    width: float
    height: float
    ship_length: float
    patches: tuple[Patch, ...]
    counters: tuple[Counter, ...]
    sea: Literal["squares", "hexes", "open"] = "squares"
    """Hexes have flat tops, a corner of the drawing at the centre of one, and their centres one unit apart."""
    unit: str = ""
