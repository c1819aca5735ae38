"""Each rule on the help page Funds, neutrals and prizes."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.tricks import Miser
from campaign.ai import spending
from campaign.core.errors import Illegal
from campaign.play.turn_loop import run_on
from campaign.theatre.model.events import FundsEvent, Prize
from campaign.theatre.model.holdings import Collier, HeldPrize
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.standing.funds import change_funds, change_goodwill, change_holdings
from campaign.theatre.roster import fleets, mending
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS, buy, for_sale
from campaign.theatre.turn.supply import prizes
from campaign.theatre.views.alerts import alerts
from tests.theatre.worlds import Game, PlainGame

SOUTH, NORTH = "confederacy", "union"


class Rich(Game):
    """With 40 in each purse, no grants, no goodwill and no captains' traits."""

    def __init__(self, **grants):
        super().__init__()
        world = self.world
        funds = replace(world.chart_rules.funds, a_turn=grants)
        definition = replace(world.definition, chart_rules=replace(world.chart_rules, funds=funds))
        self.draft.world = replace(world, definition=definition)
        for captain in list(world.captains.values()):
            self.draft.put(replace(captain, traits={}))
        for side in world.sides:
            self.draft.put(replace(self.state(side), funds=40, goodwill={}))

    def state(self, side=SOUTH):
        return self.world.side_states[side]

    def buy(self, kind, side=SOUTH, **what):
        buy(self.draft, Purchase(kind, side, **what))
        return self

    def goodwill(self, power, level):
        change_goodwill(self.draft, SOUTH, power, level)
        return self

    def collier(self, coal=12):
        change_holdings(self.draft, SOUTH, colliers=(Collier("terceira", 1, 10, coal),))
        return self

    def take(self, *taken, policy="burn"):
        prizes.set_policy(self.draft, self["alabama"].fleet, policy)
        return [prize.fate for prize in prizes.deal_with(self.draft, self.fleet("alabama"), taken)]

    def told(self, side, words):
        return any(words in line for line in self.news(side))


def prize(cargo="grain", dollars=20_000):
    return Prize("Nora", cargo, dollars, 0)


def test_a_grant_carries_its_fractions_and_funds_never_score_or_fall_below_nothing():
    game = Rich(confederacy=0.5)
    assert [game.turn().state().funds for _ in range(4)] == [40, 41, 41, 42]
    change_funds(game.draft, SOUTH, -100)
    assert (game.state().funds, game.state().points) == (0, 0)


def test_a_campaign_without_the_tables_sells_nothing_and_keeps_no_prisoners():
    game = PlainGame().order("alabama", "raid").turn(raid=6)
    state = game.world.side_states[SOUTH]
    assert (state.points, state.funds, state.goodwill, game["alabama"].prisoners) == (5, 0, {}, 0)
    assert not for_sale(game.view(SOUTH), SOUTH)
    with pytest.raises(Illegal, match="not for sale"):
        buy(game.draft, Purchase("agent", SOUTH, place="fayal"))


@pytest.mark.parametrize(
    ("kind", "what", "refusal"),
    [
        ("yacht", {}, "not for sale"),
        ("ship", {"item": "0"}, "not for sale"),
        ("ship", {"item": "x"}, "not for sale"),
        ("collier", {"place": "fayal"}, "that place"),
        ("agent", {"place": "terceira"}, "that place"),
        ("false report", {"ship": "alabama", "place": "boston"}, "that place"),
        ("false report", {"ship": "kearsarge", "place": "fayal"}, "that ship"),
        ("refit", {"item": "another gun", "ship": "nobody"}, "that ship"),
        ("dock work", {"item": "funnel", "ship": "alabama"}, "not for sale"),
    ],
)
def test_a_bad_purchase_is_refused_and_costs_nothing(kind, what, refusal):
    game = Rich()
    with pytest.raises(Illegal, match=refusal):
        game.buy(kind, **what)
    assert game.state().funds == 40


