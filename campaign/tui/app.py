"""The app: which screen is up, which save is open, and how it all looks."""

import gc
import sys
from functools import partial
from typing import TYPE_CHECKING

from campaign.core.errors import CampaignError, Stale
from campaign.service.preferences import Preferences
from campaign.tui.screens.menu.screen import MenuScreen
from campaign.tui.screens.shared.launcher import Launcher
from campaign.tui.toolkit import look
from campaign.tui.toolkit.keys import Key

if TYPE_CHECKING:
    from campaign.service.session import Session


class NavalApp(Launcher):
    TITLE = "Naval Campaign"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]

    def __init__(self, session: "Session | None" = None) -> None:
        super().__init__()
        self.session = session
        """The save that is open."""
        self.preferences = Preferences.load()
        self.prefers_ascii = self.preferences.ascii
        self.register_theme(look.DARK)
        self.register_theme(look.LIGHT)
        self.theme = (look.LIGHT if self.preferences.light else look.DARK).name

    async def on_mount(self) -> None:
        await self.perform(partial(self.show_game, self.session) if self.session else self.show_menu)
        self.call_after_refresh(gc.enable)

    def show_menu(self) -> None:
        self.put_away()
        self.replace_all(MenuScreen())

    def show_game(self, session: "Session") -> None:
        # The menu paints before the store and the rules are loaded.
        from campaign.tui.screens.game import GameScreen

        self.session = session
        self.replace_all(screen := GameScreen(session))
        self.preferences.last_save = str(session.path)
        self.preferences.store()
        screen.resume()

    def put_away(self) -> None:
        if self.session:
            self.session.back_up()
        self.session = None

    def show_trouble(self, error: CampaignError) -> None:
        from campaign.tui.screens.trouble import Trouble

        if session := self.session:
            self.session = None
            self.call_later(self.perform, lambda: self.replace_all(Trouble(session.path, error)))

    def refuse(self, error: CampaignError) -> None:
        if isinstance(error, Stale) and self.session:
            # The file may now hold anything at all, so every page is made afresh.
            try:
                self.session.reload()
                self.show_game(self.session)
            except CampaignError as failure:
                self.show_trouble(failure)
                return
        super().refuse(error)

    def general_keys(self) -> list[Key]:
        return [
            Key("", "", self._switch_theme, f"Use the {'dark' if self.preferences.light else 'light'} theme"),
            Key("", "", self._switch_ascii, f"Turn ASCII mode {'off' if self.preferences.ascii else 'on'}"),
            Key("q", "quit", self.exit, "Quit (everything is saved)"),
        ]

    def _switch_theme(self) -> None:
        self.preferences.light = not self.preferences.light
        self.preferences.store()
        self.theme = (look.LIGHT if self.preferences.light else look.DARK).name

    def _switch_ascii(self) -> None:
        self.prefers_ascii = self.preferences.ascii = not self.preferences.ascii
        self.preferences.store()
        for widget in self.screen.walk_children():
            widget.refresh()


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise CampaignError("The app needs a terminal.", "For the commands that suit a script, see: campaign --help")


def run(session: "Session | None" = None) -> None:
    require_terminal()
    app = NavalApp(session)
    app.run()
    if app.failure:
        raise app.failure
    app.put_away()
