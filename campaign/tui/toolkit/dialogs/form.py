"""A form. A refusal leaves it open, with everything still as it was typed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Select

from campaign.core.errors import CampaignError, Malformed
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.dialogs.fields import Field, Link, Text
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, tinted, wrap

T = TypeVar("T")
Preview = Callable[[int], Sequence[Line]]
SUBMIT = "submit"
"""The key that the form's button presses, since Enter may belong to a field."""


class Form(Dialog[T]):
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        verb: str,
        submit: Callable[[], T],
        *,
        preview: Preview | None = None,
        intro: StyledText = "",
        edited: Callable[[], object] = lambda: None,
        stays_open: bool = False,
        required: Sequence[Text] = (),
    ) -> None:
        """`submit` runs while the form is still open, and what it returns is the form's result."""
        super().__init__(title)
        self._fields, self._verb, self._submit = fields, verb, submit
        self._preview, self._intro, self._edited = preview, intro, edited
        self._stays_open, self._required = stays_open, required
        self._field = fields[0]
        """The one that last had the focus."""
        self._problem = ""
        self._previewed: tuple[object, list[Line]] = None, []

    def body(self) -> Iterable[Widget]:
        if self._intro:
            yield Panel(lambda width, height: [*wrap(self._intro, width), []], classes="snug")
        for field in self._fields:
            yield Horizontal(_Label(self, field), field.widget, classes="field")
        yield Panel(self._draw_foot, classes="snug")

    def buttons(self) -> dict[str, str]:
        return {SUBMIT: self._verb, "escape": "cancel"}

    @property
    def field(self) -> Field:
        focus = self.focused.ancestors_with_self if self.focused else []
        self._field = next((field for field in self._fields if field.widget in focus), self._field)
        return self._field

    def _draw_foot(self, width: int, height: int) -> list[Line]:
        lines = [fit(tinted(styled(" ", self.field.hint), "muted"), width)]
        if self._problem:
            return lines + wrap((self._problem, "bad"), width)[:6]
        try:
            # Previews can be costly, and a repaint asks for them more than once.
            state = width, [getattr(field, "value", None) for field in self._fields]
            if self._preview and self._previewed[0] != state:
                self._previewed = state, list(self._preview(width))
        except CampaignError as error:
            self._previewed = state, wrap((str(error), "warn"), width)[:6]
        return lines + self._previewed[1]

    def keys(self) -> list[Key]:
        field, several = self.field, "field" if len(self._fields) > 1 else ""
        finish = Key(f"enter {SUBMIT}", self._verb, self._finish)
        if isinstance(field.widget, Select) and field.widget.expanded:
            return [*field.keys(), finish._replace(label="")]
        typing = isinstance(field, Text)
        return [
            *(key for key in field.keys() if key.keys.startswith("enter")),
            finish._replace(label="") if isinstance(field, Link) else finish,
            Key("up shift+tab" if typing else "up shift+tab k", several, partial(self._step, -1)),
            Key("down tab" if typing else "down tab j", several, partial(self._step, 1)),
            *field.keys(),
            Key("escape" if typing else "escape backspace", "cancel", self.close),
        ]

    def _step(self, by: int) -> None:
        self.go_to(self._fields[(self._fields.index(self.field) + by) % len(self._fields)])

    def go_to(self, field: Field) -> None:
        self._edited()
        self.set_focus(field.widget)

    def on_select_changed(self) -> None:
        self.repaint()

    def on_input_changed(self) -> None:
        self._problem = ""
        self.repaint()

    def refuse(self, error: CampaignError) -> None:
        self._problem = str(error)

    def _finish(self) -> None:
        self._edited()
        if blank := next((field for field in self._required if not field.value.strip()), None):
            self.go_to(blank)
            raise Malformed(f"{blank.label} cannot be blank.")
        result = self._submit()
        if not self._stays_open:
            self.answer(result)


class _Label(Panel):
    def __init__(self, form: Form[Any], field: Field) -> None:
        super().__init__(classes="label")
        self._form, self._field = form, field

    def draw(self, width: int, height: int) -> list[Line]:
        label = self._field.label
        return [fit((f"▸{label}", "accent bold") if self._form.field is self._field else f" {label}", width - 1)]

    def clicked(self, x: int, y: int, twice: bool) -> None:
        self._form.go_to(self._field)
