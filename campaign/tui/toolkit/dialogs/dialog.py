"""A box over the screen, which ends with a typed result or is cancelled."""

from collections.abc import Iterable
from typing import TypeVar

from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Label

from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.words import capital

T = TypeVar("T")


class KeyButton(Button, inherit_bindings=False):
    """A click on it presses a key, so that what it does is declared once."""

    def __init__(self, label: str, key: str, can_focus: bool = False) -> None:
        super().__init__(Content(label), name=key, compact=True)
        self.can_focus, self.active_effect_duration = can_focus, 0


class Dialog(KeyedScreen[T], ModalScreen[T], inherit_bindings=False):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def on_mount(self) -> None:
        self.set_class(isinstance(self.app.screen_stack[-2], Dialog), "-stacked")

    def body(self) -> Iterable[Widget]:
        return ()

    def buttons(self) -> dict[str, str]:
        """The label of each, by the key that it presses. The first is the usual one."""
        return {}

    def parts(self) -> Iterable[Widget]:
        buttons = [KeyButton(capital(label), key) for key, label in self.buttons().items()]
        box = Vertical(*self.body(), Horizontal(*buttons, id="buttons"), id="dialog", classes="box")
        box.border_title = Content(self._heading)
        yield box

    def panels(self) -> Iterable[Panel]:
        return self.query("#dialog Panel").results(Panel)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.shell.press_soon(event.button.name or "")

    def answer(self, result: T) -> None:
        self.shell.wait_for(self.dismiss(result))

    def close(self) -> None:
        self.shell.close()


class Confirm(Dialog[bool]):
    """Asks before something that undo cannot take back. Enter is not a yes."""

    def __init__(self, title: str, question: str, verb: str) -> None:
        super().__init__(title)
        self._question, self._verb = question, verb

    def body(self) -> Iterable[Widget]:
        yield Label(Content(self._question))

    def buttons(self) -> dict[str, str]:
        return {"y": f"{self._verb} (y)", "escape": "cancel"}

    def keys(self) -> list[Key]:
        return [Key("y", self._verb, lambda: self.answer(True)), Key(f"{BACK} n", "cancel", self.close)]
