"""Where to draw an area or a harbour that the umpire adds. It plays no part in any rule."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

from campaign.core.compass import octant
from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.shapes import Point, between
from campaign.theatre.model.definition.chart import Chart

BEARINGS = range(0, 360, 15)
REACHES = (0.6, 0.8, 1.0, 1.3, 1.7)
"""From an area that it is linked to, in usual lengths of a link."""
ELBOW_ROOM = 0.75
CROWDING, ASHORE, OVERLAND, OFF_THE_CHART = 6, 4, 1.5, 0.5
"""What each fault costs, against 1 for a link of the usual length."""
NEAR_ITS_AREA, APART = 0.6, 0.15


def _usual_link(chart: Chart) -> float:
    links = [math.dist(area.at, chart.areas[link].at) for area in chart.areas.values() for link in area.links]
    return median([length for length in links if length] or [1.0])


def spot_for_an_area(chart: Chart, links: Sequence[str], way: int | None = None, is_a_river: bool = False) -> Point:
    """Near its links and clear of other areas, at sea unless it is a river. `way` is its bearing from the first."""
    lanes, usual, ends = Lanes(chart), _usual_link(chart), [chart.areas[link].at for link in links]
    others = [area.at for area in chart.areas.values()]
    (west, east), (south, north) = ((min(axis), max(axis)) for axis in zip(*others, strict=True))

    def cost(spot: Point) -> float:
        crowding = max(0, ELBOW_ROOM - min(math.dist(spot, other) for other in others) / usual)
        overland = fmean(lanes.is_ashore(between(end, spot, n / 8)) for end in ends for n in range(1, 8))
        return (
            fmean((math.dist(spot, end) / usual) ** 2 for end in ends) / 2
            + CROWDING * crowding
            + ASHORE * (lanes.is_ashore(spot) != is_a_river)
            + OVERLAND * overland * (not is_a_river)
            + OFF_THE_CHART * (not (west <= spot[0] <= east and south <= spot[1] <= north))
        )

    spots = [
        (x + reach * usual * math.sin(math.radians(angle)), y + reach * usual * math.cos(math.radians(angle)))
        for x, y in (ends if way is None else ends[:1])
        for angle in BEARINGS
        for reach in REACHES
        if way in (None, octant(angle))
    ]
    x, y = min(spots, key=cost)
    return float(f"{x:.6g}"), float(f"{y:.6g}")


def spot_for_a_harbour(chart: Chart, area: str) -> Point | None:
    """The nearest free stretch of its area's own coast. With none it is written under the area's name."""
    centre, usual = chart.areas[area].at, _usual_link(chart)
    taken = [harbour.at for harbour in chart.harbours.values() if harbour.at]
    coast = (between(a, b, n / 4) for shore in chart.land for a, b in pairwise([*shore, *shore[:1]]) for n in range(4))
    free = [
        spot
        for spot in coast
        if (far := math.dist(spot, centre)) <= NEAR_ITS_AREA * usual
        and all(far <= math.dist(spot, other.at) for other in chart.areas.values())
        and all(math.dist(spot, other) >= APART * usual for other in taken)
    ]
    return min(free, key=lambda spot: math.dist(spot, centre), default=None)
