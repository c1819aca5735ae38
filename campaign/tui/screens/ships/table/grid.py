"""Laying out the roster's columns. Her name stays put, and the rest are shown as many at a time as fit."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from campaign.core.ledger import HULL
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.views.roster.columns import Figure, RosterColumn
from campaign.tui.screens.shared.cards import colour_of, hull_gauge
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, StyledText, fit, styled, width_of

GAP = 2
WIDE = 100
WIDEST = {"ship": 22, "where": 12, "side": 12, "fleet": 14}
WIDEST_TEXT, WIDEST_TITLE = 26, 14
NARROWEST_CUT = 12
"""The last column of text in sight may be cut down to this."""


class Placed(NamedTuple):
    column: RosterColumn
    width: int


class Grid:
    """A column is as wide as the cells that have been in sight, so that no more than those need be read."""

    def __init__(self) -> None:
        self.first = 1
        """The first column in sight after her name."""
        self.placed: list[Placed] = []
        self._widths: dict[str, int] = {}

    def load(self, view: View, columns: Sequence[RosterColumn], title: Callable[[RosterColumn], str]) -> None:
        self._view, self.columns, self._title = view, columns, title
        self.first = min(self.first, len(columns) - 1)
        self._cells = cache(self._cell)

    def _cell(self, column: RosterColumn, ship_id: str) -> tuple[StyledText, int]:
        ship = self._view.known(ship_id)
        assert ship
        text = _drawn(self._view, column, ship)
        return text, width_of(text)

    def _width(self, column: RosterColumn, ships: Iterable[Known], room: int) -> int:
        title = min(width_of(column.title), WIDEST_TITLE) + len(self._title(column)) - len(column.title)
        cells = self._widths[column.key] = max(
            [self._widths.get(column.key, 0), *(self._cells(column, ship.id)[1] for ship in ships)]
        )
        most = WIDEST.get(column.key, WIDEST_TEXT) * (2 if room > WIDE else 1)
        return max(title, cells if column.is_figures else min(cells, most))

    def _fitting(self, columns: Iterable[RosterColumn], ships: Sequence[Known], room: int) -> list[Placed]:
        placed = [Placed(self.columns[0], self._width(self.columns[0], ships, room))]
        left = room - placed[0].width
        for column in columns:
            width, left = self._width(column, ships, room), left - GAP
            if width > left and len(placed) > 1 and (column.is_figures or left < NARROWEST_CUT):
                break
            placed.append(Placed(column, min(width, left)))
            left -= placed[-1].width
        return placed

    def lay_out(self, ships: Sequence[Known], room: int) -> None:
        self._ships, self._room = ships, room
        *before, (last, width) = self._fitting(self.columns[self.first :], ships, room)
        spare = room - sum(one.width + GAP for one in before)
        self.placed = [*before, Placed(last, width if last.is_figures else spare)]

    @property
    def beyond(self) -> tuple[int, int]:
        """How many columns are out of sight, to the left and to the right."""
        return self.first - 1, len(self.columns) - self.first - len(self.placed) + 1

    def turn(self, by: int) -> None:
        """To the next screenful, or the one before. A column that was cut short is shown again."""
        last, width = self.placed[-1]
        is_cut = len(self.placed) > 2 and width < self._width(last, self._ships, self._room)
        if by < 0:
            earlier = self._fitting(self.columns[self.first - 1 : 0 : -1], self._ships, self._room)
            self.first -= len(earlier) - 1
        elif self.beyond[1] or is_cut:
            self.first += len(self.placed) - 1 - is_cut
        self.lay_out(self._ships, self._room)

    def bring_into_sight(self, column: RosterColumn) -> None:
        self.first, was = 1, self.first
        for first in (was, 1, self.columns.index(column)):
            self.first = max(1, first)
            self.lay_out(self._ships, self._room)
            if any(one.column is column for one in self.placed):
                return

    def column_at(self, x: int) -> RosterColumn | None:
        for column, width in self.placed:
            if (x := x - width - GAP) < 0:
                return column
        return None

    def _line(self, cell: Callable[[RosterColumn, int], StyledText]) -> Line:
        line: Line = []
        for column, width in self.placed:
            line += [*fit(cell(column, width), width, column.is_figures and column.key != HULL), (" " * GAP, "")]
        return line[:-1]

    def heading(self) -> Line:
        def title(column: RosterColumn, width: int) -> StyledText:
            arrow = self._title(column).removeprefix(column.title)
            name = fit(column.title, min(width_of(column.title), width - len(arrow)))
            return [(text, "accent bold") for text, _ in styled(name, arrow)] if arrow else name

        return self._line(title)

    def row(self, ship: Known) -> Line:
        return self._line(lambda column, _: self._cells(column, ship.id)[0])


def _drawn(view: View, column: RosterColumn, ship: Known) -> StyledText:
    cell = column.cell(ship)
    if isinstance(cell, Figure):
        if column.key == HULL:
            return styled(fit(hull_gauge(view, ship), LONGEST_GAUGE + 1), f" {cell!s:>5}")
        is_low = cell.now <= LOW_COAL if column.key == "coal" else cell.is_hurt
        return str(cell), "warn bold" if is_low else "muted" if cell.full is not None else ""
    if column.key == "ship":
        return view.full_name(ship)
    roles = {"side": colour_of(view, ship.side), "batteries": "muted", "wounds": "warn"}.get(column.key, "")
    return cell, {"ready": "muted", "no orders": "warn"}.get(cell, "") if column.key == "state" else roles