def test_nothing_is_bought_on_credit():
    game = Rich()
    change_funds(game.draft, SOUTH, -37)
    with pytest.raises(Illegal, match="costs 4, and we have 3"):
        game.buy("agent", place="fayal")


@pytest.mark.parametrize(("ship", "dock", "price"), [("alabama", "cherbourg", 8), ("kearsarge", "boston", 5)])
def test_a_wound_is_paid_for_once_when_the_work_begins(ship, dock, price):
    game = Rich().place(ship, dock).hurt(ship, funnel=1)
    side = game[ship].side
    game.buy("dock work", side, item="funnel", ship=ship).order(ship, "put in", dock)
    assert [game.turn().state(side).funds for _ in range(2)] == [40 - price] * 2
    assert not game[ship].damage


def test_a_yard_spends_nothing_unasked_and_a_wound_that_cannot_be_paid_for_is_carried():
    game = Rich().place("kearsarge", "boston").hurt("kearsarge", funnel=1, rigging=1, hull=2).turn(2)
    assert (game["kearsarge"].damage, game.state(NORTH).funds) == ({"funnel": 1, "rigging": 1}, 40)
    change_funds(game.draft, NORTH, -38)
    mending.set_standing_order(game.draft, "kearsarge", "captain")
    game.turn(3)
    assert (game["kearsarge"].damage, game["kearsarge"].scars, game.state(NORTH).funds) == (
        {"funnel": 1},
        ("rigging",),
        2,
    )


def test_a_refit_waits_for_a_dock_and_the_enemy_knows_the_old_card_until_he_has_a_close_look():
    game = Rich()
    old = game["alabama"].card
    for name in ("chain armour", "another gun", "a bigger bunker"):
        game.buy("refit", item=name, ship="alabama")
    assert (game.order("alabama", "put in", "fayal").turn()["alabama"].card, game.state().funds) == (
        old,
        40 - 4 - 6 - 4,
    )
    ship = game.order("alabama", "put in", "cherbourg").turn()["alabama"]
    dice = [sum(battery.dice for battery in card.batteries) for card in (old, ship.card)]
    assert (ship.card.chain, dice[1] - dice[0], ship.bunker, ship.coal) == (1, 1, 12, 12)
    assert game.view(NORTH).strangers["alabama"].card == old
    game.buy("agent", NORTH, place="cherbourg").turn()
    assert game.view(NORTH).strangers["alabama"].card == ship.card
    with pytest.raises(Illegal, match="has it already"):
        game.buy("refit", item="another gun", ship="alabama")


def test_new_boilers_add_speed_but_not_past_three():
    game = Rich().buy("refit", NORTH, item="new boilers", ship="kearsarge").place("kearsarge", "boston")
    assert [game["kearsarge"].card.speed, game.turn(6)["kearsarge"].card.speed, game["vanderbilt"].card.speed] == [
        2,
        3,
        3,
    ]
    with pytest.raises(Illegal, match="that ship"):
        game.buy("refit", NORTH, item="new boilers", ship="vanderbilt")


def test_a_collier_waits_from_two_turns_on_for_ten():
    game = Rich().buy("collier", place="johanna").place("alabama", "johanna", coal=0)
    assert [game.turn()["alabama"].coal for _ in range(3)] == [0, 0, 8]
    assert game.turn(8).state().holdings.colliers[0].coal == 4
    assert not game.turn().state().holdings.colliers


def test_a_collier_gives_repairs_and_one_gun_and_goes_home_with_the_prisoners_unheard():
    game = Rich().collier().place("alabama", "terceira").hurt("alabama", hull=3, pivot=2).turn()
    assert game["alabama"].damage == {"hull": 1, "pivot": 1}
    game.place("alabama", "terceira", prisoners=5).turn()
    assert (game["alabama"].damage, game["alabama"].prisoners) == ({"pivot": 1}, 0)
    assert not game.state().holdings.colliers
    assert not game.told(NORTH, "Alabama")


