import pytest

from tests.helpers import new_save
from tests.tui.driver import playing
from tests.tui.monkey import STARTS, run_wild


@pytest.mark.parametrize("start", STARTS)
async def test_random_keys_clicks_and_resizes(start, monkeypatch):
    monkeypatch.setattr("campaign.service.battle.chances.FEWEST_GAMES", 1)
    monkeypatch.setattr("campaign.service.battle.chances.GAMES_FOR_A_DUEL", 10)
    assert len(await run_wild(start, seed=0, events=25)) > 2


async def test_below_80_by_24_it_asks_for_more_room():
    session = new_save()
    async with playing(session, size=(70, 20)) as player:
        await player.press("f")
        player.sees("needs more room", "70 x 20")
        assert session.world.engagements
        await player.pilot.resize_terminal(80, 24)
        while "needs more room" in player.screen:
            await player.settle()
        await player.press("x", "escape")
        player.sees("Before you begin")
