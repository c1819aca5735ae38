"""Driving the app as a player does, by keys and by what is on the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual.command import CommandPalette
from textual.events import Key, Paste

from campaign.tui.app import NavalApp


async def _nothing_to_run():
    """Every other task is waiting for the clock or for a thread."""
    await asyncio.sleep(0)
    while asyncio.get_running_loop()._ready:
        await asyncio.sleep(0)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys = 0

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def settle(self):
        """Until the app has done and painted all that it can. Pilot's own pause spends most of its time asleep."""
        caught_up = asyncio.Event()
        is_open = self.app.call_later(caught_up.set)
        while True:
            await _nothing_to_run()
            if self.app.failure:
                raise self.app.failure
            if not is_open or self.app.return_code is not None:
                return
            if unpainted := [screen for screen in self.app.screen_stack if screen._update_timer._active.is_set()]:
                for screen in unpainted:
                    with screen._context():
                        screen._on_timer_update()
            elif self.app.job or not caught_up.is_set():
                await asyncio.sleep(0.005)
            else:
                return

    def send(self, *keys):
        """In one burst, as a quick typist or a slow line delivers them."""
        for key in keys:
            self.keys += 1
            self.app.post_message(Key(key, " " if key == "space" else None))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()
            if isinstance(self.app.screen, CommandPalette):
                await asyncio.gather(*(worker.wait() for worker in self.app.workers), return_exceptions=True)
                await self.settle()

    async def type(self, text):
        """All at once, as a paste does, but counted key by key."""
        self.keys += len(text)
        self.app.post_message(Paste(text))
        await self.settle()

    async def press_until(self, key, text, most=80):
        for _ in range(most):
            if text in self.screen:
                return
            await self.press(key)
        raise AssertionError(f"{text!r} never appeared:\n{self.screen}")

    async def choose(self, text):
        """Move a list's cursor down to the row that starts so, and press Enter."""
        await self.press_until("down", f"▸{text}", most=30)
        await self.press("enter")

    async def command(self, words):
        await self.press(":")
        await self.type(words)
        await self.press("enter")

    async def click_on(self, text, right=0, down=0):
        y, line = next((y, line) for y, line in enumerate(self.screen.splitlines()) if text in line)
        await self.pilot.click(offset=(line.index(text) + right, y + down))
        await self.settle()

    async def wait_to_see(self, text):
        """For what a stock widget shows in its own time."""
        async with asyncio.timeout(20):
            while text not in self.screen:
                await asyncio.sleep(0.01)
                await self.settle()

    @property
    def column(self):
        """What stands beside a battle's board, as running text."""
        box = self.app.screen.page.query_one("#battle-column").region
        lines = (line[box.x :] for line in self.screen.splitlines()[box.y : box.bottom])
        return " ".join(" ".join(line.strip("│┃▁▂▃▄▅▆▇ ") for line in lines).split())

    def reads(self, *texts):
        column = self.column
        for text in texts:
            assert text in column, f"{text!r} is not beside the board:\n{self.screen}"

    def sees(self, *texts):
        screen = self.screen
        for text in texts:
            assert text in screen, f"{text!r} is not on the screen:\n{screen}"


@asynccontextmanager
async def playing(session=None, size=(80, 24)):
    async with NavalApp(session).run_test(size=size) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player
