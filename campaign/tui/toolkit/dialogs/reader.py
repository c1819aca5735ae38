"""A box of text that scrolls, and may ask to be accepted."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from textual.widget import Widget

from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line


class Scroll(Panel):
    def __init__(self, lines: Callable[[int], Sequence[Line]]) -> None:
        super().__init__(classes="snug")
        self._lines_for, self._top = lru_cache(maxsize=1)(lines), 0

    def keys(self) -> list[Key]:
        return self.scrolling_keys(page=15, ends=10**6, page_down="pagedown space")

    def wheeled(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines, room = self._lines_for(width), self.app.size.height - 5
        if len(lines) <= room + 1:
            return lines
        self._top = min(self._top, len(lines) - room)
        where = f"Lines {self._top + 1} to {self._top + room} of {len(lines)}. The arrows scroll."
        return [*lines[self._top : self._top + room], [(where, "muted")]]


class Reader(Dialog):
    def __init__(self, title: str, lines: Callable[[int], Sequence[Line]], accept: Key | None = None) -> None:
        super().__init__(title)
        self._scroll, self._accept = Scroll(lines), accept

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def keys(self) -> list[Key]:
        accept = (
            [self._accept._replace(run=partial(self.close, self._accept.run), repeats=False)] if self._accept else []
        )
        return [
            *accept,
            Key(f"{BACK} enter q", "cancel" if accept else "close", self.close),
            *self._scroll.keys(),
        ]
