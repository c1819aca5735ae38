"""Supporting the column ashore, as the help gives it."""

from dataclasses import replace

import pytest

from campaign.core.errors import Illegal
from campaign.play.turn_loop import suggest
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.turn.missions import dealing
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.columns import SupportPost, lead_in_guns
from tests.theatre.worlds import Game, PlainGame

# By their cards, Gannet has 5 gun dice, Thrush 3, Melik 2 and Schwalbe 5.
STEP = 20


def supporting(**posts):
    game = Game("madasahatta")
    for ship, area in posts.items():
        game.place(ship, area).order(ship, "support")
    return game


def test_each_place_adds_its_best_ships_dice_and_the_enemys_are_set_against_them():
    game = supporting(gannet="lower-wey", thrush="lower-wey", melik="upper-wey").turn()
    assert game.view("britain").gun_lead == 5 + 2
    game.place("schwalbe", "lower-goldbach").order("schwalbe", "support").turn()
    assert lead_in_guns(game.view("germany")) == f"Britain leads by {7 + 7 - 5} guns, of {STEP} for a step."


@pytest.mark.parametrize(
    ("wounds", "lent"), [({"hull": 2}, 5), ({"funnel": 1}, 2), ({"funnel": 1, "port": 1}, 1), ({"hull": 6}, 0)]
)
def test_each_wound_halves_her_guns_and_a_critical_ship_lends_none(wounds, lent):
    assert supporting(gannet="lower-wey").hurt("gannet", **wounds).turn().view().gun_lead == lent


def test_a_lead_of_a_step_moves_the_front_and_the_rest_is_carried_over():
    game = supporting(gannet="lower-wey", melik="upper-wey").turn(2)
    assert (game.world.front, game.view().gun_lead) == (0, 14)
    game.turn()
    assert (game.world.front, game.view().gun_lead, game.world.side_states["britain"].points) == (1, 21 - STEP, 3)
    covered = "The column goes forward under the guns of Gannet and Melik"
    assert covered in game.news("britain")
    assert covered not in game.news("germany")


def test_no_lead_is_stored_up_at_the_end_of_the_line():
    game = supporting(schwalbe="lower-goldbach")
    game.draft.amend(front=-3, gun_lead=2 - STEP)
    assert (game.turn(2).world.front, game.view().gun_lead) == (-3, 1 - STEP)


def test_a_ship_that_meets_the_enemy_lends_nothing():
    game = supporting(gannet="lower-wey").place("jaguar", "lower-wey").order("jaguar", "patrol")
    assert game.turn(search=6).choose(britain="run", germany="run").view().gun_lead == 0


@pytest.mark.parametrize(("face", "wounds"), [(4, 0), (5, 1)])
def test_fire_from_the_bank_wounds_only_the_ship_that_lent_her_guns(face, wounds):
    game = supporting(gannet="lower-wey", thrush="lower-wey").turn(bank=face)
    assert [len(open_wounds(game.world, game[ship])) for ship in ("gannet", "thrush")] == [wounds, 0]
    told = {side: sum("fired on from the bank" in line for line in game.news(side)) for side in game.world.sides}
    assert told == {"britain": wounds, "germany": 0}


def test_a_ship_with_nothing_left_to_lend_asks_for_orders():
    game = supporting(melik="upper-wey").hurt("melik", funnel=1, engine=1)
    assert "Melik is too hurt to help the column" in [alert.text for alert in alerts(game.view("britain"))]


def test_a_column_is_supported_only_from_its_own_river_and_only_under_the_land_war():
    with pytest.raises(Illegal, match="only from Lower Wey and Upper Wey"):
        supporting(gannet="lower-goldbach")
    with pytest.raises(Illegal, match="no column"):
        PlainGame("madasahatta").place("gannet", "lower-wey").order("gannet", "support")


def test_the_staff_fill_each_place_once():
    game = Game("madasahatta")
    fleets = game.world.fleets
    sent = [advice for advice in suggest(game.world, "britain") if advice.order.task == "support"]
    assert sorted((fleets[one.fleet].area, *one.order.route)[-1] for one in sent) == ["lower-wey", "upper-wey"]


def test_a_ship_that_a_card_holds_lends_nothing_and_is_not_said_to():
    game = supporting(gannet="lower-wey")
    game.draft.put(replace(game.fleet("gannet"), detained=2))
    assert game.turn().view().gun_lead == 0
    assert SupportPost("britain", "lower-wey").state(game.view("britain")) == "its ship is held"


def test_a_cargo_goes_aboard_the_ship_that_came_for_it():
    game = supporting(gannet="lower-wey").place("melik", "lower-wey")
    card = next(n for n, card in enumerate(game.world.chart_rules.missions) if "doctor up the Wey" in card.title)
    dealing.give(game.draft, dealing.fresh(game.world, card))
    assert [mission.carrier for mission in game.turn().world.side_states["britain"].missions] == ["melik"]
