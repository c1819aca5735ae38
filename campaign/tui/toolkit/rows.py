"""A list with a cursor. Only the rows in sight are drawn, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, tinted, wrap

T = TypeVar("T")


class Rows(Panel, Generic[T]):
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
        self._top = 0

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[T], cursor: int | None = None) -> None:
        self.items = items
        self.go_to(self.cursor if cursor is None else cursor)

    def go_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.items) - 1))

    def keys(self) -> list[Key]:
        return self.scrolling_keys(page=max(1, self.size.height - 2), ends=max(1, len(self.items)))

    def wheeled(self, lines: int) -> None:
        self.go_to(self.cursor + lines)

    def clicked(self, x: int, y: int, twice: bool) -> None:
        index = self._top + y - bool(self._heading)
        if self._top <= index < len(self.items):
            self.go_to(index)
            if twice:
                self.shell.press_soon("enter")

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.items:
            return [styled(" ", line) for line in wrap((self.empty, "muted"), width - 2)]
        lines = [tinted(styled(" ", self._heading(width - 2)), "muted")] if self._heading else []
        room = max(1, height - len(lines))
        top = max(0, self.cursor - room + 1, min(self._top, self.cursor, len(self.items) - room))
        if height == self.size.height:
            self._top = top
        active, last = self.has_class("-active"), min(len(self.items), top + room) - 1
        for index in range(top, last + 1):
            chosen = active and index == self.cursor
            more = "▲" if index == top > 0 else "▼" if index == last < len(self.items) - 1 else " "
            line = styled(("▸" if chosen else " ", "accent"), fit(self._row(self.items[index], width - 2), width - 2))
            lines.append(tinted([*line, (more, "muted")], "cursor" if chosen else ""))
        return lines
