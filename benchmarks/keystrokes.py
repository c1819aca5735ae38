"""The keys that a whole raider game takes, with its battles left to the computer."""

import asyncio
from collections.abc import Iterator

from textual.events import Key
from textual.pilot import Pilot

from benchmarks.measuring import Result, new_save
from campaign.service.home import fleet_orders, missions, spending
from campaign.service.preferences import Preferences
from campaign.service.session import Session
from campaign.tui.app import NavalApp
from campaign.tui.screens.battle.page import BattlePage
from campaign.tui.screens.game import GameScreen
from campaign.tui.screens.home.needs import needs
from campaign.tui.screens.home.orders import OrdersPage
from campaign.tui.screens.home.page import HomePage
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.picker import Picker

MOST_KEYS = 400
GIVE_UP_AT = 1500


class DiligentPlayer:
    """Whenever the game stops he sees to all that needs him and takes all his staff's advice."""

    def __init__(self, pilot: Pilot[None], session: Session) -> None:
        game = pilot.app.screen
        assert isinstance(game, GameScreen)
        self._pilot, self._session, self._game = pilot, session, game
        self.keys = 0

    async def _press(self, key: str) -> None:
        self.keys += 1
        assert self.keys < GIVE_UP_AT, f"He is stuck in turn {self._game.view.turn}, on {self._game.app.screen}."
        # Pilot's own keys come so fast that Enter would be taken for one that is held down.
        event = Key(key, " " if key == "space" else None)
        event.time = self.keys
        self._pilot.app.post_message(event)
        await self._pilot.pause(0)
        while self._game.shell.job:
            await self._pilot.pause(0.02)
        await self._pilot.pause(0)

    async def _do(self, *keys: str) -> None:
        """Press these, take what is offered in each dialog, and come back to Home."""
        game = self._game
        for key in keys:
            await self._press(key)
        while game.view.phase != "over":
            if isinstance(game.app.screen, Confirm):
                await self._press("y")
            elif (dialog := game.app.screen) is not game or isinstance(game.page, OrdersPage):
                await self._press("enter")
                # A key typed ahead of a list can leave it with nothing to choose.
                if isinstance(dialog, Picker) and game.app.screen is dialog:
                    await self._press("escape")
            elif isinstance(game.page, HomePage):
                return
            else:
                await self._press("f" if isinstance(game.page, BattlePage) else "escape")

    async def _see_to(self, verb: str, *then: str) -> None:
        def count() -> int:
            return sum(need.verb == verb for need in needs(self._game))

        for _ in range(count()):
            if not count():
                break
            rows = self._game.page.selectable[0]
            while rows.current and rows.current.verb != verb:
                await self._do("space")
            await self._do("enter", *then)

    async def play_a_turn(self) -> None:
        session, game = self._session, self._game
        await self._pilot.pause()
        await self._do()
        await self._see_to("pick one")
        await self._see_to("patch or mend", "s")
        if spending.suggestion(session, game.view.side):
            await self._do("b", "enter")
        if missions.suggested(session):
            await self._do("M", "enter")
        if any(advice.order != game.view.fleets[advice.fleet].order for advice in fleet_orders.suggestions(session)):
            await self._do("s")
        await self._do("w")


async def keys_for(session: Session) -> int:
    async with NavalApp(session).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = DiligentPlayer(pilot, session)
        while session.view().phase != "over":
            await player.play_a_turn()
    return player.keys


def run() -> Iterator[Result]:
    Preferences(show_speed="off").store()
    for side in ("Confederacy", "Union"):
        session = new_save("raider", side, play=side, level="easy", historical=False)
        keys, turns = asyncio.run(keys_for(session)), session.world.turn
        yield Result(f"Keys in a raider game of {turns} turns as the {side}", keys, MOST_KEYS, "keys", 1)
