"""Moving about the chart with the arrow keys."""

import math

from campaign.theatre.model.definition.chart import Chart


def area_towards(chart: Chart, origin: str, east: int, north: int) -> str:
    """The nearest area in the direction of an arrow key, favouring those that are linked and dead ahead."""
    here = chart.areas[origin]

    def effort(area: str) -> float:
        dx, dy = (there - start for there, start in zip(chart.areas[area].at, here.at, strict=True))
        along, aside = dx * east + dy * north, abs(dx * north + dy * east)
        return (along + 2 * aside) * (1 if area in here.links else 1.3) if along > 0 else math.inf

    best = min(chart.areas, key=effort)
    return best if effort(best) < math.inf else origin
