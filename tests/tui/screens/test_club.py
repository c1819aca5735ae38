from pathlib import Path

from campaign.service.battle import battles
from campaign.service.home import turns
from tests.helpers import also_under_own, new_save
from tests.service.club.test_results import enter, notebook
from tests.tui.driver import playing


async def test_a_two_ship_result_is_shown_before_it_is_saved_within_thirty_keys():
    session = new_save()
    async with playing(session) as player:
        await player.press("t")
        await player.type("kea -5, ala =1 struck")
        player.sees("USS Kearsarge: hull 9 → 4", "Union wins")
        assert session.world.engagements
        await player.press("enter")
        player.sees("This is now in the roster", "taken by Union")
        assert player.keys <= 30


async def test_a_result_by_form():
    session = new_save()
    async with playing(session) as player:
        await player.press("t", "down", "enter", "enter", "4", "down", "down", "1", "up", "up", "up", "right", "enter")
        player.sees("#kearsarge =4 port =1 by #alabama", "hull 9 → 4, port 3 → 1")
        await player.press("enter")
    assert session.world.ships["kearsarge"].damage == {"hull": 5, "port": 2}
    assert session.world.ships["alabama"].fate == "afloat"


@also_under_own
async def test_a_correction_with_a_conflict_must_be_accepted_and_she_can_be_refloated():
    session = notebook()
    enter(session, "kea -5")
    turns.end_turn(session)
    battles.start(session, ["kearsarge", "alabama"])
    enter(session, "ala -1")
    async with playing(session) as player:
        await player.press("enter", "3", "enter", "e", "-", "9")
        player.sees("would be sunk on 1 Jan 1862, yet she fought on 8 Jan")
        await player.press("enter", "enter")
        assert session.world.ships["kearsarge"].fate == "afloat"
        await player.press("y")
        await player.press("end", "up", "up", "space")
        player.sees("(corrected)", "Was: hull -5.", "Sunk")
        await player.press("r", "enter")
        await player.press("home")
        player.sees("Refloated", "4/9")
        await player.command("as it stood")
        await player.type("2 Jan 1862")
        await player.press("enter")
        player.sees("The roster on 2 Jan 1862", "0/9 sunk")


async def test_the_write_up_is_one_key_from_the_review():
    async with playing(new_save()) as player:
        await player.press("f", "x", "enter")
        player.sees("Wrote")
        await player.press("enter")
        await player.command("tally")
        player.sees("Union", "against 3.50")
    assert "<svg" in Path("game-battle-1.html").read_text(encoding="utf-8")


async def test_the_umpire_sees_whose_orders_are_missing():
    async with playing(new_save("raider")) as player:
        player.sees("Union 4, Confederacy 1")
        await player.press(*["down"] * 4, "enter", "enter")
        player.sees("Union 4 ")
