"""A box of text that scrolls, and may ask to be accepted."""

from collections.abc import Callable, Iterable, Sequence

from textual.widget import Widget

from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.scrolling import Scroll
from campaign.tui.toolkit.styled_text import Line


class Reader(Dialog[bool]):
    def __init__(self, title: str, lines: Callable[[int], Sequence[Line]], verb: str = "") -> None:
        super().__init__(title)
        self._scroll, self._verb = Scroll(lines), verb

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def buttons(self) -> dict[str, str]:
        return {"enter": self._verb, "escape": "cancel"} if self._verb else {"escape": "close"}

    def keys(self) -> list[Key]:
        accept = [Key("enter", self._verb, lambda: self.answer(True), repeats=False)] if self._verb else []
        return [*accept, Key(f"{BACK} enter q", self.buttons()["escape"], self.close), *self._scroll.keys()]
