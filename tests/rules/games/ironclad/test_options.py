"""Bow and beam, shared squares, the rake, steady aim and the rolling sea."""

from itertools import product
from random import Random

import pytest

from campaign.core.errors import Illegal
from campaign.core.odds import mean
from campaign.rules.games.ironclad.combat.gunnery import Salvo, fire
from campaign.rules.games.ironclad.combat.odds import salvo_odds
from campaign.rules.games.ironclad.combat.targets import targets_of
from campaign.rules.games.ironclad.commander.outlook import ram_threats
from campaign.rules.games.ironclad.model.editions import EDITIONS
from campaign.rules.games.ironclad.model.position import Fire, Move
from campaign.rules.narration.reports import Narrator
from campaign.rules.registry import rule_set
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship


def told(board):
    """The first attack, as the log has it: the sentence, the guns, and the dice."""
    narrator = Narrator(rule_set("ironclad"), board.battle.setup)
    report = next(report for report in narrator.reports(board.events) if report.is_an_attack)
    return str(report), narrator.source(report.events[0]), [str(dice) for dice in narrator.dice(report.events[0])]


def moving_last(blue, red, options):
    board = Board([blue], [red], options=options).to_blues_move()
    board.position = board.position._replace(waiting=(0,))
    return board


@pytest.mark.parametrize(
    ("where", "at", "without", "with_it"),
    [
        ("b2 N", "c3", (1, 0, 0, 0), (2, 0, 3, 2)),
        ("b2 NE", "b3", (1, 0, 0, 0), (2, 3, 0, 2)),
        ("a1 N", "c3", (1, 0, 0, 0), (1, 0, 0, 0)),
        ("b2 N", "b3", (2, 0, 0, 0), (2, 0, 0, 0)),
        ("b2 N", "c1", (0, 0, 1, 1), (0, 0, 1, 1)),
    ],
)
def test_bow_and_beam_is_only_for_the_next_square_at_45_degrees(where, at, without, with_it):
    for options, dice in (((), without), (("bow-and-beam",), with_it)):
        board = Board([ship(where, guns="FW 2/3; P,S 3/3; PS 2/2")], [ship(at)], options=options)
        assert targets_of(board.battle.scene, board.position.ships, 0)[1].dice == dice


def test_a_shared_square_is_entered_only_to_ram():
    fleets = [ship("a1 N")], [ship("a2 E", size="large")]
    assert Board(*fleets).to_blues_move().steer("AA")[0].place == "a3"
    board = Board(*fleets, options=("shared-squares",)).to_blues_move()
    for path in ("A", "AA", "AS"):
        with pytest.raises(Illegal, match="a2 is full"):
            board.do(Move(0, path))
    assert [move for move in board.battle.options(board.position) if move.path.startswith("A")] == [Move(0, "A", 1)]
    assert board.do(Move(0, "A", ram=1), [1])[0].place == "a2"
    assert board.do(Move(1, "A"), BLUE_WINS)[1].place == "b2"


def test_two_medium_ships_share_a_square_but_cannot_start_over_its_limit():
    board = Board([ship("a1 N")], [ship("a2")], options=("shared-squares",)).to_blues_move()
    assert board.steer("A")[0].place == "a2"
    with pytest.raises(Illegal, match="no room"):
        Board([ship("a2")], [ship("a2", size="large")], options=("shared-squares",))


@pytest.mark.parametrize(("target", "damage"), [("b2 N", 3), ("b2 NE", 1), ("b2 S", 1), ("b1 N", 1)])
def test_a_rake_from_dead_astern_adds_one_to_each_damage_die(target, damage):
    board = Board([ship("b1 N", guns="Turret 2/1")], [ship(target)], options=("rake",)).begin()
    board.do(Fire(0, (1,)), [4, 5, *(2, 5), *BLUE_WINS])
    assert 9 - board[1].hull == damage
    sentence, guns, _ = told(board)
    assert (sentence == "S0 rakes S1 for 3.") == ("raking" in guns) == (damage == 3)
    assert guns.startswith("Her turret, ")


def test_in_the_first_draft_each_raking_die_counts_one_higher():
    board = Board([ship("b1 N", guns="Turret 3/1")], [ship("b2 N")], "first-draft", ("rake",)).begin()
    board.do(Fire(0, (1,)), [2, 3, 5, *BLUE_WINS])
    assert board[1].hull == 6
    assert told(board)[2] == ["Damage, +1 a die: (2) [3] [5] does 3 (1 + 2)"]


def test_a_fort_has_no_stern():
    board = Board([ship("b1", guns="Turret 2/1")], [ship("b2 N", speed=0)], options=("rake",), land=("b2",))
    assert targets_of(board.battle.scene, board.position.ships, 0)[1].conditions.edges == ()


