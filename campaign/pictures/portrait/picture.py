"""The whole portrait: the ship, the sea, and a number for each hit."""

import math
from collections.abc import Container, Iterator, Sequence

from campaign.pictures.portrait.easel import Easel
from campaign.pictures.portrait.likeness import Likeness, likeness
from campaign.pictures.portrait.ships import DRAWERS
from campaign.pictures.shapes import ROW, Label, Point, Polygon, Shape, Stroke, box
from campaign.theatre.views.career.hits import Hit, hits_borne
from campaign.theatre.views.career.record import ServiceRecord

LENGTHS = {"small": 0.8, "medium": 0.92, "large": 1.0}
LONGEST = 3.1
"""Her length, against the height of her masts."""
SPOTS = {"aft": 20, "midships": 50, "fore": 78, "port": 40, "starboard": 60}
WRECK_TILT = math.radians(13)
MOST_MARKS = 24


def portrait_of(
    record: ServiceRecord,
    entered: int,
    width: int,
    rows: int,
    chosen: Container[int] = (),
    fine: bool = False,
    lettering: float = 1,
) -> list[Shape]:
    """As she stood when her ledger had so many lines. `chosen` has the ids of any entries to pick out."""
    condition = record.condition_after(entered)
    hits = hits_borne(record.history.lines[:entered], record.hit_numbers, condition, chosen)
    ship = likeness(record.view, record.ship, record.card_after(entered), condition)
    hits = [hit for hit in hits if hit.state != "mended" or not ship.sunk]
    return portrait(ship, hits[:MOST_MARKS], width, rows, fine, lettering)


def portrait(
    ship: Likeness, hits: Sequence[Hit], width: int, rows: int, fine: bool = False, lettering: float = 1
) -> list[Shape]:
    """Hits are given in the order in which they deserve a place.

    A fine picture's `lettering` may be so many times the usual size. Its labels are then placed in cells of that size.
    """
    line = box(0, ROW * (rows - lettering), width, ROW * lettering, "sky")
    caption = [] if all(hit.has_a_place for hit in hits) else [line]
    depth = rows - lettering * len(caption)
    waterline = ROW * (depth - (2 if depth > 9 else 1))
    height = min(waterline - (depth > 9), (width - 2) / 2.4)
    length = min(width - 2, LONGEST * height) * LENGTHS[ship.size]
    settled = (height / 18 if fine else 1) if "waterline" in ship.wounds and height > 16 else 0
    easel = Easel(ship, (width - length) / 2, length, waterline + settled, height, fine)
    DRAWERS[ship.kind](easel)
    if ship.critical and not ship.sunk:
        for x, up, paint, opacity in ((27, 8, "smoke", 0.4), (30, 4.5, "smoke", 0.6), (33, 1.5, "flame", 0.9)):
            easel.cloud(paint, x, easel.deck + up, 2.2, opacity)
    shapes, afloat = easel.shapes, ship.kind != "fort"

    def where(point: Point) -> Point:
        return _going_down(point, easel.at(62, 0)) if ship.sunk and afloat else point

    shapes = [shape._replace(points=[*map(where, shape.points)]) for shape in shapes]
    marks = _Marks(int(width / lettering), int(depth / lettering), padded=fine or not easel.is_small)
    for hit in hits:
        across, down = where(_spot(easel, hit))
        marks.add(hit, (across / lettering, down / lettering) if hit.has_a_place else None)
    return [*shapes, *_sea(width, ROW * depth, waterline), *caption, *marks.labels]


def _going_down(point: Point, pivot: Point) -> Point:
    """By the stern."""
    x, y, sin, cos = point[0] - pivot[0], point[1] - pivot[1], math.sin(WRECK_TILT), math.cos(WRECK_TILT)
    return pivot[0] + x * cos + y * sin, pivot[1] - x * sin + y * cos + 1


def _sea(width: int, height: float, waterline: float) -> Iterator[Polygon | Stroke]:
    yield box(0, waterline, width, height - waterline, "sea", 0.9)
    for x in range(1, width, 11):
        yield Stroke([(x, height - 0.5), (x + 2.5, height - 0.5)], "ripple")


def _spot(easel: Easel, hit: Hit) -> Point:
    if hit.part in easel.anchors:
        return easel.anchors[hit.part]
    heights = {"waterline": 0.0, "bunker": 1.0, "casualties": easel.deck + 2, "hull": easel.deck * 0.4}
    # Hits on one part of her are scattered a little, and each keeps its place from one date to the next.
    scatter = (hit.number * 7) % 17 - 8
    return easel.at(SPOTS[hit.spot or "midships"] + scatter, heights.get(hit.part, easel.deck + 2))


class _Marks:
    """Each number goes in the nearest cells that are free. Those with no place stand in a caption, under the sea."""

    def __init__(self, width: int, rows: int, padded: bool) -> None:
        self._width, self._rows, self._padded = width, rows, padded
        self._taken: set[tuple[int, int]] = set()
        self._unplaced = 0
        self.labels: list[Label] = []

    def add(self, hit: Hit, spot: Point | None) -> None:
        text = hit.mark
        if hit.chosen:
            text = f"[{text}]"
        elif self._padded and hit.state == "open":
            text = f" {text} "
        for x, row in self._near(spot, len(text), hit) if spot else self._in_the_caption():
            cells = ((column, row) for column in range(x - 1, x + len(text) + 1))
            if (
                0 <= x <= self._width - len(text)
                and 0 <= row < self._rows + (not spot)
                and self._taken.isdisjoint(cells)
            ):
                self._taken |= {(column, row) for column in range(x, x + len(text))}
                ink, ground = {"open": ("paper", "bad"), "scar": ("paper", "accent"), "mended": ("good", "paper")}[
                    hit.state
                ]
                self.labels.append(Label(x, ROW * row, text, ink, ground, bold=hit.state != "mended"))
                return

    def _near(self, spot: Point, length: int, hit: Hit) -> list[tuple[int, int]]:
        """A hit that has been mended is left out sooner than put far from where it landed."""
        x, row = round(spot[0] - length / 2), min(self._rows - 1, math.floor((spot[1] - 0.5) / ROW))
        reach, rises = self._width // 12, (0,) if hit.state == "mended" and not hit.chosen else (0, -1, 1, -2, -3)
        steps = [(across, up) for up in rises for across in range(-reach, reach + 1)]
        return [
            (x + across, row + up) for across, up in sorted(steps, key=lambda step: abs(step[0]) + 5 * abs(step[1]))
        ]

    def _in_the_caption(self) -> list[tuple[int, int]]:
        if not self._unplaced:
            heading = "Hits somewhere in her hull:" if self._padded else "Somewhere in her hull:"
            self.labels.append(Label(1, ROW * self._rows, heading, "muted"))
            self._unplaced = len(heading) + 2
        return [(x, self._rows) for x in range(self._unplaced, self._width)]
