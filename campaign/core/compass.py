"""The eight points of the compass, in letters, words and arrows. Headings are degrees clockwise from north."""

import math
from typing import Literal, get_args

CompassPoint = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

COMPASS: tuple[CompassPoint, ...] = get_args(CompassPoint)
_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def octant(heading: float) -> int:
    """The nearest point, by its place in `COMPASS`."""
    return int(heading % 360 + 22.5) // 45 % 8


def compass(heading: float) -> CompassPoint:
    return COMPASS[octant(heading)]


def arrow(heading: float) -> str:
    return "↑↗→↘↓↙←↖"[octant(heading)]


def in_words(point: str) -> str:
    """Such as "north-east"."""
    return "-".join(_WORDS[letter] for letter in point)


def way_between(start: tuple[float, float], end: tuple[float, float]) -> str:
    """In words, on a chart whose x runs east and y north."""
    return in_words(compass(math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))))
