"""Flat-topped hexes. x counts columns and y counts half hexes northwards, so that x + y is always even."""

import math

from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.position import UNIT, Ship

STEPS = {0: (0, 2), 60: (1, 1), 120: (1, -1), 180: (0, -2), 240: (-1, -1), 300: (-1, 1)}
COLUMN = math.sqrt(3) / 2
"""The distance between columns, where that between neighbours is 1."""


def hex_at(column: int, row: int) -> tuple[int, int]:
    """Odd columns stand half a hex further north."""
    return column, 2 * row + column % 2


def hexes_between(dx: int, dy: int) -> int:
    return abs(dx) + max(0, (abs(dy) - abs(dx)) // 2)


def stepped(ship: Ship, hexes: int = 1) -> Ship:
    east, north = STEPS[ship.heading]
    return Ship(ship.x + hexes * east, ship.y + hexes * north, *ship[2:])


def sight(ship: Ship, other: Ship) -> Sight:
    """Only the two rows that run through her bow and her stern are not on a beam."""
    (east, north), dx, dy = STEPS[ship.heading], other.x - ship.x, other.y - ship.y
    distance = hexes_between(dx, dy) * UNIT
    if abeam := dx * north - dy * east:
        return Sight(distance, "starboard" if abeam > 0 else "port")
    return Sight(distance, "ahead" if dx * east + dy * north > 0 else "astern")
