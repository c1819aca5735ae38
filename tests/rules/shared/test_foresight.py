from itertools import islice, pairwise
from random import Random

import pytest

from campaign.ai.battle_players import choose, positions
from campaign.core.dice import SeededDice
from campaign.rules.shared.fleet.foresight import BOLDNESS, Forecast
from campaign.rules.shared.fleet.stakes import Stakes
from campaign.rules.shared.measured.sailing import Steer
from tests.rules.shared.fleet_positions import Action, Placed
from tests.rules.test_random_play import RULE_SETS, scratch_draft


def test_a_forecast_gives_each_shot_its_average_and_weakens_the_ship_that_is_hit_first():
    """Five dice that need a 5 do 5/3 hits, a third of a battleship. She answers with two thirds of her fire."""
    sea = Action("dreadnought", [Placed("battleship", 50, 40)], [Placed("battleship", 60, 40)])
    stakes = Stakes(sea.battle, sea.position)
    forecast = Forecast(stakes, ())
    worth = forecast.worth(Steer(0), sea.battle.stages, 1)
    assert forecast.left == pytest.approx([1 - 2 / 9, 1 - 1 / 3])
    assert worth == pytest.approx(stakes.prizes[0] * (BOLDNESS / 3 - 2 / 9))


def test_looking_ahead_he_fires_at_the_ship_that_is_nearly_sunk():
    red = [Placed("battleship", 60, 40), Placed("battleship", 40, 40, damage={"hull": 3})]
    sea = Action("dreadnought", [Placed("battleship", 50, 40)], red).lie_still()
    assert [aim.target for aim in choose("hard", sea.battle, sea.position, (), 0).aims] == [2]


@pytest.mark.parametrize("name", ["dreadnought", "postcard", "jutland-hex", "jutland-table"])
def test_his_orders_are_legal_repeat_exactly_and_are_not_always_the_easy_ones(name):
    differ = 0
    for seed in range(3):
        (engagement,) = scratch_draft(RULE_SETS[name], Random(seed)).world.engagements.values()
        battle, afresh = (RULE_SETS[name].begin(engagement.setup) for _ in range(2))
        for now, _ in pairwise(islice(positions(battle, ("easy", "easy"), SeededDice(seed), ()), 0, 36, 5)):
            for level in ("normal", "hard"):
                choice = choose(level, battle, now, (seed,), 0)
                battle.judge(now, choice)
                differ += choice != choose("easy", battle, now, (seed,), 0)
            assert choice == choose("hard", afresh, now, (seed,), 0)
    assert differ


def test_a_hulk_does_not_draw_his_fire_from_a_ship_at_half_the_range():
    """Hits are doubled within 8 inches. The hulk's double points can be had later, when the other is beaten."""
    blue, *red = (Placed("Black Prince", east, 20) for east in (30, 18, 36))
    sea = Action("jutland-table", [blue], red, ["every-third"])
    while sea.position.phase == "move":
        sea.do(Steer(sea.position.waiting[0]))
    ours, hulk, sound = sea.position.ships
    lost = sea.battle.cards[1].lost({"hull": 7, "A turret": 1, "X turret": 1, "port main": 2, "starboard main": 2})
    now = sea.position._replace(ships=(ours, hulk._replace(lost=lost), sound))
    assert {aim.target for aim in choose("hard", sea.battle, now, (), 0).aims} == {2}


def test_a_glance_gives_the_turns_that_each_sides_guns_need():
    """A battleship's 5/3 hits a turn sink a battlecruiser's 3 in 1.8 turns. Her 4/3 sink his 5 in 3.75."""
    sea = Action("dreadnought", [Placed("battleship", 50, 40)], [Placed("battlecruiser", 90, 40)])
    assert "Blue's guns need about 2 turns and Red's guns need about 4 turns" in sea.battle.at_a_glance(sea.position)
