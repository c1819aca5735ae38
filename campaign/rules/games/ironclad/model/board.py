"""The nine squares, the eight zones round them, and ranges and arcs between squares."""

import math
from functools import cache
from typing import Literal, get_args

from campaign.core.compass import COMPASS
from campaign.rules.games.ironclad.cards.card import Mounting

Square = Literal["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]

STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""For each heading, which is an index into `COMPASS`. The zones are named for the same points."""
SQUARES: dict[str, tuple[int, int]] = {name: (n % 3, n // 3) for n, name in enumerate(get_args(Square))}
ZONES: dict[str, tuple[str, ...]] = {
    "N": ("a3", "b3", "c3"),
    "NE": ("c3",),
    "E": ("c1", "c2", "c3"),
    "SE": ("c1",),
    "S": ("a1", "b1", "c1"),
    "SW": ("a1",),
    "W": ("a1", "a2", "a3"),
    "NW": ("a3",),
}
MOST_IN_A_SQUARE = 6

NONE, HALF, FULL = range(3)
# Up to each bearing off the bow: how much of a forward, a side and an aft battery bears.
ARCS = (
    (27, FULL, NONE, NONE),
    (45, HALF, NONE, NONE),
    (72, NONE, HALF, NONE),
    (90, NONE, FULL, NONE),
    (117, NONE, HALF, NONE),
    (135, NONE, HALF, HALF),
    (180, NONE, NONE, FULL),
)


def place_at(x: int, y: int) -> str:
    """The square at a point, or the zone if the point is off the board."""
    zone = ("S" if y < 0 else "N" if y > 2 else "") + ("W" if x < 0 else "E" if x > 2 else "")
    return zone or f"{'abc'[x]}{y + 1}"


@cache
def ahead(square: str, heading: int) -> str:
    (x, y), (east, north) = SQUARES[square], STEPS[heading]
    return place_at(x + east, y + north)


def ahead_on_a_rolling_sea(square: str, heading: int) -> str:
    """Where a step off the board leaves her, once the board has followed her."""
    (x, y), (east, north) = SQUARES[square], STEPS[heading]
    return place_at(min(2, max(0, x + east)), min(2, max(0, y + north)))


def opposite(zone: str) -> int:
    """The heading that leads away from it."""
    return (list(ZONES).index(zone) + 4) % 8


def neighbouring_zones(zone: str) -> tuple[str, str]:
    index = list(ZONES).index(zone)
    return COMPASS[index - 1], COMPASS[(index + 1) % 8]


def _offset(origin: str, target: str) -> tuple[int, int]:
    return SQUARES[target][0] - SQUARES[origin][0], SQUARES[target][1] - SQUARES[origin][1]


@cache
def range_between(origin: str, target: str) -> int:
    across, up = map(abs, _offset(origin, target))
    return 3 if across == up == 2 else max(1, across, up)


@cache
def midway(origin: str, target: str) -> str | None:
    """The square that can block the line of fire, if there is one exactly midway."""
    across, up = _offset(origin, target)
    if across % 2 or up % 2 or origin == target:
        return None
    return place_at(SQUARES[origin][0] + across // 2, SQUARES[origin][1] + up // 2)


@cache
def bearing(origin: str, heading: int, target: str) -> int:
    """Whole degrees off the bow, negative to port."""
    return round(math.degrees(math.atan2(*_offset(origin, target))) - 45 * heading + 180) % 360 - 180


def is_dead_astern(origin: str, target: str, her_heading: int) -> bool:
    return origin != target and bearing(target, her_heading, origin) == -180


def is_close_on_the_bow(origin: str, heading: int, target: str) -> bool:
    return origin != target and range_between(origin, target) == 1 and abs(bearing(origin, heading, target)) == 45


@cache
def bears_on(
    mounting: Mounting, origin: str, heading: int, target: str, wide_bow: bool = False, bow_and_beam: bool = False
) -> int:
    """NONE, HALF or FULL. A ship alongside is on whichever beam the firer's owner picks."""
    if mounting == "turret":
        return FULL
    if origin == target:
        return NONE if mounting in ("FW", "AW") else FULL
    angle = bearing(origin, heading, target)
    _, forward, side, aft = next(row for row in ARCS if abs(angle) <= row[0])
    if bow_and_beam and is_close_on_the_bow(origin, heading, target):
        forward = side = FULL
    if mounting == "FW":
        return FULL if forward and wide_bow else forward
    if mounting == "AW":
        return aft
    return side if mounting == "pivot" or (mounting == "port") == (angle < 0) else NONE
