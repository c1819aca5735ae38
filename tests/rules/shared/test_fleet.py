"""What every fleet action shares: goals, divisions and the commander."""

from random import Random

import pytest

from campaign.ai.battle_players import BATTLE_PLAYERS
from campaign.rules.registry import rule_set
from campaign.rules.setup import Combatant, Force, Goal, Setup, Situation
from campaign.rules.shared.measured.sailing import Steer
from tests.rules.shared.fleet_positions import Action, Placed, card_of


def far_apart(**more):
    return Action("dreadnought", [Placed("battleship", 10, 40)], [Placed("battleship", 150, 40)], **more)


@pytest.mark.parametrize(
    ("rules", "card", "width", "depth", "length"),
    [
        ("dreadnought", "battleship", 180, 90, 2),
        ("postcard", "frigate", 180, 120, 3),
        ("jutland-table", "Goeben", 72, 48, 2),
    ],
)
def test_the_size_of_the_ground_and_of_a_base(rules, card, width, depth, length):
    waters = Action(rules, [Placed(card, 5, 5)], [Placed(card, 60, 40)]).battle.waters
    assert (waters.width / 100, waters.depth / 100) == (width, depth)
    assert (2 * waters.base.bow / 100, 2 * waters.base.beam / 100) == (length, 1)


def test_a_side_with_no_goal_wins_by_foiling_the_other():
    assert far_apart(goals=((Goal(beat=("ship-1",)),), ())).wait_out().position.winner == 1


def test_a_ship_that_is_still_there_at_the_end_has_got_away():
    sea = far_apart(goals=((Goal(escape=("ship-0",)),), ())).wait_out()
    assert (sea.position.turn, sea.position.winner) == (16, 0)


def test_ships_of_one_fleet_size_and_speed_form_divisions_of_up_to_four():
    rules = rule_set("postcard")

    def divisions(*blue):
        ships = [*((0, *ship) for ship in blue), (1, "frigate", "Red", {})]
        combatants = tuple(
            Combatant(str(n), str(n), side, card_of(rules, kind), None, damage, fleet=fleet)
            for n, (side, kind, fleet, damage) in enumerate(ships)
        )
        setup = Setup(rules.name, "standard", (), (Force("blue", "Blue"), Force("red", "Red")), combatants, None)
        return sorted(len(line) for line in rules.begin(rules.arrange(setup, Situation())).opening().divisions[:-1])

    frigate = "frigate", "A", {}
    assert divisions(*[frigate] * 4) == [4]
    assert divisions(*[frigate] * 5) == [2, 3]
    assert divisions(frigate, ("corvette", "A", {})) == [2]
    for unlike in (("frigate", "B", {}), ("aviso", "A", {}), ("frigate", "A", {"hull": 1})):
        assert divisions(frigate, unlike) == [1, 1]


def test_the_commander_closes_the_range_while_it_is_long():
    sea = far_apart()
    assert sea.do(sea.battle.quick_choice(sea.position, Random(0))).at(0)[0] > 15


def test_a_ship_with_no_weapons_makes_for_the_edge():
    sea = Action("postcard", [Placed("merchant", 5, 60, 270)], [Placed("frigate", 100, 60)])
    assert sea.do(sea.battle.quick_choice(sea.position, Random(0))).status(0) == "left"


def test_every_level_plays_a_fleet_action_alike():
    sea = far_apart()
    (order,) = {BATTLE_PLAYERS[level](sea.battle, sea.position, Random(1)) for level in ("easy", "normal", "hard")}
    assert isinstance(order, Steer)
