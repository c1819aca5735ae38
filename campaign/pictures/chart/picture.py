"""Writing on a chart: names, harbours, fleets and tracks."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from campaign.core.compass import arrow
from campaign.pictures.battle.gunfire import dotted
from campaign.pictures.chart.ground import lettering
from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.chart.projection import Projection
from campaign.pictures.shapes import ROW, Label, Shape, bearing_of, oval, towards
from campaign.pictures.tags import Cell, Line, Tags, cell_of, width_of
from campaign.theatre.model.definition.chart import Chart, Harbour, HarbourKind, Point

HARBOURS: dict[HarbourKind, str] = {"yard": "◆", "station": "■", "port": "○", "anchorage": "▽"}
HOLLOW: dict[HarbourKind, str] = {**HARBOURS, "yard": "◇", "station": "□"}
ROOM_FOR_NAMES = 5
"""Columns for each area in sight, above which harbours are named."""
CROWDED = 45
"""Cells for each area in sight, below which the scenery and any quiet reach of a river go unnamed."""


class Track(NamedTuple):
    areas: Sequence[str]
    paint: str
    mark: str = "•"


class Pin(NamedTuple):
    """A mark ashore, with its name if there is room."""

    at: Point
    mark: str
    name: str
    paint: str


class Overlay(NamedTuple):
    """What a chart is to show. Each mapping is by area, but for `holders`."""

    marks: Mapping[str, Line] = {}
    """Beside its name, and never left out."""
    notes: Mapping[str, Sequence[Line]] = {}
    """Under its name, as far as there is room."""
    details: Mapping[str, Sequence[Line]] = {}
    """Under those, on a large chart."""
    holders: Mapping[str, str] = {}
    """The paint of each harbour that a side holds."""
    tracks: Sequence[Track] = ()
    danger: Mapping[str, float] = {}
    """How many enemy ships to expect."""
    chosen: str = ""
    pins: Sequence[Pin] = ()
    foreign: Collection[str] = ()
    """Harbours that are drawn hollow, so that colour is not all that tells them from ours."""


def hatching(overlay: Overlay, place: Projection) -> list[Shape]:
    """Rings, more of them the likelier the enemy is."""
    size = max(3, place.height / 9)
    return [
        oval(place.spots[area], 1.5 * size * reach, size * reach, "bad", 0.15)
        for area, ships in overlay.danger.items()
        for least, reach in ((0.1, 1), (0.3, 0.75), (0.6, 0.5))
        if ships >= least
    ]


class Writer:
    """Each pass takes what room the last has left, so the order is that of importance."""

    def __init__(self, chart: Chart, lanes: Lanes, place: Projection, overlay: Overlay) -> None:
        self._chart, self._lanes, self._place, self._overlay = chart, lanes, place, overlay
        self._tags = Tags(int(place.width), int(place.height) // ROW, ())
        self._blocks: dict[str, set[Cell]] = {}
        in_sight = [area for area, spot in place.spots.items() if place.shows(spot)]
        self._areas = sorted(in_sight, key=lambda area: (area != overlay.chosen, not overlay.marks.get(area)))
        self._roomy = place.width / max(1, len(in_sight)) >= ROOM_FOR_NAMES and place.height >= 36
        self._crowded = self._tags.width * self._tags.height < CROWDED * len(in_sight)

    def labels(self) -> list[Label]:
        for area in self._areas:
            self._name(area)
        for area in self._areas:
            self._under(area, self._overlay.notes.get(area, ()))
        harbours = [harbour for area in self._areas for harbour in self._chart.harbours_in(area)]
        for harbour in sorted(harbours, key=lambda harbour: not harbour.owner):
            self._harbour(harbour)
        for pin in (pin for pin in self._overlay.pins if pin.name or not self._crowded):
            self._pin(pin)
        self._tags.add_where_clear(self._tracks())
        for area in self._areas if self._roomy else ():
            self._under(area, self._overlay.details.get(area, ()))
        if not self._crowded:
            self._tags.add_where_clear(lettering(self._chart, self._lanes, self._place))
        return self._tags.labels

    def _name(self, key: str) -> None:
        area, marks, chosen = self._chart.areas[key], self._overlay.marks.get(key, []), key == self._overlay.chosen
        roles = "accent chip" if chosen else "text bold" if marks else "text"
        names = [area.name, area.label] if self._roomy or chosen else [area.label]
        names = [] if self._crowded and area.river and not (marks or chosen) else names
        forms = [[(name, roles), *([(" ", "")] if marks else ()), *marks] for name in names]
        x, y = cell_of(self._place.spots[key])
        for line in (*forms, marks or [("·", roles)]):
            half, wide = width_of(line[:1]) // 2, width_of(line)
            shifts = sorted(((dx, dy) for dy in (0, -1, 1) for dx in range(half - wide - 1, half + 2)), key=_effort)
            for left, row in ((x - half + dx, y + dy) for dx, dy in shifts):
                if left >= 0 and self._tags.put([line], left, row):
                    self._blocks[key] = {(left + n, row) for n in range(wide)}
                    return

    def _under(self, area: str, lines: Sequence[Line]) -> None:
        for line in lines if area in self._blocks else ():
            block = self._blocks[area]
            left, rows = min(x for x, _ in block), [y for _, y in block]
            left = max(0, min(left, self._tags.width - width_of(line)))
            for row in (max(rows) + 1, min(rows) - 1):
                if self._tags.put([line], left, row):
                    block.add((left, row))
                    break

    def _harbour(self, harbour: Harbour) -> None:
        paint = self._overlay.holders.get(harbour.id, "muted")
        signs = HOLLOW if harbour.id in self._overlay.foreign else HARBOURS
        sign, name = (signs[harbour.kind], f"{paint} bold"), (harbour.name, paint)
        named = self._roomy or harbour.area == self._overlay.chosen or harbour.kind == "station"
        x, y = cell_of(self._place(harbour.at or self._chart.areas[harbour.area].at))
        rows = (y, y - 1, y + 1) if harbour.at else (y + 1, y - 1, y + 2)
        for row in rows if named else ():
            ways = [([sign, name], x), ([name, sign], x - width_of([name]))]
            # The name goes on the side that is away from its area's.
            for line, left in ways if x >= self._place.spots[harbour.area][0] else ways[::-1]:
                if left >= 0 and self._tags.put([line], left, row):
                    return
        # A station is what the war is about, so its sign goes further to find room.
        reach = 8 if harbour.kind == "station" else 2
        shifts = sorted(product(range(-reach, reach + 1), (row - y for row in rows)), key=_effort)
        for across, down in shifts if harbour.owner or named else ():
            if x + across >= 0 and self._tags.put([[sign]], x + across, y + down):
                return

    def _pin(self, pin: Pin) -> None:
        x, y = cell_of(self._place(pin.at))
        forms = [f"{pin.mark} {pin.name}", pin.mark] if pin.name else [pin.mark]
        for text, left in product(forms, (x, x + 1, x - 1) if pin.name else (x,)):
            if left >= 0 and self._tags.put([[(text, pin.paint)]], left, y):
                return

    def _tracks(self) -> Iterator[Label]:
        """Each keeps to one side of a lane that an earlier one has used."""
        used: Counter[frozenset[str]] = Counter()
        for track in self._overlay.tracks:
            for leg in dict.fromkeys(pairwise(track.areas)):
                points = [self._place(at) for at in self._lanes.through(leg)]
                bearing, number = bearing_of(points[0], points[-1]) % 180, used[frozenset(leg)]
                aside = ROW * ((number + 1) // 2) * (-1) ** number if number < 5 else 0
                used[frozenset(leg)] += 1
                dots = dotted([towards(at, bearing + 90, aside) for at in points], track.paint, track.mark)
                for n, (dot, following) in enumerate(pairwise(dots)):
                    yield dot._replace(text=arrow(bearing_of(dot[:2], following[:2]))) if n % 3 == 1 else dot


def _effort(shift: Cell) -> int:
    return abs(shift[0]) + 3 * abs(shift[1])
