"""What a picture is made of.

x runs right and y down, in units of one column's width. A row is two units high, so a circle is round.
Later shapes cover earlier ones, and labels cover all the rest.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

ROW = 2
"""The units in the height of a row."""
_CIRCLE = [(math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)) for n in range(16)]


class Polygon(NamedTuple):
    """In a terminal, a part that is under half a unit wide or one unit high may not show."""

    points: Sequence[Point]
    paint: str
    opacity: float = 1
    smooth: bool = False
    """Its edge is blended, where there are the colours for it. It suits what slants, and costs more."""


class Stroke(NamedTuple):
    """The thinnest line that can be drawn, through these points. One point makes a dot."""

    points: Sequence[Point]
    paint: str
    opacity: float = 1


class Label(NamedTuple):
    """Text that starts in the cell that holds this point. It may be a user's."""

    x: float
    y: float
    text: str
    paint: str
    ground: str = ""
    """A paint to put behind it."""
    bold: bool = False


Shape = Polygon | Stroke | Label


def box(x: float, y: float, width: float, height: float, paint: str, opacity: float = 1) -> Polygon:
    return Polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], paint, opacity)


def oval(centre: Point, across: float, down: float, paint: str, opacity: float = 1) -> Polygon:
    """`across` and `down` are its two radii."""
    return Polygon([(centre[0] + across * x, centre[1] + down * y) for x, y in _CIRCLE], paint, opacity)


def disc(centre: Point, radius: float, paint: str, opacity: float = 1) -> Polygon:
    return oval(centre, radius, radius, paint, opacity)


def smoothed(shapes: Iterable[Polygon | Stroke]) -> list[Polygon | Stroke]:
    return [shape._replace(smooth=True) if isinstance(shape, Polygon) else shape for shape in shapes]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def towards(start: Point, bearing: float, distance: float) -> Point:
    """A bearing is in degrees, clockwise from the top of the picture."""
    angle = math.radians(bearing)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


def bearing_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def placed(shapes: Iterable[Polygon | Stroke], at: Point, bearing: float, scale: float) -> list[Polygon | Stroke]:
    """Shapes that were drawn round (0, 0) and pointing right, moved to a point and turned to a bearing."""
    east, south = scale * math.sin(math.radians(bearing)), -scale * math.cos(math.radians(bearing))
    return [
        shape._replace(points=[(at[0] + x * east - y * south, at[1] + x * south + y * east) for x, y in shape.points])
        for shape in shapes
    ]
