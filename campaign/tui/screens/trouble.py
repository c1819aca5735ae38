"""What is shown when an open save can no longer be read."""

from collections.abc import Iterable
from pathlib import Path

from textual.widget import Widget

from campaign.core.errors import CampaignError
from campaign.service.session import Session
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import wrap


class Trouble(Dialog[None]):
    def __init__(self, path: Path, error: CampaignError) -> None:
        super().__init__("The save cannot be read")
        self._path, self._error = path, error

    def body(self) -> Iterable[Widget]:
        yield Panel(lambda width, height: wrap(str(self._error), width), classes="snug")

    def buttons(self) -> dict[str, str]:
        return {"enter": "open it again", "escape": "menu"}

    def refuse(self, error: CampaignError) -> None:
        self._error = error

    def keys(self) -> list[Key]:
        return [
            Key("enter", "open it again", lambda: launcher(self).show_game(Session(self._path))),
            Key(BACK, "menu", launcher(self).show_menu),
            Key("q", "quit", self.app.exit),
        ]
