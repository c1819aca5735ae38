"""The three strengths of admiral."""

from dataclasses import replace
from random import Random

import pytest

from campaign.ai.admirals import advise
from campaign.ai.beliefs import whereabouts
from campaign.play.turn_loop import suggest
from campaign.theatre.model.turn_state import Mission, Report
from campaign.theatre.roster.mending import set_standing_order
from campaign.theatre.turn.missions import dealing
from tests.theatre.worlds import Game, PlainGame

LEVELS = ("easy", "normal", "hard")
NORTH, SOUTH = "union", "confederacy"


def test_a_campaign_that_does_not_ask_for_three_has_one():
    view = PlainGame().turn().view(NORTH)
    assert advise(view, "easy", Random(1)) == advise(view, "normal", Random(1)) == advise(view, "hard", Random(1))


@pytest.mark.parametrize("level", LEVELS)
def test_none_sees_more_than_a_player(level):
    here, there = Game(), Game().place("alabama", "brazil", coal=1).hurt("alabama", hull=2)
    assert suggest(here.world, NORTH, level) == suggest(there.world, NORTH, level) != []


def test_easy_leaves_a_standing_order_alone_for_three_turns_in_four():
    game, attended = Game().order("alabama", "raid"), []
    for _ in range(5):
        attended.append([bool(suggest(game.world, SOUTH, level)) for level in ("easy", "normal")])
        game.turn()
    assert attended == [[True, True], [False, True], [False, True], [False, True], [True, True]]


def test_easy_always_attends_to_a_fleet_with_no_orders():
    assert suggest(Game().turn().world, SOUTH, "easy")


def test_hard_expects_a_raider_to_leave_thin_trade_for_rich():
    game = Game()
    state = game.world.side_states[NORTH]
    game.draft.put(replace(state, reports=tuple(replace(r, area="channel") for r in state.reports)))
    (_, plain), (_, shrewd) = (whereabouts(game.view(NORTH), reads)[0] for reads in (False, True))
    assert max(plain, key=plain.get) == "channel"
    assert max(shrewd, key=shrewd.get) == "azores"
    assert sum(shrewd.values()) == pytest.approx(1)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_he_keeps_a_secret_rendezvous(level):
    game = Game().place("alabama", "azores")
    game.draft.put(replace(game.world.state, turn=44))
    game.draft.put(replace(game.world.side_states[SOUTH], aim="Show the flag to Europe"))
    assert [advice.order.route for advice in suggest(game.world, SOUTH, level)] == [("channel",)]


def test_a_call_at_a_port_that_she_could_not_have_reached_is_not_believed():
    def likeliest(area, harbour):
        game = Game().turn()
        state = game.world.side_states[NORTH]
        call = Report(2, game.world.state.date, area, ("alabama",), harbour)
        game.draft.put(replace(state, reports=(*state.reports, call)))
        _, chances = whereabouts(game.view(NORTH))[0]
        return max(chances, key=chances.get)

    assert (likeliest("channel", "cherbourg"), likeliest("ceylon", "galle")) == ("channel", "azores")


def all_at(area):
    game = Game()
    for ship in ("kearsarge", "tuscarora", "san-jacinto", "hatteras"):
        game.place(ship, area)
    return game


def test_no_port_is_watched_for_a_ship_that_we_have_since_seen_elsewhere():
    def tasks(*reports):
        game = all_at("grand-banks").turn()
        state = game.world.side_states[NORTH]
        heard = (Report(2, game.world.state.date, area, ("alabama",), *rest) for area, *rest in reports)
        game.draft.put(replace(state, reports=tuple(heard)))
        return {advice.order.task for advice in suggest(game.world, NORTH, "normal")}

    assert "watch" in tasks(("grand-banks", "halifax"))
    assert "watch" not in tasks(("grand-banks", "halifax"), ("azores", None, 0, True))


def test_a_mission_is_not_given_the_whole_navy():
    game = all_at("bermuda-and-bahamas")
    dealing.give(game.draft, Mission(0, 4))
    sent = [advice for advice in suggest(game.world, NORTH, "normal") if "blockade runner" in advice.reason]
    assert 1 <= len(sent) <= 2


def test_a_good_admiral_raids_on_his_way_and_hides_a_ship_that_cannot_run():
    def orders(game):
        return [(len(advice.order.route), advice.order.task) for advice in suggest(game.world, SOUTH, "hard")]

    assert orders(Game().place("alabama", "gulf-of-mexico")) == [(1, "raid")]
    lame = Game().place("alabama", "gulf-of-mexico").hurt("alabama", hull=3, funnel=1, engine=1, rigging=1)
    set_standing_order(lame.draft, "alabama", "never")
    assert orders(lame)[0][1] == "lie low"


def test_an_expedition_waits_for_its_last_fleet_and_then_attacks_together():
    def landing(gannet_at, level="hard"):
        game = Game("madasahatta").place("racoon", "maleesh-roads").place("gannet", gannet_at)
        advice = suggest(game.place("surrey-trader", "maleesh-roads", troops=True).world, "britain", level)
        return {one.fleet: one.order.task for one in advice if "Ostkap" in one.reason}

    assert set(landing("surrey-roads").values()) == {"lie low"}
    assert landing("north-shore") == {"britain-racoon": "attack", "britain-gannet": "attack"}
    assert landing("north-shore", "easy") == {}
