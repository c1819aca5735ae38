"""Working a duel out."""

import pytest

from campaign.core.odds import NOTHING, certain
from campaign.rules.games.ironclad.commander.duel import reckoning
from campaign.rules.games.ironclad.commander.duel.hulls import Hulls
from campaign.rules.games.ironclad.model.position import Move, MoveFirst
from tests.rules.games.ironclad.positions import Board, ship


@pytest.fixture(autouse=True)
def a_short_look(monkeypatch):
    monkeypatch.setattr(reckoning, "TURNS_FOR_THE_WORK", ((12_000, 2),))


def chances(board):
    return reckoning.Reckoning(board.battle.scene, board.position.ships, (0, 1)).chances(board.position)


def test_a_race_to_the_critical_point():
    # We hit with every other shot, and they with every one. With 2 hull to their 1, we need one of two shots.
    race = Hulls(3, 2).in_the_long_run(dealt=(0.5, 0.5), taken=certain(1))
    assert race == pytest.approx([0.5, 0, *(1, 0.5 * 0.5), *(1, 0.5 + 0.5 * 0.25)])
    assert Hulls(2, 2).in_the_long_run(NOTHING, NOTHING)[-1] == 0.5


@pytest.mark.parametrize("guns", ["FW 2/3; P,S 3/3", "FW 1/1; port 3/3"])
def test_turning_the_board_round_to_save_work_changes_no_chance(guns):
    fleets = [ship("a2 NE", guns=guns)], [ship("c1 N", guns=guns)]
    # A wind is nothing to a steamer, but it makes the board look different from each side.
    turned, plain = (chances(Board(*fleets, wind=wind).to_blues_move()) for wind in (None, "N"))
    assert len(set(turned.values())) > 3
    assert turned == pytest.approx(plain, abs=1e-5)


def test_it_moves_first_to_ram_a_ship_that_would_get_out_of_the_way():
    board = Board([ship("b1 N", guns="ram bow", speed=1)], [ship("b2 E", {"hull": 4}, guns="Turret 1/1", speed=2)])
    board.begin().pass_once()
    assert board.battle.quick_choice(board.position, None) == MoveFirst(1)
    assert board.battle.calculated_choice(board.position) == MoveFirst(0)
    assert board.battle.calculated_choice(board.do(MoveFirst(0)).position) == Move(0, "A", ram=1)


@pytest.mark.parametrize(
    "board",
    [
        lambda: Board([ship("a1", guns="P,S 1/1")], [ship("c3", guns="P,S 1/1")] * 2),
        lambda: Board([ship("a1", guns="P,S 1/1")], [ship("c3", guns="P,S 1/1")], mines=("b2",)),
        lambda: Board([ship("a1", guns="P,S 1/1")], [ship("c3", {"hull": 6}, guns="P,S 1/1")]),
        lambda: Board([ship("a1", guns="P,S 1/1")], [ship("c3", guns="P,S 1/1")], nightfall=2),
        lambda: Board([ship("a1", guns="P,S 1/1", hull=99)], [ship("c3", guns="P,S 1/1", hull=99)]),
    ],
    ids=["three ships", "mines", "a critical ship", "nightfall", "too much work"],
)
def test_the_rest_is_left_to_play_outs(board):
    board = board().to_blues_move()
    assert board.battle.calculated_choice(board.position) is None


@pytest.mark.parametrize("options", [("rolling-sea", "rake"), ("shared-squares", "steady-aim", "bow-and-beam")])
def test_its_choices_are_legal_under_the_options(options):
    fleets = [ship("SW", guns="FW 1/3; P,S 2/3", handling="poor")], [ship("NE", guns="PS 2/3", size="large", speed=1)]
    board, calculated = Board(*fleets, options=options).to_blues_move(), 0
    while board.position.turn < 5:
        choice = board.battle.calculated_choice(board.position)
        if board.position.phase == "move" and getattr(choice, "ram", None) is None:
            board.quietly(choice)
            calculated += 1
        else:
            board.pass_once()
    assert calculated >= 6