def test_a_collier_is_found_on_a_six_without_her_owner_knowing_and_then_betrays_her_callers():
    game = Rich().collier().place("alabama", "brazil").place("kearsarge", "azores").order("kearsarge", "patrol")
    assert not game.turn(collier=5).state(NORTH).holdings.followed
    before = game.state().holdings
    assert game.turn(collier=6).state(NORTH).holdings.followed == ("terceira",)
    assert game.state().holdings == before
    assert not game.told(SOUTH, "collier")
    game.place("kearsarge", "channel").place("alabama", "terceira").turn()
    assert game.told(NORTH, "Alabama seen beside the collier at Terceira")


def test_a_collier_is_taken_by_putting_in_unless_a_warship_lies_beside_her():
    game = Rich().collier().place("alabama", "terceira").place("kearsarge", "terceira", coal=0).turn()
    assert game.state().holdings.colliers
    game.place("alabama", "brazil").place("kearsarge", "terceira", coal=0).turn()
    assert (game.state().holdings.colliers, game.state(NORTH).funds, game["kearsarge"].coal) == ((), 43, 8)
    assert not game.state(NORTH).holdings.followed


def test_an_agent_tells_at_once_who_calls_how_she_is_hurt_and_which_way_she_sails():
    game = Rich().buy("agent", NORTH, place="bahia").place("alabama", "brazil").hurt("alabama", funnel=1)
    seen = game.order("alabama", "put in", "bahia").turn().view(NORTH).strangers["alabama"]
    assert (seen.area, seen.damage) == ("brazil", {"funnel": 1})
    game.order("alabama", "lie low", "mid-atlantic").turn(3)
    assert [line for line in game.news(NORTH) if "Alabama" in line] == [
        "Our agent at Bahia has seen Alabama there",
        "Our agent at Bahia saw Alabama sail for Equator",
    ]


def test_a_false_report_is_just_like_a_true_one_and_an_agent_stops_it():
    false = Rich().buy("false report", ship="alabama", place="bahia").turn(2)
    true = Rich().place("alabama", "brazil").order("alabama", "put in", "bahia").turn(2)
    assert false.told(NORTH, "Alabama reported at Bahia")
    assert (false.view(NORTH), false.news(NORTH)) == (true.view(NORTH), true.news(NORTH))
    stopped = Rich().buy("agent", NORTH, place="bahia").buy("false report", ship="alabama", place="bahia").turn(2)
    assert not stopped.told(NORTH, "Alabama")
    assert (stopped.view(SOUTH), stopped.news(SOUTH)) == (false.view(SOUTH), false.news(SOUTH))


def test_no_purchase_or_price_shows_to_the_enemy():
    def shown(game):
        view = game.turn(2).view(NORTH)
        kinds = [(ware, PURCHASE_KINDS[ware.kind]) for ware in for_sale(view, NORTH)]
        wares = [(k.price(view, w), k.meaning(view, w), k.places(view, w), k.ships(view, w)) for w, k in kinds]
        return view, game.news(NORTH), wares, spending.purchase(view, Random(1))

    busy = Rich().buy("collier", place="johanna").buy("agent", place="gibraltar").buy("ship", item="4")
    assert shown(busy.buy("refit", item="a bigger bunker", ship="alabama").goodwill("Spain", -2)) == shown(Rich())


def test_a_ship_joins_after_her_delay_is_sold_once_and_her_hire_ends_with_her():
    game = Rich(union=1).buy("ship", item="4").buy("ship", NORTH, item="1")
    with pytest.raises(Illegal, match="not for sale"):
        game.buy("ship", item="4")
    assert ["tallahassee" in game.turn().world.ships for _ in range(3)] == [False, True, True]
    assert game.state(NORTH).funds == 40 - 8 + 3 - 2
    assert game.hurt("sandy-hook", hull=99).turn().state(NORTH).funds == 34
    with pytest.raises(Illegal, match="would not cover her hire"):
        Rich().buy("ship", NORTH, item="1")


