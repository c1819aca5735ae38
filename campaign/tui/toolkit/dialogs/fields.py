"""The rows of a form."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input

from campaign.core.names import LONGEST_NOTE
from campaign.tui.toolkit.dialogs.picker import Checklist, Option
from campaign.tui.toolkit.keys import LEFT, RIGHT, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, width_of

T = TypeVar("T")


class Field:
    widget: Widget

    def __init__(self, label: str, hint: str) -> None:
        self.label, self._hint = label, hint

    @property
    def hint(self) -> StyledText:
        return self._hint

    def keys(self) -> list[Key]:
        return []


class _Line(Input):
    def __init__(self, value: str, known: Sequence[str], pasted: Callable[[str], str]) -> None:
        suggester = SuggestFromList(known, case_sensitive=False) if known else None
        super().__init__(value, compact=True, suggester=suggester, max_length=LONGEST_NOTE)
        self._pasted = pasted

    def _on_paste(self, event: Any) -> None:
        # Input would keep only the first line.
        event.text = " ".join(self._pasted(event.text).split())


class Text(Field):
    def __init__(
        self, label: str, value: str = "", hint: str = "", known: Sequence[str] = (), pasted: Callable[[str], str] = str
    ) -> None:
        """`pasted` sees what is pasted before its lines are joined, and returns what to keep."""
        super().__init__(label, hint)
        self.widget = self._input = _Line(value, known, pasted)

    @property
    def value(self) -> str:
        return self._input.value

    @value.setter
    def value(self, text: str) -> None:
        self._input.value = text


class _Value(Panel):
    def clicked(self, x: int, y: int, twice: bool) -> None:
        self.shell.press_soon("left" if x < 2 else "right")


class _Opener(Panel):
    def clicked(self, x: int, y: int, twice: bool) -> None:
        self.shell.press_soon("space")


class Choice(Field, Generic[T]):
    """One of a few. Each option's detail is its hint."""

    def __init__(self, label: str, options: Sequence[Option[T]], value: T | None = None) -> None:
        super().__init__(label, "")
        self.options = options
        self._index = next((n for n, option in enumerate(options) if option.value == value), 0)
        self.widget = _Value(self._draw, classes="value")

    @property
    def value(self) -> T:
        return self.options[self._index].value

    @property
    def hint(self) -> StyledText:
        return self.options[self._index].detail

    def _draw(self, width: int, height: int) -> list[Line]:
        return [_between_arrows(self.options[self._index].name, width)]

    def keys(self) -> list[Key]:
        return [Key(LEFT, "change", lambda: self._step(-1)), Key(f"{RIGHT} space", "change", lambda: self._step(1))]

    def _step(self, by: int) -> None:
        self._index = (self._index + by) % len(self.options)


class Several(Field, Generic[T]):
    """The arrows step through the options one at a time, and Space ticks any number."""

    def __init__(self, label: str, options: Sequence[Option[T]], values: Sequence[T] = ()) -> None:
        super().__init__(label, "Space picks several.")
        self.options = options
        self.values = list(values)
        self.widget = self._panel = _Opener(self._draw, classes="value")

    @property
    def hint(self) -> StyledText:
        chosen = [option for option in self.options if option.value in self.values]
        return chosen[0].detail if len(chosen) == 1 else self._hint

    def _draw(self, width: int, height: int) -> list[Line]:
        names = {option.value: option.name for option in self.options}
        return [_between_arrows(", ".join(names[value] for value in self.values) or "none", width)]

    def keys(self) -> list[Key]:
        return [
            Key(LEFT, "change", lambda: self._step(-1)),
            Key(RIGHT, "change", lambda: self._step(1)),
            Key("space", "pick several", self._pick),
        ]

    def _step(self, by: int) -> None:
        if len(self.values) > 1:
            # Stepping would throw the rest away.
            self._pick()
        elif values := [option.value for option in self.options]:
            self.values = [values[(values.index(self.values[0]) + by) % len(values) if self.values else 0]]

    def _pick(self) -> None:
        self._panel.shell.open(Checklist(self.label, self.options, self.values, self._take))

    def _take(self, values: list[T]) -> None:
        self.values = values


def _between_arrows(text: str, width: int) -> Line:
    return styled(("◂ ", "muted"), fit(text, min(width - 4, width_of(text))), (" ▸", "muted"))


class Button(Field):
    def __init__(self, label: str, text: str, run: Callable[[], object]) -> None:
        super().__init__(label, "")
        self._run = run
        self.widget = _Opener(lambda width, height: [styled(("▸ ", "muted"), (text, "muted"))], classes="value")

    def keys(self) -> list[Key]:
        return [Key(f"enter space {RIGHT}", "open", self._run)]
