"""A rectangle of drawn lines, which repaints only the lines that change."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from campaign.core.errors import SaveError
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.shell import Shell
from campaign.tui.toolkit.styled_text import Line

Painter = Callable[[int, int], Sequence[Line]]


class Panel(Widget):
    def __init__(self, painter: Painter | None = None, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._painter = painter
        self._lines: Sequence[Line] = ()
        self._drawn_for: Size | None = None
        self._wanted = 0
        """The height that it last asked for, if its height is its own to choose."""
        self._titles = ("", "")
        self._base = Style()

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def is_focused(self) -> bool:
        """`has_focus` would lag a message behind."""
        return self.is_attached and self.screen.focused is self

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._painter(width, height) if self._painter else ()

    def keys(self) -> list[Key]:
        """The keys that work while it has the focus."""
        return []

    def clicked(self, x: int, y: int, twice: bool) -> None:
        """The mouse, within the border."""

    def entitle(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)

    def wanted_height(self, width: int) -> int:
        return len(self._paint(width, self.app.size.height))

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
        if self.styles.is_auto_height and self._wanted != self.wanted_height(width):
            self.refresh(layout=True)
        old, self._lines = self._lines, self._paint(width, height)
        if changed := [y for y, (was, now) in enumerate(zip_longest(old, self._lines)) if was != now]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._wanted = self.wanted_height(width)
        self._drawn_for = self._drawn_for or Size(width, 0)
        return self._wanted

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works this out from every ancestor, which is too slow to do for each line.
        self._base = self.rich_style
        # Drawing may set the titles, so it comes before the border.
        self._paint_if_resized()
        return super().render_lines(crop)

    def _paint_if_resized(self) -> None:
        if (size := self.size) != self._drawn_for and size:
            self._drawn_for, self._lines = size, self._paint(*size)

    def render_line(self, y: int) -> Strip:
        size, base, style = self.size, self._base, self.shell.colours.style
        self._paint_if_resized()
        line = self._lines[y] if y < len(self._lines) else []
        # Wrapped text comes word by word, and Textual pays for each segment.
        runs = (("".join(text for text, _ in run), roles) for roles, run in groupby(line, itemgetter(1)))
        strip = Strip([Segment(text, style(roles, base)) for text, roles in runs]).adjust_cell_length(size.width, base)
        return self._with_selection(strip, y).apply_offsets(0, y) if self.ALLOW_SELECT else strip

    def _with_selection(self, strip: Strip, y: int) -> Strip:
        if not (span := self.text_selection and self.text_selection.get_span(y)):
            return strip
        start, end = (strip.cell_length if at == -1 else cell_len(strip.text[:at]) for at in span)
        chosen = strip.crop(start, end).apply_style(self.shell.colours.style("reverse"))
        return Strip.join([strip.crop(0, start), chosen, strip.crop(end)])

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        lines = ["".join(text for text, _ in line).rstrip() for line in self._lines]
        return selection.extract("\n".join(lines) + "\n" * (self.size.height + 1)).rstrip("\n"), "\n"

    def on_click(self, event: events.Click) -> None:
        # A double click chooses. It does not select all the text.
        event.stop().prevent_default()
        if (at := event.get_content_offset(self)) is not None and not self.text_selection:
            self.shell.perform_soon(self, partial(self.clicked, at.x, at.y, event.chain > 1))
