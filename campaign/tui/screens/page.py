"""One page of a tab."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.containers import Vertical

from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel

if TYPE_CHECKING:
    from campaign.tui.screens.game import GameScreen


class Page(Vertical):
    def __init__(self, game: "GameScreen") -> None:
        super().__init__()
        self.game = game
        self.panels: Sequence[Panel] = ()
        self.selectable: Sequence[Panel] = ()
        """The panels that Tab steps through."""
        self._active = 0

    @property
    def active(self) -> Panel:
        return self.selectable[self._active]

    def activate(self, panel: Panel) -> None:
        if panel in self.selectable:
            self._active = self.selectable.index(panel)
            for other in self.selectable:
                other.set_class(other is panel, "-active")

    def load(self) -> bool:
        """Catch up with the save. False means that what the page was about has gone."""
        return True

    def own_keys(self) -> list[Key]:
        return []

    def keys(self) -> list[Key]:
        def step(by: int) -> None:
            self.activate(self.selectable[(self._active + by) % len(self.selectable)])

        tabbing = [Key("tab", "", lambda: step(1), "Next panel"), Key("shift+tab", "", lambda: step(-1))]
        return [*self.own_keys(), *self.active.keys(), *(tabbing if len(self.selectable) > 1 else ())]

    def before_painting(self) -> None:
        """Set the titles that follow a cursor."""

    def status(self) -> str:
        """For the top line, in place of the date."""
        return ""

    def topic(self) -> str:
        """The help topic that explains what is at hand."""
        return ""
