"""The show, and what it leaves on the board."""

import re
from dataclasses import replace
from random import Random

import pytest
from rich.cells import cell_len

from campaign.pictures.battle.hulls import Figure
from campaign.play.fights import Fight
from campaign.rules.battle import Event, Step
from campaign.rules.games.ironclad.model.position import ComeOn, Fire, Move, MoveFirst
from campaign.rules.games.ironclad.model.scene import Start
from campaign.rules.setup import Combatant, letters_for
from campaign.service.battle import battles
from campaign.service.menu import new_game
from campaign.service.preferences import Preferences
from campaign.tui.boards.registry import board_for
from campaign.tui.boards.show import volley
from campaign.tui.boards.show.script import Moment, Round, Script, at_rest
from campaign.tui.screens.battle import board_panel
from campaign.tui.screens.battle.review import Review
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from tests.helpers import LIBRARY, card, content, new_save, play, reopen
from tests.tui.driver import playing

COLOUR, ASCII = Paintbox(True, False, False), Paintbox(True, False, True)
SKIPS = "any key skips"


@pytest.fixture
def clock(monkeypatch):
    """The show is on, and time stands still until the test moves it."""
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "full")
    now = [0.0]
    monkeypatch.setattr(board_panel, "monotonic", lambda: now[0])
    return now


def after_a_volley():
    """Kearsarge, on c3, hits Alabama for 2 with her bow guns. Alabama, on a1, holds her fire."""
    session = new_save()
    play(session)
    for choice in (MoveFirst(0), ComeOn(0, "c3", 5), ComeOn(1, "a1", 7)):
        play(session, choice)
    battles.set_players(session, 1, ("person", "person"), own_dice=True)
    play(session, Fire(0, (1, None, None)))
    play(session, Fire(1, (None,) * 3), dice=[6, 2, 3, 5, 4, 1])
    return session


def fight_of(name, **setup):
    draft = new_game.found(content(name), new_game.NewGameOptions(seed=1))
    (engagement,) = draft.world.engagements.values()
    return Fight.of(draft.world, replace(engagement, setup=replace(engagement.setup, **setup)))


def drawn(board, moment, final, size, paints=COLOUR):
    pane = type("NoDecision", (), {"ship": None})()
    return ["".join(text for text, _ in line) for line in board.draw(moment, final, pane, size, paints)]


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (200, 55)])
async def test_after_a_volley_the_board_says_who_hit_whom_how_hard_and_how_each_heads(size):
    async with playing(after_a_volley(), size) as player:
        player.sees("Kearsarge ↙", "Alabama ↖", "-2", "hit by Kearsarge")
        assert re.search("Alabama ↖ (7/9|■■■.■■■■××)", player.screen)
        await player.command("ascii")
        player.sees("Kearsarge:SW", "Alabama:NW", "-2", "hit by Kearsarge")
        assert player.screen.isascii()


async def test_a_line_of_fire_goes_once_a_ship_has_moved_but_the_hit_stays():
    session = after_a_volley()
    async with playing(session, (140, 40)) as player:
        assert player.screen.count("↙") > 3
    play(session, MoveFirst(1))
    play(session, Move(1, "S"))
    async with playing(session, (140, 40)) as player:
        player.sees("hit by Kearsarge")
        assert player.screen.count("↙") == 1


