"""Long text, on Textual's ScrollView. Only what is in sight is laid out, so its length costs nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from textual.geometry import Size
from textual.scroll_view import ScrollView

from campaign.core.errors import SaveError
from campaign.tui.toolkit.keys import Key, moving_keys
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line

DIALOG_FRAME = 5
"""The lines that a dialog's border, its buttons and the key bar take."""


class ScrollPanel(Panel, ScrollView, can_focus=True, inherit_bindings=False):
    """It scrolls by items, each of any number of lines. The last column is left for the scrollbar."""

    @property
    def top(self) -> int:
        """The first item in sight."""
        return round(self.scroll_y)

    def count(self, width: int) -> int:
        raise NotImplementedError

    def item(self, index: int, width: int) -> Sequence[Line]:
        raise NotImplementedError

    def wanted_top(self, height: int) -> int:
        """Where to scroll to, now that the items or the size may have changed."""
        return self.top

    def last_top(self, width: int, height: int) -> int:
        """The first item from which all the rest fit."""
        index = self.count(width)
        while index and (height := height - len(self.item(index - 1, width))) >= 0:
            index -= 1
        return index

    def draw(self, width: int, height: int) -> Sequence[Line]:
        at_the_end = 0 < self.last_top(width, height) <= self.top
        lines: list[Line] = []
        # At the end, the tail of the item before fills any gap.
        for index in range(self.top - 1 if at_the_end else self.top, self.count(width)):
            lines += self.item(index, width)
            if len(lines) >= height and not at_the_end:
                break
        return lines[-height:] if at_the_end else lines[:height]

    def redraw(self) -> None:
        width, height = self.size
        if width and height:
            try:
                self._set_length(self.last_top(width, height) + height, height)
            except SaveError as error:
                self.shell.show_trouble(error)
            self.scroll_to(y=self.wanted_top(height), animate=False, force=True)
        super().redraw()

    def _set_length(self, length: int, height: int) -> None:
        """Textual would lay out the whole screen again, which is needed only if the scrollbar comes or goes."""
        if self.show_vertical_scrollbar and length > height:
            self.set_reactive(ScrollView.virtual_size, Size(0, length))
            self.vertical_scrollbar.window_virtual_size = length
            self.scroll_y = min(self.scroll_y, length - height)
        else:
            self.virtual_size = Size(0, length)

    def on_resize(self) -> None:
        self.redraw()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._drawn_for = None

    def watch_show_vertical_scrollbar(self, shown: bool) -> None:
        # ScrollView moves the thumb only while the bar is shown.
        if shown:
            self.vertical_scrollbar.position = self.scroll_y

    def step(self, by: int) -> None:
        self.scroll_to(y=self.top + by, animate=False, force=True)

    def keys(self, label: str = "") -> list[Key]:
        return moving_keys(self.step, label, page=max(1, self.size.height - 2), ends=True)


class Scroll(ScrollPanel):
    """Lines that are all made at once, in a box as tall as they are."""

    def __init__(self, lines: Callable[[int], Sequence[Line]]) -> None:
        super().__init__()
        self._lines_for = lru_cache(maxsize=1)(lambda width: lines(width - 1))

    def make_again(self) -> None:
        self._lines_for.cache_clear()
        self.redraw()

    def count(self, width: int) -> int:
        return len(self._lines_for(width))

    def item(self, index: int, width: int) -> Sequence[Line]:
        return [self._lines_for(width)[index]]

    def wanted_height(self, width: int) -> int:
        return min(self.count(width), self.app.size.height - DIALOG_FRAME)

    def keys(self, label: str = "") -> list[Key]:
        return [*super().keys(label), Key("space", "", partial(self.step, self.size.height - 2))]
