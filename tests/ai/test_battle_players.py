from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from campaign.ai.battle_players import BATTLE_PLAYERS, choose
from campaign.ai.search import play_outs_for
from campaign.rules.games.ironclad.model.board import ZONES
from campaign.rules.games.ironclad.model.position import Move
from campaign.rules.games.ironclad.moves.movement import plot
from campaign.rules.setup import Goal
from campaign.service.battle.chances import chances
from campaign.service.battle.simulation import simulate
from tests.helpers import content
from tests.rules.games.ironclad.positions import Board, ship

LEVELS = ("easy", "normal", "hard")


def moving_last(blue, red):
    board = Board([blue], [red]).to_blues_move()
    board.position = board.position._replace(waiting=(0,))
    return board


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_a_full_broadside_from_outside_the_enemys_arc(level):
    board = moving_last(ship("a2 NE", guns="P,S 3/3", speed=1), ship("b2 W", guns="P,S 3/3", speed=1))
    choice = BATTLE_PLAYERS[level](board.battle, board.position, Random(1))
    assert choice == Move(0, "P")
    assert board.battle.explain(board.position, choice) == "full broadside, out of their arcs"


@pytest.mark.parametrize("level", LEVELS)
def test_it_rams_a_ship_that_its_guns_cannot_hurt(level):
    board = moving_last(ship("b1 N", guns="ram bow"), ship("b2 E", armour=9, speed=0, guns="Turret 2/2"))
    assert BATTLE_PLAYERS[level](board.battle, board.position, Random(1)).ram == 1


@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_for_the_victory_terms(level):
    setup = Board([ship("b2 SW", guns="Turret 2/2")], [ship("c3", guns="Turret 3/3")]).battle.setup
    board = Board(setup=replace(setup, sides=(replace(setup.sides[0], goals=(Goal(escape=("s0",)),)), setup.sides[1])))
    assert BATTLE_PLAYERS[level](board.battle, board.to_blues_move().position, Random(1)).leave


def test_a_search_repeats_for_a_seed_and_does_less_in_a_larger_battle():
    duel = moving_last(ship("a1", guns="P,S 3/3"), ship("c3", guns="P,S 3/3"))
    assert len({choose("normal", duel.battle, duel.position, (7,), 1) for _ in range(2)}) == 1
    fleet = Board([ship("S")] * 4, [ship("N")] * 4)
    assert play_outs_for(duel.battle, duel.position, 600) == 600 > 8 * play_outs_for(fleet.battle, fleet.position, 600)


@pytest.mark.parametrize(
    "name", ["arkansas", "rams", "madasahatta-bar", "tanganyika", "shannon-chesapeake", "yellow-sea"]
)
def test_each_side_can_win_each_of_our_scenarios(name):
    wins = simulate(content(name), 200, ("easy", "easy"), jobs=1).wins
    assert min(wins[0], wins[1]) >= 50


def test_chances_count_present_damage():
    setup = content("mirror").setup
    hurt = replace(setup, ships=(replace(setup.ships[0], damage={"hull": 4}), setup.ships[1]))
    even, uneven = (next(islice(chances(fight), 599, None)) for fight in (setup, hurt))
    assert abs(even.wins[0] - even.wins[1]) / len(even.games) < 0.15
    assert uneven.wins[1] > 2 * uneven.wins[0]
    assert even.margin(300) == pytest.approx(0.04, abs=0.001)
    assert uneven.prospects[0].lost <= uneven.prospects[0].hull == 5


def ducks(level, board):
    """Whether she goes into a zone, without leaving, for any of a few seeds."""
    choices = [BATTLE_PLAYERS[level](board.battle, board.position, Random(seed)) for seed in range(3)]
    return any(plot(board.battle.scene, board.position, c).place in ZONES and not c.leave for c in choices)


@pytest.mark.parametrize("level", LEVELS)
def test_a_beaten_ship_does_not_put_off_the_end_in_a_zone(level):
    board = moving_last(ship("a2 W", {"hull": 4}, guns="P,S 1/1"), ship("b2 N", guns="Turret 4/3"))
    board.position = board.position._replace(last_attack=1)
    assert not ducks(level, board)


@pytest.mark.parametrize(("last_attack", "entries", "offered"), [(1, 0, True), (0, 0, False), (1, 1, False)])
def test_a_search_may_duck_only_once_and_under_fire(last_attack, entries, offered):
    board = moving_last(ship("a2 W", guns="P,S 3/3"), ship("b2 N", guns="P,S 3/3"))
    ships = (board[0]._replace(zone_entries=entries), board[1])
    position = board.position._replace(last_attack=last_attack, ships=ships)
    assert (Move(0, "A") in board.battle.promising(position)) == offered


def test_it_fires_at_the_ship_that_it_has_to_beat():
    setup = Board([ship("b2", guns="Turret 3/3")], [ship("b3", {"hull": 5}), ship("a1", armour=2)]).battle.setup
    board = Board(setup=replace(setup, sides=(replace(setup.sides[0], goals=(Goal(beat=("s2",)),)), setup.sides[1])))
    assert board.battle.quick_choice(board.begin().position, Random(1)).targets == (2,)


def test_chances_answer_after_every_game_and_stop_in_the_middle_of_one():
    answers = chances(content("goeben").setup, go_on=lambda: asked.append(1) or len(asked) <= allowed)
    asked, allowed = [], 10**6
    assert [len(answer.games) for answer in islice(answers, 2)] == [1, 2]
    allowed = len(asked) + 3
    assert list(answers) == []
    assert len(asked) == allowed + 1
