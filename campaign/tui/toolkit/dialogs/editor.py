"""A text of many lines, to be edited. A refusal leaves it open."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from textual.widget import Widget
from textual.widgets import TextArea

from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import wrap

T = TypeVar("T")


class Editor(Dialog[T]):
    def __init__(self, title: str, intro: str, text: str, verb: str, submit: Callable[[str], T]) -> None:
        super().__init__(title)
        self._intro, self._verb, self._submit = intro, verb, submit
        self._area = TextArea(text, show_line_numbers=True, compact=True, classes="typed-in")

    def body(self) -> Iterable[Widget]:
        yield Panel(lambda width, height: [*wrap(self._intro, width), []], classes="snug")
        yield self._area

    def buttons(self) -> dict[str, str]:
        return {"tab": f"{self._verb} (tab)", "escape": "cancel"}

    def keys(self) -> list[Key]:
        return [
            Key("tab", self._verb, lambda: self.answer(self._submit(self._area.text))),
            Key("escape", "cancel", self.close),
        ]
