from random import Random

import pytest

from campaign.core.errors import Illegal
from campaign.rules.shared.fleet.waters import Ground
from campaign.rules.shared.measured.sailing import Steer
from tests.rules.shared.fleet_positions import Action, Placed

INITIATIVE = (1, 6)
GUNS = {"jutland-table": "8 BB (4 x 2)", "jutland-hex": "8 at 8"}


def ship(rules, kind, speed):
    return {"class": kind, "hull": "9", "speed": str(speed), "guns": GUNS[rules], "torpedoes": "1"}


def at_sea(air, sea, rules="jutland-table", kind="BB", speed=6, gap=20, ground=None):
    blue, red = Placed(ship(rules, kind, speed), 2, 10), Placed(ship(rules, "BB", 6), 2 + gap, 10)
    return Action(rules, [blue], [red], ["weather"], ground, dice=(*filter(None, (air, sea)), *INITIATIVE))


@pytest.mark.parametrize(
    ("rules", "limits"), [("jutland-table", [12, 24, 24, 48, 48, 48]), ("jutland-hex", [3, 6, 6, 8, 8, 8])]
)
def test_the_opening_die_sets_how_far_a_battleship_can_fire(rules, limits):
    seas = [at_sea(face, 1, rules) for face in range(1, 7)]
    assert [sea.battle.reach(sea.position, 0) / 100 for sea in seas] == limits


@pytest.mark.parametrize(
    ("rules", "kind", "speed", "slowed", "sees"),
    [
        *(("jutland-table", "DD", 12, 8, 8), ("jutland-table", "DD", 11, 8, 8), ("jutland-table", "CL", 11, 9, 16)),
        *(("jutland-table", "CA", 9, 9, 48), ("jutland-hex", "DD", 5, 4, 2), ("jutland-hex", "CL", 3, 3, 4)),
    ],
)
def test_a_heavy_sea_slows_and_blinds_only_small_ships(rules, kind, speed, slowed, sees):
    heavy, moderate = (at_sea(6, face, rules, kind, speed) for face in (5, 4))
    assert heavy.battle.speed(heavy.position, 0) == 100 * slowed
    assert heavy.battle.reach(heavy.position, 0) == 100 * sees
    assert moderate.battle.speed(moderate.position, 0) == 100 * speed


def test_a_cruiser_in_a_heavy_sea_cannot_answer_the_ship_that_fires_at_her():
    sea = at_sea(6, 6, kind="CL", speed=8)
    with pytest.raises(Illegal, match="from 0 to 6 in"):
        sea.do(Steer(0, 700))
    assert sea.lie_still().lie_still().asks == ("fire", "Red")


@pytest.mark.parametrize(
    ("dice", "shown", "told"),
    [
        ((1, 5), ["mist: visibility 12 in", "moderate sea"], "Mist comes down"),
        ((6, 6), ["clear", "heavy sea"], "The air clears, and a heavy sea gets up"),
        *(((face, 1), ["haze: visibility 24 in", "moderate sea"], "The weather holds") for face in (2, 5)),
    ],
)
def test_it_changes_on_a_1_or_a_6(dice, shown, told):
    sea = at_sea(2, 1, gap=30).lie_still().lie_still(*dice, *INITIATIVE)
    assert (sea.position.turn, sea.battle.conditions(sea.position)) == (2, shown)
    assert sea.events[-2].text == told


def test_a_scenario_may_set_it_and_its_own_limit_still_holds():
    sea = at_sea(None, None, ground=Ground(visibility=20, air="haze", sea="heavy"))
    assert sea.battle.conditions(sea.position) == ["visibility 20 in", "heavy sea"]


def test_the_commander_closes_until_he_can_see():
    def range_after_his_move(air):
        sea = at_sea(air, 1, gap=15)
        sea.lie_still()
        sea.do(sea.battle.quick_choice(sea.position, Random(0)))
        return sea.battle.waters.sight(*sea.position.ships).range

    assert range_after_his_move(1) <= 1200
