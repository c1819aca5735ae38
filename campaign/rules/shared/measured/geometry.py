"""Bases on open water: their ranges and arcs, and what lies in their way."""

import math
from typing import NamedTuple

from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.position import Ship

# Rounded, so that the last digit of a machine's sine cannot change a game, and 45 degrees is exactly a diagonal.
EAST = tuple(round(math.sin(math.radians(degrees)), 9) for degrees in range(360))
NORTH = tuple(EAST[(degrees + 90) % 360] for degrees in range(360))
HAIR = 1e-4


class Base(NamedTuple):
    """Each is measured from the centre."""

    bow: int
    beam: int

    @property
    def corner(self) -> float:
        return math.sqrt(self.bow**2 + self.beam**2)


POINT = Base(0, 0)


def advanced(ship: Ship, distance: float) -> Ship:
    x, y, heading = ship[:3]
    return Ship(x + round(distance * EAST[heading]), y + round(distance * NORTH[heading]), *ship[2:])


def turned(ship: Ship, degrees: int) -> Ship:
    return Ship(ship.x, ship.y, (ship.heading + degrees) % 360, *ship[3:])


def distance(ship: Ship, other: Ship) -> int:
    return round(math.sqrt((other.x - ship.x) ** 2 + (other.y - ship.y) ** 2))


def offset(ship: Ship, x: float, y: float) -> tuple[float, float]:
    """How far a point lies ahead of her, and to starboard."""
    east, north, dx, dy = EAST[ship.heading], NORTH[ship.heading], x - ship.x, y - ship.y
    return dx * east + dy * north, dx * north - dy * east


def turn_towards(ship: Ship, x: float, y: float) -> int:
    """In degrees, to starboard."""
    ahead, abeam = offset(ship, x, y)
    return round(math.degrees(math.atan2(abeam, ahead)))


def turn_between(heading: int, other: int) -> int:
    return (other - heading + 180) % 360 - 180


def angle_to_side(ship: Ship, other: Ship) -> int:
    """Between her course and the other's side, from 0 to 90 degrees."""
    angle = (ship.heading - other.heading) % 180
    return min(angle, 180 - angle)


def sight(ship: Ship, other: Ship, corners: Base = POINT) -> Sight:
    """The broadside lies between lines at 45 degrees from the corners, and a centre on such a line is in it."""
    # The commander asks this more than anything else, so `offset` and `distance` are written out.
    east, north, dx, dy = EAST[ship.heading], NORTH[ship.heading], other.x - ship.x, other.y - ship.y
    ahead, abeam, far = dx * east + dy * north, dx * north - dy * east, round(math.sqrt(dx * dx + dy * dy))
    if abs(ahead) - corners.bow <= abs(abeam) - corners.beam + HAIR:
        return Sight(far, "starboard" if abeam > 0 else "port")
    return Sight(far, "ahead" if ahead > 0 else "astern")


def crossing(
    ship: Ship, base: Base, way: tuple[float, float], other: Ship, its_base: Base
) -> tuple[float, float] | None:
    """If her base slid along `way`, how far it would go before it met the other's and before it was clear again.

    Two rectangles overlap exactly when their shadows do on the lines of all four sides.
    """
    ours, theirs = (EAST[ship.heading], NORTH[ship.heading]), (EAST[other.heading], NORTH[other.heading])
    meets, clears = -math.inf, math.inf
    for x, y in (ours, (ours[1], -ours[0]), theirs, (theirs[1], -theirs[0])):
        shadows = sum(
            shape.bow * abs(east * x + north * y) + shape.beam * abs(north * x - east * y)
            for shape, (east, north) in ((base, ours), (its_base, theirs))
        )
        gap, rate = (other.x - ship.x) * x + (other.y - ship.y) * y, way[0] * x + way[1] * y
        if abs(rate) > 1e-7:
            first, second = sorted(((gap - shadows) / rate, (gap + shadows) / rate))
            meets, clears = max(meets, first), min(clears, second)
        elif abs(gap) >= shadows - HAIR:
            return None
    return (meets, clears) if meets < clears - HAIR else None


def overlap(ship: Ship, other: Ship, base: Base) -> bool:
    if abs(ship.x - other.x) > 2 * base.corner or abs(ship.y - other.y) > 2 * base.corner:
        return False
    span = crossing(ship, base, (1, 0), other, base)
    return span is not None and span[0] < -HAIR and span[1] > HAIR
