"""Where each ship starts on a real table. It is to be printed, so the sides differ without colour."""

import math
from collections.abc import Iterator, Sequence

from campaign.exchange.documents.blocks import Board, Mark, Picture
from campaign.exchange.documents.figures.board import GROUND, HULL, board_picture
from campaign.exchange.documents.figures.canvas import Canvas, Lettering, side_paint
from campaign.pictures.shapes import Point, towards
from campaign.rules.drawing import Counter, Drawing

WIDTH, TALLEST, MARGIN, TOP = 640, 410, 30, 8
SHORTEST_HULL = 9
CLOSE = 17
MOST_IN_A_CORNER = 2
FORT = "M-35-35H35V35H-35Z"
STEPS = (1, 2, 5, 10, 20, 50, 100, 200)
INCHES = (1, 2, 3, 6, 12, 24, 48, 96)
COLUMN = math.sqrt(3) / 2
SEA, RULED = "#f2f7fb", "#b4c3d0"


def set_up_picture(drawing: Drawing, marks: Sequence[Mark]) -> Picture:
    if drawing.sea == "squares":
        shown = drawing._replace(counters=tuple(_uncrowded(drawing)))
        caption = "" if len(shown.counters) == len(drawing.counters) else "A crowded zone shows only its first ship."
        return board_picture(Board(caption, shown, marks))._replace(name="The set-up")
    return _Table(drawing).picture(marks)


def _uncrowded(drawing: Drawing) -> Iterator[Counter]:
    for patch in drawing.patches:
        here = [c for c in drawing.counters if 0 <= c.x - patch.x < patch.width and 0 <= c.y - patch.y < patch.height]
        if patch.kind == "margin" and len(here) > MOST_IN_A_CORNER and patch.width == patch.height:
            here = [here[0]._replace(x=patch.x + patch.width / 2, y=patch.y + patch.height / 2)]
        yield from here


class _Table:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing, self._edge = drawing, 0.6 if drawing.sea == "hexes" else 0
        width, height = drawing.width + 2 * self._edge, drawing.height + 2 * self._edge
        self._scale = min((WIDTH - 2 * MARGIN) / width, (TALLEST - 2 * MARGIN) / height)
        self._canvas = Canvas(WIDTH, height * self._scale + MARGIN + TOP, "Where each ship starts", "white")

    def _at(self, x: float, y: float) -> Point:
        drawing, scale = self._drawing, self._scale
        return WIDTH / 2 + (x - drawing.width / 2) * scale, TOP + (drawing.height + self._edge - y) * scale

    def picture(self, marks: Sequence[Mark]) -> Picture:
        if self._drawing.sea == "hexes":
            self._hexes()
        else:
            self._ruled()
        self._ships(marks)
        return Picture("The set-up", self._canvas.svg())

    def _patch(self, x: float, y: float, width: float, height: float, fill: str, stroke: str | None = None) -> None:
        (left, top), scale = self._at(x, y + height), self._scale
        self._canvas.add("rect", x=left, y=top, width=width * scale, height=height * scale, fill=fill, stroke=stroke)

    def _figure_below(self, x: float, words: str) -> None:
        across, foot = self._at(x, -self._edge)
        self._canvas.text((across, foot + 12), words, 10, text_anchor="middle")

    def _figure_beside(self, y: float, words: str) -> None:
        left, up = self._at(-self._edge, y)
        self._canvas.text((left - 4, up + 3.5), words, 10, text_anchor="end")

    def _legend(self, words: str) -> None:
        self._canvas.text(
            (WIDTH / 2, self._canvas.height - 4), f"{words}. North is at the top.", 10, "muted", text_anchor="middle"
        )

    def _is_ashore(self, x: float, y: float) -> bool:
        land = (patch for patch in self._drawing.patches if patch.kind == "land")
        return any(-0.01 <= x - p.x <= p.width + 0.01 and -0.01 <= y - p.y <= p.height + 0.01 for p in land)

    def _ruled(self) -> None:
        drawing = self._drawing
        for patch in drawing.patches:
            self._patch(patch.x, patch.y, patch.width, patch.height, SEA if patch.kind == "water" else GROUND["land"])
        steps = INCHES if drawing.unit == "in" else STEPS
        step = next((step for step in steps if step * self._scale >= 28), steps[-1])
        for x in range(0, int(drawing.width) + 1, step):
            self._canvas.line([self._at(x, 0), self._at(x, drawing.height)], RULED, 0.5)
            self._figure_below(x, str(x))
        for y in range(0, int(drawing.height) + 1, step):
            self._canvas.line([self._at(0, y), self._at(drawing.width, y)], RULED, 0.5)
            self._figure_beside(y, str(y))
        self._patch(0, 0, drawing.width, drawing.height, "none", "text")
        self._legend(f"In {'inches' if drawing.unit == 'in' else drawing.unit}")

    def _hexes(self) -> None:
        columns, rows = range(round(self._drawing.width / COLUMN) + 1), range(int(self._drawing.height) + 1)
        for x, y in ((column * COLUMN, row + column % 2 / 2) for column in columns for row in rows):
            corners = [towards(self._at(x, y), way, self._scale / 2 / COLUMN) for way in range(30, 360, 60)]
            fill = GROUND["land"] if self._is_ashore(x, y) else SEA
            self._canvas.polygon(corners, fill, stroke=RULED, stroke_width=0.5)
        every = math.ceil(15 / self._scale / COLUMN)
        for column in columns[::every]:
            self._figure_below(column * COLUMN, str(column + 1))
        for row in rows[::every]:
            self._figure_beside(row, str(row + 1))
        self._legend("Columns and rows")

    def _ships(self, marks: Sequence[Mark]) -> None:
        """Ships that lie close together share one label, such as 5-8."""
        length = max(self._drawing.ship_length * self._scale, SHORTEST_HULL)
        lettering = Lettering(self._canvas, self._canvas.height - MARGIN)
        groups: list[list[tuple[Mark, Point]]] = []
        for counter in self._drawing.counters:
            mark, (x, y) = marks[counter.ship], self._at(counter.x, counter.y)
            paint = side_paint(mark.side)
            shape = FORT if self._is_ashore(counter.x, counter.y) else HULL
            place = f"translate({x:.1f} {y:.1f}) rotate({counter.heading or 0:g}) scale({length / 100:.3f})"
            fill = "white" if mark.side else paint
            self._canvas.add("path", d=shape, fill=fill, stroke=paint, stroke_width=110 / length, transform=place)
            lettering.reserve((x, y), length / 3)
            last, where = groups[-1][-1] if groups else (None, (0, 0))
            if last and last.side == mark.side and math.dist(where, (x, y)) < CLOSE:
                groups[-1].append((mark, (x, y)))
            else:
                groups.append([(mark, (x, y))])
        for group in groups:
            (first, at), last = group[0], group[-1][0]
            words = first.letter if len(group) == 1 else f"{first.letter}-{last.letter}"
            lettering.beside(at, words, 12, side_paint(first.side), length / 2 + 1, reach=3, font_weight="bold")
