"""Orders that follow one another, and "if met", as the help states them."""

from dataclasses import replace

import pytest

from campaign.core.errors import Illegal
from campaign.play.if_met import meet_as_ordered
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn import orders
from campaign.theatre.views.alerts import alert_for
from campaign.theatre.views.ship_status import state_of
from tests.theatre.worlds import PlainGame


def plan(game, ship, *steps):
    fleet, made = game.fleet(ship), []
    for task, where, turns in steps:
        harbour = game.world.chart.harbours.get(where)
        area = harbour.area if harbour else where
        order = orders.order_to(game.view(), orders.after(fleet, made), area, task, harbour and harbour.id)
        made.append(replace(order, turns=turns))
    orders.give_order(game.draft, fleet.id, orders.chain(made))
    return game


def doings(game, ship, turns):
    fleets = (game.turn().fleet(ship) for _ in range(turns))
    return [(fleet.harbour or fleet.area, fleet.order.task) for fleet in fleets]


def test_a_task_lasts_its_turns_from_the_turn_of_arrival_and_the_next_order_follows():
    game = PlainGame("madasahatta")
    plan(game, "bussard", ("patrol", "reef-passage", 2), ("put in", "hansahafen", 0), ("lie low", "hansa-bay", 0))
    assert state_of(game.view(), game["bussard"]) == (
        "sail to Reef Passage, patrol for 2 turns; then sail to Hansahafen; then lie low"
    )
    assert doings(game, "bussard", 4) == [
        ("reef-passage", "patrol"),
        ("reef-passage", "put in"),
        ("hansahafen", "lie low"),
        ("hansa-bay", "lie low"),
    ]


def test_a_task_with_no_term_has_one_turn_before_the_next_and_the_last_one_with_a_term_asks_for_orders():
    game = plan(PlainGame("madasahatta"), "bussard", ("patrol", "reef-passage", 0), ("hold", "hansa-bay", 1))
    assert doings(game, "bussard", 2) == [("reef-passage", "hold"), ("hansa-bay", "none")]


def test_an_order_that_has_become_impossible_ends_the_chain_and_says_why():
    game = plan(PlainGame("madasahatta"), "bussard", ("hold", "hansa-bay", 1), ("patrol", "hansa-bay", 0))
    game.draft.put(replace(game.fleet("bussard"), harbour=None))
    for ship in game.world.squadron(game.fleet("bussard").id):
        game.draft.put(replace(ship, coal=0))
    assert game.turn().fleet("bussard").order == Order()
    assert any("cannot go on to its next order" in news and "no coal" in news for news in game.news("germany"))


def test_a_later_order_that_the_chart_forbids_is_refused_at_once():
    with pytest.raises(Illegal, match="Port Surrey is the enemy's"):
        plan(PlainGame("madasahatta"), "bussard", ("hold", "hansa-bay", 1), ("put in", "port-surrey", 0))


def test_a_fleet_with_an_order_to_follow_leaves_a_neutral_port_rather_than_be_interned():
    game = PlainGame("madasahatta").place("jaguar", "maleesh-roads").hurt("jaguar", hull=3)
    port = next(h.id for h in game.world.chart.harbours_in("maleesh-roads") if h.kind == "port")
    plan(game, "jaguar", ("put in", port, 0), ("lie low", "maleesh-roads", 0))
    for _ in range(6):
        if game.turn().fleet("jaguar").harbour:
            game.hurt("jaguar", hull=game.view().hull(game["jaguar"]) - game.view().hull_max(game["jaguar"]) + 3)
    assert (game["jaguar"].fate, game.fleet("jaguar").order) == ("afloat", Order("lie low"))


def meeting(**standing):
    game = PlainGame("madasahatta")
    for ship in ("jaguar", "schwalbe", "gannet"):
        game.place(ship, "reef-passage").order(ship, "patrol")
        orders.set_if_met(game.draft, game.fleet(ship).id, standing.get(ship))
    meet_as_ordered(game.turn(search=6).draft)
    return game.world.turn_state.contacts[0].stances


@pytest.mark.parametrize(
    ("standing", "stances"),
    [
        ({}, {}),
        ({"gannet": "run"}, {"britain": "run"}),
        ({"jaguar": "fight", "schwalbe": "fight"}, {"germany": "fight"}),
        ({"jaguar": "fight", "schwalbe": "run"}, {}),
        ({"jaguar": "fight"}, {}),
        ({"jaguar": "aim high", "schwalbe": "aim high", "gannet": "lighten"}, {"germany": "fight", "britain": "run"}),
        ({"jaguar": "judge", "schwalbe": "judge", "gannet": "judge"}, {"germany": "fight", "britain": "run"}),
    ],
)
def test_if_met_answers_a_contact_when_all_of_a_sides_fleets_agree(standing, stances):
    assert meeting(**standing) == stances


def test_a_cruiser_goes_for_coal_and_comes_back_without_asking():
    game = PlainGame("madasahatta").place("bussard", "reef-passage", coal=3).order("bussard", "cruise")
    # A patrol burns 1 in every even turn, which leaves her 2 as the third begins.
    assert doings(game, "bussard", 4) == [
        ("reef-passage", "cruise"),
        ("reef-passage", "put in"),
        ("turtle-cay", "cruise"),
        ("reef-passage", "cruise"),
    ]
    assert game["bussard"].coal > 3


def test_a_cruiser_with_no_coal_in_reach_asks_for_orders():
    game = PlainGame("madasahatta").place("bussard", "surrey-roads", coal=1, sails=False)
    game.order("bussard", "cruise").turn()
    assert alert_for(game.view("germany"), game.fleet("bussard")).text == "Bussard has only 1 coal"
