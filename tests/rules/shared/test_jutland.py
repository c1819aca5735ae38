"""What both Jutland games share, tried on hexes."""

from random import Random

import pytest

from campaign.core.dice import TypedDice
from campaign.rules.games.jutland_hex.grid import Sail
from campaign.rules.registry import rule_set
from campaign.rules.shared.jutland.marking import Mark
from tests.rules.shared.fleet_positions import Action, Placed

SHIP = {"class": "BB", "hull": "10", "speed": "4", "guns": "12 at 8; 4 at 4"}
DESTROYER = {"class": "DD", "hull": "2", "speed": "5", "torpedoes": "1"}
HULK = {"class": "BB", "hull": "10", "speed": "4"}
INITIATIVE = 1, 6
FLOTATION, MAIN, SECONDARY = range(3)


def firing(blue, red, column=15, damage=None):
    red = Placed(red, column, 10, damage=damage or {})
    return Action("jutland-hex", [Placed(blue, 10, 10)], [red]).lie_still().lie_still()


@pytest.mark.parametrize(("dice", "first"), [((2, 5), "Blue"), ((5, 2), "Red"), ((3, 3, 4, 1), "Red")])
def test_the_loser_of_the_initiative_moves_first(dice, first):
    assert Action("jutland-hex", [Placed(SHIP, 1, 1)], [Placed(SHIP, 20, 20)], dice=dice).asks == ("move", first)


def test_a_ship_that_is_sunk_still_fires():
    sea = firing({**SHIP, "hull": "2"}, {**SHIP, "hull": "2"}).fire((0, 0, 1)).fire((1, 0, 0), dice=[2, 2])
    sea.do(Mark((FLOTATION, FLOTATION))).do(Mark((FLOTATION, FLOTATION)))
    assert (sea.status(0), sea.status(1)) == ("sunk", "sunk")


def test_torpedoes_come_after_the_marking_of_hits():
    sea = firing({**SHIP, "class": "CL", "torpedoes": "1"}, SHIP, 12).fire((0, 0, 1)).fire(dice=[1])
    assert (sea.asks, sea.do(Mark((MAIN,))).asks) == (("mark", "Red"), ("torpedo", "Blue"))


def test_torpedoes_are_fired_at_once_so_that_a_ship_that_is_sunk_still_launches():
    sea = firing(DESTROYER, DESTROYER, 11).fire((0, 0, 1)).fire((1, 0, 0), dice=[4, 2, 4, 2])
    assert (sea.status(0), sea.status(1)) == ("sunk", "sunk")


@pytest.mark.parametrize(("column", "preselected"), [(12, 1), (13, 0)])
def test_a_torpedo_that_needs_a_six_is_not_preselected(column, preselected):
    sea = firing(DESTROYER, HULK, column)
    assert (sea.asks[0], len(sea.battle.quick_choice(sea.position, Random(0)).aims)) == ("torpedo", preselected)


@pytest.mark.parametrize(
    ("damage", "speed"), [({"hull": 1}, 3), ({"hull": 3}, 1), ({"hull": 9}, 1), ({"engine": 1}, 3)]
)
def test_each_box_of_flotation_or_engine_costs_one_speed_down_to_one(damage, speed):
    sea = firing(SHIP, SHIP, damage=damage)
    assert sea.battle.speed(sea.position, 1) == 100 * speed


@pytest.mark.parametrize(
    ("factors", "hits"),
    [(2, [0, 0, 1, 1, 1, 1]), (4, [0, 1, 1, 1, 2, 2]), (8, [1, 1, 2, 3, 3, 4]), (12, [1, 2, 3, 4, 5, 6])],
)
def test_the_gunnery_table(factors, hits):
    shot = rule_set("jutland-hex").shot({"factors": str(factors)})
    assert [shot.roll(TypedDice([face]))[0] for face in range(1, 7)] == hits


def test_a_six_that_does_no_damage_brings_no_critical():
    sea = Action("jutland-table", [Placed("Lützow", 10, 20)], [Placed("Goeben", 30, 20)]).lie_still().lie_still()
    sea.fire((0, 0, 1)).fire(dice=[6, *(1, 2, 3, 3), *INITIATIVE])
    assert (sea.position.turn, sea.damage(1)) == (2, {})


def test_after_eighteen_turns_each_box_of_flotation_or_main_guns_is_a_point():
    sea = firing(SHIP, SHIP).fire((0, 0, 1)).fire(dice=[4]).do(Mark((FLOTATION, MAIN, MAIN, SECONDARY)), *INITIATIVE)
    sea.wait_out()
    assert (sea.position.turn, sea.scores(), sea.position.winner) == (18, ["3 points", "0 points"], 0)


def test_a_ship_sunk_scores_double_the_boxes_that_she_began_with():
    sea = firing(SHIP, SHIP, damage={"hull": 9, "main": 2}).fire((0, 0, 1)).fire(dice=[1]).do(Mark((FLOTATION,)))
    assert sea.scores()[0] == "22 points"


def test_a_ship_that_leaves_concedes_half_the_boxes_that_she_has_left():
    sea = Action("jutland-hex", [Placed(SHIP, 10, 0, 180, damage={"main": 1})], [Placed(SHIP, 20, 20)])
    assert sea.do(Sail(0, "A")).scores()[1] == "10.5 points"


def test_fire_is_at_once_so_that_nobody_turns_to_another_target_when_hers_sinks():
    blue = [Placed(DESTROYER, 10, 10)] * 2
    sea = Action("jutland-hex", blue, [Placed({**HULK, "hull": "2"}, 11, 10), Placed(HULK, 9, 10)])
    sea.lie_still().lie_still().fire((0, 0, 2), (1, 0, 2), dice=[*(4, 2), *(4, 6), *INITIATIVE])
    assert (sea.status(2), sea.hull(3)) == ("sunk", 10)
