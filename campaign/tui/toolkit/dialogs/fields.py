"""The rows of a form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from rich.text import Text as RichText
from textual import events
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, OptionList, Select

from campaign.core.names import LONGEST_NOTE
from campaign.tui.toolkit.dialogs.dialog import KeyButton
from campaign.tui.toolkit.dialogs.picker import Checklist, Option
from campaign.tui.toolkit.keys import BACK, LEFT, RIGHT, Key
from campaign.tui.toolkit.shell import Shell
from campaign.tui.toolkit.styled_text import StyledText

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

    def on_paste(self, event: events.Paste) -> None:
        # Input would keep only the first line.
        event.text = " ".join(self._pasted(event.text).split())


class Text(Field):
    def __init__(
        self,
        label: str,
        value: str = "",
        hint: str = "",
        known: Sequence[str] = (),
        pasted: Callable[[str], str] = str,
        to_be_edited: bool = False,
    ) -> None:
        """`pasted` sees what is pasted before its lines are joined, and returns what to keep.

        Typing replaces the value, unless it is `to_be_edited`.
        """
        super().__init__(label, hint)
        self.widget = self._input = _Line(value, known, pasted)
        self._input.select_on_focus = not to_be_edited

    @property
    def value(self) -> str:
        return self._input.value

    @value.setter
    def value(self, text: str) -> None:
        self._input.value = text

    def keep_on_focus(self) -> None:
        """What is typed goes after its text, and not in place of it."""
        self._input.select_on_focus = False


class Choice(Field, Generic[T]):
    """One of a few, in a drop-down. Each option's detail is its hint."""

    def __init__(self, label: str, options: Sequence[Option[T]], value: T | None = None) -> None:
        super().__init__(label, "")
        self.options = options
        self._first = next((n for n, option in enumerate(options) if option.value == value), 0)
        names = [(RichText(option.name, no_wrap=True, overflow="ellipsis"), n) for n, option in enumerate(options)]
        self.widget = self._select = Select(names, allow_blank=False, value=self._first, compact=True)

    @property
    def _index(self) -> int:
        return self._first if self._select.selection is None else self._select.selection

    @property
    def value(self) -> T:
        return self.options[self._index].value

    @property
    def hint(self) -> StyledText:
        return self.options[self._index].detail

    def keys(self) -> list[Key]:
        if self._select.expanded:
            return [Key("enter space", "choose", self._take), Key(BACK, "close", partial(self._drop_down, False))]
        return [
            Key(LEFT, "change", partial(self._step, -1)),
            Key(RIGHT, "change", partial(self._step, 1)),
            Key("space", "list", partial(self._drop_down, True)),
        ]

    def _step(self, by: int) -> None:
        self._select.value = (self._index + by) % len(self.options)

    def _drop_down(self, expanded: bool) -> None:
        # Select would move the focus too, but only after any keys that were typed ahead.
        self._select.expanded = expanded
        self._select.screen.set_focus(self._select.query_one(OptionList) if expanded else self._select)

    def _take(self) -> None:
        self._select.value = self._select.query_one(OptionList).highlighted or 0
        self._drop_down(False)


class Several(Field, Generic[T]):
    """The arrows step through the options one at a time, and Space ticks any number."""

    def __init__(
        self,
        label: str,
        options: Sequence[Option[T]],
        values: Sequence[T] = (),
        applies: Callable[[T], bool] = lambda value: True,
    ) -> None:
        """An option is offered only while it `applies`, or is ticked."""
        super().__init__(label, "Space picks several.")
        self.options, self._applies = options, applies
        self.widget = self._button = KeyButton("", "space", can_focus=True)
        self._take(list(values))

    @property
    def _offered(self) -> list[Option[T]]:
        return [option for option in self.options if self._applies(option.value) or option.value in self.values]

    @property
    def hint(self) -> StyledText:
        chosen = [option for option in self.options if option.value in self.values]
        return chosen[0].detail if len(chosen) == 1 else self._hint

    def keys(self) -> list[Key]:
        return [
            Key(LEFT, "change", partial(self._step, -1)),
            Key(RIGHT, "change", partial(self._step, 1)),
            Key("space", "pick several", self._pick),
        ]

    def _step(self, by: int) -> None:
        if len(self.values) > 1:
            # Stepping would throw the rest away.
            self._pick()
        elif values := [option.value for option in self._offered]:
            self._take([values[(values.index(self.values[0]) + by) % len(values) if self.values else 0]])

    def _pick(self) -> None:
        cast(Shell, self._button.app).open(Checklist(self.label, self._offered, self.values), self._take)

    def _take(self, values: list[T]) -> None:
        self.values, names = values, {option.value: option.name for option in self.options}
        self._button.label = Content(", ".join(names[value] for value in values) or "none")


class Link(Field):
    """A button that opens something else."""

    def __init__(self, label: str, text: str, run: Callable[[], object]) -> None:
        super().__init__(label, "")
        self.widget, self._run = KeyButton(f"{text}…", "space", can_focus=True), run

    def keys(self) -> list[Key]:
        return [Key(f"enter space {RIGHT}", "open", self._run)]
