import re
from pathlib import Path

from campaign.service import folders
from campaign.service.session import Session
from tests.exchange.importing.lists import published_list, write_sheets, write_text
from tests.exchange.importing.test_real_files import CARDS
from tests.helpers import also_under_own, new_save
from tests.tui.driver import playing


async def preview(player, file):
    await player.press("i")
    await player.type(file)
    await player.press("enter")


async def test_a_published_list_goes_from_its_file_to_a_battle_and_a_history(cli):
    cli("new", "game", "--from", "open", "--rules", "jutland-hex", "--seed", 1)
    session, before = Session(folders.path_for("game")), Path(published_list()).read_bytes()
    async with playing(session) as player:
        await preview(player, "navies.csv")
        player.sees("Blue Navy | Blue Navy", "A new ship needs a side", "of 25 columns used")
        await player.press_until("down", "▸Served With")
        await player.press("c")
        await player.type("side")
        await player.press("enter")
        player.sees("cannot be 'Submarine'", "Enter skip bad rows")
        await player.press("enter")
        player.sees("8 new ships", "New: Blue Navy 4 and", "Skipped: 2 rows")
        assert not session.world.ships
        await player.press("enter", "f", "enter", "f")
        player.sees("This is now in the roster")
        hurt = next(ship for ship in session.world.ships.values() if ship.damage)
        await player.press("enter", "/")
        await player.type(hurt.name)
        await player.press("enter", "right", "end", "space")
        enemy = {"Avocet": "Fulmar", "Fulmar": "Avocet"}[hurt.name]
        assert re.search(rf"turn \d+ +\d+ +{enemy}", player.screen), "her first action is open at its hits"
    assert Path("navies.csv").read_bytes() == before


async def test_a_file_is_mended_and_read_again_without_retyping():
    session = new_save("open")
    async with playing(session) as player:
        await preview(player, write_text("Side,Ship,HP,Guns\nUnion,Essex,9,3/2\n"))
        player.sees("1 problem, so nothing is imported", "row 2, Guns")
        write_text("Side,Ship,HP,Guns\nUnion,Essex,9,FW 3/2\n")
        await player.press("r")
        player.sees("+ Essex: Union, Squadron, hull 9/9")
        await player.press("enter")
    assert list(session.world.ships) == ["essex"]


async def test_enter_leads_through_the_sheet_and_the_side_and_the_encoding_can_be_named():
    session, rows = new_save("open"), [["Ship", "HP", "[/]"], ["[b]Avocet", 9, "[/]"]]
    async with playing(session) as player:
        await preview(player, write_sheets(Spring=rows, Autumn=rows))
        player.sees("Which sheet?")
        await player.press("enter", "down", "enter", "enter")
        await player.type("Blue")
        await player.press("enter")
        player.sees("sheet Autumn · side Blue", "+ [b]Avocet: Blue")
        await player.press("enter")
        await preview(player, write_text("Side,Ship\nFrance,Décidée\n", encoding="mac-roman"))
        player.sees("read as windows-1252", "DŽcidŽe")
        await player.press("e")
        await player.choose("mac-roman")
        await player.press("enter")
    assert [ship.name for ship in session.world.ships.values()] == ["[b]Avocet", "Décidée"]


async def test_cards_pasted_into_the_form_for_a_ship():
    session = new_save("open")
    async with playing(session) as player:
        await player.press("a", "enter")
        await player.type(CARDS)
        await player.press_until("tab", "4 new ships", most=20)
        await player.press("enter", "a", "enter")
        await player.type("• Gannet\n  Size: small, HP 5,\n  Guns: PS 1/1. Handy.")
        await player.press("down")
        await player.type("North")
        await player.press("enter")
    gannet = session.world.ships["gannet"]
    assert (gannet.name, gannet.card.hull, gannet.card.handling, len(gannet.card.batteries)) == (
        "Gannet",
        5,
        "handy",
        1,
    )
    assert len(session.world.ships) == 5


async def test_of_many_sides_any_two_can_fight(cli):
    session = new_save("open")
    cli("import", "game", write_text("Side,Ship\n" + "".join(f"Navy {n},Ship {n}\n" for n in "ABCDEFGH")))
    async with playing(session := Session(session.path)) as player:
        await player.press("f", "pagedown", "pagedown", "enter", "pagedown", "pagedown", "enter", "enter")
    assert [side.name for side in session.world.engagements[1].setup.sides] == ["Navy G", "Navy H"]


@also_under_own
async def test_an_import_that_changes_nothing_offers_no_undo():
    file = write_text("Side,Ship,Hull\nNorth,Avocet,6\n")
    async with playing(new_save("open")) as player:
        for said in ("u to undo", "Nothing was imported"):
            await preview(player, file)
            await player.press("enter")
            player.sees(said)
