"""Measured waters, tried with dreadnoughts: bases 2 by 1, and 3 inches between ships in line."""

from itertools import combinations
from random import Random

import pytest

from campaign.core.dice import SeededDice
from campaign.core.errors import Illegal
from campaign.rules.registry import rule_set
from campaign.rules.shared.fleet.position import Fire
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.sailing import Join, Steer
from tests.helpers import content
from tests.rules.shared.fleet_positions import Action, Placed

FAR_OFF = [Placed("battleship", 170, 80)]


def line(*others, ships=3):
    blue = [Placed("battleship", 50, 40, 90, "A"), *[Placed("battleship", fleet="A")] * (ships - 1)]
    return Action("dreadnought", [*blue, *others], FAR_OFF)


def test_a_line_follows_its_leader_and_turns_where_she_turned():
    sea = line(ships=4).do(Steer(0, 600, -90, 100))
    assert [sea.at(n) for n in range(4)] == [(51, 45, 0), (51, 42, 0), (50, 40, 90), (47, 40, 90)]
    sea.lie_still().do(Steer(0, 600))
    assert [sea.at(n) for n in range(4)] == [(51, 51, 0), (51, 48, 0), (51, 45, 0), (51, 42, 0)]


def test_a_detached_ship_takes_her_own_orders_and_can_fall_in_again():
    sea = line().do(Steer(1, 600, 90, alone=True))
    assert (sea.at(1), sea.at(0), sea.asks) == ((47, 34, 180), (50, 40, 90), ("move", "Blue"))
    sea.do(Steer(0, 200))
    assert sea.at(2) == (49, 40, 90)
    sea.lie_still().do(Join(1, 0))
    assert sea.waiting_lines == [(0, 2, 1)]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Steer(0, 601), "from 0 to 6 in"),
        (Steer(0, -1), "from 0 to 6 in"),
        (Steer(0, 600, 91), "90 degrees at most"),
        (Steer(0, 300, 45, 301), "at some point of her move"),
        (Steer(1, 600), "follows Ship 0. Detach her first"),
        (Steer(3, 600), "not that ship's turn"),
        (Steer(0, 600, ram=True), "no ramming"),
        (Join(0, 0), "cannot follow herself"),
        (Fire(()), "cannot be done in the move step"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(order, reason):
    with pytest.raises(Illegal, match=reason):
        line().do(order)


def test_a_move_stops_short_of_another_base_with_room_to_turn_away():
    sea = line(Placed("battleship", 55, 40), ships=1).do(Steer(0, 600))
    # Her bow is 1 inch from her centre, and the other's side half an inch from hers.
    assert 53.25 < sea.at(0)[0] < 53.5
    assert "short of Ship 1" in sea.events[-1].text
    assert sea.lie_still().lie_still().do(Steer(0, 600, 90)).at(0)[1:] == (34, 180)


def test_a_follower_sheers_round_what_is_in_her_way():
    sea = line(Placed("battleship", 47, 50), ships=3).do(Steer(1, 0, alone=True)).do(Steer(0, 600))
    assert sea.at(2)[0] > 47


def test_a_ship_that_crosses_the_edge_has_left():
    sea = Action("dreadnought", [Placed("battleship", 6, 40, 270), Placed("battleship", 5, 50, 270)], FAR_OFF)
    sea.do(Steer(0, 600)).do(Steer(1, 600))
    assert [sea.status(n) for n in (0, 1)] == ["fighting", "left"]


@pytest.mark.parametrize(
    ("ships", "reason"),
    [
        ([Placed("battleship", 181, 5)], "off the table"),
        ([Placed("battleship")], "nowhere to start"),
        ([Placed("battleship", float("nan"), 5)], "nowhere to start"),
        ([Placed("battleship", 5, 5), Placed("battleship", 5.9, 5)], "on top of Ship 0"),
    ],
)
def test_a_start_that_cannot_be_is_refused(ships, reason):
    with pytest.raises(Illegal, match=reason):
        Action("dreadnought", ships, FAR_OFF)


@pytest.mark.parametrize("name", ["jutland-half", "heligoland", "goeben"])
def test_bases_never_overlap_and_nobody_moves_or_turns_too_far(name):
    setup, rng = content(name).setup, Random(3)
    battle = rule_set(setup.rules).begin(setup)
    position = battle.opening()
    while battle.decision(position):
        before = position
        position = battle.apply(position, battle.quick_choice(position, rng), SeededDice(1)).position
        for index, (was, now) in enumerate(zip(before.ships, position.ships, strict=True)):
            assert geometry.distance(was, now) <= battle.speed(before, index) + 2
            assert abs(geometry.turn_between(was.heading, now.heading)) <= 90
        there = [ship for ship in position.ships if ship.status in ("fighting", "burning")]
        assert not any(geometry.overlap(*pair, battle.waters.base) for pair in combinations(there, 2))


def test_the_commander_turns_his_broadside_to_the_enemy_and_keeps_his_line():
    blue = [Placed("battleship", 50, 40, 90, "A"), Placed("battleship", fleet="A")]
    sea = Action("dreadnought", blue, [Placed("battleship", 67, 40, 270)])
    sea.do(sea.battle.quick_choice(sea.position, Random(0)))
    assert sea.battle.waters.sight(sea.position.ships[0], sea.position.ships[2]).arc in ("port", "starboard")
    assert (0, 1) in sea.position.divisions


def test_a_ship_at_anchor_cannot_move_in_the_first_turn():
    sea = Action("dreadnought", [Placed("battleship", 50, 40, under_way=False)], FAR_OFF)
    assert (sea.asks, sea.lie_still().asks) == (("move", "Red"), ("move", "Blue"))


@pytest.mark.parametrize(("north", "heading"), [(41.2, 90), (41.6, 0)])
def test_she_does_not_make_a_turn_that_would_swing_her_on_to_another_base(north, heading):
    assert line(Placed("battleship", 50, north, 90), ships=1).do(Steer(0, 0, -90)).at(0) == (50, 40, heading)


def test_a_ship_that_cannot_move_drops_out_of_her_line():
    blue = [
        Placed("frigate", 50, 40, 90, "A"),
        Placed("frigate", fleet="A", damage={"hull": 2}),
        Placed("frigate", fleet="A"),
    ]
    assert Action("postcard", blue, [Placed("frigate", 170, 80)]).waiting_lines == [(0, 2)]
