from collections import Counter
from random import Random

import pytest

from campaign.core.dice import LooseDice, NeedDice, TypedDice
from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.model.board import FULL, HALF, NONE, bears_on
from campaign.rules.games.ironclad.model.editions import EDITIONS
from campaign.rules.games.ironclad.model.position import Fire
from campaign.rules.registry import rule_set
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship


def shot(edition, guns, armour, distance):
    return rule_set("ironclad").shot({"edition": edition, "guns": guns, "armour": str(armour), "range": str(distance)})


@pytest.mark.parametrize(
    ("edition", "guns", "armour", "distance", "faces", "damage"),
    [
        ("first-draft", "2/2", 0, 1, [3, 4], 1),
        ("first-draft", "2/3", 1, 3, [6, 5, 1, 6, 4], 5),
        ("first-draft", "1/1", "0, chain", 2, [5], 0),
        ("first-draft", "1/2", "0, chain", 2, [5], 1),
        ("single-roll", "3/1", 0, 3, [2, 3, 5], 2),
        ("single-roll", "1/1", 0, 1, [6, 1], 2),
        ("single-roll", "1/1", 9, 1, [6, 6, 5], 2),
        ("ranged-roll", "2/3", 0, 1, [1, 3], 2),
        ("ranged-roll", "2/0", 0, 2, [3, 4], 1),
        ("ranged-roll", "2/0", 0, 3, [4, 5], 1),
        ("two-roll", "3/0", 0, 1, [3, 4, 5, 3, 4], 1),
        ("two-roll", "2/3", 0, 3, [5, 6, 6, 1, 3, 4], 3),
        ("two-roll", "1/1", 9, 1, [4, 6], 1),
        ("revised", "2/0", 0, 1, [6, 4, 3, 5], 1),
        ("revised", "1/1", 0, 2, [5, 5], 2),
        ("revised", "2/3", 0, 1, [4, 4, 5, 4, 2, 2], 5),
        ("revised", "1/1", 0, 1, [4, 6, 1, 3], 4),
        ("revised", "1/1", 9, 1, [4, 6, 5], 1),
    ],
)
def test_each_edition(edition, guns, armour, distance, faces, damage):
    dice = TypedDice(faces)
    assert shot(edition, guns, armour, distance).roll(dice)[0] == damage
    assert not dice.left


def test_typed_dice_say_what_they_need():
    with pytest.raises(NeedDice, match="Need 3 dice to hit"):
        shot("two-roll", "3/3", 0, 1).roll(TypedDice([]))


def test_odds_worked_by_hand():
    # Revised at range 3: a 6 to hit, then 4 or 5 does 1. A 6 does 2, and its next die adds nothing on 1-3.
    odds = shot("revised", "1/0", 0, 3).odds()
    assert [odds[n] for n in range(3)] == pytest.approx([5 / 6 + 1 / 12, 1 / 18, 1 / 72])
    # Single roll: nothing on 1-3; 1 on a 4 or 5, or on a 6 whose extra die fails.
    odds = shot("single-roll", "1/0", 0, 1).odds()
    assert [odds[0], odds[1]] == pytest.approx([1 / 2, 1 / 3 + 1 / 12])
    # Two rolls: each die is 6/5 dice with its extras, half of them hit, and +3 does 1.5 a hit.
    odds = shot("two-roll", "3/3", 0, 1).odds()
    assert sum(damage * chance for damage, chance in odds.items()) == pytest.approx(2.7)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("guns", "armour", "distance"), [("3/3", 0, 1), ("2/1", 2, 2)])
def test_odds_agree_with_the_dice(edition, guns, armour, distance):
    attack, rng, rolls = shot(edition, guns, armour, distance), Random(1), 8000
    seen = Counter(attack.roll(LooseDice(rng))[0] for _ in range(rolls))
    assert sum(attack.odds().values()) == pytest.approx(1)
    for damage, chance in attack.odds().items():
        assert seen[damage] / rolls == pytest.approx(chance, abs=0.02)


