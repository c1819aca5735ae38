"""Fitting a chart to a rectangle of characters."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from campaign.theatre.model.chart import Chart, Point

ROOM_FOR_A_LABEL = 9


class Axis:
    """Maps a coordinate to a cell. Where room is short, crowded stretches are widened at the expense of empty ones."""

    def __init__(self, values: Sequence[float], first: float, last: float, evenness: float) -> None:
        self._values = sorted(set(values))
        if len(self._values) == 1:
            self._values = [self._values[0] - 1, self._values[0] + 1]
        low, high, steps = self._values[0], self._values[-1], len(self._values) - 1
        shares = [(1 - evenness) * (v - low) / (high - low) + evenness * n / steps for n, v in enumerate(self._values)]
        self._cells = [first + share * (last - first) for share in shares]
        self._scale = (last - first) / (high - low)

    def __call__(self, value: float) -> float:
        n = bisect_right(self._values, value) - 1
        if not 0 <= n < len(self._values) - 1:
            return self._cells[max(0, n)] + (value - self._values[max(0, n)]) * self._scale
        share = (value - self._values[n]) / (self._values[n + 1] - self._values[n])
        return self._cells[n] + share * (self._cells[n + 1] - self._cells[n])


class Projection:
    def __init__(self, chart: Chart, width: int, height: int) -> None:
        self.width, self.height = width, height
        east, north = zip(*(area.at for area in chart.areas.values()), strict=True)
        evenness = max(0.0, min(0.45, 0.8 - width / len(east) / ROOM_FOR_A_LABEL))
        self._x = Axis(east, width * 0.08, width * 0.92 - 1, evenness)
        self._y = Axis(north, height - 1 - height // 16, height // 9, evenness)
        self.spots = {key: self.cell(area.at) for key, area in chart.areas.items()}
        self._coasts = [[(self._x(x), self._y(y)) for x, y in outline] for outline in chart.land]

    def cell(self, point: Point) -> tuple[int, int]:
        return round(self._x(point[0])), round(self._y(point[1]))

    def land_row(self, y: float) -> list[bool]:
        """Which cells are land along one line across the chart."""
        row = [False] * self.width
        for coast in self._coasts:
            edges = pairwise([*coast, *coast[:1]])
            crossings = sorted(a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b <= y) != (d <= y))
            for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                for x in range(max(0, round(start + 0.5)), min(self.width, round(end + 0.5))):
                    row[x] = True
        return row

    def line(self, origin: str, area: str) -> list[tuple[int, int]]:
        """The cells between two areas."""
        (a, b), (c, d) = self.spots[origin], self.spots[area]
        steps = max(abs(c - a), abs(d - b))
        return [(round(a + (c - a) * n / steps), round(b + (d - b) * n / steps)) for n in range(1, steps)]
