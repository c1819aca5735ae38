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


class Drawing(NamedTuple):
    width: float
    height: float
    ship_length: float
    patches: tuple[Patch, ...]
    counters: tuple[Counter, ...]
