"""The option `wounds` in the Jutland games, and what captains and refits do to their cards."""

from dataclasses import replace

import pytest

from campaign.core.modifiers import Modifier
from campaign.rules.registry import rule_set
from campaign.rules.shared.fleet.attack import mean_of
from campaign.rules.shared.fleet.firing import Gunnery
from campaign.rules.shared.fleet.position import Aim
from campaign.rules.shared.jutland.gunnery import hits_by_face
from tests.rules.shared.fleet_positions import Action, Placed

SHIP = {"class": "BB", "hull": "10", "speed": "4", "guns": "12 at 8"}
"""With 12 factors, her hits are what the die shows."""
DESTROYER = {"class": "DD", "hull": "2", "speed": "5", "torpedoes": "1"}
HULK = {"class": "BB", "hull": "20", "speed": "4", "guns": "2 at 1"}
WOUNDS = "waterline", "funnel", "bunker", "wireless", "casualties", "rangefinder"


def in_range(firer=SHIP, column=15, options=("wounds",), blue=None, **red):
    sea = Action("jutland-hex", [Placed(firer, 10, 10)], [Placed(HULK, column, 10)], options)
    first, second = sea.battle.setup.ships
    sea.battle = sea.rules.begin(
        replace(sea.battle.setup, ships=(replace(first, **blue or {}), replace(second, **red)))
    )
    return sea.lie_still().lie_still()


@pytest.mark.parametrize(("face", "wound"), list(enumerate(WOUNDS, 1)))
def test_three_points_roll_for_a_wound(face, wound):
    assert in_range().fire((0, 0, 1), dice=[3, face]).damage(1) == {wound: 1}


@pytest.mark.parametrize(("points", "options"), [(2, ("wounds",)), (5, ())])
def test_no_die_is_rolled_for_less_or_without_the_option(points, options):
    assert in_range(options=options).fire((0, 0, 1), dice=[points]).damage(1) == {}


def test_a_torpedo_wounds_too():
    sea = in_range(DESTROYER, 12).fire((0, 0, 1), dice=[5, 3, 4, 1, 6])
    assert sea.damage(1) == {"hull": 3, "wireless": 1}


def test_a_wound_that_she_has_passes_on_and_she_keeps_it():
    sea = in_range(damage={"rangefinder": 1}).fire((0, 0, 1), dice=[3, 6])
    assert sea.damage(1) == {"rangefinder": 1, "waterline": 1}


def test_with_every_wound_there_is_no_fresh_one():
    sea = in_range(damage=dict.fromkeys(WOUNDS, 1)).fire((0, 0, 1), dice=[3, 2])
    assert [(event.text, event.part) for event in sea.events[-1:]] == [("no fresh wound", "")]


@pytest.mark.parametrize(("face", "opened"), [(2, {"wireless": 1}), (3, {})])
def test_a_fresh_wound_opens_a_scar_on_1_or_2(face, opened):
    assert in_range(scars=("wireless",)).fire((0, 0, 1), dice=[3, 2, face]).damage(1) == {"funnel": 1, **opened}


@pytest.mark.parametrize(("added", "hits"), [(1, (2, 3, 4, 5, 6, 6)), (-1, (0, 1, 2, 3, 4, 5))])
def test_a_captain_or_a_wound_shifts_the_gunnery_die_and_its_odds(added, hits):
    assert hits_by_face(None, 12, added) == hits
    sea = in_range(options=(), blue={"modifiers": (Modifier("why", "gunnery", added),)})
    assert mean_of(Gunnery(sea.battle, sea.position).prospect(Aim(0, 0, 1)).attack) == pytest.approx(sum(hits) / 6)
    assert sea.fire((0, 0, 1), dice=[3]).position.notes.hits[0].points == 3 + added


@pytest.mark.parametrize(("name", "fastest"), [("jutland-hex", 6), ("jutland-table", 12)])
def test_a_refit_adds_flotation_or_speed_up_to_the_most(name, fastest):
    rules = rule_set(name)
    card = rules.read_card({"class": "CL", "hull": "6", "speed": str(fastest - 1)})
    assert rules.hull(rules.improve(card, "hull", 1)) == 7
    assert [rules.speed(rules.improve(card, "speed", by), {}) for by in (1, 2)] == [fastest] * 2


def test_an_admiral_rates_a_six_inch_gun_above_a_four_inch():
    rules = rule_set("jutland-table")
    light, heavy = (rules.read_card({"class": "CL", "guns": guns}) for guns in ("8 CL", "8 CL+1"))
    # An effect die does 1, 1 or 2 on its three best faces, and 2, 2 or 3 with +1.
    assert (rules.firepower(light, {}), rules.firepower(heavy, {})) == (8, 8 * 7 / 4)
