from dataclasses import replace

import pytest

from campaign.rules.battle import Standing
from campaign.rules.games.ironclad.model.position import Fire
from campaign.rules.setup import Goal
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship

CRITICAL = {"hull": 6}
LATE = {"turn": 20}


def waited_out(board):
    while board.position.phase != "over":
        board.pass_once()
    return board.position


@pytest.mark.parametrize(
    ("blue", "red", "winner"),
    [
        (ship("a1"), ship("c3", CRITICAL, speed=0), 0),
        (ship("a1"), ship("NE", start=LATE), 0),
        (ship("a1", CRITICAL, speed=0), ship("c3", CRITICAL, speed=0), None),
        (ship("SW", start=LATE), ship("c3", CRITICAL, speed=0), None),
    ],
)
def test_a_side_wins_if_it_alone_has_a_ship_on_the_board_that_is_not_critical(blue, red, winner):
    assert waited_out(Board([blue], [red])).winner == winner


def test_once_the_enemy_is_gone_a_ship_in_a_zone_holds_the_board():
    assert waited_out(Board([ship("SW", start=LATE)], [ship("c3 NE", CRITICAL)])).winner == 0


def test_an_attack_begins_the_count_of_six_quiet_turns_again():
    board = Board([ship("a1", guns="Turret 1/0")], [ship("a2")]).begin().do(Fire(0, (1,)), [1, *BLUE_WINS])
    assert waited_out(board).turn == 7


def test_the_battle_ends_as_soon_as_the_victory_terms_are_met():
    setup = Board([ship("a1 SW"), ship("a2")], [ship("c3")]).battle.setup
    board = Board(setup=replace(setup, sides=(replace(setup.sides[0], goals=(Goal(escape=("s0",)),)), setup.sides[1])))
    assert board.to_blues_move().steer("A", leave=True).battle.verdict(board.position) == (
        0,
        "the goal was to get S0 away",
    )


@pytest.mark.parametrize(("land", "winner"), [(("c3",), 0), ((), None)], ids=["a fort", "a ship"])
def test_in_a_typed_result_a_critical_fort_is_beaten_and_a_critical_ship_is_not(land, winner):
    setup = Board([ship("a1")], [ship("c3", speed=0)], land=land).battle.setup
    blue = replace(setup.sides[0], goals=(Goal(beat=("s1",)),))
    ships = setup.ships[0], replace(setup.ships[1], fort=bool(land))
    battle = Board(setup=replace(setup, sides=(blue, setup.sides[1]), ships=ships)).battle
    assert battle.winner([Standing({}, "afloat", "a1"), Standing(CRITICAL, "afloat", "c3")]) == winner
