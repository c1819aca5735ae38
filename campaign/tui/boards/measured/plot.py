"""The measured table, drawn to scale."""

import math
from collections.abc import Sequence

from campaign.pictures.battle.hulls import SMALLEST_HULL
from campaign.pictures.shapes import Label, Polygon, Shape, box, towards
from campaign.rules.shared.fleet.position import UNIT, Ship, show_distance
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.waters import MeasuredWaters
from campaign.tui.boards.fleet.picture import Picture
from campaign.tui.boards.fleet.viewport import Point

LENGTHS = {"small": 0.7, "medium": 0.85, "large": 1.0}
MOST_ENLARGED = 1.4
"""A hull may be drawn so much over scale, rather than not at all."""


class Plot(Picture):
    # A row is twice as tall as a column is wide.
    zooms = tuple((20 * 1.1**step, 40 * 1.1**step) for step in range(62))
    stride = 4

    @property
    def waters(self) -> MeasuredWaters:
        assert isinstance(self.battle.waters, MeasuredWaters)
        return self.battle.waters

    def must_show(self, index: int, ship: Ship) -> list[Point]:
        """With room for a move ahead of her."""
        speed = self.battle.cards[index].speed_after(ship.lost) * (index not in self.battle.forts)
        return [geometry.advanced(ship, run * UNIT)[:2] for run in (-1, speed)]

    def scale(self) -> str:
        column = self.view.zoom[0]
        length = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if n * UNIT >= 4 * column)
        return f"├{'─' * (round(length * UNIT / column) - 1)}┤ {self.waters.measure(length * UNIT)} "

    def sea(self) -> list[Shape]:
        (left, bottom), (right, top) = self.view.spot(0, 0), self.view.spot(self.waters.width, self.waters.depth)
        return [box(left, top, right - left, bottom - top, "sea-dark"), *self.shore()]

    def shore(self) -> list[Shape]:
        """A beach, with the land behind it."""
        shapes: list[Shape] = []
        for paint, share in (("sand", 1), ("land", 0.8)) if self.waters.shore else ():
            for patch in self.waters.land_patches(share):
                left, bottom = self.view.spot(patch.x * UNIT, patch.y * UNIT)
                right, top = self.view.spot((patch.x + patch.width) * UNIT, (patch.y + patch.height) * UNIT)
                shapes.append(box(left, top, right - left, bottom - top, paint))
        return shapes

    def berths(self, ships: Sequence[Ship]) -> list[tuple[Point, float]]:
        base = 2 * self.waters.base.bow / self.view.zoom[0]
        lengths = (
            base if base * MOST_ENLARGED < SMALLEST_HULL else max(SMALLEST_HULL, base * LENGTHS[size])
            for size in self.sizes
        )
        return [(self.view.spot(*ship[:2]), length) for ship, length in zip(ships, lengths, strict=True)]

    def arcs(self, index: int, ship: Ship, reach: int, paint: str) -> list[Shape]:
        """Each band of range adds a tint to her broadsides, and a fainter one shows how far she can reach at all."""
        if not reach:
            return []
        centre, column = self.view.spot(*ship[:2]), self.view.zoom[0]
        inset = (self.waters.corners.bow - self.waters.corners.beam) / column
        bands = sorted({min(reach, band) for band in self.battle.bands(index)})
        shapes: list[Shape] = [Polygon([towards(centre, way, reach / column) for way in range(0, 360, 6)], paint, 0.05)]
        for band in bands:
            radius = band / column
            # The arcs' edges start from her corners, so they meet the band a little beyond 45 degrees.
            half = self.waters.half_broadside + math.degrees(math.asin(min(0.7, inset / radius / math.sqrt(2))))
            for beam in (ship.heading + 90, ship.heading - 90):
                rim = [towards(centre, beam + half * n / 8, radius) for n in range(-8, 9)]
                shapes.append(
                    Polygon([towards(centre, beam - 90, inset), *rim, towards(centre, beam + 90, inset)], paint, 0.07)
                )
                shapes.append(Label(*towards(centre, beam + 30, radius), show_distance(band), "muted"))
        return shapes
