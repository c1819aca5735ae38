"""What a captain's traits do in a 3 x 3 battle."""

from dataclasses import replace

import pytest

from campaign.core.modifiers import Modifier
from campaign.rules.games.ironclad.model.position import Fire, Move
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship


def with_blue(board, effect, value):
    setup = board.battle.setup
    first, *others = setup.ships
    return Board(setup=replace(setup, ships=(replace(first, modifiers=(Modifier("Grey", effect, value),)), *others)))


def test_a_gunner_has_one_more_die_in_the_first_volley_that_she_fires_and_only_then():
    board = with_blue(Board([ship("a2 N", guns="Turret 2/2")], [ship("c2 N", guns="none")]), "first volley", 1)
    board.begin().do(Fire(0, (None,)), BLUE_WINS)
    for dice in ([1, 1, 1], [1, 1]):
        while board.position.phase != "fire":
            board.pass_once()
        board.do(Fire(0, (1,)), [*dice, *BLUE_WINS])
    assert sum("Grey +1" in event.text for event in board.events) == 1


@pytest.mark.parametrize(("face", "status"), [(1, "struck"), (2, "fighting")])
def test_a_stubborn_captain_adds_two_to_surrender_rolls(face, status):
    # At her critical point of 3 she would strike on 3 or less.
    ships = [ship("b2 N", {"hull": 5}, hull=9, guns="none")], [ship("b3 N", guns="Turret 1/2")]
    board = with_blue(Board(*ships), "surrender", 2).begin()
    to_hit, damage, critical = 4, 2, 2
    board.do(Fire(1, (0,)), [to_hit, damage, critical, face, *(BLUE_WINS if status == "fighting" else ())])
    assert board[0].status == status


def test_a_seaman_handles_a_normal_ship_as_a_handy_one():
    def moves(board):
        return {choice for choice in board.to_blues_move().battle.options(board.position) if isinstance(choice, Move)}

    def board(handling, **more):
        return Board([ship("b1 N", speed=1, handling=handling, guns="none", **more)], [ship("NE", guns="none")])

    assert moves(with_blue(board("normal"), "handling", 1)) == moves(board("handy")) != moves(board("normal"))
    assert moves(with_blue(board("poor"), "handling", 1)) == moves(board("normal"))
