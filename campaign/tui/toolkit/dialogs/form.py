"""A form. A refusal leaves it open, with everything still as it was typed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from campaign.core.errors import CampaignError
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.dialogs.fields import Field, Text
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, tinted, wrap

Preview = Callable[[int], Sequence[Line]]


class Form(Dialog):
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        verb: str,
        submit: Callable[[], object],
        preview: Preview | None = None,
        intro: StyledText = "",
        edited: Callable[[], object] = lambda: None,
        stays_open: bool = False,
    ) -> None:
        """`submit` runs while the form is still open, and may return something to do once it has closed."""
        super().__init__(title)
        self._fields, self._verb, self._submit = fields, verb, submit
        self._preview, self._intro, self._edited = preview, intro, edited
        self._stays_open = stays_open
        self._active = 0
        self._problem = ""
        self._previewed: tuple[object, list[Line]] = None, []
        self._labels = [Panel(partial(self._draw_label, field), classes="label") for field in fields]

    def body(self) -> Iterable[Widget]:
        if self._intro:
            yield Panel(lambda width, height: [*wrap(self._intro, width), []], classes="snug")
        for label, field in zip(self._labels, self._fields, strict=True):
            yield Horizontal(label, field.widget, classes="field")
        yield Panel(self._draw_foot, classes="snug")

    def on_mount(self) -> None:
        self.go_to(0)

    def _draw_label(self, field: Field, width: int, height: int) -> list[Line]:
        active = field is self._fields[self._active]
        return [fit((f"▸{field.label}", "accent bold") if active else f" {field.label}", width - 1)]

    def _draw_foot(self, width: int, height: int) -> list[Line]:
        lines = [fit(tinted(styled(" ", self._fields[self._active].hint), "muted"), width)]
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
        field, several = self._fields[self._active], "field" if len(self._fields) > 1 else ""
        typing = isinstance(field, Text)
        return [
            *(key for key in field.keys() if key.keys.startswith("enter")),
            Key("enter", self._verb, self._finish),
            Key("up shift+tab" if typing else "up shift+tab k", several, lambda: self.go_to(self._active - 1)),
            Key("down tab" if typing else "down tab j", several, lambda: self.go_to(self._active + 1)),
            *field.keys(),
            Key("escape" if typing else "escape backspace", "cancel", self.close),
        ]

    def go_to(self, index: int) -> None:
        self._edited()
        self._active = index % len(self._fields)
        widget = self._fields[self._active].widget
        self.set_focus(widget if widget.can_focus else None)

    def activate(self, panel: Panel) -> None:
        for index, field in enumerate(self._fields):
            if panel in (field.widget, self._labels[index]):
                self.go_to(index)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._active = next((n for n, field in enumerate(self._fields) if field.widget is self.focused), self._active)
        self.repaint()

    def on_input_changed(self) -> None:
        self._problem = ""
        self.repaint()

    def refuse(self, error: CampaignError) -> None:
        self._problem = str(error)

    def _finish(self) -> None:
        self._edited()
        then = self._submit()
        if not self._stays_open:
            self.close(then if callable(then) else lambda: None)
