"""A box over the screen."""

from collections.abc import Callable, Iterable

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, wrap


class Dialog(KeyedScreen):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def body(self) -> Iterable[Widget]:
        return ()

    def parts(self) -> Iterable[Widget]:
        box = Vertical(*self.body(), id="dialog", classes="box -active")
        box.border_title = Content(self._heading)
        yield box

    def panels(self) -> Iterable[Panel]:
        return self.query("#dialog Panel").results(Panel)

    def close(self, then: Callable[[], object] = lambda: None) -> None:
        self.shell.close()
        then()


class Confirm(Dialog):
    """Asks before something that undo cannot take back. Enter is not a yes."""

    def __init__(self, title: str, question: str, verb: str, then: Callable[[], object]) -> None:
        super().__init__(title)
        self._question, self._verb, self._then = question, verb, then

    def body(self) -> Iterable[Widget]:
        def draw(width: int, height: int) -> list[Line]:
            return wrap(self._question, width)

        yield Panel(draw, classes="snug")

    def keys(self) -> list[Key]:
        return [Key("y", self._verb, lambda: self.close(self._then)), Key(f"{BACK} n", "cancel", self.close)]
