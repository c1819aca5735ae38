"""A rectangle of drawn lines, which repaints only the lines that change."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import cast

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from campaign.core.errors import SaveError
from campaign.tui.toolkit.keys import DOWN, UP, Key
from campaign.tui.toolkit.look import style_of
from campaign.tui.toolkit.shell import Shell
from campaign.tui.toolkit.styled_text import Line

Painter = Callable[[int, int], Sequence[Line]]


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter | None = None, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._painter = painter
        self._lines: Sequence[Line] = ()
        self._drawn_for: Size | None = None
        self._wanted = 0
        """The height that it last asked for, if its height is its own to choose."""
        self._titles = ("", "")

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._painter(width, height) if self._painter else ()

    def keys(self) -> list[Key]:
        """The keys that work while this is the active panel."""
        return []

    def clicked(self, x: int, y: int, twice: bool) -> None:
        """The mouse, within the border."""

    def wheeled(self, lines: int) -> None: ...

    def scrolling_keys(self, label: str = "", page: int = 10, ends: int = 0, page_down: str = "pagedown") -> list[Key]:
        """Keys that do as the wheel does. Home and End go `ends` lines, and are left free if that is none."""
        moves = {UP: -1, DOWN: 1, "pageup": -page, page_down: page, **({"home": -ends, "end": ends} if ends else {})}
        return [Key(keys, label * (keys in (UP, DOWN)), partial(self.wheeled, by)) for keys, by in moves.items()]

    def entitle(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)

    def _paint(self, width: int, height: int) -> Sequence[Line]:
        try:
            return self.draw(width, height)
        except SaveError as error:
            self.shell.show_trouble(error)
            return ()

    def redraw(self) -> None:
        if self._drawn_for is None:
            return
        width, height = self._drawn_for
        if (
            self.styles.height
            and self.styles.height.is_auto
            and self._wanted != len(self._paint(width, self.app.size.height))
        ):
            self.refresh(layout=True)
        old, self._lines = self._lines, self._paint(width, height)
        if changed := [y for y, (was, now) in enumerate(zip_longest(old, self._lines)) if was != now]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._wanted = len(self._paint(width, viewport.height))
        self._drawn_for = self._drawn_for or Size(width, 0)
        return self._wanted

    def render_line(self, y: int) -> Strip:
        size, base, dark = self.size, self.rich_style, self.app.current_theme.dark
        if size != self._drawn_for:
            self._drawn_for, self._lines = size, self._paint(*size)
        line = self._lines[y] if y < len(self._lines) else []
        few_colours = self.app.console.color_system != "truecolor"
        strip = Strip([Segment(text, style_of(roles, dark, base, few_colours)) for text, roles in line])
        return strip.adjust_cell_length(size.width, base)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if at := event.get_content_offset(self):
            self.shell.perform_soon(self, lambda: self._click(at.x, at.y, event.chain > 1))

    def _click(self, x: int, y: int, twice: bool) -> None:
        self.shell.keyed_screen.activate(self)
        self.clicked(x, y, twice)

    def on_mouse_scroll_down(self) -> None:
        self.shell.perform_soon(self, lambda: self.wheeled(2))

    def on_mouse_scroll_up(self) -> None:
        self.shell.perform_soon(self, lambda: self.wheeled(-2))
