"""What every screen and dialog has: declared keys, a key bar and a place for notices."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast

from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from campaign.core.errors import CampaignError, SaveError
from campaign.tui.toolkit.keybar import KeyBar
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.shell import Shell
from campaign.tui.toolkit.styled_text import Line, styled, wrap

T = TypeVar("T")
ResultT = TypeVar("ResultT")

SMALLEST = (80, 24)
LONGEST_NOTICE = 6


def _size_classes(app: App[object]) -> Iterator[str]:
    for length, breakpoints in zip(app.size, (app.HORIZONTAL_BREAKPOINTS, app.VERTICAL_BREAKPOINTS), strict=True):
        yield from [name for least, name in sorted(breakpoints or ()) if least <= length][-1:]


class KeyedScreen(Screen[ResultT], inherit_bindings=False):
    def __init__(self, name: str | None = None, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(name, id, classes)
        # Textual would set these only after painting without them, and then style and paint it all again.
        self.add_class(*_size_classes(self.app), update=False)
        self.key_bar = KeyBar()
        self.notice: Line = []
        self._notice = Panel(self._draw_notice, id="notice")
        self._cramped = Panel(self._draw_cramped, id="cramped")

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def parts(self) -> Iterable[Widget]:
        return ()

    def keys(self) -> list[Key]:
        """Where two share a key, the first has it."""
        return []

    def panels(self) -> Iterable[Panel]:
        """Those to draw again after a key."""
        return ()

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield from (self.key_bar, self._notice, self._cramped)

    def on_mount(self) -> None:
        self.repaint()

    def on_descendant_focus(self) -> None:
        self.repaint()

    def live_keys(self) -> list[Key]:
        if self.has_class("-cramped"):
            return [Key("q", "quit", self.app.exit)]
        taken: set[str] = set()
        live = []
        for key in self._readable(self.keys):
            if free := [name for name in key.keys.split() if name not in taken]:
                taken.update(free)
            if free or not key.keys:
                live.append(key._replace(keys=" ".join(free)))
        return live

    def _readable(self, read: Callable[[], Iterable[T]]) -> Iterable[T]:
        try:
            return read()
        except SaveError as error:
            self.shell.show_trouble(error)
            return ()

    def open(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        self.shell.open(screen, then)

    def say(self, text: object, roles: str = "") -> None:
        """Show a notice until the next key."""
        self.notice = styled((str(text), roles))

    def hush(self) -> None:
        self.notice = []
        self._notice.remove_class("-shown")

    def refuse(self, error: CampaignError) -> None:
        self.say(error, "bad")

    def repaint(self) -> None:
        self.key_bar.shown = [key for key in self.live_keys() if key.label and key.keys]
        for panel in (*self._readable(self.panels), self.key_bar, self._notice):
            panel.redraw()
        self._notice.set_class(bool(self.notice), "-shown")

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < SMALLEST[0] or event.size.height < SMALLEST[1], "-cramped")
        self.repaint()

    def _draw_notice(self, width: int, height: int) -> list[Line]:
        return wrap(self.notice, width)[:LONGEST_NOTICE]

    def _draw_cramped(self, width: int, height: int) -> list[Line]:
        size = self.app.size
        return wrap(
            f"Naval Campaign needs more room: {SMALLEST[0]} x {SMALLEST[1]}, and this is {size.width} x {size.height}."
            "\nEnlarge the window, or press q to quit.",
            width,
        )
