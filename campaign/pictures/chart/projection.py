"""Fitting part of a chart to a picture."""

from bisect import bisect_right
from collections.abc import Collection, Sequence

from campaign.pictures.shapes import Point
from campaign.theatre.model.definition.chart import Chart

ROOM_FOR_A_LABEL = 9
MOST_STRETCHED = 1.7
"""One axis may have this many times the scale of the other."""


class Axis:
    """Where room is short, crowded stretches are widened at the expense of empty ones."""

    def __init__(self, values: Sequence[float], first: float, last: float, evenness: float) -> None:
        self._values = sorted(set(values))
        if len(self._values) == 1:
            self._values = [self._values[0] - 1, self._values[0] + 1]
        low, high, steps = self._values[0], self._values[-1], len(self._values) - 1
        shares = [(1 - evenness) * (v - low) / (high - low) + evenness * n / steps for n, v in enumerate(self._values)]
        self._places = [first + share * (last - first) for share in shares]
        self._scale = (last - first) / (high - low)

    def __call__(self, value: float) -> float:
        n = bisect_right(self._values, value) - 1
        if not 0 <= n < len(self._values) - 1:
            return self._places[max(0, n)] + (value - self._values[max(0, n)]) * self._scale
        share = (value - self._values[n]) / (self._values[n + 1] - self._values[n])
        return self._places[n] + share * (self._places[n + 1] - self._places[n])


class Projection:
    def __init__(self, chart: Chart, framed: Collection[str], width: float, height: float) -> None:
        """The areas that are framed fill the picture, but for a margin."""
        self.width, self.height = width, height
        east, north = zip(*(chart.areas[area].at for area in framed), strict=True)
        spans = max(max(east) - min(east), 1e-6), max(max(north) - min(north), 1e-6)
        across, down = width - 2 * max(4, width * 0.09), height - 2 * max(1.5, height * 0.1)
        across, down = (
            min(across, MOST_STRETCHED * down * spans[0] / spans[1]),
            min(down, MOST_STRETCHED * across * spans[1] / spans[0]),
        )
        evenness = max(0.0, min(0.45, 0.8 - width / len(east) / ROOM_FOR_A_LABEL))
        self._x = Axis(east, (width - across) / 2, (width + across) / 2, evenness)
        self._y = Axis(north, (height + down) / 2, (height - down) / 2, evenness)
        self.spots = {key: self(area.at) for key, area in chart.areas.items()}

    def __call__(self, point: Point) -> Point:
        return self._x(point[0]), self._y(point[1])

    def shows(self, spot: Point) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height
