"""Where a hit lands, and the wound table, as the help gives them."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from campaign.core.dice import LooseDice, SeededDice
from campaign.core.odds import mean
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.combat.odds import salvo_odds
from campaign.rules.games.ironclad.combat.targets import attacks_in
from campaign.rules.games.ironclad.model.position import Fire, Move
from campaign.rules.games.ironclad.model.scene import Start
from campaign.rules.games.ironclad.turn import wounding
from tests.helpers import content
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship

TWO_DAMAGE, ONE_DAMAGE = [4, 4], [4, 1]
"""For one die of penetration 3, at range 1 and against no armour."""
AHEAD, ABEAM, ASTERN = "b3 S", "c2 N", "b3 N"
"""Where the target lies, for a firer on b2 to be so placed from her."""


def duel(at=AHEAD, damage=None, options=("wounds",), high=False, guns="AW 2/1", land=(), cells=(), **target):
    firer = ship("b2", guns="Turret 1/3")
    setup = Board([firer], [ship(at, damage, guns=guns, **dict(cells))], options=options, land=land).battle.setup
    sides = replace(setup.sides[0], aims_high=high), setup.sides[1]
    return Board(setup=replace(setup, sides=sides, ships=(setup.ships[0], replace(setup.ships[1], **target)))).begin()


def after_a_hit(dice, at=AHEAD, damage=None, then=BLUE_WINS, **more):
    """Her damage, once the firer has rolled these dice and she has held her fire."""
    board = duel(at, damage, **more)
    if 1 in board.position.waiting:
        board.do(Fire(0, (1,))).do(Fire(1, (None,) * len(board[1].guns)), [*dice, *then])
    else:
        board.do(Fire(0, (1,)), [*dice, *then])
    return board.battle.standings(board.position)[1].damage


@pytest.mark.parametrize(
    ("face", "sails", "wound"),
    [
        (1, False, "waterline"),
        (2, False, "funnel"),
        (3, True, "rigging"),
        (3, False, "bunker"),
        (4, False, "AW"),
        (5, False, "casualties"),
        (6, False, "engine"),
    ],
)
def test_each_row_of_the_table_for_one_more_die(face, sails, wound):
    assert after_a_hit([*TWO_DAMAGE, face], sails=sails) == {"hull": 2, wound: 1}


@pytest.mark.parametrize(("spot", "wound"), [("aft", "steering"), ("midships", "engine"), ("fore", "engine")])
def test_a_six_is_the_rudder_only_aft(monkeypatch, spot, wound):
    monkeypatch.setattr(wounding, "FROM_ABEAM", (spot,) * 6)
    assert after_a_hit([*TWO_DAMAGE, 6], ABEAM) == {"hull": 2, wound: 1}


@pytest.mark.parametrize(("face", "wound"), [(2, "rigging"), (3, "rigging"), (6, "waterline")])
def test_a_ship_under_sail_has_no_funnel_or_engine_to_hit(face, wound):
    assert after_a_hit([*TWO_DAMAGE, face], start=Start("b3", "S", under_sail=True)) == {"hull": 2, wound: 1}


def test_no_die_is_rolled_for_one_damage_for_a_wreck_or_without_the_option():
    assert after_a_hit(ONE_DAMAGE) == {"hull": 1}
    assert after_a_hit(TWO_DAMAGE, damage={"hull": 7}, then=()) == {"hull": 9}
    assert after_a_hit(TWO_DAMAGE, options=()) == {"hull": 2}


def test_wounds_take_the_place_of_gun_hits():
    assert after_a_hit([*TWO_DAMAGE, 2], options=("gun-hits", "wounds")) == {"hull": 2, "funnel": 1}


@pytest.mark.parametrize(
    ("had", "face", "gains"),
    [
        ({"waterline": 1}, 1, {"funnel": 1}),
        ({"waterline": 1, "funnel": 1}, 1, {"bunker": 1}),
        ({"engine": 1}, 6, {"waterline": 1}),
        ({"AW": 1}, 4, {"AW": 2}),
        ({"AW": 2}, 4, {"casualties": 1}),
        ({"waterline": 1, "funnel": 1, "bunker": 1, "AW": 2, "casualties": 1, "engine": 1}, 3, {}),
    ],
)
def test_a_wound_that_she_has_passes_to_the_next_row_but_a_gun_can_come_again(had, face, gains):
    assert after_a_hit([*TWO_DAMAGE, face], damage=had) == {"hull": 2, **had, **gains}


def test_the_gun_is_from_the_largest_battery_that_bears():
    assert after_a_hit([*TWO_DAMAGE, 4], ABEAM, guns="FW 3/1; P,S 2/1") == {"hull": 2, "port": 1}


@pytest.mark.parametrize(("face", "lost"), [(1, {}), (3, {}), (4, {"AW": 1}), (6, {})])
def test_a_fort_is_wounded_only_on_a_four(face, lost):
    assert after_a_hit([*TWO_DAMAGE, face], land=("b3",), cells={"speed": 0}) == {"hull": 2, **lost}


def test_a_ram_that_does_two_wounds_her():
    board = Board([ship("b1 N"), ship("a3")], [ship("b2 E")], options=("wounds",)).to_blues_move()
    board.do(Move(0, "A", ram=2), [4, 6, 1, 1, 2, 4, 1, 1])
    assert [standing.damage for standing in board.battle.standings(board.position)] == [
        {"hull": 1},
        {},
        {"hull": 2, "funnel": 1},
    ]
    assert board.events[-1].spot == "fore"


@pytest.mark.parametrize(("face", "opens"), [(1, True), (2, True), (3, False)])
def test_a_scar_opens_on_one_or_two_when_she_is_wounded(face, opens):
    assert ("waterline" in after_a_hit([*TWO_DAMAGE, 2, face], scars=("waterline",))) == opens


def test_a_scar_is_not_tried_by_a_plain_hit_or_by_its_own_wound():
    assert after_a_hit(ONE_DAMAGE, scars=("waterline",)) == {"hull": 1}
    assert after_a_hit([*TWO_DAMAGE, 1], scars=("waterline",)) == {"hull": 2, "waterline": 1}


@pytest.mark.parametrize(("critical", "harm"), [(2, {"steering": 1}), (3, {"engine": 1}), (4, {"AW": 2})])
def test_the_lasting_harms_of_the_critical_table_try_her_scars_too(critical, harm):
    scar, holds_on = 1, 6
    damage = after_a_hit([*ONE_DAMAGE, critical, scar, holds_on], damage={"hull": 5}, scars=("bunker",))
    assert damage == {"hull": 6, "bunker": 1, **harm}


@pytest.mark.parametrize(
    ("dice", "had", "result"),
    [
        ([*ONE_DAMAGE, 3], {}, {"funnel": 1}),
        ([*TWO_DAMAGE, 4], {}, {"hull": 1, "rigging": 1}),
        ([*ONE_DAMAGE, 6], {"rigging": 1}, {"rigging": 1, "funnel": 1}),
        ([*ONE_DAMAGE, 1], {"rigging": 1, "funnel": 1}, {"rigging": 1, "funnel": 1}),
        ([3], {}, {}),
    ],
)
def test_a_chaser_that_aims_high_does_one_less_and_wounds_her_aloft(dice, had, result):
    assert after_a_hit(dice, damage=had, high=True, sails=True) == result


def test_the_odds_of_aiming_high_are_those_of_one_less():
    low, high = (
        salvo_odds(attacks_in(board.battle.scene, board.position.ships, Fire(0, (1,)))[0].salvo)
        for board in (duel(), duel(high=True))
    )
    assert mean(high) == pytest.approx(mean(low) - (1 - low[0]))


@pytest.mark.parametrize(
    ("at", "sixths"),
    [
        (AHEAD, {"fore": 4, "midships": 2}),
        ("c3 S", {"fore": 4, "midships": 2}),
        (ABEAM, {"fore": 2, "midships": 2, "aft": 2}),
        ("b2 N", {"fore": 2, "midships": 2, "aft": 2}),
        ("c3 N", {"midships": 2, "aft": 4}),
        (ASTERN, {"midships": 2, "aft": 4}),
    ],
)
def test_where_a_hit_lands_follows_from_where_the_firer_lay(at, sixths):
    board = duel(at, options=(), guns="none")
    shots = (board.battle.apply(board.position, Fire(0, (1,)), SeededDice(seed)).events[0] for seed in range(1500))
    spots = Counter((event.spot, bool(event.change)) for event in shots)
    assert spots.pop((None, False))
    assert {spot: round(6 * count / spots.total()) for (spot, _), count in spots.items()} == sixths


@pytest.mark.parametrize("options", [(), ("wounds",)])
def test_the_place_of_a_hit_disturbs_no_other_die(options):
    """A play-out keeps no log and rolls for no place, and yet must come out the same from one stream of dice."""
    battle, rng = IroncladBattle(replace(content("cherbourg").setup, options=options)), Random(1)
    told, untold, position, spots = LooseDice(Random(2)), LooseDice(Random(2)), battle.opening(), set()
    while battle.decision(position):
        choice = battle.quick_choice(position, rng)
        step = battle.apply(position, choice, told)
        position = battle.play(position, choice, untold)
        assert step.position == position
        spots |= {event.spot for event in step.events if event.spot}
    assert spots
