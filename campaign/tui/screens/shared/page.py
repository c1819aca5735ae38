"""One page of a tab, and what it sees of the screen that holds it."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen

from campaign.rules.ruleset import has_battles
from campaign.service.session import Pending, Session
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.view import View
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.shell import Shell

T = TypeVar("T")


class Game(Protocol):
    """All that a page or a form may ask of the open save."""

    session: Session
    last_played: float

    @property
    def view(self) -> View: ...
    @property
    def shell(self) -> Shell: ...
    @property
    def is_untouched(self) -> bool:
        """Nothing has been done since the save was opened."""

    def say(self, text: object, roles: str = "") -> None: ...
    def open(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None: ...

    def move_on(self, plan: Callable[[], Pending]) -> None: ...
    def undo(self) -> None: ...

    def show_page(self, page: "Page") -> None: ...
    def open_battle(self, engagement: int) -> None: ...
    def replay(self, engagement: int, step: int = 0) -> None: ...
    def review(self, engagement: Engagement) -> None: ...
    def mourn(self) -> bool: ...
    def open_history(self, ship: str) -> None: ...
    def open_orders(self, fleet: str) -> None: ...
    def open_tracks(self) -> None: ...
    def carry_on(self) -> None: ...
    def back(self) -> None: ...


def replay_word(view: View) -> str:
    """A battle that was not fought on screen has only its review."""
    return "replay" if has_battles(view.rules) else "review"


class Page(Vertical):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.panels: Sequence[Panel] = ()
        self.selectable: Sequence[Panel] = ()
        """The panels that Tab steps through."""
        self._active: Panel | None = None
        self.is_typing = False
        """A text field of its own has the keyboard, so only the page's keys work."""
        self.takes_digits = False

    def compose(self) -> ComposeResult:
        """One above another, unless the page lays them out itself."""
        yield from self.panels

    def on_compose(self) -> None:
        for panel in self.panels:
            panel.can_focus = panel in self.selectable

    @property
    def active(self) -> Panel:
        """The panel with the focus, or the one that had it when the page was last in sight."""
        return next((panel for panel in self.selectable if panel.is_focused), self._active or self.selectable[0])

    def activate(self, panel: Panel) -> None:
        self._active = panel
        if panel.is_mounted:
            self.screen.set_focus(panel, scroll_visible=False)

    def take_focus(self) -> None:
        self.activate(self.active)

    @property
    def is_live(self) -> bool:
        """It is of a battle that is still to be fought."""
        return False

    def load(self) -> bool:
        """Catch up with the save. False means that what the page was about has gone."""
        return True

    def own_keys(self) -> list[Key]:
        return []

    def keys(self) -> list[Key]:
        def step(by: int) -> None:
            self.activate(self.selectable[(self.selectable.index(self.active) + by) % len(self.selectable)])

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
