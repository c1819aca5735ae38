import pytest

from campaign.service.preferences import Preferences
from campaign.service.skirmish import evening
from tests.tui.driver import playing


@pytest.fixture(autouse=True)
def known_seeds(monkeypatch):
    """Fresh seeds come in order, and are evened with few play-outs."""
    seeds = iter(range(1, 100))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))
    monkeypatch.setattr(evening, "DECISIONS", 1)


async def test_one_key_deals_another_and_a_typed_seed_brings_the_first_back():
    async with playing() as player:
        await player.press("enter")
        first = player.screen
        player.sees("Seed 1", "The meeting is invented.", "the computer, normal", " exit")
        await player.press("n")
        player.sees("Seed 2")
        await player.press("s", "x", "enter")
        player.sees("'x' is not a seed.")
        await player.press("backspace", "1", "enter")
        assert player.screen == first
        await player.press("enter")
        player.sees("Seed 1: ")


async def test_the_other_side_gets_its_own_briefing():
    async with playing(size=(140, 40)) as player:
        await player.press("enter")
        player.sees("The squares are her hull")
        skirmish = player.app.screen.skirmish
        await player.press("o", "left" if skirmish.side else "right", "down", "left", "enter", "enter")
        (fight,) = player.app.session.world.engagements.values()
        assert fight.players[skirmish.side] == "easy"
        assert fight.briefing.startswith(skirmish.briefing(1 - skirmish.side))


async def test_the_winner_sails_on_and_the_menu_keeps_the_run():
    async with playing() as player:

        async def sink(side):
            (fight,) = player.app.session.world.engagements.values()
            theirs = [ship for ship in fight.setup.ships if fight.players[ship.side] == side]
            await player.press("t")
            await player.type(", ".join(f"{ship.name} sunk" for ship in theirs))
            await player.press("enter")

        await player.press("enter", "enter")
        await sink("normal")
        player.sees("A run of 1 win.", "Enter sail on")
        await player.press("enter")
        player.sees("Fight 2 · Seed 1")
        await player.press("enter")
        player.sees("Seed 1, fight 2: ")
        await sink("person")
        player.sees("The run ends at 1 win.")
        await player.press("n")
        player.sees("Seed 2")
        await player.press("escape")
        player.sees("Longest run: 1 win")
    assert Preferences.load().longest_run == 1
