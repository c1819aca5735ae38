import re
from importlib.resources import files

import pytest

from campaign.service.manual import topics
from tests.helpers import content, new_save
from tests.tui.driver import playing

PAGES = [page.name.removesuffix(".md") for page in (files("campaign_data") / "help").iterdir()]


async def test_the_menu_leads_with_the_three_uses_and_the_cursor_passes_the_gap():
    async with playing() as player:
        for name in ("Quick duel", "New campaign", "A ship's history", "Learn to play"):
            player.sees(f"▸{name}")
            await player.press("down")
        await player.press("up", "up")
        player.sees("▸A ship's history")
        await player.press("up", "enter")
        player.sees("▸Hunt the Raider, short")


async def test_a_ships_history_is_also_found_in_a_save_of_ones_own():
    new_save("cherbourg", name="evening")
    async with playing() as player:
        await player.choose("A ship's history")
        player.sees("▸Sample campaign")
        await player.choose("evening")
        await player.press("enter")
        player.sees("USS Kearsarge", "Her story")


async def test_the_way_to_the_ships_does_not_lift_the_curtain():
    new_save("raider-short", name="evening", curtain=True)
    async with playing() as player:
        await player.choose("A ship's history")
        await player.choose("evening")
        assert type(player.app.screen).__name__ == "Curtain"
        assert "Kearsarge" not in player.screen and "Alabama" not in player.screen


async def test_the_help_finds_a_topic_and_opens_it_with_its_pages_first_words():
    async with playing() as player:
        await player.press("?", "up")
        player.sees("▸ Keys here")
        await player.press("/")
        await player.type("friends and")
        await player.press("enter")
        await player.wait_to_see("was a club campaign")
        player.sees("Powers and commanders", "▸ Friends and enemies")


def test_every_topic_that_the_help_points_to_is_there():
    found = [topic for page in PAGES for topic in topics(page)[1]]
    titles = tuple(topic.title for topic in found)
    pointers = [name for topic in found for name in re.findall(r"\b[Ss]ee\s([A-Z][^.:,|]*)", topic.text)]
    assert len(pointers) > 10
    assert [name for name in pointers if not " ".join(name.split()).startswith(titles)] == []


@pytest.mark.parametrize("menu", ["More battles", "New campaign"])
async def test_a_scenario_is_found_by_the_name_that_the_command_line_knows(menu):
    async with playing() as player:
        await player.choose(menu)
        await player.type("cherbourg")
        player.sees(f"▸{content('cherbourg').definition.title}")
