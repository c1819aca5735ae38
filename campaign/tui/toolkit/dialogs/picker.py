"""Choosing from a list, which typing narrows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.widget import Widget
from textual.widgets import Input

from campaign.core.names import plain, short_name
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, styled, width_of

T = TypeVar("T")
WIDEST_NAME = 44


class Option(NamedTuple, Generic[T]):
    value: T
    name: str
    detail: StyledText = ""


class Picker(Dialog, Generic[T]):
    def __init__(self, title: str, options: Sequence[Option[T]], then: Callable[[T], object]) -> None:
        super().__init__(title)
        self._options, self._then = options, then
        self._name_width = min(
            WIDEST_NAME if any(o.detail for o in options) else 70,
            max((width_of(option.name) for option in options), default=0),
        )
        self._field = Input(placeholder="type to narrow the list", compact=True, max_length=60)
        self._typed = ""
        self.rows: Rows[Option[T]] = Rows(self._row, empty="Nothing fits.", classes="-active")
        self.rows.show(options)

    def body(self) -> Iterable[Widget]:
        return self._field, self.rows

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def _row(self, option: Option[T], width: int) -> Line:
        detail = (option.detail, "muted") if isinstance(option.detail, str) else option.detail
        return columns([option.name, detail], [self._name_width + 1, width - self._name_width - 2])

    def on_input_changed(self) -> None:
        self._narrow()
        self.repaint()

    def _narrow(self) -> None:
        typed = plain(self._field.value)
        if typed != self._typed:
            self._typed = typed
            fitting = [o for o in self._options if all(word in plain(o.name) for word in typed.split())]
            self.rows.show(sorted(fitting, key=lambda o: not plain(short_name(o.name)).startswith(typed)), 0)

    def keys(self) -> list[Key]:
        # Letters, Home and End belong to the text field.
        moves = [key._replace(keys=key.keys.split()[0]) for key in self.rows.keys() if key.keys not in ("home", "end")]
        return [Key("enter", "choose", self._choose), Key("escape", "cancel", self.close), *moves]

    def _choose(self) -> None:
        self._narrow()
        if option := self.rows.current:
            self.close(lambda: self._then(option.value))


class Checklist(Picker[T]):
    """Any number of the options."""

    def __init__(
        self, title: str, options: Sequence[Option[T]], ticked: Sequence[T], then: Callable[[list[T]], object]
    ) -> None:
        self._ticked, self._done = list(ticked), then
        super().__init__(title, options, lambda _: None)

    def _row(self, option: Option[T], width: int) -> Line:
        tick = ("[x] ", "accent bold") if option.value in self._ticked else ("[ ] ", "muted")
        return styled(tick, super()._row(option, width - 4))

    def keys(self) -> list[Key]:
        return [
            Key("space", "tick", self._tick),
            Key("tab", "tick all listed", self._tick_all),
            Key("enter", f"done ({len(self._ticked)} ticked)", lambda: self.close(lambda: self._done(self._ticked))),
            *super().keys(),
        ]

    def _tick(self) -> None:
        self._narrow()
        if not (option := self.rows.current):
            return
        if option.value in self._ticked:
            self._ticked.remove(option.value)
        else:
            self._ticked.append(option.value)

    def _tick_all(self) -> None:
        """Or untick them, if they are all ticked already."""
        self._narrow()
        listed = [option.value for option in self.rows.items]
        unticked = [value for value in listed if value not in self._ticked]
        self._ticked = self._ticked + unticked if unticked else [v for v in self._ticked if v not in listed]
