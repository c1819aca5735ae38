"""Finding room in a picture for names and figures, so that none hides a ship or another."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set

from rich.cells import cell_len

from campaign.pictures.shapes import ROW, Label, Point

Cell = tuple[int, int]
Line = list[tuple[str, str]]
"""Pieces of text, each with a paint and then perhaps `bold` or `chip`. A chip has the paint behind the text."""
Tag = Sequence[Line]


def cell_of(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1] / ROW)


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def labels_for(line: Line, x: int, y: int) -> Iterator[Label]:
    for text, roles in line:
        paint, *manner = roles.split() or ["text"]
        if "chip" in manner:
            yield Label(x, ROW * y, text, "paper", paint, bold=True)
        else:
            yield Label(x, ROW * y, text, paint, bold="bold" in manner)
        x += cell_len(text)


class Tags:
    def __init__(self, width: int, height: int, taken: Iterable[Cell]) -> None:
        self.width, self.height, self._taken = width, height, set(taken)
        self.labels: list[Label] = []

    def beside(
        self, cells: set[Cell], tag: Tag, below: bool = False, off: int = 0, shun: Set[Cell] = frozenset()
    ) -> bool:
        """Put it next to these cells, or so many rows off, if there is room that touches none of those to shun."""
        xs, ys = zip(*cells, strict=True)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        widths = [width_of(line) for line in tag]
        wide, high = max(widths), len(tag)
        if right < 0 or bottom < 0 or left >= self.width or top >= self.height:
            return False
        middle = (left + right + 1 - wide) // 2
        level = (top + bottom + 1 - high) // 2
        rows = [bottom + 1 + off, top - high - off] if below else [top - high - off, bottom + 1 + off]
        spots = [(middle, y) for y in rows] + [(right + 2, level), (left - wide - 1, level)]
        spots += [(x, y) for y in rows for x in (left, right + 1 - wide)]
        spots += [(x, y) for y in (top - off, bottom + 1 - high + off) for x in (right + 1, left - wide)]
        return any(self._put(tag, widths, max(0, min(x, self.width - wide)), y, shun) for x, y in spots)

    def over(self, at: Point, line: Line) -> list[Cell]:
        """Put it here, whatever it covers."""
        x, y = cell_of(at)
        x -= (width_of(line) - 1) // 2
        self._taken.update(cells := [(x + n, y) for n in range(width_of(line))])
        self.labels += labels_for(line, x, y)
        return cells

    def at_the_edge(self, cell: Cell, line: Line) -> bool:
        x = max(0, min(cell[0], self.width - width_of(line)))
        return any(self.put([line], x, cell[1] + off) for off in (0, -1, 1, -2, 2))

    def add_where_clear(self, captions: Iterable[Label]) -> None:
        """Any that would cover something is left out."""
        for label in captions:
            x, y = cell_of(label[:2])
            if self._taken.isdisjoint(cells := [(x + n, y) for n in range(cell_len(label.text))]):
                self._taken.update(cells)
                self.labels.append(label)

    def put(self, tag: Tag, x: int, y: int) -> bool:
        """With its corner in this cell, if there is room."""
        return self._put(tag, [width_of(line) for line in tag], x, y)

    def _put(self, tag: Tag, widths: Sequence[int], x: int, y: int, shun: Set[Cell] = frozenset()) -> bool:
        wide = max(widths)
        if y < 0 or y + len(tag) > self.height or x + wide > self.width:
            return False
        rows = [(x + (wide - width) // 2, y + row, width) for row, width in enumerate(widths)]
        if not self._taken.isdisjoint((left + n, row) for left, row, width in rows for n in range(width)):
            return False
        if any(x - 2 <= column <= x + wide + 1 and y - 1 <= row <= y + len(tag) for column, row in shun):
            return False
        for line, (left, row, width) in zip(tag, rows, strict=True):
            self._taken.update((left + n, row) for n in range(-1, width + 1))
            self.labels += labels_for(line, left, row)
        return True
