"""What the menu and the other whole screens may ask of the app."""

from abc import abstractmethod
from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode

from campaign.service.preferences import Preferences
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.shell import Shell

if TYPE_CHECKING:
    from campaign.service.session import Session


class Launcher(Shell):
    preferences: Preferences

    @abstractmethod
    def show_menu(self) -> None: ...

    @abstractmethod
    def show_game(self, session: "Session") -> None: ...

    @abstractmethod
    def show_ships(self, session: "Session", ship: str | None = None) -> None:
        """Open a save at its roster, or at a fight in one ship's history."""

    @abstractmethod
    def general_keys(self) -> list[Key]: ...


def launcher(node: DOMNode) -> Launcher:
    return cast(Launcher, node.app)
