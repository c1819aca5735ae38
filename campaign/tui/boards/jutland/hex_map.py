"""The hex grid, drawn with strokes and underscores."""

from collections.abc import Iterator, Sequence

from campaign.rules.drawing import arrow
from campaign.rules.games.jutland_hex import hexes
from campaign.rules.shared.fleet.attack import BEAMS
from campaign.rules.shared.fleet.position import UNIT, Ship
from campaign.tui.boards.fleet.picture import WRECKS, Highlights, Picture
from campaign.tui.toolkit.styled_text import Canvas, Line, side_role

# The columns from one hex to the next, and the rows in half a hex.
SIZES = ((7, 2), (5, 1), (4, 1), (3, 1), (2, 1))
OVERVIEW = (1 / 2, 2)
"""A hex to a row, which loses the half-hex step between columns."""


class HexMap(Picture):
    zooms = (*((1 / columns, 1 / rows) for columns, rows in SIZES), OVERVIEW)

    def scale(self) -> str:
        return ""

    @property
    def _size(self) -> tuple[int, int]:
        return (*SIZES, (2, 0))[self.zooms.index(self.view.zoom)]

    def _in_sight(self) -> Iterator[tuple[int, int]]:
        (west, north), (east, south) = (
            self.view.point(-4, -2),
            self.view.point(self.view.width + 4, self.view.height + 2),
        )
        grid = self.battle.waters
        for x in range(max(0, int(west)), min(grid.width, int(east)) + 1):
            yield from ((x, y) for y in range(max(0, int(south)), min(grid.depth, int(north)) + 1) if (x + y) % 2 == 0)

    def paint(self, canvas: Canvas, ships: Sequence[Ship], shown: Highlights) -> None:
        lying = None if shown.ship is None else shown.tracks[0][-1] if shown.tracks else ships[shown.ship]
        reach = 0 if shown.ship is None else self.battle.reach(shown.ship)
        for x, y in self._in_sight():
            sight = hexes.sight(lying, lying._replace(x=x, y=y)) if lying else None
            in_reach = sight and 0 < sight.range <= reach
            self._hex(canvas, x, y, ("arc-half" if sight and sight.arc in BEAMS else "cursor") if in_reach else "sea")
            if sight and in_reach and sight.range == reach:
                canvas.write(*self.view.cell(x, y), (str(reach // UNIT), "muted"))
        stacks: dict[tuple[int, int], list[int]] = {}
        for index, ship in sorted(enumerate(ships), key=lambda pair: pair[0] not in (shown.ship, shown.target)):
            if ship.status in WRECKS:
                canvas.write(*self.view.cell(*ship[:2]), self.mark(index, ship, shown))
            elif ship.status != "left":
                stacks.setdefault(ship[:2], []).append(index)
        for step in shown.tracks[0] if shown.tracks else ():
            canvas.write(*self.view.cell(*step[:2]), ("•", "accent bold"))
        for at, stack in stacks.items():
            self._stack(canvas, at, stack, ships, shown)
        if lying and shown.tracks:
            x, y = self.view.cell(*lying[:2])
            canvas.write(x, y + (lying[:2] in stacks), (arrow(lying.heading), "accent bold reverse"))

    def _hex(self, canvas: Canvas, x: int, y: int, shade: str) -> None:
        """Its centre cell is on the last row of its upper half."""
        (column, row), (pitch, half) = self.view.cell(x, y), self._size
        inner = pitch - half
        left = column - inner // 2
        if pitch == SIZES[-1][0]:
            canvas.shade(column - 1, row, pitch, 1 + half, shade)
            canvas.write(column, row, ("·", "faint"))
            return
        canvas.write(left, row - half, ("_" * inner, "faint"))
        for step in range(half):
            for line, strokes in ((row - step, "/\\"), (row + 1 + step, "\\/")):
                bulge = half - 1 - step
                canvas.shade(left - bulge - 1, line, inner + 2 * bulge + 1, 1, shade)
                canvas.write(left - bulge - 1, line, (strokes[0], "faint"))
                canvas.write(left + inner + bulge, line, (strokes[1], "faint"))
        canvas.write(left, row + half, ("_" * inner, "faint"))

    def _stack(
        self, canvas: Canvas, at: tuple[int, int], stack: Sequence[int], ships: Sequence[Ship], shown: Highlights
    ) -> None:
        """Two to a row, with their headings if there is room."""
        (x, y), (pitch, half) = self.view.cell(*at), self._size
        rows = 2 if half else 1
        roomy = len(stack) <= rows or pitch - half >= 4
        marks: list[Line] = [
            [
                self.mark(n, ships[n], shown),
                *([(arrow(ships[n].heading), side_role(self.battle.sides[n]))] if roomy else []),
            ]
            for n in stack
        ]
        for row in range(rows):
            line = [span for mark in marks[row::rows] for span in mark]
            canvas.write(x - len(line) // 2, y + row, line)