@pytest.mark.parametrize(
    ("level", "stay", "coal", "dock"),
    [(-2, 1, False, False), (-1, 1, True, False), (0, 2, True, True), (1, 3, True, True), (2, 4, True, True)],
)
def test_goodwill_sets_the_stay_the_coal_and_the_dock(level, stay, coal, dock):
    game = Rich().goodwill("Spain", level).place("alabama", "havana", coal=0).turn(stay)
    assert (game["alabama"].fate, game["alabama"].coal > 0) == ("afloat", coal)
    assert alerts(game.view(SOUTH))[0].dire
    assert game.turn()["alabama"].fate == "interned"
    game = Rich().goodwill("France", level).place("alabama", "cherbourg").hurt("alabama", funnel=1)
    mending.set_standing_order(game.draft, "alabama", "captain")
    assert bool(game.turn()["alabama"].in_hand) == dock


def test_goodwill_stops_at_two_and_its_fall_never_interns_a_ship_unwarned():
    game = Rich().goodwill("Spain", 5).place("alabama", "havana").turn(2)
    assert game.state().goodwill == {"Spain": 2}
    assert game.goodwill("Spain", -9).turn()["alabama"].fate == "afloat"
    assert game.state().goodwill == {"Spain": -2}
    assert alerts(game.view(SOUTH))[0].dire


def test_a_dock_that_closes_on_a_ship_gives_her_a_turn_to_go():
    game = Rich().place("alabama", "cherbourg").hurt("alabama", funnel=1, engine=1)
    mending.set_standing_order(game.draft, "alabama", "captain")
    assert game.turn(3).goodwill("France", -1).turn()["alabama"].fate == "afloat"
    assert alerts(game.view(SOUTH))[0].dire


@pytest.mark.parametrize(("hunter", "is_caught"), [("fayal", False), ("azores", True)])
def test_a_ship_has_a_days_start_on_an_enemy_inside_the_port(hunter, is_caught):
    game = Rich().place("alabama", "fayal").place("kearsarge", hunter)
    game.order("alabama", "raid").order("kearsarge", "watch", "fayal").turn(search=6, watch=6)
    assert bool(game.world.turn_state.contacts) == is_caught


def test_burning_scores_in_full_and_a_full_ship_must_bond():
    game = Rich().place("alabama", "azores", prisoners=13)
    assert game.take(*[prize()] * 4) == ["burnt", "burnt", "bonded", "bonded"]
    assert (game.state().points, game["alabama"].prisoners, game.state().funds) == (3, 15, 42)
    assert "full of prisoners" in alerts(game.order("alabama", "raid").view(SOUTH))[0].text


def test_a_bond_scores_half_pays_by_her_value_and_reports_the_raider_by_the_next_turn():
    game = Rich()
    game.take(prize(dollars=60_000), policy="bond")
    assert (game.state().points, game.state().funds, game["alabama"].prisoners) == (0, 43, 0)
    game.take(prize(), policy="bond")
    game.take(prize())
    assert game.turn().told(NORTH, "Nora released on bond by Alabama")
    assert not game.told(NORTH, "burnt")
    assert game.turn().state(NORTH).points_heard_of[SOUTH] == game.state().points == 2


def test_stripping_gives_by_the_cargo_only_what_she_needs():
    game = Rich().place("alabama", "azores", coal=0).hurt("alabama", hull=4, pivot=1)
    cargoes = ["coal", "lumber", "general goods", "grain", "coal"]
    assert game.take(*map(prize, cargoes), policy="strip") == ["stripped"] * 3 + ["burnt"] * 2
    assert (game["alabama"].coal, game["alabama"].damage, game.state().points) == (8, {"hull": 1}, 5)


