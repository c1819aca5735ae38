"""What never changes on a chart: coasts, rivers, mountains, borders and towns."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.chart.projection import Projection
from campaign.pictures.shapes import Label, Point, Polygon, Shape, Stroke, between, box, disc
from campaign.theatre.model.definition.chart import Chart

ROOM_FOR_DETAIL = 60


def _along(points: Sequence[Point], gap: float) -> Iterator[Point]:
    yield points[0]
    for start, end in pairwise(points):
        count = min(200, max(1, round(math.dist(start, end) / gap)))
        yield from (between(start, end, n / count) for n in range(1, count + 1))


def ground(chart: Chart, lanes: Lanes, place: Projection) -> list[Shape]:
    shapes: list[Shape] = [box(0, 0, place.width, place.height, "sea-dark")]
    shapes += [Polygon([place(at) for at in coast], "coast", smooth=True) for coast in chart.land if coast]
    for feature in chart.scenery if place.width > ROOM_FOR_DETAIL else ():
        points = [place(at) for at in feature.points]
        if feature.kind == "mountains":
            shapes += [
                shape
                for at in _along(points, max(3.5, place.width / 24))
                for shape in _peak(at, max(1.6, place.width / 44))
            ]
        elif feature.kind == "river":
            shapes.append(Stroke(points, "river", 0.7))
        elif feature.kind == "forest":
            shapes += [disc(at, max(1.5, place.width / 36), "land", 0.4) for at in _along(points, place.width / 30)]
    for area in chart.areas.values():
        for link in area.links:
            if area.id < link and (area.river or chart.areas[link].river):
                shapes.append(
                    Stroke(
                        [place(at) for at in lanes.lane(area.id, link) if lanes.is_ashore(at)] or [place(area.at)],
                        "river",
                    )
                )
    return shapes


def _peak(at: Point, size: float) -> list[Shape]:
    x, y = at
    top, foot = (x, y - size), y + size / 2
    return [
        Polygon([top, (x + 1.3 * size, foot), (x - 1.3 * size, foot)], "upland"),
        Polygon([top, (x + 1.3 * size, foot), (x, foot)], "stone", 0.4),
    ]


def lettering(chart: Chart, lanes: Lanes, place: Projection) -> list[Label]:
    """Small print, which gives way to everything that matters to the game. What comes first has the first claim."""
    labels: list[Label] = []
    for feature in chart.scenery:
        points = [place(at) for at in feature.points]
        x, y = points[len(points) // 2]
        if feature.kind == "town":
            labels.append(Label(x, y, f"· {feature.name}", "sepia"))
        elif feature.name:
            name = feature.name.upper() if feature.kind == "country" else feature.name
            labels.append(Label(x - len(name) / 2, y + (2 if feature.kind == "mountains" else 0), name, "sepia"))
    for feature in chart.scenery:
        if feature.kind in ("border", "reef"):
            mark, paint = ("·", "warn") if feature.kind == "border" else ("≈", "sepia")
            labels += [Label(*at, mark, paint) for at in _along([place(at) for at in feature.points], 2)]
    for area in chart.areas.values() if place.width > ROOM_FOR_DETAIL else ():
        for link in area.links:
            in_sight = place.shows(place.spots[area.id]) or place.shows(place.spots[link])
            if area.id < link and in_sight and not (area.river or chart.areas[link].river):
                labels += [
                    Label(*at, "·", "faint") for at in _along([place(at) for at in lanes.lane(area.id, link)], 2.5)
                ]
    return labels
