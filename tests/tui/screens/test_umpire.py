from pathlib import Path

from campaign.service.home import umpire
from tests.helpers import also_under_own, new_save
from tests.tui.driver import playing


async def from_the_menu(player, words):
    await player.press("!")
    await player.type(words)
    await player.press("enter")


async def fill_in(player, *texts):
    for text in texts:
        await player.type(text)
        await player.press("tab")


async def test_the_umpire_adds_an_area_and_a_hidden_ship_and_reads_the_news_as_a_player_does():
    session = new_save("madasahatta")
    umpire.add_event(session, "[/] has fallen", "britain", truth="rumour")
    async with playing(session) as player:
        player.sees("Rumour: [/] has")
        await from_the_menu(player, "add an area")
        await fill_in(player, "[b]Bank", "east c, reef p")
        player.sees("A turn's sail from East Cape and Reef Passage.")
        await player.press("enter")
        await from_the_menu(player, "add a ship")
        await player.type("kearsarge")
        await player.press("enter", "tab")
        await fill_in(player, "[b]bank")
        await player.press("right", "tab", "right", "enter")
        player.sees("USS Kearsarge is at [b]Bank, hidden.")
        await player.press("4", "down", "down", "down")
        player.sees("Germany    true    Kearsarge joins", "It reached Britain on", "It is only a rumour.")
        await player.press("v", "enter")
        player.sees("The news as Britain has it", "[/] has fallen", "adds [b]Bank")
        assert not any(secret in player.screen for secret in ("rumour", "Kearsarge", "Truth"))
        await player.press("escape")
        player.sees("The umpire's news")
        await from_the_menu(player, "add a harbour")
        await player.type("station")
        await player.press("enter")
        player.sees("It adds 8 points to the score of Britain.")
        await fill_in(player, "Fort Zed", "south b")
        await player.press("enter")
        player.sees("Fort Zed is on the chart, South Bight. It adds 8 points")


@also_under_own
async def test_a_battle_is_printed_its_result_noted_and_its_verdict_corrected():
    async with playing(session := new_save()) as player:
        await player.press("P")
        assert "Table pack: " in Path("game-battle-1-pack.html").read_text(encoding="utf-8")
        Path("game-battle-1-pack.html").unlink()
        await player.press("escape", "1", "P")
        assert Path("game-battle-1-pack.html").exists()
        await player.press("enter", "t")
        await player.type("ala -2, union wins, note [/] fudged")
        player.sees("The note is for the umpire alone.")
        await player.press("enter", "enter")
        await from_the_menu(player, "verdict")
        await player.press("enter")
        player.sees("Confederacy wins by the umpire's ruling.")
        await player.press("enter", "4", "down", "down")
        player.sees("This note is for the umpire alone.")
        await player.press("r", "right", "right", "enter")
        player.sees("[/] fudged", "This note is for Union.")
        assert session.archive.engagement(1).winner == "confederacy"
