"""An app that hands each key to the screen on top, in order, and runs slow work off the screen's thread."""

import asyncio
import codecs
import math
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial
from typing import Any, Protocol, TypeVar, cast

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input
from textual.worker import Worker, get_current_worker

from campaign.core.errors import CampaignError
from campaign.tui.toolkit import look
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.styled_text import Line

T = TypeVar("T")

HELD_KEY_GAP = 0.15
"""Presses of Enter that come closer together than this, in seconds, are one key held down."""
FIRST_REPEAT = 1.2
"""A key that is held down starts to repeat within this many seconds."""
TOO_QUICK = "Enter stops here, so that you can read this. Pause, and press it again."
PATIENCE = 0.15
"""Work that is done within this many seconds never shows as thinking."""


_paintbox = cache(Paintbox)


class Keyed(Protocol):
    """What the shell asks of the screen on top."""

    notice: Line

    def live_keys(self) -> list[Key]: ...
    def say(self, text: object, roles: str = "") -> None: ...
    def hush(self) -> None: ...
    def refuse(self, error: CampaignError) -> None: ...
    def repaint(self) -> None: ...


def is_cancelled() -> bool:
    """For slow work to ask now and then. If it finishes all the same, its result is dropped."""
    return get_current_worker().is_cancelled


class Shell(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", priority=True), Binding("ctrl+c", "copy_or_quit", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self.failure: Exception | None = None
        self._failed = asyncio.Event()
        self.job: Worker[Any] | None = None
        """The slow work in hand. Until it is done, the only keys are those that stop it."""
        self.prefers_ascii = False
        self._after_job: Callable[[Any], object] = lambda result: None
        self._last_enter = -math.inf
        self._doubtful: Key | None = None
        """What Enter will do in a moment, unless it turns out to be held down."""
        self._interlude: list[Callable[[], object]] = []
        """While something plays that any key cuts short: what stops it, and then whatever is waiting for it."""
        self._unready: list[Awaitable[object]] = []
        self._encoding = terminal_encoding()
        self._ascii = look.AsciiFilter(self._encoding)
        self._colours: dict[str, look.Colours] = {}
        self.register_theme(look.DARK)
        self.register_theme(look.LIGHT)

    @property
    def keyed_screen(self) -> Keyed:
        return cast(Keyed, self.screen)

    def say(self, text: object, roles: str = "") -> None:
        self.keyed_screen.say(text, roles)

    def refuse(self, error: CampaignError) -> None:
        self.keyed_screen.refuse(error)

    def show_trouble(self, error: CampaignError) -> None:
        """For an error while drawing, when there is no screen left to put a notice on."""
        raise error

    def wait_for(self, change: Awaitable[object]) -> None:
        """Hold the next key until a screen or a page has come or gone, so that it finds the one that it expects."""
        self._unready.append(change)

    def open(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        """`then` is given the dialog's result, unless it is cancelled."""

        async def answered(result: T | None) -> None:
            if then and result is not None:
                await self.perform(partial(then, result))

        self.wait_for(self.push_screen(screen, answered))

    def close(self) -> None:
        self.wait_for(self.pop_screen())

    def replace_all(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.close()
        self.open(screen)

    def work(self, label: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.job = self.run_worker(work, description=label, thread=True, exit_on_error=False)
        self._after_job = then

    def begin_interlude(self, stop: Callable[[], object]) -> None:
        self._interlude.insert(0, stop)

    def after_interlude(self, action: Callable[[], object]) -> None:
        """At once, if there is none. Either way it is done before the next key, so keys mean the same at any speed."""
        if self._interlude:
            self._interlude.append(action)
        else:
            action()

    async def end_interlude(self, only: Callable[[], object] | None = None) -> None:
        if only is None or only in self._interlude:
            waiting, self._interlude = self._interlude, []
            for action in waiting:
                await self.perform(action)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and len(self.screen_stack) > 1:
            self.app_focus = True
            since_enter = event.time - self._last_enter if event.key == "enter" else math.inf
            self._last_enter = event.time if event.key == "enter" else -math.inf
            if since_enter < HELD_KEY_GAP:
                self._doubtful = None
            await self._settle_doubt(self._doubtful)
            name = event.character if event.is_printable and event.key != "space" else event.key
            if await self._press(name, since_enter) or await self._run_binding(event):
                return
        await super().on_event(event)

    async def _settle_doubt(self, key: Key | None) -> None:
        if key and key is self._doubtful:
            self._doubtful = None
            await self.act(key.run)

    async def _press(self, name: str | None, since_enter: float = math.inf) -> bool:
        await self.end_interlude()
        waiting = [Key(BACK, "", self._cancel_job), Key("q", "", self.exit)]
        keys = waiting if self.job else self.keyed_screen.live_keys()
        key = next((key for key in keys if name in key.keys.split()), None)
        if key and not key.repeats and since_enter < max(HELD_KEY_GAP, FIRST_REPEAT):
            # A terminal never says that a key is up. A first repeat looks like a fresh press until a second follows.
            if since_enter >= HELD_KEY_GAP:
                self._doubtful = key
                self.set_timer(HELD_KEY_GAP, lambda: self.call_later(self._settle_doubt, key))
            elif not self.keyed_screen.notice:
                await self.perform(partial(self.say, TOO_QUICK, "warn"))
            return True
        if key:
            self.screen.clear_selection()
            await self._catch_up()
        if key or (self.keyed_screen.notice and not self.job):
            await self.act(key.run if key else lambda: None)
        return key is not None or (self.job is not None and not str(name).startswith("ctrl+"))

    async def _run_binding(self, event: events.Key) -> bool:
        """A stock widget's own key. Left to Textual, it would queue behind the keys that were typed after it."""
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if not bound:
            return False
        await self._catch_up()
        return await self.run_action(bound.binding.action, bound.node)

    async def _catch_up(self) -> None:
        """Let a text field, and whatever holds it, finish with what was typed before this key."""
        if not (field := self.screen.focused) or not (isinstance(field, Input) or field.has_class("typed-in")):
            return
        for node in field.ancestors_with_self[:-1]:
            caught_up = asyncio.Event()
            if node.call_later(caught_up.set):
                await self._unless_failed(caught_up.wait())
        searches = [worker.wait() for worker in self.workers if worker.node is self.screen]
        await asyncio.gather(*searches, return_exceptions=True)

    async def action_copy_or_quit(self) -> None:
        field = self.screen.focused
        if text := self.screen.get_selected_text() or (field.selected_text if isinstance(field, Input) else ""):
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
            await self.act(partial(self.say, "Copied."))
        elif any(field.value for field in self.screen.query(Input)):
            await self.act(partial(self.say, "Nothing is selected. Esc cancels, and Ctrl+Q quits."))
        else:
            self.exit()

    def press_soon(self, name: str) -> None:
        self.call_later(self._press, name)

    def perform_soon(self, source: Widget, action: Callable[[], object]) -> None:
        """Do what the mouse asked, in its turn among the keys."""

        async def act() -> None:
            await self._settle_doubt(self._doubtful)
            await self.end_interlude()
            if not self.job and source.is_attached and source.screen is self.screen:
                await self.act(action)

        self.call_later(act)

    async def act(self, action: Callable[[], object]) -> None:
        """Do the player's next thing, which takes away the last one's notice."""
        self.keyed_screen.hush()
        await self.perform(action)

    async def perform(self, action: Callable[[], object]) -> None:
        """Do something, and paint what came of it. A refusal becomes a notice."""
        try:
            action()
            while self.job and await _ends_soon(self.job):
                self._finish(self.job)
        except CampaignError as error:
            self.refuse(error)
        if self.job:
            self._watch(self.job)
        while True:
            while self._unready:
                await self._unless_failed(self._unready.pop(0))
            self.keyed_screen.repaint()
            if not self._unready:
                break

    async def _unless_failed(self, change: Awaitable[object]) -> None:
        """What has crashed never answers, and the app must still close."""
        waits = [asyncio.ensure_future(change), asyncio.ensure_future(self._failed.wait())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        waits[1].cancel()

    def _finish(self, job: Worker[Any]) -> None:
        self.job = None
        if job.error:
            raise job.error
        self._after_job(job.result)

    def _watch(self, job: Worker[Any]) -> None:
        async def look_again() -> None:
            if job is self.job and job.is_finished:
                await self.act(partial(self._finish, job))
            elif job is self.job:
                self._watch(job)
                self.keyed_screen.repaint()

        self.say(f"{job.description}…  Esc stops it.", "muted")
        self.set_timer(0.05, lambda: self.call_later(look_again))

    def _cancel_job(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None
            self.say("Stopped. Nothing has changed.")

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return look.own_variables(self.current_theme)

    @property
    def colours(self) -> look.Colours:
        if self.theme not in self._colours:
            self._colours[self.theme] = look.Colours(self.current_theme, self.console.color_system != "truecolor")
        return self._colours[self.theme]

    @property
    def paints(self) -> Paintbox:
        return _paintbox(self.current_theme.dark, self.console.color_system != "truecolor", self.is_ascii)

    @property
    def is_ascii(self) -> bool:
        return self.prefers_ascii or self._encoding != "utf-8"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if self.is_ascii else ())]

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        self._failed.set()
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's crash report shows local variables, and so the other side's secrets."""


async def _ends_soon(job: Worker[Any]) -> bool:
    await asyncio.wait([asyncio.gather(job.wait(), return_exceptions=True)], timeout=PATIENCE)
    return job.is_finished and not job.is_cancelled


def terminal_encoding() -> str:
    """Textual draws on standard error."""
    stream = sys.__stderr__
    return codecs.lookup(stream.encoding).name if stream and stream.isatty() else "utf-8"