@pytest.mark.parametrize(
    ("origin", "heading", "target", "forward", "starboard", "aft"),
    [
        ("a1", 0, "a3", FULL, NONE, NONE),
        ("a1", 0, "b3", FULL, NONE, NONE),
        ("a1", 0, "c3", HALF, NONE, NONE),
        ("a1", 0, "c2", NONE, HALF, NONE),
        ("a1", 7, "b3", NONE, HALF, NONE),
        ("a1", 0, "c1", NONE, FULL, NONE),
        ("a1", 7, "c2", NONE, HALF, NONE),
        ("a2", 0, "c1", NONE, HALF, NONE),
        ("a3", 0, "c1", NONE, HALF, HALF),
        ("a3", 0, "b1", NONE, NONE, FULL),
        ("a3", 0, "a1", NONE, NONE, FULL),
        ("b2", 3, "b2", NONE, FULL, NONE),
    ],
)
def test_arcs(origin, heading, target, forward, starboard, aft):
    shares = [bears_on(mounting, origin, heading, target) for mounting in ("FW", "starboard", "pivot", "AW", "turret")]
    assert shares == [forward, starboard, starboard, aft, FULL]
    assert bears_on("port", origin, heading, target) == (FULL if origin == target else NONE)


@pytest.mark.parametrize(
    ("target", "usual", "revised"), [("a1", 1, 1), ("b2", 1, 2), ("c1", 2, 3), ("c2", 2, 3), ("c3", 3, 3)]
)
def test_ranges(target, usual, revised):
    assert (EDITIONS["two-roll"].range("a1", target), EDITIONS["revised"].range("a1", target)) == (usual, revised)


def test_half_dice_round_down_battery_by_battery():
    board = Board([ship("a1 N", guns="starboard 1/1; PS 3/3")], [ship("c2")]).begin()
    with pytest.raises(Illegal, match="starboard battery cannot fire"):
        board.do(Fire(0, (1, 1)))
    board.do(Fire(0, (None, 1)), [1, *BLUE_WINS])


@pytest.mark.parametrize(("between", "blocked"), [("b2", True), ("b1", False)])
def test_a_ship_exactly_midway_blocks_fire(between, blocked):
    board = Board([ship("a1", guns="Turret 1/1"), ship(between)], [ship("c3")])
    board.begin(BLUE_WINS if blocked else ())
    assert board.position.phase == ("initiative" if blocked else "fire")


def test_a_ship_alongside_is_on_one_beam():
    board = Board([ship("b2", guns="P,S 2/2")], [ship("b2")]).begin()
    with pytest.raises(Illegal, match="not both"):
        board.do(Fire(0, (1, 1)))
    board.do(Fire(0, (None, 1)), [1, 1, *BLUE_WINS])


def test_fire_is_simultaneous():
    frail = {"hull": 2, "critical_point": 0, "guns": "Turret 1/3"}
    board = Board([ship("b2", **frail)], [ship("b3", **frail)]).begin()
    board.do(Fire(0, (1,))).do(Fire(1, (0,)), [4, 5, 4, 5])
    assert [board[0].status, board[1].status] == ["sunk", "sunk"]
    assert board.position.winner is None


def test_first_draft_pools_and_only_rifles_reach_three():
    guns = "FW 2/1; Turret 1/3"
    near = Board([ship("a1 NE", guns=guns)], [ship("b2", armour="1, chain")], "first-draft").begin()
    assert near.do(Fire(0, (1, 1)), [4, 4, 5, 1, *BLUE_WINS])[1].hull == 7
    far = Board([ship("a1 NE", guns=guns)], [ship("c3")], "first-draft").begin()
    with pytest.raises(Illegal):
        far.do(Fire(0, (1, 1)))


@pytest.mark.parametrize(("heading", "guns"), [("N", (3, 1, 2)), ("E", (2, 2, 2))])
def test_a_gun_hit_takes_the_largest_battery_that_bears_or_else_the_largest(heading, guns):
    target = ship(f"c2 {heading}", guns="FW 3/1; P,S 2/1")
    board = Board([ship("b2", guns="Turret 1/3")], [target], options=("gun-hits",)).begin()
    if heading == "N":
        board.do(Fire(0, (1,))).do(Fire(1, (None,) * 3), [4, 4, 6, *BLUE_WINS])
    else:
        board.do(Fire(0, (1,)), [4, 4, 6, *BLUE_WINS])
    assert board[1].guns == guns