@pytest.mark.parametrize("order", [("raid",), ("raid", "channel"), ("put in", "fayal")])
def test_stripping_takes_a_turn(order):
    game = Rich().hurt("alabama", hull=3)
    assert game.take(prize("lumber")) == ["held"]
    prizes.settle(game.draft, SOUTH, game.state().holdings.prizes[0], "strip")
    game.order("alabama", *order).turn(raid=6)
    assert (game.fleet("alabama").area, game.fleet("alabama").harbour, game.state().prizes) == ("azores", None, {})
    assert game.turn(raid=6).state().prizes or game.fleet("alabama").harbour


def test_a_prize_laden_with_coal_gives_some_even_when_burnt():
    game = Rich().place("alabama", "brazil", coal=3).order("alabama", "raid").turn(raid=6)
    assert game.told(SOUTH, "Jabez Snow, coal")
    assert game["alabama"].coal >= 5


def test_one_rich_prize_is_held_scores_double_and_is_left_to_the_standing_order():
    game = Rich()
    assert game.take(prize(dollars=87_000), prize(dollars=87_000), prize(dollars=86_000)) == ["held", "burnt", "burnt"]
    with pytest.raises(Illegal, match="nothing that we can use"):
        prizes.settle(game.draft, SOUTH, game.state().holdings.prizes[0], "strip")
    assert game.state().points == 3
    assert (game.turn().state().points, game.state().holdings.prizes) == (5, ())


@pytest.mark.parametrize(("policy", "goodwill"), [("burn", -1), ("bond", 1)])
def test_a_neutrals_cargo_moves_its_goodwill(policy, goodwill):
    game = Rich()
    game.draft.faces = {"neutral_cargo": 6}
    assert game.take(prize()) == ["held"]
    (held,) = game.state().holdings.prizes
    prizes.settle(game.draft, SOUTH, held, policy)
    assert game.state().goodwill == {held.power: goodwill}


def test_a_held_prize_gets_away_if_her_captor_is_lost():
    game = Rich()
    change_holdings(game.draft, SOUTH, prizes=(HeldPrize(prize(), "alabama", "azores"),))
    assert (game.hurt("alabama", hull=99).turn().state().points, game.state().holdings.prizes) == (0, ())


def test_prisoners_are_not_landed_at_an_anchorage_and_in_a_port_they_talk():
    game = Rich().place("alabama", "pulo-condore", prisoners=4).hurt("alabama", funnel=1).turn()
    assert game["alabama"].prisoners == 4
    game.collier().order("alabama", "put in", "singapore").turn()
    seen = game.view(NORTH).strangers["alabama"]
    assert (game["alabama"].prisoners, seen.area, seen.damage) == (0, "sunda-and-singapore", {"funnel": 1})
    assert game.state(NORTH).holdings.followed == ("terceira",)


@pytest.mark.parametrize(("kind", "after"), [(Rich, [4, 3]), (PlainGame, [7, 0])])
def test_ships_in_one_fleet_share_coal(kind, after):
    game = kind().place("kearsarge", "azores", coal=7).place("hatteras", "azores", coal=0)
    fleets.join(game.draft, ["hatteras"], game["kearsarge"].fleet)
    assert [game[ship].coal for ship in ("kearsarge", "hatteras")] == after


def test_the_computer_lands_its_prisoners_and_a_miser_spends_nothing():
    game = Rich().place("alabama", "azores", prisoners=15).place("kearsarge", "boston").hurt("kearsarge", funnel=1)
    for _ in range(3):
        Miser().before_the_turn(game.draft, NORTH)
        run_on(game.draft, auto=True, habits={NORTH: Miser()})
    dealings = [
        (n.side, n.event.kind)
        for n in game.draft.written
        if isinstance(n, DatedEvent)
        if isinstance(n.event, FundsEvent)
    ]
    assert {(SOUTH, "bought"), (SOUTH, "prisoners landed")} <= set(dealings)
    assert game.state(NORTH).funds == 40


def test_a_later_arrival_who_is_for_sale_comes_only_if_she_is_bought():
    games = Rich(), Rich().buy("ship", NORTH, item="2")
    assert ["wachusett" in game.turn(11).world.ships for game in games] == [False, True]
