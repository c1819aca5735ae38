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
from campaign.tui.toolkit.dialogs.palette import Palette
from campaign.tui.toolkit.keys import Key

if TYPE_CHECKING:
    from campaign.service.session import Session
    from campaign.tui.screens.game import GameScreen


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
        # Assigning the theme would have the style sheet parsed twice before the first frame.
        theme = self.preferences.theme
        self.set_reactive(Launcher.theme, theme if theme in self._themes() else look.DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())

    async def on_mount(self) -> None:
        await self.perform(partial(self.show_game, self.session) if self.session else self.show_menu)
        self.call_after_refresh(_collect_again)

    def show_menu(self) -> None:
        self.put_away()
        self.replace_all(MenuScreen())

    def show_game(self, session: "Session") -> None:
        self._game_screen(session).resume()

    def show_ships(self, session: "Session", ship: str | None = None) -> None:
        self._game_screen(session).begin_at_the_ships(ship)

    def _game_screen(self, session: "Session") -> "GameScreen":
        # The menu paints before the store and the rules are loaded.
        from campaign.tui.screens.game import GameScreen

        self.session = session
        self.replace_all(screen := GameScreen(session))
        self.preferences.last_save = str(session.path)
        self.preferences.store()
        return screen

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
        other, shade = (look.LIGHT, "light") if self.current_theme.dark else (look.DARK, "dark")
        return [
            Key("", "", partial(self._use_theme, other.name), f"Use the {shade} theme"),
            Key("", "", self._choose_theme, "Choose another theme"),
            Key("", "", self._switch_ascii, f"Turn ASCII mode {'off' if self.preferences.ascii else 'on'}"),
            Key("q", "quit", self.exit, "Quit (everything is saved)"),
        ]

    def _themes(self) -> list[str]:
        """Not those that leave colours to the terminal, where the shades of water cannot be chosen."""
        return sorted(name for name, theme in self.available_themes.items() if not theme.ansi)

    def _choose_theme(self) -> None:
        themes = [Key("", "", partial(self._use_theme, name), name) for name in self._themes()]
        self.open(Palette(themes, "Type to narrow the themes"))

    def _use_theme(self, name: str) -> None:
        self.theme = self.preferences.theme = name
        self.preferences.store()

    def _switch_ascii(self) -> None:
        self.prefers_ascii = self.preferences.ascii = not self.preferences.ascii
        self.preferences.store()
        for widget in self.screen.walk_children():
            widget.refresh()


def _collect_again() -> None:
    """Start-up runs with collection off. What it made is there to stay, so no collection need ever walk it."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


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