@pytest.mark.parametrize(("distance", "need"), [(1, 4), (2, 5), (3, 6)])
def test_a_die_hits_on_four_five_or_six_by_range(distance, need):
    dice = [need - 1, need, *([1] if need == 6 else []), 4]
    assert shot("two-roll", "2/0", 0, distance).roll(TypedDice(dice))[0] == 1


def test_a_damage_die_does_one_on_four_to_six_and_two_on_seven():
    damage = [shot("two-roll", "1/3", 1, 1).roll(TypedDice([4, face]))[0] for face in range(1, 7)]
    assert damage == [0, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(("guns", "face", "hull"), [("1/1", 3, 9), ("1/1", 4, 8), ("1/2", 2, 8)])
def test_chain_adds_one_against_penetration_one_only(guns, face, hull):
    board = Board([ship("b2", guns=f"Turret {guns}")], [ship("b3", armour="0, chain")]).begin()
    assert board.do(Fire(0, (1,)), [4, face, *BLUE_WINS])[1].hull == hull


@pytest.mark.parametrize(("second", "hull"), [("1/1", 8), ("1/2", 7)])
def test_in_a_pool_chain_counts_only_if_every_gun_has_penetration_one(second, hull):
    board = Board([ship("b2", guns=f"FW 1/1; Turret {second}")], [ship("b3", armour="0, chain")], "first-draft")
    assert board.begin().do(Fire(0, (1, 1)), [4, 4, *BLUE_WINS])[1].hull == hull


def test_a_turret_fires_once_a_turn():
    board = Board([ship("b2", guns="Turret 1/1")], [ship("b3"), ship("b1")]).begin()
    with pytest.raises(Illegal, match="each needs a target or none"):
        board.do(Fire(0, (1, 2)))
    assert board.do(Fire(0, (2,)), [1, *BLUE_WINS]).position.phase == "initiative"


def test_a_battery_that_was_damaged_before_the_battle_rolls_fewer_dice():
    board = Board([ship("b2", {"turret": 2}, guns="Turret 3/0")], [ship("b3")]).begin()
    assert board.do(Fire(0, (1,)), [4, 4, *BLUE_WINS])[1].hull == 8


@pytest.mark.parametrize(("between", "land"), [(ship("b2"), ()), (ship("b2", speed=0), ("b2",))])
def test_an_enemy_or_a_fort_between_blocks_fire(between, land):
    board = Board([ship("a1", guns="Turret 1/1")], [between, ship("c3")], land=land).begin()
    with pytest.raises(Illegal, match="cannot fire"):
        board.do(Fire(0, (2,)))


def test_nobody_fires_into_or_out_of_a_zone():
    board = Board([ship("N", guns="Turret 1/1")], [ship("b3", guns="Turret 1/1")])
    assert board.begin(BLUE_WINS).position.phase == "initiative"


def test_real_dice_go_ship_by_ship_and_battery_by_battery_whoever_was_given_her_target_first():
    board = Board([ship("b2", guns="FW 1/0; Turret 1/3"), ship("a3", guns="Turret 1/0")], [ship("b3")]).begin()
    board.do(Fire(1, (2,))).do(Fire(0, (2, 2)), [*(6, 1, 4), *(4, 4), 1, *BLUE_WINS])
    shots = [(event.attacker, event.battery, event.change) for event in board.events if event.kind == "fire"]
    assert shots == [(0, "FW 1/0", -1), (0, "turret 1/3", -2), (1, "turret 1/0", 0)]


@pytest.mark.parametrize("dice", [[4, 3], [4, 4, 5]], ids=["one damage rolls no die", "a five is no gun hit"])
def test_a_gun_hit_needs_two_damage_and_then_a_six(dice):
    board = Board([ship("b2", guns="Turret 1/3")], [ship("b3", guns="FW 2/1")], options=("gun-hits",)).begin()
    assert board.do(Fire(0, (1,)), [*dice, *BLUE_WINS])[1].guns == (2,)


@pytest.mark.parametrize(("options", "dice"), [((), 1), (("wide-bow",), 2)])
def test_with_a_wide_bow_forward_guns_fire_in_full_at_45_degrees(options, dice):
    board = Board([ship("a1 N", guns="FW 2/0")], [ship("b2")], options=options).begin()
    assert board.do(Fire(0, (1,)), [*[4] * 2 * dice, *BLUE_WINS])[1].hull == 9 - dice
