"""A picture in the making: two dots across each cell and two down, with text on top."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from rich.cells import cell_len

from campaign.pictures.shapes import ROW, Label, Point, Polygon, Shape
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.styled_text import Line

SAMPLES = 3

Run = tuple[int, int, int]
"""A row of dots, the first of them, and the one after the last."""
Mark = tuple[int, tuple[str, str]]
"""A column, with its character and that one's roles."""


class Surface:
    def __init__(self, width: int, height: int, paints: Paintbox, ground: str) -> None:
        """In cells. It holds a picture that is `width` by `ROW * height`, and drops whatever falls outside."""
        self.width, self.height, self.paints, self._ground = width, height, paints, ground
        self._dots = [paints.dot(ground) * 2 * width] * (ROW * height)
        self._marks: list[dict[int, tuple[str, str]]] = [{} for _ in range(height)]

    def copy(self) -> "Surface":
        twin = Surface(self.width, self.height, self.paints, self._ground)
        twin._dots, twin._marks = self._dots[:], [dict(marks) for marks in self._marks]
        return twin

    def draw(self, shapes: Iterable[Shape]) -> "Surface":
        for shape in shapes:
            if isinstance(shape, Label):
                self._write(shape)
            elif isinstance(shape, Polygon) and shape.smooth and self.paints.can_blend:
                for share, runs in _covered(shape.points, len(self._dots)).items():
                    self._fill(runs, shape.paint, shape.opacity * share / SAMPLES)
            elif isinstance(shape, Polygon):
                self._fill(_inside(shape.points, len(self._dots)), shape.paint, shape.opacity)
            else:
                self._fill(_along(shape.points, len(self._dots)), shape.paint, shape.opacity)
        return self

    def _fill(self, runs: Iterable[Run], paint: str, opacity: float) -> None:
        dots, edge, dot = self._dots, 2 * self.width, self.paints.dot(paint)
        tint = self.paints.tint(paint, opacity) if opacity < 1 else None
        for y, start, end in runs:
            start, end, row = max(0, start), min(edge, end), dots[y]
            if start < end:
                painted = dot * (end - start) if tint is None else row[start:end].translate(tint)
                dots[y] = row[:start] + painted + row[end:]

    def _write(self, label: Label) -> None:
        x, y = math.floor(label.x), math.floor(label.y / ROW)
        if not 0 <= y < self.height:
            return
        ground = f" on{self.paints.hex(label.ground)}" if label.ground else ""
        marks, roles = self._marks[y], self.paints.hex(label.paint) + ground + (" bold" if label.bold else "")
        for character in label.text:
            if (cells := cell_len(character)) and 0 <= x <= self.width - cells:
                # A wide character takes two cells, the second of them empty. Half of one cannot stay.
                for column, other in ((x, x - 1), (x + cells, x + cells)):
                    if marks.get(column, " ")[0] == "":
                        marks[other] = (" ", "")
                marks.update(zip(range(x, x + cells), ((character, roles), ("", roles)), strict=False))
            x += cells

    def lines(self) -> list[Line]:
        rows = zip(self._dots[::2], self._dots[1::2], self._marks, strict=True)
        return [_line(self.paints, top, bottom, tuple(marks.items())) for top, bottom, marks in rows]


@lru_cache(maxsize=512)
def _line(paints: Paintbox, top: str, bottom: str, marks: Sequence[Mark]) -> Line:
    cells = [paints.cell(top[x : x + 2] + bottom[x : x + 2]) for x in range(0, len(top), 2)]
    for x, (character, roles) in marks:
        cells[x] = cells[x]._replace(glyph=character, roles=f"{cells[x].ground} {roles}")
    return [("".join([cell.glyph for cell in run]), roles) for roles, run in groupby(cells, lambda cell: cell.roles)]


def _inside(points: Sequence[Point], rows: int) -> Iterator[Run]:
    """The dots whose centres are within an outline."""
    crossings: dict[int, list[int]] = {}
    for (x0, y0), (x1, y1) in pairwise([*points, points[0]]):
        for y in range(max(0, math.ceil(min(y0, y1) - 0.5)), min(rows, math.ceil(max(y0, y1) - 0.5))):
            crossings.setdefault(y, []).append(math.ceil(2 * (x0 + (x1 - x0) * (y + 0.5 - y0) / (y1 - y0)) - 0.5))
    for y, columns in crossings.items():
        columns.sort()
        for n in range(0, len(columns), 2):
            yield y, columns[n], columns[n + 1]


def _covered(points: Sequence[Point], rows: int) -> dict[int, list[Run]]:
    """The dots within an outline, by how many of the samples down each are inside it."""
    changes: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for y, start, end in _inside([(x, SAMPLES * y) for x, y in points], SAMPLES * rows):
        changes[y // SAMPLES] += (start, 1), (end, -1)
    runs: dict[int, list[Run]] = defaultdict(list)
    for y, row in changes.items():
        share = 0
        for (start, change), (end, _) in pairwise(sorted(row)):
            share += change
            if share and start < end:
                runs[share].append((y, start, end))
    return runs


def _along(points: Sequence[Point], rows: int) -> Iterator[Run]:
    """The dots that a line passes through, each once."""
    dots = {(math.floor(2 * points[0][0]), math.floor(points[0][1]))}
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = math.ceil(max(2 * abs(x1 - x0), abs(y1 - y0))) or 1
        across, down = (x1 - x0) / steps, (y1 - y0) / steps
        dots.update((math.floor(2 * (x0 + n * across)), math.floor(y0 + n * down)) for n in range(steps + 1))
    return ((y, x, x + 1) for x, y in dots if 0 <= y < rows)
