"""The measured table, drawn to scale."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from campaign.rules.drawing import arrow, octant
from campaign.rules.shared.fleet.position import UNIT, Ship, show_distance
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.sailing import spacing
from campaign.rules.shared.measured.waters import MeasuredWaters
from campaign.tui.boards.fleet.picture import WRECKS, Highlights, Picture
from campaign.tui.boards.fleet.viewport import Point
from campaign.tui.toolkit.styled_text import Canvas, side_role

Cell = tuple[int, int]

KEELS = "│╱─╲"
BOW_CELLS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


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
        speed = self.battle.cards[index].speed_after(ship.lost)
        return [geometry.advanced(ship, run * UNIT)[:2] for run in (-1, speed)]

    def scale(self) -> str:
        column = self.view.zoom[0]
        length = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if n * UNIT >= 4 * column)
        return f"├{'─' * (round(length * UNIT / column) - 1)}┤ {length} {self.waters.unit} "

    def paint(self, canvas: Canvas, ships: Sequence[Ship], shown: Highlights) -> None:
        self._sea(canvas)
        if shown.ship is not None:
            lying = shown.tracks[0][-1] if shown.tracks else ships[shown.ship]
            self._arcs(canvas, shown.ship, lying, {self.view.cell(*ship[:2]) for ship in (*ships, lying)})
            for cell in () if shown.target is None else self._line(lying, ships[shown.target]):
                canvas.write(*cell, ("•", "warn"))
        for track in shown.tracks:
            for cell in (cell for leg in pairwise(track) for cell in self._line(*leg)):
                canvas.write(*cell, ("•", "accent"))
        self._ships(canvas, ships, shown)

    def _sea(self, canvas: Canvas) -> None:
        (left, bottom), (right, top) = self.view.cell(0, 0), self.view.cell(self.waters.width, self.waters.depth)
        first, last = max(0, left), min(canvas.width - 1, right)
        canvas.shade(left, top, right - left + 1, bottom - top + 1, "sea")
        for row in range(max(0, top), min(canvas.height, bottom + 1)):
            for column in (left - 1, right + 1):
                canvas.write(column, row, ("┆", "muted"))
        for row in (top - 1, bottom + 1):
            canvas.write(first, row, ("┄" * (last - first + 1), "muted"))

    def _line(self, start: Ship, end: Ship) -> Iterator[Cell]:
        (x0, y0), (x1, y1) = self.view.cell(*start[:2]), self.view.cell(*end[:2])
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        return ((round(x0 + (x1 - x0) * n / steps), round(y0 + (y1 - y0) * n / steps)) for n in range(steps + 1))

    def _arcs(self, canvas: Canvas, index: int, ship: Ship, taken: set[Cell]) -> None:
        """Her broadsides are shaded, the more brightly at the closest range. Dots mark the arcs and each band."""
        if not (reach := self.battle.reach(index)):
            return
        bands, view = sorted({min(reach, band) for band in self.battle.bands(index)}), self.view
        corners, (column, _) = self.waters.corners, view.zoom
        east, north, inset = geometry.EAST[ship.heading], geometry.NORTH[ship.heading], corners.bow - corners.beam
        for y in range(canvas.height):
            west, dy = view.point(0, y)[0] - ship.x, view.point(0, y)[1] - ship.y
            shades = (
                ""
                if (far := dx * dx + dy * dy) > reach**2
                or abs(dx * east + dy * north) - inset > abs(dx * north - dy * east)
                else "arc-full"
                if far < bands[0] ** 2
                else "arc-half"
                for dx in (west + x * column for x in range(canvas.width if abs(dy) <= reach else 0))
            )
            x = 0
            for shade, run in groupby(shades):
                length = len(list(run))
                if shade:
                    canvas.shade(x, y, length, 1, shade)
                x += length
        for bearing in (45, 135, 225, 315):
            ray = geometry.turned(ship, bearing)
            for step in range(2, min(60, int(reach / column / 3) + 1)):
                canvas.write(*view.cell(*geometry.advanced(ray, 3 * column * step)[:2]), ("·", "faint"))
        for band in bands:
            self._ring(canvas, ship, band, taken)

    def _ring(self, canvas: Canvas, ship: Ship, band: int, taken: set[Cell]) -> None:
        dots = min(180, round(2 * math.pi * band / self.view.zoom[0] / 3))
        cells = [
            self.view.cell(*geometry.advanced(geometry.turned(ship, 90 + 360 * n // dots), band)[:2])
            for n in range(dots)
        ]
        cells = [(x, y) for x, y in cells if self.view.shows(x + 1, y + 1) and self.view.shows(x, y)]
        for cell in cells:
            canvas.write(*cell, ("·", "muted"))
        clear = (
            (x, y) for x, y in cells if taken.isdisjoint((x + dx, y + dy) for dx in range(-3, 5) for dy in (-1, 0, 1))
        )
        if label := next(clear, None):
            canvas.write(*label, (show_distance(band), "muted"))
            taken.add(label)

    def _ships(self, canvas: Canvas, ships: Sequence[Ship], shown: Highlights) -> None:
        """A ship that would hide another is put in the next cell. Where lines are cramped, only leaders have arrows."""
        cells: dict[Cell, int] = {}
        afloat = [n for n, ship in enumerate(ships) if ship.status in ("fighting", "struck")]
        for index in sorted(afloat, key=lambda n: n not in (shown.ship, shown.target)):
            x, y = self.view.cell(*ships[index][:2])
            cells.setdefault(next(((x + dx, y) for dx in (0, 1, -1) if (x + dx, y) not in cells), (x, y)), index)
        for (x, y), index in cells.items():
            ship, colour = ships[index], side_role(self.battle.sides[index])
            stern, bow = (geometry.advanced(ship, way * self.waters.base.bow) for way in (-1, 1))
            dx, dy = BOW_CELLS[octant(ship.heading)]
            if index in shown.followers and spacing(self.waters.base) < 2.5 * self.view.zoom[0]:
                continue
            if self.waters.base.bow < 1.5 * self.view.zoom[0]:
                canvas.write(x + dx, y + dy, (arrow(ship.heading), colour))
                continue
            for cell in self._line(stern, bow):
                canvas.write(*cell, (KEELS[octant(ship.heading) % 4], colour))
            canvas.write(*self.view.cell(*bow[:2]), (arrow(ship.heading), f"{colour} bold"))
        for index, ship in enumerate(ships):
            if ship.status in WRECKS:
                canvas.write(*self.view.cell(*ship[:2]), self.mark(index, ship, shown))
        for number, track in enumerate(shown.tracks):
            canvas.write(
                *self.view.cell(*track[-1][:2]),
                (arrow(track[-1].heading), "accent bold" + ("" if number else " reverse")),
            )
        for cell, index in cells.items():
            canvas.write(*cell, self.mark(index, ships[index], shown))
