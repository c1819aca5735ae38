"""The way that a ship really goes from one area to the next: round the land, or up the river."""

import heapq
import math
from collections.abc import Sequence
from itertools import pairwise

from campaign.pictures.shapes import Point, between
from campaign.theatre.model.definition.chart import Chart

Square = tuple[int, int]

SQUARES = 72
"""Across the chart and up it, in the grid on which ways are found."""
OVERLAND = 12
"""What a square of land costs, against 1 of water. It is not barred, since an area may lie on the coast."""
STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Lanes:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        east, north = zip(*(area.at for area in chart.areas.values()), strict=True)
        wide, high = max(max(east) - min(east), 1), max(max(north) - min(north), 1)
        self._corner, self._square = (
            (min(east) - wide / 8, min(north) - high / 8),
            (1.25 * wide / SQUARES, 1.25 * high / SQUARES),
        )
        self._land = {square for coast in chart.land for square in self._within(coast)}
        self._known: dict[tuple[str, str], list[Point]] = {}

    def through(self, areas: Sequence[str]) -> list[Point]:
        """Areas that are not linked are joined by the shortest route."""
        steps = [
            areas[0],
            *(step for here, there in pairwise(areas) for step in self._chart.routes(here).get(there, ())),
        ]
        return [self._chart.areas[steps[0]].at, *(at for leg in pairwise(steps) for at in self.lane(*leg)[1:])]

    def lane(self, origin: str, area: str) -> list[Point]:
        if origin > area:
            return self.lane(area, origin)[::-1]
        if (origin, area) not in self._known:
            start, end = self._chart.areas[origin], self._chart.areas[area]
            self._known[origin, area] = (_meander if start.river or end.river else self._by_sea)(start.at, end.at)
        return self._known[origin, area]

    def is_ashore(self, at: Point) -> bool:
        return self._square_of(at) in self._land

    def _square_of(self, at: Point) -> Square:
        x, y = (
            math.floor((along - corner) / size)
            for along, corner, size in zip(at, self._corner, self._square, strict=True)
        )
        return x, y

    def _centre(self, square: Square) -> Point:
        x, y = (corner + (n + 0.5) * size for n, corner, size in zip(square, self._corner, self._square, strict=True))
        return x, y

    def _within(self, coast: Sequence[Point]) -> list[Square]:
        squares: list[Square] = []
        edges = list(pairwise([*coast, *coast[:1]]))
        for row in range(SQUARES):
            y = self._centre((0, row))[1]
            crossings = sorted(a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b <= y) != (d <= y))
            for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                first, last = (self._square_of((x, y))[0] for x in (start, end))
                squares += [(x, row) for x in range(max(0, first), min(SQUARES, last + 1))]
        return squares

    def _is_clear(self, start: Point, end: Point) -> bool:
        (a, b), (c, d) = self._square_of(start), self._square_of(end)
        steps = 2 * max(abs(c - a), abs(d - b), 1)
        return not any(self.is_ashore(between(start, end, n / steps)) for n in range(1, steps))

    def _by_sea(self, start: Point, end: Point) -> list[Point]:
        if self._is_clear(start, end):
            return [start, end]
        way = [*map(self._centre, self._search(self._square_of(start), self._square_of(end))[1:-1]), end]
        # Only the points at which she must alter course are kept.
        points = [start]
        for here, following in pairwise(way):
            if not self._is_clear(points[-1], following):
                points.append(here)
        return [*points, end]

    def _search(self, start: Square, end: Square) -> list[Square]:
        costs, came_from = {start: 0.0}, {start: start}
        queue = [(0.0, start)]
        while (here := heapq.heappop(queue)[1]) != end:
            for x, y in STEPS:
                there = here[0] + x, here[1] + y
                cost = costs[here] + math.hypot(x, y) * (OVERLAND if there in self._land else 1)
                if min(there) >= 0 and max(there) < SQUARES and cost < costs.get(there, math.inf):
                    costs[there], came_from[there] = cost, here
                    heapq.heappush(queue, (cost + math.dist(there, end), there))
        way = [end]
        while way[-1] != start:
            way.append(came_from[way[-1]])
        return way[::-1]


def _meander(start: Point, end: Point) -> list[Point]:
    east, north = end[0] - start[0], end[1] - start[1]
    bends = [(between(start, end, n / 10), 0.09 * math.sin(n * math.tau / 10)) for n in range(11)]
    return [(x + aside * north, y - aside * east) for (x, y), aside in bends]
