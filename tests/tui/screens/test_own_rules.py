"""A club's own rules, on screen."""

import re
from datetime import date
from pathlib import Path

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.club import grid
from campaign.service.home import turns
from campaign.service.sequel.casting import cast
from campaign.service.sequel.legacy import Legacy
from campaign.service.session import Session
from tests.exchange.importing.lists import write_text
from tests.helpers import content, reopen
from tests.rules.games.own.clubs import SHEET, club, lost
from tests.service.club.test_results import enter
from tests.tui.driver import playing


async def test_from_a_sheet_to_a_printed_card_as_the_readme_says():
    write_text(SHEET, "our-ships.csv")
    async with playing() as player:
        await player.choose("New campaign")
        await player.choose("Your own rules")
        await player.press("enter", "i")
        await player.type("our-ships.csv")
        await player.press("enter")
        player.sees("track, speed", "crippled at", "3 new ships")
        await player.press("enter", "t")
        await player.type(result := "tamar -6 crew -11 a turret -1 fires +1 ammunition -130 by otto")
        await player.press("enter", "x")
        await player.press("right", "right", "right", "enter")
        assert player.keys - len(result) <= 60
    (card,) = (
        card for card in Path("own-rules-cards.html").read_text("utf-8").split("<article") if ">HMS Tamar</h2>" in card
    )
    rows = {
        title: (figure, boxes.count("×"))
        for title, figure, boxes in re.findall("<dt>(.*?) <strong>(.*?)</strong></dt>\n(.*)", card)
    }
    assert [rows[title] for title in ("Hull", "Crew", "A turret", "Y turret", "Fires", "Ammunition")] == [
        *(("6/12", 6), ("14/25", 11), ("1/2", 1), ("2/2", 0), ("1", 1), ("470/600", 5))
    ]


async def test_the_grid_is_saved_key_by_key_and_becomes_the_battles_result():
    session = club()
    battles.start(session, ["graf-otto", "tamar"])
    async with playing(session) as player:
        player.sees("fights no battles")
        await player.press("down", "2", "enter", "4", "end", "space", "left", "1", "3", "0")
        player.sees("Tamar: hull -6, ammunition -130, fires +1")
    assert not session.archive.ledgers()
    async with playing(session := reopen(session)) as player:
        player.sees("Tamar: hull -6, ammunition -130, fires +1")
        await player.press("u")
        player.sees("Tamar: hull -6, fires +1")
        await player.press("=", "9", "9", "backspace", "enter", "e", "down", "enter", "b", "enter", "r")
        player.sees("Amber wins", "18 → 9", "fires 0 → 1")
        assert (lost(session, "tamar"), session.world.ships["tamar"].marks) == ({"hull": 6, "fires": 1}, None)
        await player.press("u")
        player.sees("Graf Otto: hull -9, left the battle, by Tamar")
    assert not check_save(session)


async def test_a_guess_is_changed_in_the_preview_and_a_column_by_form():
    write_text(SHEET, "a.csv")
    async with playing(club("")) as player:
        await player.press("i")
        await player.type("a.csv")
        await player.press("enter", *["down"] * 4, "c")
        await player.type("a fact")
        await player.press("enter", "enter", "c", "a")
        await player.type("[/]")
        await player.press("up")
        await player.type("5")
        await player.press("enter")
        player.sees("▸[/]", "Graf Otto 5")
    template = Session(folders.path_for("game")).world.template
    assert [template.titled(title).kind for title in ("Turning", "[/]")] == ["fact", "track"]


async def test_a_count_is_corrected_as_it_was_typed():
    enter(session := club(), "tamar fires +1")
    async with playing(session) as player:
        await player.press("/")
        await player.type("tamar")
        await player.press("enter", "e")
        player.sees("Change to fires", "+1")
        await player.type("3")
        await player.press("enter")
        player.sees("Write +3 for damage, or -3")
        await player.press("home", "+")
        await player.press("enter")
    assert lost(session, "tamar") == {"fires": 3}


async def test_marks_on_the_grid_are_offered_before_they_would_be_passed_over():
    session = club()
    grid.set_harm(session, "tamar", grid.row_of(session, "tamar").parts["hull"], 5)
    assert "marks for 1 ship" in " ".join(cast(Legacy(session.path), content("own-rules")).remarks)
    async with playing(session) as player:
        for keys in ("x", "3p", "w"):
            await player.press(*keys)
            player.sees("The grid has marks for 1 ship")
            await player.press("enter" if keys == "w" else "escape")
    (entry,) = session.archive.ledger("tamar")
    assert (entry.change, entry.date, session.world.state.date) == (-5, date(1940, 1, 1), date(1940, 1, 8))


async def test_the_dock_says_what_it_will_restore_and_where_that_is_changed():
    enter(session := club(), "tamar -4 crew -11 a turret -1 ammunition -120 fires +3")
    async with playing(session, size=(220, 24)) as player:
        await player.press("R")
        player.sees("(3 a turn) on hull first, then crew and A turret", "clears fires at once", "press c on Home")


async def test_a_click_on_a_tab_is_no_figure_for_the_grid():
    async with playing(club()) as player:
        await player.press("G")
        player.sees("[Home] Battle  Ships  News")
        await player.click_on("News")
        player.sees("[4 News]")
        await player.press("1")
        player.sees("Nothing is marked")


async def test_the_news_of_a_typed_result_gives_its_figures():
    enter(session := club(), "tamar -4 crew -11 fires +3 by otto, otto -2")
    turns.end_turn(session)
    enter(session, "tamar -1")
    async with playing(session) as player:
        await player.press("4")
        player.sees("Tamar: hull -1.")
        await player.press_until("down", "Tamar: crew -11, fires +3, hull -4.")
        player.sees("Graf Otto: hull -2.")