@pytest.mark.parametrize("paints", [COLOUR, ASCII])
@pytest.mark.parametrize("size", [(42, 20), (85, 36)])
def test_six_ships_in_one_square_each_show_a_name_or_letter_and_a_heading(size, paints):
    crews = {"Ajax": "N", "Blake": "E", "Clio": "SW", "Xenia": "S", "Yarra": "NW", "Zebra": "W"}
    ships = [Combatant(name, name, n // 3, card("Kingani"), Start("b2", crews[name])) for n, name in enumerate(crews)]
    battle = fight_of("mirror", ships=tuple(ships)).battle
    board, start = (
        board_for(battle.setup)(battle, letters_for(battle.setup, 0), ["ironclad"] * len(battle.setup.ships)),
        battle.opening(),
    )
    picture = "\n".join(drawn(board, Moment(Round(start, start)), start, size, paints))
    for (name, point), arrow in zip(crews.items(), "↑→↙↓↖←", strict=True):
        assert re.search(f"({name}|{name[0]}) ?{f':{point}' if paints is ASCII else arrow}", picture, re.I), picture


@pytest.mark.parametrize("name", [item.name for item in LIBRARY.of_kind("scenario")])
def test_every_moment_of_every_scenario_fills_its_panel(name):
    fight, rng = fight_of(name), Random(1)
    while fight.decision and fight.decision.turn < 5:
        fight = fight.after(fight.battle.quick_choice(fight.position, rng), fight.dice())
    battle, steps = fight.battle, [Step(step.position, step.events) for step in fight.steps]
    board, script = (
        board_for(battle.setup)(battle, letters_for(battle.setup, 0), ["ironclad"] * len(battle.setup.ships)),
        Script(battle.opening(), steps, 1),
    )
    rest = at_rest(fight.position, steps, 0, 0)
    for moment in [*(script.at(script.seconds * n / 12) for n in range(12)), rest]:
        width, height = rng.choice([(40, 13), (44, 20), (85, 36)])
        lines = drawn(board, moment, fight.position, (width, height), rng.choice([COLOUR, ASCII]))
        assert [cell_len(line) for line in lines] == [width] * height


@pytest.mark.parametrize(("spot", "side"), [("fore", 1), ("midships", 0), ("aft", -1)])
def test_a_hit_bursts_where_it_landed(spot, side):
    ships = [Figure("frigate", "side0", (20, 0), 90, 10), Figure("frigate", "side1", (20, 30), 90, 10)]
    (hit,) = volley.exchanges([Event(1, "fire", "gunfire", 1, attacker=0, part="hull", change=-2, spot=spot)])
    x, _ = volley.landing(hit, ships)
    assert (x > 21) - (x < 19) == side


def test_a_turn_of_moving_and_firing_lasts_about_two_seconds():
    fight = battles.load(after_a_volley(), 1)
    steps = [Step(step.position, step.events) for step in fight.steps]
    assert 1.5 <= Script(fight.battle.opening(), steps, 1).seconds <= 2.5


async def test_the_show_plays_after_the_move_is_saved_and_then_stops(clock):
    session = new_save(play="Union")
    async with playing(session) as player:
        await player.press_until("enter", SKIPS)
        assert reopen(session).archive.steps(1) == session.archive.steps(1) != []
        first = player.screen
        clock[0] += 0.3
        while player.screen == first:
            await player.pilot.pause(0.05)
        player.sees(SKIPS)
        clock[0] += 60
        while SKIPS in player.screen:
            await player.pilot.pause(0.05)
        panel = player.app.screen.query_one(board_panel.BoardPanel)
        assert not [timer for timer in panel._timers if timer._task]


async def test_the_review_waits_for_the_show_and_any_key_brings_it(clock):
    async with playing(new_save(play="Union")) as player:
        await player.press("f")
        player.sees(SKIPS)
        assert not isinstance(player.app.screen, Review)
        await player.press("w")
        assert isinstance(player.app.screen, Review)


async def test_the_same_keys_give_the_same_save_at_any_speed_of_typing_or_of_the_show(clock):
    keys = [*["enter"] * 4, "left", "enter", "enter", "u", "enter", "up", "enter", "f", "u", "enter"]
    games = []
    for speed, pause in (("off", 0), ("slow", 0), ("normal", 60)):
        Preferences(show_speed=speed).store()
        session = new_save(name=speed, play="Union")
        async with playing(session) as player:
            for key in keys:
                await player.press(key)
                clock[0] += pause
                while pause and SKIPS in player.screen:
                    await player.pilot.pause(0.05)
        games.append(reopen(session).archive.steps(1))
    assert games[0] == games[1] == games[2]
    assert len(games[0]) > 8


async def test_the_speed_is_kept_and_off_is_off(clock):
    async with playing(new_save(play="Union")) as player:
        await player.press("v", "v", "v")
        player.sees("The show is off")
        await player.press("f")
        assert isinstance(player.app.screen, Review)
    assert Preferences.load().show_speed == "off"


async def test_a_replay_has_the_show_going_forward_only(clock):
    async with playing(new_save(play="Union")) as player:
        await player.press("f", "r", "down", "down")
        player.sees("Replay", SKIPS)
        await player.press("up")
        assert SKIPS not in player.screen
