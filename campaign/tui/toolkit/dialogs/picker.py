"""Choosing from a list, which typing narrows."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, Label, OptionList, SelectionList

from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, width_of, wrap
from campaign.tui.toolkit.words import narrowed

T = TypeVar("T")
ResultT = TypeVar("ResultT")
WIDEST_NAME, WIDEST_NAME_ALONE = 44, 68
MOST_SHOWN = 500
"""Textual measures every option at each letter that is typed, which takes 0.6 s for 10,000."""
BESIDE_A_TICKED_NAME = 8
"""The cells that the cursor, the tick and the gaps take."""


class Option(NamedTuple, Generic[T]):
    value: T
    name: str
    detail: StyledText = ""
    alias: str = ""
    """Another name that finds it when typed."""


def _marked(menu: OptionList, line: Strip, y: int, tick: str = "") -> Strip:
    """Textual shows the cursor and the ticks by colour alone."""
    mark = ("▸" if menu.scroll_offset.y + y == menu.highlighted else " ") + tick
    rest = list(line.crop(len(mark)))
    return Strip([Segment(mark, rest[0].style if rest else None), *rest])


class _Options(OptionList, can_focus=False):
    def render_line(self, y: int) -> Strip:
        return _marked(self, super().render_line(y), y)


class _Ticks(SelectionList[int], can_focus=False):
    def render_line(self, y: int) -> Strip:
        if (index := self.scroll_offset.y + y) >= self.option_count:
            return super().render_line(y)
        is_ticked = self.get_option_at_index(index).value in self.selected
        return _marked(self, super().render_line(y), y, "[x]" if is_ticked else "[ ]")


class _Narrowing(Dialog[ResultT], Generic[T, ResultT]):
    menu: OptionList

    def __init__(self, title: str, options: Sequence[Option[T]]) -> None:
        super().__init__(title)
        self.options = options
        self.listed: Sequence[int] = range(len(options))
        """The places of the options that fit what is typed."""
        widest = WIDEST_NAME if any(option.detail for option in options) else WIDEST_NAME_ALONE
        self._name_width = min(widest, max((width_of(option.name) for option in options), default=0))
        self._field = Input(placeholder="type to narrow the list", compact=True, max_length=60)
        self.prompt = cache(self._prompt)
        self._remark = Label()

    def body(self) -> Iterable[Widget]:
        return self._field, self.menu, self._remark

    def _prompt(self, place: int) -> Content:
        _, name, detail, _ = self.options[place]
        detail = (detail, "muted") if isinstance(detail, str) else detail
        line, style = styled(" ", fit(name, self._name_width + 2), detail), self.shell.colours.style
        return Content.assemble(
            *((text, Style.from_rich_style(style(roles))) if roles else text for text, roles in line)
        )

    def fill(self) -> None:
        raise NotImplementedError

    def remark_on_the_rest(self) -> None:
        rest = len(self.listed) - self.menu.option_count
        self._remark.update(f" And {rest:,} more: type to find them." if rest else " Nothing fits.")
        self._remark.display = bool(rest) or not self.listed

    def on_input_changed(self) -> None:
        names = [f"{option.name} {option.alias}" for option in self.options]
        self.listed = narrowed(range(len(names)), self._field.value, names.__getitem__)
        self.fill()
        self.menu.action_first()

    def keys(self) -> list[Key]:
        # Letters, Home and End belong to the text field.
        return [
            Key("escape", "cancel", self.close),
            Key("up", "", lambda: self._step(-1)),
            Key("down", "", lambda: self._step(1)),
            Key("pageup", "", lambda: self._step(-self.menu.size.height)),
            Key("pagedown", "", lambda: self._step(self.menu.size.height)),
        ]

    def _step(self, by: int) -> None:
        self.menu.highlighted = (self.menu.highlighted or 0) + by


class Picker(_Narrowing[T, T]):
    def __init__(self, title: str, options: Sequence[Option[T]], start: int = 0) -> None:
        super().__init__(title, options)
        self.menu, self._start = _Options(compact=True), start

    def on_mount(self) -> None:
        self.fill()
        self.menu.highlighted = self._start

    def fill(self) -> None:
        self.menu.set_options(map(self.prompt, self.listed[: self._start + MOST_SHOWN]))
        self.remark_on_the_rest()

    def buttons(self) -> dict[str, str]:
        return {"enter": "choose", "escape": "cancel"}

    def keys(self) -> list[Key]:
        return [Key("enter", "choose", self._choose), *super().keys()]

    def on_option_list_option_selected(self) -> None:
        self.shell.perform_soon(self.menu, self._choose)

    def _choose(self) -> None:
        if self.listed:
            self.answer(self.options[self.listed[self.menu.highlighted or 0]].value)


class Checklist(_Narrowing[T, list[T]]):
    """Any number of the options, in the order in which they were ticked."""

    menu: _Ticks

    def __init__(self, title: str, options: Sequence[Option[T]], ticked: Sequence[T]) -> None:
        super().__init__(title, options)
        values = [option.value for option in options]
        self.menu, self._ticked = _Ticks(compact=True), [values.index(value) for value in ticked]
        self._longest_detail = max((width_of(option.detail) for option in options[:MOST_SHOWN]), default=0)
        self._detail = Panel(self._draw_detail, classes="snug")

    def body(self) -> Iterable[Widget]:
        return *super().body(), self._detail

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        """The detail under the cursor in full, if the list cuts any short. It keeps its height."""
        if self._name_width + BESIDE_A_TICKED_NAME + self._longest_detail <= width:
            return []
        detail = self.options[self.listed[self.menu.highlighted or 0]].detail if self.listed else ""
        return [[], *wrap(detail, width), [], []][:3]

    def on_selection_list_selection_highlighted(self) -> None:
        self._detail.redraw()

    def on_mount(self) -> None:
        self.fill()
        self.menu.action_first()

    def fill(self) -> None:
        self.menu.clear_options().add_options((self.prompt(n), n, n in self._ticked) for n in self.listed)
        self.remark_on_the_rest()

    def buttons(self) -> dict[str, str]:
        return {"enter": "done", "tab": "tick all", "escape": "cancel"}

    def keys(self) -> list[Key]:
        ticked = [self.options[place].value for place in self._ticked]
        return [
            Key("space", "tick", lambda: self._tick(self.listed[self.menu.highlighted or 0 :][:1])),
            Key("tab", "tick all listed", lambda: self._tick(self.listed)),
            Key("enter", f"done ({len(ticked)} ticked)", lambda: self.answer(ticked)),
            *super().keys(),
        ]

    def on_selection_list_selection_toggled(self, event: SelectionList.SelectionToggled[int]) -> None:
        self.shell.perform_soon(self.menu, lambda: self._tick([event.selection.value]))

    def _tick(self, places: Sequence[int]) -> None:
        """Or untick them, if they are all ticked already."""
        unticked = [place for place in places if place not in self._ticked]
        self._ticked = self._ticked + unticked if unticked else [n for n in self._ticked if n not in places]
        with self.prevent(SelectionList.SelectedChanged):
            for place in places:
                (self.menu.select if unticked else self.menu.deselect)(place)
