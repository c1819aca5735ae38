"""The app: it hands each key to the screen on top, and runs slow work off the screen's thread."""

import asyncio
import codecs
import gc
import math
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import App
from textual.filter import LineFilter

from campaign.core.errors import CampaignError, Stale
from campaign.service.preferences import Preferences
from campaign.tui.toolkit import look
from campaign.tui.toolkit.jobs import Job
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel

if TYPE_CHECKING:
    from campaign.service.session import Session

T = TypeVar("T")

HELD_KEY_GAP = 0.15
"""Presses of Enter that come closer together than this, in seconds, are one key held down."""
FIRST_REPEAT = 1.2
"""A key that is held down starts to repeat within this many seconds."""
PATIENCE = 0.15
"""Work that is done within this many seconds never shows as thinking."""


class NavalApp(App[None], inherit_bindings=False):
    TITLE = "Naval Campaign"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [("ctrl+c,ctrl+q", "quit")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]

    def __init__(self, session: "Session | None" = None) -> None:
        super().__init__()
        self.preferences = Preferences.load()
        self.failure: Exception | None = None
        self.job: Job | None = None
        self.session = session
        """The save that is open."""
        self._last_enter = -math.inf
        self._doubtful: Key | None = None
        """What Enter will do in a moment, unless it turns out to be held down."""
        self._unready: list[Awaitable[object]] = []
        """Screens that are opening or closing. The next key waits, so that it finds the screen that it expects."""
        self._encoding = terminal_encoding()
        self._ascii = look.AsciiFilter(self._encoding)
        self.register_theme(look.DARK)
        self.register_theme(look.LIGHT)
        self.theme = (look.LIGHT if self.preferences.light else look.DARK).name

    async def on_mount(self) -> None:
        session = self.session
        await self.perform(lambda: self.show_game(session) if session else self.show_menu())
        self.call_after_refresh(gc.enable)

    def show_menu(self) -> None:
        from campaign.tui.screens.menu.screen import MenuScreen

        self.put_away()
        self._replace_all(MenuScreen())

    def show_game(self, session: "Session") -> None:
        from campaign.tui.screens.game import GameScreen

        self.session = session
        self._replace_all(screen := GameScreen(session))
        self.preferences.last_save = str(session.path)
        self.preferences.store()
        screen.resume()

    def put_away(self) -> None:
        if self.session:
            self.session.back_up()
        self.session = None

    def show_trouble(self, error: CampaignError) -> None:
        """For a save that fails while it is being drawn, when there is no screen left to put a notice on."""
        from campaign.tui.screens.trouble import Trouble

        if session := self.session:
            self.session = None
            self.call_later(self.perform, lambda: self._replace_all(Trouble(session.path, error)))

    def _replace_all(self, keyed_screen: KeyedScreen) -> None:
        while len(self.screen_stack) > 1:
            self.close()
        self.open(keyed_screen)

    def open(self, keyed_screen: KeyedScreen) -> None:
        self._unready.append(self.push_screen(keyed_screen))

    def close(self) -> None:
        self._unready.append(self.pop_screen())

    @property
    def keyed_screen(self) -> KeyedScreen:
        assert isinstance(self.screen, KeyedScreen)
        return self.screen

    def work(self, label: str, work: Callable[[Job], T], then: Callable[[T], object]) -> None:
        self.job = Job(label, work, then)

    def general_keys(self) -> list[Key]:
        return [
            Key("", "", self._switch_theme, f"Use the {'dark' if self.preferences.light else 'light'} theme"),
            Key("", "", self._switch_ascii, f"Turn ASCII mode {'off' if self.preferences.ascii else 'on'}"),
            Key("q", "quit", self.exit, "Quit (everything is saved)"),
        ]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and isinstance(self.screen, KeyedScreen):
            since_enter = event.time - self._last_enter if event.key == "enter" else math.inf
            self._last_enter = event.time if event.key == "enter" else -math.inf
            if since_enter < HELD_KEY_GAP:
                self._doubtful = None
            await self._settle_doubt(self._doubtful)
            name = event.character if event.is_printable and event.key != "space" else event.key
            if await self._press(name, since_enter):
                return
        await super().on_event(event)

    async def _settle_doubt(self, key: Key | None) -> None:
        if key and key is self._doubtful:
            self._doubtful = None
            await self.perform(key.run)

    async def _press(self, name: str | None, since_enter: float = math.inf) -> bool:
        waiting = [Key(BACK, "", self._cancel_job), Key("q", "", self.exit)]
        key = next(
            (key for key in (waiting if self.job else self.keyed_screen.live_keys()) if name in key.keys.split()), None
        )
        if key and not key.repeats and since_enter < max(HELD_KEY_GAP, FIRST_REPEAT):
            # A terminal never says that a key is up. A first repeat looks like a fresh press until a second follows.
            if since_enter >= HELD_KEY_GAP:
                self._doubtful = key
                self.set_timer(HELD_KEY_GAP, lambda: self.call_later(self._settle_doubt, key))
            return True
        if key and (field := self.screen.focused):
            # Let a text field catch up with what was typed before this key.
            caught_up = asyncio.Event()
            if field.call_later(caught_up.set):
                await caught_up.wait()
        if key or (self.keyed_screen.notice and not self.job):
            await self.perform(key.run if key else lambda: None)
        return key is not None or (self.job is not None and not str(name).startswith("ctrl+"))

    def press_soon(self, name: str) -> None:
        self.call_later(self._press, name)

    def perform_soon(self, panel: Panel, action: Callable[[], object], activate: bool = False) -> None:
        """Do what the mouse asked, in its turn among the keys."""

        def act() -> None:
            if activate:
                self.keyed_screen.activate(panel)
            action()

        async def perform() -> None:
            await self._settle_doubt(self._doubtful)
            if not self.job and panel.is_attached and panel.screen is self.screen:
                await self.perform(act)

        self.call_later(perform)

    async def perform(self, action: Callable[[], object]) -> None:
        """Do one thing for the player. A refusal becomes a notice."""
        if isinstance(self.screen, KeyedScreen):
            self.screen.hush()
        try:
            action()
            while (job := self.job) and (await asyncio.wait([job.outcome], timeout=PATIENCE))[0]:
                self._finish(job)
        except Stale as error:
            self._catch_up(error)
        except CampaignError as error:
            self.keyed_screen.refuse(error)
        if job := self.job:
            self._watch(job)
        while True:
            while self._unready:
                await self._unready.pop(0)
            self.keyed_screen.repaint()
            if not self._unready:
                break

    def _catch_up(self, error: Stale) -> None:
        """The file may now hold anything at all, so every page is made afresh."""
        try:
            if self.session:
                self.session.reload()
                self.show_game(self.session)
            self.keyed_screen.say(error, "bad")
        except CampaignError as failure:
            self.show_trouble(failure)

    def _finish(self, job: Job) -> None:
        self.job = None
        job.then(job.outcome.result())

    def _watch(self, job: Job) -> None:
        async def look_again() -> None:
            if job is self.job and job.outcome.done():
                await self.perform(lambda: self._finish(job))
            elif job is self.job:
                self._watch(job)
                self.keyed_screen.repaint()

        self.keyed_screen.say(f"{job.label}…  Esc stops it.", "muted")
        self.set_timer(0.05, lambda: self.call_later(look_again))

    def _cancel_job(self) -> None:
        if self.job:
            self.job.cancelled, self.job = True, None
            self.keyed_screen.say("Stopped. Nothing has changed.")

    def _switch_theme(self) -> None:
        self.preferences.light = not self.preferences.light
        self.preferences.store()
        self.theme = (look.LIGHT if self.preferences.light else look.DARK).name

    def _switch_ascii(self) -> None:
        self.preferences.ascii = not self.preferences.ascii
        self.preferences.store()
        for widget in self.screen.walk_children():
            widget.refresh()

    @property
    def is_ascii(self) -> bool:
        return self.preferences.ascii or self._encoding != "utf-8"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if self.is_ascii else ())]

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's crash report shows local variables, and so the other side's secrets. `run` raises instead."""


def terminal_encoding() -> str:
    """Textual draws on standard error."""
    stream = sys.__stderr__
    return codecs.lookup(stream.encoding).name if stream and stream.isatty() else "utf-8"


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