@pytest.mark.parametrize(("path", "steady"), [("", True), ("A", True), ("S", True), ("AS", False)])
def test_a_ship_with_speed_to_spare_rolls_her_ones_again_once(path, steady):
    board = Board([ship("a1 N", guns="Turret 3/1")], [ship("b2")], options=("steady-aim",))
    assert not board.begin()[0].steady
    board.to_blues_move().do(Move(0, path)).do(Move(1))
    board.do(Fire(0, (1,)), [1, 1, 2, *((1, 4, 3) if steady else ()), *BLUE_WINS])
    assert board[1].hull == 9 - steady
    if steady:
        assert told(board)[2][:2] == ["To hit, 4 or more: (2) (1) [4] 1 hit", "With steady aim, her 1s became: [1] [4]"]


def test_steady_aim_hits_a_sixth_more_often():
    plain = Salvo(EDITIONS["two-roll"], 3, 3, 0, 2)
    assert mean(salvo_odds(plain._replace(steady=True))) == pytest.approx(mean(salvo_odds(plain)) * 7 / 6)


@pytest.mark.parametrize(("edition", "raking"), list(product(EDITIONS, (False, True))))
def test_the_odds_of_a_steady_salvo_agree_with_its_dice(edition, raking):
    salvo, rng = Salvo(EDITIONS[edition], 3, 2, 1, 2, raking=raking, steady=True), Random(1)
    rolled = [fire(salvo, lambda count, *_: rng.choices(range(1, 7), k=count))[0] for _ in range(4000)]
    assert sum(rolled) / len(rolled) == pytest.approx(mean(salvo_odds(salvo)), rel=0.05)


@pytest.mark.parametrize(
    ("where", "path", "enemy", "places"),
    [
        ("b3 N", "A", "a2", ["b3", "a1"]),
        ("b2 N", "AA", "b3", ["b3", "b2"]),
        ("a3 NE", "AS", "c2", ["b3", "c1"]),
        ("c3 NE", "A", "b2", ["c3", "a1"]),
        ("b3 N", "A", "a1", ["N", "a1"]),
        ("c3 NE", "A", "a2", ["NE", "a2"]),
        ("a1 SW", "A", "b2", ["SW", "b2"]),
    ],
)
def test_the_sea_rolls_if_the_others_fit_and_it_is_not_her_exit(where, path, enemy, places):
    board = Board([ship(where)], [ship(enemy)], options=("rolling-sea",)).to_blues_move().do(Move(0, path))
    assert [board[0].place, board[1].place] == places
    assert any("The sea rolls" in event.text for event in board.events) == (places[1] != enemy)
    assert board[0].zone_entries == (places[1] == enemy)


def test_the_sea_rolls_once_in_a_move_and_brings_no_ram():
    board = Board([ship("b3 N")], [ship("b3 E")], options=("rolling-sea",)).to_blues_move()
    with pytest.raises(Illegal, match="only turn"):
        board.do(Move(0, "AA"))
    with pytest.raises(Illegal, match="To ram"):
        board.do(Move(0, "A", ram=1))


def test_only_the_open_sea_rolls():
    board = Board([ship("b3 N")], [ship("a2")], options=("rolling-sea",), land=("c1",)).to_blues_move()
    assert board.do(Move(0, "A"))[0].place == "N"
    assert "not open sea" in board.battle.remark


@pytest.mark.parametrize(
    ("option", "blue", "red", "best", "reason"),
    [
        ("rake", ship("a1 E", guns="Turret 3/1", speed=1), ship("b2 N"), {"A"}, "rake"),
        ("bow-and-beam", ship("b2 NE", guns="FW 2/3; P,S 3/3", speed=1), ship("c3"), {"P", "S"}, "bow and beam"),
        ("steady-aim", ship("b2 N", guns="Turret 3/3", speed=1), ship("c3"), {""}, "steady aim"),
    ],
)
def test_the_computer_steers_for_what_an_option_gives(option, blue, red, best, reason):
    board = moving_last(blue, red, (option,))
    choices = {board.battle.quick_choice(board.position, Random(seed)) for seed in range(12)}
    assert {choice.path for choice in choices} == best
    assert reason in board.battle.explain(board.position, choices.pop())


def test_the_computer_rolls_the_sea_to_get_out_of_a_broadside():
    board = moving_last(ship("b3 N", guns="AW 3/3", speed=1), ship("b2 E", guns="P,S 9/3"), ("rolling-sea",))
    assert board.battle.quick_choice(board.position, Random(0)) == Move(0, "A")


def test_a_ram_threatens_only_from_a_ship_that_is_yet_to_move():
    board = Board([ship("b2 E")], [ship("b1 N", guns="ram bow")]).to_blues_move()
    (threat,) = ram_threats(board.battle.scene, board.position, 0)
    # Five dice at right angles, each worth 2/3, half of the time.
    assert (threat.dice, mean(threat.odds)) == (5, pytest.approx(5 / 3))
    assert ram_threats(board.battle.scene, board.position._replace(waiting=(0,)), 0) == []
