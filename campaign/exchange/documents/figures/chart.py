"""The chart, with tracks and marks. It is narrow, so that its names can still be read on a phone."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from campaign.exchange.documents.blocks import Picture, Table
from campaign.exchange.documents.figures.canvas import Canvas, Lettering, side_paint, text_width
from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.shapes import Point, bearing_of, between, towards
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.standing.convoys import in_play
from campaign.theatre.model.view import View
from campaign.theatre.turn.orders import later_route
from campaign.theatre.views import convoys
from campaign.theatre.views.interests import prospects
from campaign.theatre.views.players import MARKS, heard_of
from campaign.theatre.views.situation import missions_due

WIDTH, TALLEST, LOWEST, MARGIN = 560, 520, 230, 42
MOST_STRETCHED = 1.45
"""North to south may have this many times the scale of east to west."""
PHONE, PHONE_STRETCH = 400, 2.2
"""A dispatch's chart is drawn as wide as a phone, and is stretched further to make room for its names."""
LARGE, SMALL, KEY_LINE = 13, 11, 19
SHADES = (("#0d8a8f", "#5b4fc4", "#2b3a55"), ("#d1491f", "#8a5a00", "#6d1420"))
"""For a side's further tracks, where there are two sides."""
DASHES = (None, "8 3", "2 3", "8 3 2 3")
MEANINGS = {
    "?": "where an enemy was last heard of",
    "f": "a friend",
    "n": "a neutral",
    convoys.MARK: "a convoy",
    "!": "a mission",
    "$": "an area that will pay",
}


class Route(NamedTuple):
    areas: Sequence[str]
    side: str
    name: str = ""
    """For the key."""
    dates: Mapping[str, str] = {}
    """By area, to be written beside it if there is room."""
    planned: bool = False


class Pin(NamedTuple):
    area: str
    kind: Literal["fleet", "report", "battle", "aim"]
    words: str
    side: str = ""
    mark: str = ""
    """A figure or two, to stand inside it."""


def situation(view: View, lanes: Lanes | None = None) -> Picture:
    """What one player knows now: his fleets and their routes, his missions, and the last word of the enemy."""
    fleets = [view.fleets[key] for key in view.squadrons]
    pins = [Pin(fleet.area, "fleet", fleet.name, fleet.side) for fleet in fleets]
    for heard in heard_of(view):
        mark = MARKS[heard.relation]
        pins += [Pin(heard.area, "report", f"{view.names[ship.id]}?", ship.side, mark) for ship in heard.ships]
    is_gathered, pins = len(gathered := _gathered(pins)) < len(pins), gathered
    paying = (prospect for prospect in prospects(view, view.side) if prospect.from_turn == view.turn)
    pins += [Pin(prospect.area, "aim", prospect.points, mark="$") for prospect in paying]
    pins += [Pin(area, "aim", f"by turn {due}", mark="!") for area, due in missions_due(view).items()]
    pins += [Pin(one.convoy.area, "aim", convoys.dates(view, one), mark=convoys.MARK) for one in in_play(view)]
    ways = ((f.side, (f.area, *f.order.route, *later_route(f)[1:])) for f in fleets)
    routes = [Route(areas, side, planned=True) for side, areas in ways if len(areas) > 1]
    key = [f"{mark} is {words}" for mark, words in MEANINGS.items() if any(pin.mark == mark for pin in pins)]
    key += ["+1 is one more there"] if is_gathered else []
    key += ["a dashed line is a route"] if routes else []
    caption = f"The chart{': ' if key else ''}{'; '.join(key)}."
    return chart_picture(view, caption, routes, pins, lanes=lanes, for_play=True)


def _gathered(pins: Sequence[Pin]) -> list[Pin]:
    """One for all that a side has in an area, since there is no room for every name."""
    alike: dict[Pin, list[str]] = {}
    for pin in pins:
        alike.setdefault(pin._replace(words=""), []).append(pin.words)
    return [pin._replace(words=f"{first} +{len(rest)}" if rest else first) for pin, (first, *rest) in alike.items()]


def chart_picture(
    view: View,
    caption: str,
    routes: Sequence[Route] = (),
    pins: Sequence[Pin] = (),
    framed: Collection[str] = (),
    lanes: Lanes | None = None,
    for_play: bool = False,
    holders: Mapping[str, str] | None = None,
) -> Picture:
    """Of the areas that are `framed`, or else of all. One that is `for_play` has every lane and harbour.

    `holders` has the harbours of some past day, each with its side.
    Lanes are slow to find, so several pictures of one chart should share them.
    """
    sheet = _Sheet(view, lanes or Lanes(view.chart), framed or view.chart.areas, routes, for_play)
    sheet.ground(for_play)
    sheet.routes()
    sheet.write(pins, for_play, {key: view.holder(key) for key in view.chart.harbours} if holders is None else holders)
    areas = view.chart.areas
    stops = [(route.name, ", ".join(areas[area].name for area in route.areas)) for route in routes if route.name]
    return Picture("chart", sheet.finished(), caption, Table(("Ship", "Track"), stops) if stops else None)


