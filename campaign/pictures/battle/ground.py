"""Land, shoals, booms, mines, fog and wind, each within a square."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.compass import arrow
from campaign.pictures.shapes import Label, Point, Polygon, Shape, Stroke, between, disc, oval
from campaign.pictures.shapes import box as rectangle


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def spot(self, across: float = 0.5, down: float = 0.5) -> Point:
        return self.x + across * self.width, self.y + down * self.height

    @property
    def side(self) -> float:
        return min(self.width, self.height)


def _blob(box: Box, size: float, paint: str, centre: Point = (0.5, 0.5)) -> Polygon:
    """A ragged outline, between a circle and the square. It is always the same in the same place."""
    points = []
    for angle in (n * math.tau / 28 for n in range(28)):
        x, y, phase = math.cos(angle), math.sin(angle), box.x + 2 * box.y
        ragged = 1 + 0.07 * math.sin(3 * angle + phase) + 0.05 * math.sin(7 * angle + 2 * phase)
        reach = size * ragged / 2 / (abs(x) ** 3 + abs(y) ** 3) ** (1 / 3)
        points.append(box.spot(centre[0] + reach * x, centre[1] + reach * y))
    return Polygon(points, paint, smooth=True)


def land(squares: Sequence[Box]) -> list[Shape]:
    """Squares that touch make one shore."""
    joins = [
        Box((one.x + other.x) / 2, (one.y + other.y) / 2, one.width, one.height)
        for n, one in enumerate(squares)
        for other in squares[:n]
        if abs(one.x - other.x) / one.width + abs(one.y - other.y) / one.height < 1.1
    ]
    layers = (("shallows", 1.06), ("sand", 0.94), ("land", 0.8))
    hills = [_blob(box, size, "hill", at) for box in squares for size, at in ((0.3, (0.4, 0.42)), (0.2, (0.64, 0.62)))]
    return [*(_blob(box, size, paint) for paint, size in layers for box in (*squares, *joins)), *hills]


def shoal(box: Box) -> list[Shape]:
    banks = ((0.42, 0.34, 0.24), (0.6, 0.54, 0.22), (0.38, 0.74, 0.16))
    sand = [oval(box.spot(x, y), reach * box.width, max(0.6, box.height / 16), "sand", 0.6) for x, y, reach in banks]
    return [_blob(box, 0.95, "shallows"), *sand]


def boom(box: Box) -> list[Shape]:
    """Logs on a chain, right across it."""
    start, end = box.spot(0, 0.52), box.spot(1, 0.52)
    thick = max(1, box.side / 16)
    logs = [oval(between(start, end, (n + 0.5) / 4), box.width / 11, thick, "timber") for n in range(4)]
    return [Stroke([start, end], "stone", 0.5), *logs]


def mines(box: Box) -> list[Shape]:
    radius = max(0.8, box.side / 14)
    spots = [box.spot(*share) for share in ((0.2, 0.36), (0.56, 0.26), (0.84, 0.48), (0.3, 0.76), (0.66, 0.8))]
    return [*(disc(at, radius, "iron") for at in spots), *(Label(*at, "*", "bad", bold=True) for at in spots)]


def gloom(box: Box, light: str) -> list[Shape]:
    """Banks of fog, or the dark of dusk with the last of the sun on the water."""
    streaks = [(box.spot(x, y), box.width / 3, max(0.8, box.height / 10)) for x, y in ((0.36, 0.26), (0.64, 0.72))]
    if light == "fog":
        return [rectangle(*box, "smoke", 0.16), *(oval(*streak, "smoke", 0.2) for streak in streaks)]
    return [rectangle(*box, "iron", 0.35), oval(*streaks[1], "flame", 0.1)] if light == "dusk" else []


def wind(box: Box, blowing_to: float) -> list[Label]:
    """Faint arrows across the water."""
    spots = [box.spot((across + down % 2 / 2) / 4.5 + 0.1, down / 6 + 0.1) for across in range(4) for down in range(6)]
    return [Label(*at, arrow(blowing_to), "faint") for at in spots[::2]]
