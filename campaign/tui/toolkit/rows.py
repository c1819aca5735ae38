"""A list with a cursor. Only the rows in sight are drawn, where a DataTable would measure them all."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from campaign.tui.toolkit.scrolling import ScrollPanel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, tinted, wrap

T = TypeVar("T")


class Rows(ScrollPanel, Generic[T]):
    def __init__(
        self,
        row: Callable[[T, int], StyledText],
        heading: Callable[[int], StyledText] | None = None,
        empty: str = "",
        id: str | None = None,
        classes: str | None = "box",
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._row, self._heading, self.empty = row, heading, empty
        self.items: Sequence[T] = ()
        self.cursor = 0
        self._follows = True
        """The cursor is to be brought into sight. Between times, the mouse may scroll away from it."""

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    @property
    def shows_cursor(self) -> bool:
        return self.is_focused

    def show(self, items: Sequence[T], cursor: int | None = None) -> None:
        self.items = items
        self.go_to(self.cursor if cursor is None else cursor)

    def go_to(self, index: int) -> None:
        self.cursor, self._follows = max(0, min(index, len(self.items) - 1)), True

    def step(self, by: int) -> None:
        self.go_to(self.cursor + by)

    def _room(self, height: int) -> int:
        return max(1, height - 1 if self._heading else height)

    def last_top(self, width: int, height: int) -> int:
        return max(0, len(self.items) - self._room(height))

    def wanted_top(self, height: int) -> int:
        follows, self._follows = self._follows, False
        return max(self.cursor - self._room(height) + 1, min(self.top, self.cursor)) if follows else self.top

    def on_resize(self) -> None:
        self._follows = True

    def clicked(self, x: int, y: int, twice: bool) -> None:
        index = self.top + y - bool(self._heading)
        if self.top <= index < len(self.items):
            self.go_to(index)
            if twice:
                self.shell.press_soon("enter")

    def wanted_height(self, width: int) -> int:
        return len(self.items) + bool(self._heading) if self.items else super().wanted_height(width)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.items:
            return [styled(" ", line) for line in wrap((self.empty, "muted"), width - 2)]
        lines = [tinted(styled(" ", self._heading(width - 2)), "muted")] if self._heading else []
        for index in range(len(self.items))[self.top : self.top + self._room(height)]:
            row = fit(self._row(self.items[index], width - 2), width - 2)
            chosen = index == self.cursor and self.shows_cursor
            lines.append(tinted(styled(("▸", "accent"), row, " "), "cursor") if chosen else styled(" ", row))
        return lines


class GroupedRows(Rows[T]):
    """A list with a heading or a gap before each group, which the cursor passes over."""

    def __init__(self, row: Callable[[T, int], StyledText], is_heading: Callable[[T], bool], id: str) -> None:
        super().__init__(row, id=id)
        self._is_heading = is_heading

    def go_to(self, index: int) -> None:
        onwards = -1 if index < self.cursor else 1
        super().go_to(index)
        if self._is_heading(self.items[self.cursor]):
            super().go_to(self.cursor + (onwards if self.cursor else 1))