class _Sheet:
    def __init__(
        self, view: View, lanes: Lanes, framed: Collection[str], routes: Sequence[Route], for_play: bool
    ) -> None:
        self._width, self._for_play = PHONE if for_play else WIDTH, for_play
        self._view, self._chart, self._lanes, self._routes = view, view.chart, lanes, routes
        self._fit(framed)
        self._pens = self._choose_pens()
        self._key = self._lay_out_key()
        depth = max((y + 10 for _, (_, y) in self._key), default=self._height)
        self._canvas = Canvas(self._width, depth, "The chart", "sea-light")
        self._lettering = Lettering(self._canvas, self._height)
        spots = {key: self._at(area.at) for key, area in self._chart.areas.items()}
        self._spots = {key: (x, y) for key, (x, y) in spots.items() if 0 < x < self._width and 0 < y < self._height}

    def _fit(self, framed: Collection[str]) -> None:
        """A frame is never under a third of the whole chart, or it would show no coast to know it by."""

        def extent(keys: Iterable[str]) -> list[tuple[float, float]]:
            axes = zip(*(self._chart.areas[key].at for key in keys), strict=True)
            return [((max(axis) + min(axis)) / 2, max(axis) - min(axis)) for axis in axes]

        (_, all_wide), (_, all_high) = extent(self._chart.areas)
        (east, wide), (north, high) = extent(framed)
        wide, high = max(wide, all_wide / 3, 1e-6), max(high, all_high / 3, 1e-6)
        stretch = min(MOST_STRETCHED, max(1.0, 0.62 * all_wide / max(all_high, 1e-6)))
        if self._for_play:
            stretch = min(PHONE_STRETCH, max(stretch, 1.3 * wide / high))
        across = min((self._width - 2 * MARGIN) / wide, (TALLEST - 2 * MARGIN) / high / stretch)
        self._centre, self._scale = (east, north), (across, across * stretch)
        self._height = max(LOWEST, high * across * stretch + 2 * MARGIN)

    def _at(self, point: Point) -> Point:
        (east, north), (across, up) = self._centre, self._scale
        return self._width / 2 + (point[0] - east) * across, self._height / 2 - (point[1] - north) * up

    def _paint(self, side: str) -> str:
        sides = list(self._view.sides)
        return side_paint(sides.index(side)) if side in sides else "accent"

    def _choose_pens(self) -> list[tuple[str, str | None]]:
        """A colour and a dash for each route, so that the key can tell a side's tracks apart."""
        pens, used, sides = [], Counter[str](), list(self._view.sides)
        for route in self._routes:
            paints = [self._paint(route.side), *(SHADES[sides.index(route.side)] if len(sides) == 2 else ())]
            number = used[route.side]
            used[route.side] += bool(route.name)
            dash = DASHES[number // len(paints) % len(DASHES)]
            pens.append((paints[number % len(paints)], "5 4" if route.planned else dash))
        return pens

    def _lay_out_key(self) -> list[tuple[int, Point]]:
        key, x, y = [], 8.0, self._height + KEY_LINE
        for number, route in enumerate(self._routes):
            if route.name:
                width = 44 + text_width(route.name, LARGE)
                if x + width > self._width and x > 8:
                    x, y = 8, y + KEY_LINE
                key.append((number, (x, y)))
                x += width
        return key

    def ground(self, with_lanes: bool) -> None:
        canvas, chart = self._canvas, self._chart
        for coast in chart.land:
            canvas.polygon(map(self._at, coast), "coast", stroke="upland", stroke_width=0.8)
        for feature in chart.scenery:
            points = [self._at(at) for at in feature.points]
            if feature.kind == "river":
                canvas.line(points, "river", 1.2)
            elif feature.kind in ("border", "reef"):
                canvas.line(points, "sepia", 0.9, stroke_dasharray="4 3" if feature.kind == "border" else "1 3")
        for area in chart.areas.values():
            for link in [link for link in area.links if area.id < link]:
                is_river = area.river or chart.areas[link].river
                if is_river or with_lanes:
                    paint, width = ("river", 2.5) if is_river else ("faint", 0.7)
                    canvas.line(map(self._at, self._lanes.lane(area.id, link)), paint, width)

    def routes(self) -> None:
        """Each keeps to one side of a lane that an earlier one has used."""
        used: Counter[tuple[str, ...]] = Counter()
        for route, (paint, dash) in zip(self._routes, self._pens, strict=True):
            steps = [route.areas[0]]
            for here, there in pairwise(route.areas):
                steps += self._chart.routes(here).get(there, ())
            asides: dict[tuple[str, ...], float] = {}
            for leg in dict.fromkeys(pairwise(steps)):
                points, lane = [self._at(at) for at in self._lanes.lane(*leg)], tuple(sorted(leg))
                is_new, number = lane not in asides, used[lane]
                aside = asides.setdefault(lane, 3.4 * ((number + 1) // 2) * (-1) ** number)
                points = [towards(at, bearing_of(points[0], points[-1]) % 180 + 90, aside) for at in points]
                if is_new:
                    used[lane] += 1
                    self._canvas.line(points, paint, 2, stroke_dasharray=dash)
                start, end = max(pairwise(points), key=lambda stretch: math.dist(*stretch))
                tip, bearing = between(start, end, 0.68), bearing_of(start, end)
                self._canvas.polygon([tip, towards(tip, bearing + 155, 8), towards(tip, bearing + 205, 8)], paint)

    def write(self, pins: Sequence[Pin], with_harbours: bool, holders: Mapping[str, str]) -> None:
        chart, beside = self._chart, self._lettering.beside
        marks = self._marks([pin for pin in pins if pin.area in self._spots])
        busy = {pin.area for pin in pins} | {area for route in self._routes for area in route.areas}
        for key in sorted(self._spots, key=lambda key: key not in busy):
            area, at, gap = chart.areas[key], self._spots[key], 10 if any(p.area == key for p, _ in marks) else 5
            paint, size = ("text", LARGE) if key in busy or with_harbours else ("muted", SMALL)
            tries = [(area.name, size, 1), (area.name, SMALL, 1), (area.label, SMALL, 2)]
            any(beside(at, words, size, paint, gap, reach) for words, size, reach in tries)
        for pin, at in marks:
            if pin.words:
                beside(at, pin.words, LARGE, self._paint(pin.side), 9, reach=4, font_weight="bold")
        for route, (paint, _) in zip(self._routes, self._pens, strict=True):
            for key in [key for key in route.dates if key in self._spots]:
                beside(self._spots[key], route.dates[key], SMALL, paint, reach=2, font_weight="bold")
        for harbour in sorted(chart.harbours.values(), key=lambda harbour: not harbour.owner):
            if harbour.id in holders and harbour.area in self._spots and (with_harbours or harbour.kind == "station"):
                self._harbour(harbour, holders[harbour.id])

    def _marks(self, pins: Sequence[Pin]) -> list[tuple[Pin, Point]]:
        """Those of one area stand in a row on it."""
        placed = []
        for key, (x, y) in self._spots.items():
            if not (here := [pin for pin in pins if pin.area == key]):
                self._canvas.disc((x, y), 3, "text")
                self._lettering.reserve((x, y), 4)
            for number, pin in enumerate(here):
                at = x + min(16, 64 / len(here)) * (number - (len(here) - 1) / 2), y
                paint = "text" if pin.kind == "battle" else self._paint(pin.side)
                fill, ink = ("paper", paint) if pin.kind == "report" else (paint, "paper")
                self._canvas.disc(at, 8 if pin.mark else 6, fill, stroke=ink, stroke_width=1.3)
                if pin.mark:
                    size = SMALL if len(pin.mark) == 1 else SMALL - 2
                    self._canvas.text(
                        (at[0], y + 0.35 * size), pin.mark, size, ink, text_anchor="middle", font_weight="bold"
                    )
                self._lettering.reserve(at, 8)
                placed.append((pin, at))
        return placed

    def _harbour(self, harbour: Harbour, holder: str) -> None:
        x, y = at = self._at(harbour.at or self._chart.areas[harbour.area].at)
        paint = self._paint(holder) if holder else "muted"
        if self._lettering.is_clear((x - 2, y - 2, x + 2, y + 2)):
            self._canvas.add(
                "rect", x=x - 2.5, y=y - 2.5, width=5, height=5, fill=paint if holder else "paper", stroke=paint
            )
            self._lettering.reserve(at, 3)
            self._lettering.beside(at, harbour.name, SMALL - 1, paint, 3, font_style="italic")

    def finished(self) -> str:
        canvas = self._canvas
        if self._for_play:
            canvas.show_no_wider_than(WIDTH)
        if self._key:
            canvas.add("rect", y=self._height, width=self._width, height=canvas.height - self._height, fill="sky")
        for number, (x, y) in self._key:
            paint, dash = self._pens[number]
            canvas.line([(x, y - 4), (x + 24, y - 4)], paint, 2.5, stroke_dasharray=dash)
            canvas.text((x + 29, y), self._routes[number].name, LARGE, paint)
        return canvas.svg()
