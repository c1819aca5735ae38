"""How the grid is drawn: a row for each ship, and as many of the tracks as there is room for."""

from collections.abc import Callable, Sequence

from campaign.core.ledger import HULL, Part
from campaign.rules.cards.template import ClubColumn
from campaign.service.club.grid import GridRow
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, width_of

WIDEST_NAME, WIDEST_HEADING, END_WIDTH = 18, 12, 6
SHIPS_MEASURED = 200
COUNT_DIGITS = 2
RULE = ("│", "faint")
"""How she ended is no track, and the arrow to more of them does not point at it."""


def ending_of(row: GridRow) -> str:
    hull = next(part for part in row.parts.values() if part.name == HULL)
    return "sunk" if row.lost(hull) == hull.size else row.marks.ending


class Cells(Rows[str]):
    def __init__(self, row_of: Callable[[str], GridRow], name_of: Callable[[GridRow], StyledText]) -> None:
        super().__init__(self._draw_row, self._draw_heading, "No ship is afloat and free.", id="grid")
        self._row_of, self._name_of = row_of, name_of
        self.tracks: Sequence[ClubColumn] = ()
        self.column = self._first = 0
        self.typed = ""
        """What is being typed in the cell at the cursor."""

    def set_out(self, ships: Sequence[str], tracks: Sequence[ClubColumn]) -> None:
        if (ships, tracks) == (self.items, self.tracks):
            return
        rows = [self._row_of(ship) for ship in ships[:SHIPS_MEASURED]]
        self.tracks, self.column = tracks, max(0, min(self.column, len(tracks) - 1))
        self._names = min(WIDEST_NAME, max((width_of(self._name_of(row)) for row in rows), default=0) + 1)
        self._digits = [
            COUNT_DIGITS if track.kind == "count" else len(str(max(_sizes(rows, track), default=0))) for track in tracks
        ]
        self._widths = [
            max(min(width_of(track.title), WIDEST_HEADING), 2 * digits + 2) + 2
            for track, digits in zip(tracks, self._digits, strict=True)
        ]
        self.show(ships)

    def _in_sight(self, width: int) -> list[int]:
        """The hull always is."""
        room = width - self._names - END_WIDTH - 2 - self._widths[0]
        self._first = max(1, min(self._first, self.column))
        while self._first < self.column and sum(self._widths[self._first : self.column + 1]) > room:
            self._first += 1
        rest = range(self._first, len(self.tracks))
        return [0, *(n for n in rest if sum(self._widths[self._first : n + 1]) <= room)]

    def _draw_heading(self, width: int) -> Line:
        shown, line = self._in_sight(width), fit("Ship", self._names)
        for n in shown:
            before = "←" if n == self._first > 1 else " "
            title = self.tracks[n].title, "accent bold" if n == self.column else ""
            line += styled((before, "accent"), fit(title, self._widths[n] - 2), " ")
        return styled(line, ("→" if shown[-1] < len(self.tracks) - 1 else " ", "accent"), RULE, "End")

    def _draw_row(self, ship: str, width: int) -> Line:
        row = self._row_of(ship)
        line = fit(self._name_of(row), self._names)
        for n in self._in_sight(width):
            is_chosen = ship == self.current and n == self.column
            cell = fit(self._cell(row, row.parts.get(self.tracks[n].key), n), self._widths[n] - 2)
            line += (
                [(f"[{''.join(text for text, _ in cell)}]", "bold reverse")] if is_chosen else styled(" ", cell, " ")
            )
        return styled(line, " ", RULE, (ending := ending_of(row), "warn" if ending == "left" else "bad bold"))

    def _cell(self, row: GridRow, part: Part | None, column: int) -> Line:
        """What she has now, and how much of that is tonight's doing."""
        if not part:
            return [("·".rjust(self._digits[column]), "faint")]
        harm, lost = row.harm(part), row.lost(part)
        figure = str(part.reading(lost)).rjust(self._digits[column]), "bold" if harm else "warn" if lost else ""
        return styled(figure, (f" {part.shown(-harm):+d}", "bad" if harm > 0 else "good") if harm else "")

    def clicked(self, x: int, y: int, twice: bool) -> None:
        super().clicked(x, y, twice=False)
        self.typed, edge = "", self._names + 1
        for n in self._in_sight(self.size.width - 2) if self.items else ():
            if edge <= x < (edge := edge + self._widths[n]):
                self.column = n


def _sizes(rows: Sequence[GridRow], track: ClubColumn) -> list[int]:
    return [row.parts[track.key].size for row in rows if track.key in row.parts]
