"""Fleet actions and the ship designer, on screen."""

import re

import pytest

from campaign.service.battle import battles
from campaign.service.content import library
from campaign.tui.boards.damage_card import DamageCard
from tests.helpers import content, new_save, play
from tests.tui.driver import playing


def save_at(name, kind, side=None, turn=1, **options):
    session = new_save(name, play=side or library().scenario(name).side_names[0], **options)
    while (decision := battles.load(session, 1).decision).kind != kind or decision.turn < turn:
        play(session)
    return session


async def test_a_turn_of_jutland_takes_nine_keys_or_two():
    async with playing(save_at("jutland", "move")) as player:
        await player.press_until("enter", "Turn 2/16")
        assert player.keys <= 15
        await player.press("a", "enter")
        player.sees("Turn 3/16")


async def test_steering_a_division_with_a_preview_and_refusals():
    session = save_at("jutland-half", "move")
    async with playing(session) as player:
        player.sees("and 1 astern", "8 of 8 in")
        await player.press("up")
        player.reads("can move from 0 to 8 in")
        await player.press_until("left", "A ship may turn", most=14)
        player.reads("90 degrees at most")
        await player.press("down", "]", "]")
        player.sees("7 of 8 in, 90° port after 2")
        await player.press("d", "d")
        player.sees(", detached")
        await player.press("enter")
        assert "leaves the line, steams" in battles.load(session, 1).steps[-1].choice
        await player.press("m")
        player.sees("falls in astern")


async def test_the_plot_zooms_pans_and_fits_and_any_ship_can_be_looked_at():
    async with playing(save_at("jutland", "move")) as player:
        fitted = player.screen
        player.sees("Lion* +3", "Iron Duke** +3")
        await player.press("+", "+", "+", "L")
        assert re.search("[↗→↘] [A-Z][a-z]+ \\+\\d", player.screen), "ships off the plot are marked at its edge"
        await player.press("z")
        assert player.screen == fitted
        await player.press("tab", "pageup", "up")
        player.sees("battleship · moves 6 in")


async def test_the_plot_closes_in_on_a_close_fight_unless_asked_for_the_whole():
    async with playing(save_at("lissa", "move", turn=3)) as player:
        close = int(re.search(r"┤ (\d+) cm", player.screen)[1])
        await player.press("z")
        assert int(re.search(r"┤ (\d+) cm", player.screen)[1]) > close


async def test_targets_are_preselected_with_odds_and_can_be_changed():
    session = save_at("jutland-half", "fire", turn=2)
    async with playing(session) as player:
        player.sees("Targets, 1 of", "finishes her")
        suggested = battles.load(session, 1).computer_choice()
        await player.press_until("right", "pick a target", most=12)
        await player.press("enter")
        fired = [e.attacker for e in battles.load(session, 1).events if e.kind == "fire" and e.turn == 2]
        assert suggested.aims[0].ship not in fired
        assert suggested.aims[1].ship in fired


async def test_steering_on_hexes():
    session = save_at("elli", "move")
    async with playing(session, (140, 40)) as player:
        await player.press("up", "right", "right")
        player.reads("must enter a hex between turns")
        await player.press("up")
        player.sees("Steams 2 hexes, turning NE", "3 of 4 points", "▸Averof")
        await player.press("enter")
        assert battles.load(session, 1).steps[-1].choice == "Averof steams 2 hexes, turning NE"


async def test_marking_box_by_box_and_reading_the_card_as_it_stood():
    session = save_at("goeben", "mark", seed=3)
    async with playing(session) as player:
        player.sees("2 points on Defence", "─ port ─", "○")
        await player.click_on("flotation ■")
        player.sees("speed 9 → 8")
        await player.press("space")
        player.reads("Two points running may not go on her flotation")
        await player.press("escape")
        await player.click_on("X ■■")
        await player.press("enter")
        assert [e.change for e in battles.load(session, 1).events if (e.ship, e.part) == (0, "X turret")] == [-1]
        await player.press("f")
        await player.press("enter", "3", "enter", "p", "right", "right", "space")
        await player.press_until("down", "X ■×", most=20)
        player.sees("on 7 Aug 1914", "X turret 2→1")


@pytest.mark.parametrize("name", ["heligoland", "goeben"])
async def test_a_battle_is_fought_to_its_review_and_replayed(name):
    async with playing(new_save(name, play=library().scenario(name).side_names[0])) as player:
        await player.press_until("a", "carry on", most=90)
        await player.press("r", "down", "right")
        player.sees("Replay", "Turn 2/")


async def test_the_designer_shows_its_working_and_keeps_the_ship():
    async with playing() as player:
        await player.choose("Ship designer")
        await player.type("Hood")
        await player.press("down", "left", "down")
        for figure in ("41,200", "24", "12", "", "2x15in, 2x15in"):
            await player.type(figure)
            await player.press("down")
        await player.press("enter")
        player.sees("5 + 12 in / 5 + 41200 tons / 5000 is 15.64", "a gun of 15 in is BB+2", "B ■■  A ■■")
        await player.press("enter")
        player.sees("is in your catalogue now")
    (hood,) = (design for design in library().catalogue if design.name == "Hood")
    assert (hood.rules, hood.card.flotation, hood.card.speed) == ("jutland-table", 16, 10)


async def test_an_open_campaign_under_other_rules_where_a_published_card_beats_the_formula():
    async with playing() as player:
        await player.choose("New campaign")
        await player.choose("Open campaign")
        await player.press("down")
        await player.press_until("right", "gun by gun")
        await player.press("enter", "a")
        await player.choose("A real ship")
        await player.type("goeben")
        await player.press("enter")
        player.sees("A published card beats the formula", "flotation 12")
        await player.press("enter", "down")
        await player.type("Germany")
        await player.press("enter")
        (ship,) = player.app.session.world.ships.values()
        assert (ship.name, ship.card.flotation, ship.joined.year) == ("SMS Goeben", 12, 1914)


async def test_free_hexes_are_steered_on_the_measured_table_and_a_turn_costs_a_hex():
    async with playing(save_at("elli", "move", options=("free-hex",))) as player:
        await player.press_until("left", "120° port")
        await player.press_until("right", "no turn")
        player.sees(" of 4 hexes")
        await player.press("right")
        player.sees(" of 3 hexes, 15° stbd")
        await player.press("a")
        assert battles.load(player.app.keyed_screen.session, 1).position.ships[0].heading == 15


async def test_the_weather_and_the_flagships_are_on_the_plot():
    async with playing(save_at("sweep", "move"), (140, 40)) as player:
        player.sees("Haze: visibility 6 hexes, ", "Broke**")


async def test_chances_open_at_once_sharpen_and_stop_when_closed():
    async with playing(save_at("goeben", "move")) as player:
        await player.press("c")
        player.sees("What are my chances?", "Won by Britain", "At a glance")
        player.sees("leaves out", "torpedoes")
        await player.wait_to_see("games so far")
        (worker,) = (worker for worker in player.app.workers if worker.name == "_play")
        await player.press("escape")
        assert worker.is_cancelled


def test_a_card_has_a_key_to_the_class_of_her_guns():
    novara = content("otranto").setup.ships[0]
    card = DamageCard.of(novara.card.parts, {}, 40)
    assert "DD: guns to 4-inch" in "".join(text for text, _ in card.lines[0])
