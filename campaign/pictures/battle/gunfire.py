"""Flashes, shot, splashes, bursts and smoke. Each takes its age, from 0 to 1, and at 1 is what stays in sight."""

import math
from itertools import pairwise

from campaign.core.compass import arrow
from campaign.pictures.shapes import (
    ROW,
    Label,
    Point,
    Polygon,
    Shape,
    Stroke,
    bearing_of,
    between,
    disc,
    placed,
    towards,
)

MOST_DOTS = 150


def muzzle(at: Point, bearing: float, size: float, age: float) -> list[Shape]:
    smoke = disc(towards(at, bearing, size * (1.3 + age)), size * (0.6 + 0.5 * age), "smoke", 0.7 - 0.4 * age)
    tongue = Polygon([(0, 0), (0.7, -0.6), (2.2, 0), (0.7, 0.6)], "flash")
    return [smoke, *placed([tongue], at, bearing, size * max(0.95, 1.7 - 3 * age))]


def shot(start: Point, end: Point, age: float) -> list[Shape]:
    ball = between(start, end, age)
    return [
        *dotted([between(start, end, max(0, age - 0.25)), between(start, end, max(0, age - 0.05))], "flash"),
        disc(ball, 0.8, "flash"),
    ]


def line_of_fire(start: Point, end: Point, paint: str, hit: bool, ascii_only: bool) -> list[Label]:
    """Heavy for a hit and light for a miss, with arrows that say which way it went."""
    bearing = bearing_of(start, end)
    head = "^>v<"[round(bearing / 90) % 4] if ascii_only else arrow(bearing)
    dots = dotted([start, end], paint, "•" if hit else "·")
    return [dot._replace(text=head) if n % (3 if hit else 6) == 0 else dot for n, dot in enumerate(dots[::-1])]


def dotted(points: list[Point], paint: str, mark: str = "·") -> list[Label]:
    """In type, which is finer than any dot of the picture. There is one for each row, or each two columns."""
    dots = []
    for start, end in pairwise(points):
        far = max(abs(end[0] - start[0]), abs(end[1] - start[1]), ROW)
        steps = range(1, min(MOST_DOTS, int(far / ROW)) + 1)
        dots += [Label(*between(start, end, ROW * n / far), mark, paint, bold=True) for n in steps]
    return dots


def splash(at: Point, size: float, age: float) -> list[Shape]:
    return [disc(at, size * (0.6 + 0.9 * age), "foam", 0.3), disc(at, size * max(0.55, math.sin(age * 3)), "foam")]


def burst(at: Point, size: float, age: float) -> list[Shape]:
    radius = size * (1 + 1.1 * math.sin(age * math.pi))
    star = [towards(at, 30 * n + 40 * age, radius * (1.45 if n % 2 else 0.8)) for n in range(12)]
    return [Polygon(star, "flame", smooth=True), disc(at, radius / 2, "flash")]


def blaze(at: Point, size: float, downwind: float, age: float) -> list[Shape]:
    """A fire aboard, with its smoke trailing off."""
    puffs = [(n + age * 3 % 1) for n in (3, 2, 1, 0)]
    smoke = [disc(towards(at, downwind, size * (0.8 + n)), size * (0.6 + n / 5), "smoke", 0.55 - n / 10) for n in puffs]
    return [*smoke, disc(at, size * (0.8 + 0.15 * math.sin(age * 25)), "flame"), disc(at, size * 0.4, "flash")]


def ripples(at: Point, size: float, age: float) -> list[Shape]:
    ring = [towards(at, 20 * n, size * (0.3 + 0.5 * age)) for n in range(19)]
    return [Stroke(ring, "foam", 0.8 * (1 - age))]
