"""The rows of the Ships tab, and the keys that sort and mark them."""

from functools import partial

from campaign.core.names import counted
from campaign.service.ships.table_actions import table_actions
from campaign.theatre.model.records import PERSON, Fleet, Ship, Side
from campaign.theatre.model.view import Known
from campaign.theatre.views.players import played_by
from campaign.theatre.views.roster.columns import RosterColumn
from campaign.tui.screens.shared.cards import colour_of, fleet_letters
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships.roster import why_empty
from campaign.tui.screens.ships.table.grid import Grid
from campaign.tui.screens.ships.table.listing import Item, Listing
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import LEFT, RIGHT, Key
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, styled, tinted

MEASURED = 30
"""The first ships size the columns wherever the cursor is, so that those of a usual roster never shift."""


class ShipTable(Rows[Item]):
    def __init__(self, game: Game) -> None:
        super().__init__(self._draw_item, self._draw_heading)
        self._game, self.listing, self._grid = game, Listing(), Grid()
        self._anchor: int | None = None
        """The row at which a range began. It runs from there to the cursor."""
        self._unfiltered_first: int | None = None
        """The first column that was in sight, before a filter brought its own there."""

    def load(self) -> None:
        view = self._game.view
        self._letters = fleet_letters(view) if view.is_charted else {}
        self._margin = 2 + max(map(len, self._letters.values()), default=int(view.is_charted))
        self._end_range()
        self.listing.load(view, table_actions(self._game.session, view))
        self._load_columns()
        self._list_again()

    def _load_columns(self) -> None:
        """In a sorted list there are no headings to give her side."""
        name, *rest = self.listing.columns
        if self.listing.sorted_by:
            rest.sort(key=lambda column: column.key != "side")
        self._grid.load(self._game.view, [name, *rest], self._title)

    def _title(self, column: RosterColumn) -> str:
        arrow = " ▼" if self.listing.descending else " ▲"
        return column.title + arrow if column is self._sorted_by else column.title

    def _list_again(self, to_the_top: bool = False) -> None:
        was, items, listing = self.current, self.listing.items(), self.listing
        self._sorted_by = listing.sorted_by
        self.empty = listing.problem or ("No ship fits." if listing.ships else why_empty(self._game.view))
        if was and not to_the_top:
            found = (n for n, item in enumerate(items) if item.id == was.id and type(item) is type(was))
        else:
            found = (n for n, item in enumerate(items) if not isinstance(item, Side | Fleet))
        self.show(items, next(found, None))
        if to_the_top:
            self.scroll_to(y=0, animate=False, force=True)
        self._lay_out()

    def _lay_out(self) -> None:
        in_sight = self.items[self.top : self.top + self.size.height]
        ships = [*self.listing.ships[:MEASURED], *(item for item in in_sight if not isinstance(item, Side | Fleet))]
        # Before it is mounted it has no size, and keys may be typed ahead.
        width = self.size.width or self._game.shell.size.width - 2
        self._grid.lay_out(ships, width - 2 - self._margin)

    def narrow(self, text: str) -> None:
        self._end_range()
        self.listing.narrow(text)
        self._grid.first, self._unfiltered_first = (
            min(self._unfiltered_first or self._grid.first, len(self._grid.columns) - 1),
            None,
        )
        self._list_again(to_the_top=bool(text))
        if self.listing.compared:
            self._unfiltered_first = self._grid.first
            self._grid.bring_into_sight(self.listing.compared)

    def _sort_by(self, column: RosterColumn | None) -> None:
        self._end_range()
        self.listing.sort_by(column)
        self._unfiltered_first = None
        self._load_columns()
        self._list_again(to_the_top=column is not None)
        self._grid.bring_into_sight(column or self._grid.columns[1])

    def _choose_order(self) -> None:
        now, columns = self.listing.sorted_by, self.listing.columns
        options = [
            Option(partial(self._sort_by, column), column.title, "again, to turn it round" if column is now else "")
            for column in columns
        ]
        options.insert(0, Option(partial(self._sort_by, None), "Unsorted", "under their sides and fleets"))
        start = columns.index(now or self._grid.placed[1].column) + 1
        self._game.open(Picker("Sort by", options, start), lambda sort: sort())

    @property
    def _range(self) -> range:
        if self._anchor is None:
            return range(0)
        return range(min(self._anchor, self.cursor), max(self._anchor, self.cursor) + 1)

    def _in_range(self) -> set[str]:
        return {
            item.id for item in self.items[self._range.start : self._range.stop] if not isinstance(item, Side | Fleet)
        }

    @property
    def marks(self) -> set[str]:
        """With those in a range that is still being drawn."""
        return self.listing.marks | self._in_range() if self._range else self.listing.marks

    @property
    def has_marks(self) -> bool:
        return bool(self.listing.marks or self._range)

    def marked(self) -> list[Known]:
        return self.listing.marked(self._in_range())

    def _end_range(self) -> None:
        self.listing.marks, self._anchor = self.marks, None

    def _switch_range(self) -> None:
        if self._range:
            self._end_range()
        else:
            self._anchor = self.cursor

    def _mark(self, item: Item) -> None:
        if self._range:
            self._end_range()
            return
        self.listing.toggle(self.listing.under(item))
        self.step(0 if isinstance(item, Side | Fleet) else 1)

    def _mark_all(self) -> None:
        self._anchor = None
        self.listing.toggle(self.listing.shown)

    def unmark(self) -> None:
        """A range that is being drawn goes first."""
        if not self._range:
            self.listing.marks = set()
        self._anchor = None

    def marks_in_words(self) -> str:
        marks = self.marks
        hidden = len(marks - self.listing.shown_ids) if self.listing.filter else 0
        words = f"{len(marks)} marked" + (f", {hidden} hidden" if hidden else "")
        return f"{words}: v ends the range" if self._range else words if marks else ""

    def count_in_words(self) -> str:
        shown, ships, (left, right) = len(self.listing.shown), len(self.listing.ships), self._grid.beyond
        count = f"{shown} of {counted(ships, 'ship')}" if self.listing.filter.strip() else counted(ships, "ship")
        before = f"← {counted(left, 'column')}" if left else ""
        after = f"{right} more →" if left else f"{counted(right, 'more column')} →"
        return " · ".join(filter(None, [count, before, after if right else ""])) if shown else count

    @property
    def shows_cursor(self) -> bool:
        """While the filter is typed, too."""
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        self._lay_out()
        self._ranged = self._in_range()
        self.entitle("Ships", self.count_in_words())
        return super().draw(width, height)

    def _draw_heading(self, width: int) -> Line:
        return styled(" " * self._margin, self._grid.heading())

    def _draw_item(self, item: Item, width: int) -> Line:
        view = self._game.view
        if isinstance(item, Side):
            player = "" if item.player == PERSON or item.juniors else f"  computer, {item.player}"
            return [(item.name, f"bold {colour_of(view, item.id)}"), (player, "muted")]
        if isinstance(item, Fleet):
            commander = view.players[view.commander_of(item)]
            under = f"  under {commander.name}, {played_by(commander)}" if view.sides[item.side].juniors else ""
            return [(f" {item.name}", colour_of(view, item.side)), (under, "muted")]
        is_marked = item.id in self.listing.marks or item.id in self._ranged
        is_ours = isinstance(item, Ship) and item.fate == "afloat"
        letter = self._letters.get(item.fleet, "") if isinstance(item, Ship) and is_ours else ""
        margin = styled(
            ("●" if is_marked else " ", "accent bold"),
            (letter.ljust(self._margin - 1), f"bold {colour_of(view, item.side)}"),
        )
        return tinted(styled(margin, self._grid.row(item)), "accent" if is_marked else "" if is_ours else "muted")

    def clicked(self, x: int, y: int, twice: bool) -> None:
        """A heading sorts, and the margin marks."""
        if y == 0 and self.items:
            if column := self._grid.column_at(x - 1 - self._margin):
                self._sort_by(column)
        elif x <= self._margin and self.top + y <= len(self.items):
            super().clicked(x, y, twice=False)
            self.listing.toggle(self.listing.under(self.items[self.cursor]))
        else:
            super().clicked(x, y, twice)

    def keys(self, label: str = "") -> list[Key]:
        marking = []
        if item := self.current:
            marking = [
                Key("space", "", partial(self._mark, item), "Mark or unmark her, or all under a heading"),
                Key("v", "", self._switch_range, "Mark a range: begin it, move, and end it"),
                Key("A", "", self._mark_all, "Mark or unmark all that are shown"),
            ]
        return [
            Key("S", "", self._choose_order, "Sort the ships by any column"),
            *marking,
            Key(LEFT, "", partial(self._grid.turn, -1), "Show the columns to the left"),
            Key(RIGHT, "", partial(self._grid.turn, 1), "Show the columns to the right"),
            *super().keys(label),
        ]
