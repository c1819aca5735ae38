from dataclasses import replace
from datetime import date

import pytest

from campaign.core.errors import Illegal
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.roster import fleets
from campaign.theatre.turn import orders
from campaign.theatre.turn.meetings import aftermath
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.ship_status import planned_hull, ready_date
from tests.helpers import WITHOUT_WOUNDS
from tests.theatre.worlds import PlainGame

FIGHT = {"union": "fight", "confederacy": "fight"}


def hunting():
    return PlainGame().place("kearsarge", "azores").order("kearsarge", "patrol")


def test_half_month_turns():
    game = PlainGame()
    assert [game.turn(n).world.state.date for n in (1, 1, 6)] == [
        date(1862, 9, 16),
        date(1862, 10, 1),
        date(1863, 1, 1),
    ]


@pytest.mark.parametrize(
    ("ship", "steam", "area", "coal"),
    [
        ("kearsarge", False, "equator", 8),
        ("kearsarge", True, "south-atlantic", 7),
        ("hatteras", False, "equator", 7),
        ("hatteras", True, "south-atlantic", 6),
    ],
)
def test_sailing_and_steaming(ship, steam, area, coal):
    game = PlainGame().place(ship, "caribbean").order(ship, "hold", "cape", steam).turn()
    assert (game.fleet(ship).area, game[ship].coal) == (area, coal)


def test_with_neither_coal_nor_sails_she_is_towed_or_moves_every_second_turn():
    game = PlainGame().place("hatteras", "caribbean", coal=0).order("hatteras", "hold", "cape")
    assert [game.turn().fleet("hatteras").area for _ in range(3)] == ["caribbean", "equator", "equator"]
    game = PlainGame().place("hatteras", "caribbean", coal=0)
    fleets.join(game.draft, ["hatteras"], game["san-jacinto"].fleet)
    assert game.order("hatteras", "hold", "cape").turn().fleet("hatteras").area == "equator"


@pytest.mark.parametrize(
    ("campaign", "ship", "order", "reason"),
    [
        ("raider", "kearsarge", ("raid", "azores"), "Union has no trade to raid"),
        ("raider", "alabama", ("put in", "boston"), "Boston is the enemy's"),
        ("raider", "alabama", ("attack", "boston"), "not an enemy's station"),
        ("madasahatta", "racoon", ("patrol", "lower-wey"), "too shallow"),
        ("madasahatta", "gannet", ("patrol", "upper-wey"), "too shallow"),
    ],
)
def test_an_impossible_order_is_refused_with_the_reason(campaign, ship, order, reason):
    with pytest.raises(Illegal, match=reason):
        PlainGame(campaign).order(ship, *order)


def test_she_cannot_steam_further_than_her_coal():
    with pytest.raises(Illegal, match="needs 3 coal to steam there, and has 2"):
        PlainGame().place("hatteras", "caribbean", coal=2).order("hatteras", "hold", "cape", steam=True)


def test_a_fleet_is_warned_before_its_coal_runs_out():
    game = PlainGame().place("hatteras", "caribbean", coal=2)
    fleet, view = game.fleet("hatteras"), game.view("union")
    passage = orders.judge(view, fleet, orders.order_to(view, fleet, "cape", "hold"))
    assert (passage.turns, passage.coal) == (3, 3)
    assert "Hatteras will run out of coal" in passage.warnings[0]
    game.place("hatteras", "caribbean", coal=3).order("hatteras", "patrol").turn(2)
    assert "Hatteras has only 2 coal" in [call.text for call in alerts(game.view("union"))]


def test_the_rains_open_a_river_and_a_ship_caught_by_the_fall_can_still_come_down():
    game = PlainGame("madasahatta").turn(9).place("gannet", "lower-wey").order("gannet", "hold", "upper-wey").turn(11)
    assert (game.fleet("gannet").area, game.world.chart_rules.is_raining(game.world.state.turn)) == ("upper-wey", False)
    assert game.order("gannet", "hold", "lower-wey").turn().fleet("gannet").area == "lower-wey"


def test_a_gale_costs_a_hull_but_never_makes_her_critical():
    game = (
        PlainGame().place("kearsarge", "channel").hurt("kearsarge", hull=5).place("hatteras", "cherbourg").turn(gale=6)
    )
    assert [game[ship].damage for ship in ("tuscarora", "kearsarge", "hatteras", "san-jacinto")] == [
        {"hull": 1},
        {"hull": 5},
        {},
        {},
    ]


@pytest.mark.parametrize(
    ("prepare", "lowest"),
    [
        (lambda game: game, 5),
        (lambda game: game.place("tuscarora", "azores").order("tuscarora", "patrol"), 4),
        (lambda game: game.order("alabama", "raid").turn(), 4),
        (lambda game: game.order("alabama", "lie low"), 6),
        (lambda game: game.place("alabama", "terceira"), 6),
        (lambda game: game.order("kearsarge", "watch", "fayal"), 6),
    ],
)
def test_search(prepare, lowest):
    found = [prepare(hunting()).turn(search=face).world.turn_state.phase == "contact" for face in (lowest - 1, lowest)]
    assert found == [False, True]


def test_only_a_patrol_searches_and_nobody_is_found_in_a_neutral_port():
    for game in (PlainGame().place("kearsarge", "azores"), hunting().place("alabama", "fayal")):
        assert game.turn(search=6).world.state.turn == 2
    assert "Azores: Kearsarge missed Alabama" in hunting().turn().news("umpire")


@pytest.mark.parametrize(("face", "area"), [(2, "mid-atlantic"), (3, "azores")])
def test_a_watched_harbour(face, area):
    game = PlainGame().place("kearsarge", "azores").order("kearsarge", "watch", "fayal").place("alabama", "fayal")
    assert game.order("alabama", "raid", "mid-atlantic").turn(watch=face).fleet("alabama").area == area


@pytest.mark.parametrize(("face", "phase"), [(5, "orders"), (6, "contact")])
def test_fleets_that_swap_or_steam_through_meet_on_a_six(face, phase):
    swap = PlainGame().order("kearsarge", "hold", "azores").order("alabama", "hold", "cadiz-and-canaries")
    through = PlainGame().order("alabama", "hold", "equator", steam=True)
    assert [game.turn(passing=face).world.turn_state.phase for game in (swap, through)] == [phase, phase]


@pytest.mark.parametrize(("face", "coal", "caught"), [(4, 8, False), (3, 8, True), (4, 0, True)])
def test_a_runner_must_beat_the_chaser(face, coal, caught):
    game = hunting().place("alabama", "azores", coal=coal).turn(search=6, chase_union=3, chase_confederacy=face)
    game.choose(union="fight", confederacy="run")
    assert (bool(game.world.engagements), game["kearsarge"].coal, game["alabama"].coal) == (caught, 7, max(0, coal - 1))


@pytest.mark.parametrize(
    ("where", "stance", "starts", "exits"),
    [
        ("azores", "fight", [("NE", 1), ("SW", 1)], [("NE",), ("SW",)]),
        ("azores", "run", [("b2", 1), ("S", 1)], [("S",), ("N",)]),
        ("terceira", "run", [("SW", 1), ("b2", 2)], [("SW",), ("NE",)]),
    ],
)
def test_the_set_up_follows_the_contact(where, stance, starts, exits):
    setup = hunting().place("alabama", where).turn(search=6).choose(union="fight", confederacy=stance).engagement.setup
    assert [(ship.start.at, ship.start.turn) for ship in setup.ships] == starts
    assert [side.exits for side in setup.sides] == exits
    assert [ship.errand for ship in setup.ships] == ["fight", "run" if stance == "run" else "careful"]


def test_on_a_river_contact_is_certain_between_banks():
    game = PlainGame("madasahatta").place("heron", "middle-ogopogo").turn().choose(britain="fight", germany="fight")
    assert game.engagement.setup.ground.land
    assert game.engagement.setup.ground.shoals


def test_a_runner_that_breaks_out_goes_on_and_any_other_that_leaves_falls_back():
    def caught(stance):
        game = hunting().place("alabama", "channel").order("alabama", "raid", "azores").turn(search=6)
        return game.choose(union="fight", confederacy=stance)

    through = caught("run").end_battle(alabama={"status": "left", "place": "N"}).fleet("alabama")
    assert (through.area, through.order.task) == ("azores", "raid")
    assert caught("fight").end_battle(alabama={"status": "left"}).fleet("alabama").area == "channel"


def test_a_prize_detaches_makes_for_harbour_and_can_be_retaken_with_one_history():
    game = hunting().turn(search=6).choose(**FIGHT).end_battle(alabama={"status": "struck", "hull": 2})
    assert (game["alabama"].side, score_of(game.view(), "union").total) == ("union", 45)
    assert game.fleet("alabama").id != game.fleet("kearsarge").id
    assert game.fleet("alabama").harbour == "fayal"
    assert game["shenandoah"].side == "confederacy"

    game.place("alabama", "brazil").hurt("alabama", hull=1).place("shenandoah", "brazil").order("shenandoah", "patrol")
    with pytest.raises(Illegal, match="can only make for a harbour"):
        game.order("alabama", "patrol")
    game.turn(search=6).choose(**FIGHT).end_battle(alabama={"status": "struck"})
    flags = [entry.becomes for entry in game.draft.written if getattr(entry, "kind", "") == "flag"]
    assert (flags, game["alabama"].side, score_of(game.view(), "union").total) == (
        ["union", "confederacy"],
        "confederacy",
        0,
    )


def test_raiding_alarms_the_trade_and_the_news_comes_late():
    game = PlainGame().order("alabama", "raid")
    assert [game.turn(raid=4).world.side_states["confederacy"].points for _ in range(2)] == [5, 9]
    assert "Ocmulgee, whaler" in game.news("confederacy")[0]
    (report,) = game.news("union")
    assert report.startswith("Ocmulgee, Ocean Rover")
    assert score_of(game.view("union"), "confederacy").total == 5
    assert (
        game.order("alabama", "hold")
        .turn(4)
        .order("alabama", "raid")
        .turn(raid=4)
        .world.side_states["confederacy"]
        .points
        == 13
    )


def test_news_of_the_first_turn_replaces_where_a_ship_was_known_to_start():
    game = PlainGame().order("alabama", "put in", "cherbourg").turn()
    assert game.view("union").strangers["alabama"].area == "channel"


def test_a_rumour_is_worded_like_a_true_port_call():
    true = PlainGame().order("alabama", "put in", "cherbourg").turn().news("union")
    false = PlainGame().turn(rumour_union=6).news("union")
    assert true == ["Alabama reported at Cherbourg"]
    assert false[0].startswith("Alabama reported at ")


@pytest.mark.parametrize(
    ("harbour", "left"),
    [("boston", {"hull": 4}), ("halifax", {"hull": 4, "FW": 1}), ("green-cay", {"hull": 4, "FW": 1, "engine": 1})],
)
def test_what_each_harbour_mends_without_wounds(harbour, left):
    game = (
        PlainGame(options=WITHOUT_WOUNDS).place("kearsarge", harbour).hurt("kearsarge", hull=5, FW=1, engine=1).turn()
    )
    assert game["kearsarge"].damage == left


def test_the_ready_date_is_kept():
    game = PlainGame(options=WITHOUT_WOUNDS).place("kearsarge", "boston").hurt("kearsarge", hull=5, FW=1)
    ready = ready_date(game.view("union"), game["kearsarge"])
    assert (game.turn()["kearsarge"].damage, game.turn()["kearsarge"].damage) == ({"hull": 3}, {})
    assert game.world.state.date == ready


def test_a_neutral_coals_her_once_in_six_turns_and_interns_her_on_the_third():
    game = PlainGame().place("alabama", "cadiz", coal=1).turn()
    assert game["alabama"].coal == 8
    assert game.place("alabama", "cadiz", coal=1).turn()["alabama"].coal == 1
    assert (
        alerts(game.view("confederacy"))[0].text
        == "Alabama must leave Cadiz or be interned, which gives the enemy 45 points"
    )
    assert game.turn()["alabama"].fate == game.view("union").strangers["alabama"].fate == "interned"


def test_an_anchorage_has_a_small_stock():
    game = PlainGame()
    assert [game.place("alabama", "terceira", coal=4).turn()["alabama"].coal for _ in range(3)] == [8, 6, 4]


def test_reinforcements_come_on_their_dates_and_shenandoah_only_if_needed():
    game = PlainGame().turn(8)
    assert "florida" not in game.world.ships
    assert (game.turn()["florida"].joined, "florida" in game.view("union").strangers) == (date(1863, 1, 16), False)
    assert game.turn(35).world.turn_state.phase == "over"
    assert "shenandoah" not in game.world.ships


def attack_on_ostkap():
    game = (
        PlainGame("madasahatta")
        .place("racoon", "east-cape")
        .place("habicht", "east-cape")
        .place("schwalbe", "north-shore")
    )
    game.place("kingani", "ostkap").hurt("jaguar", hull=1).order("schwalbe", "put in", "ostkap")
    game.place("bussard", "reef-passage").order("bussard", "put in", "ostkap")
    return game.order("racoon", "attack", "ostkap").turn()


def test_when_a_station_falls_only_what_is_in_it_changes_side():
    game = attack_on_ostkap()
    assert {ship.id for ship in game.engagement.setup.ships} == {"racoon", "ostkap-battery", "jaguar", "kingani"}
    game.end_battle(ostkap_battery={"hull": 2, "status": "silenced"}, jaguar={"status": "left"})
    turned = {ship.id for ship in game.world.ships.values() if ship.side != ship.first_side}
    assert (turned, game.world.holder("ostkap")) == ({"ostkap-battery", "kingani"}, "britain")
    assert not game["surrey-trader"].troops
    assert (game.fleet("schwalbe").order.harbour, game.fleet("bussard").harbour) == ("hansahafen", "hansahafen")
    assert score_of(game.view(), "britain").stations == 24


def test_a_station_stands_while_its_fort_fires_or_there_are_no_troops():
    assert attack_on_ostkap().end_battle().world.holder("ostkap") == "germany"
    game = attack_on_ostkap()
    game.draft.put(replace(game["surrey-trader"], troops=False))
    assert game.end_battle(ostkap_battery={"hull": 2, "status": "silenced"}).world.holder("ostkap") == "germany"


@pytest.mark.parametrize(("victor", "escort_hit", "holder"), [
    (None, False, "britain"), ("germany", False, "germany"), ("britain", True, "germany"),
])  # fmt: skip
def test_troops_land_only_behind_a_fit_warship_and_not_after_a_defeat(victor, escort_hit, holder):
    game = attack_on_ostkap()
    for ship in ["ostkap-battery", *(["racoon"] if escort_hit else [])]:
        game.hurt(ship, hull=game.view().hull(game[ship]) - 1)
    (contact,) = game.world.turn_state.contacts
    aftermath.land_troops(game.draft, replace(contact, victor=victor))
    assert game.world.holder("ostkap") == holder


def mission(title):
    game = PlainGame("madasahatta")
    card = next(n for n, card in enumerate(game.world.chart_rules.missions) if card.title.startswith(title))
    game.draft.put(replace(game.world.side_states["britain"], missions=(Mission(card, due=4),), missions_dealt=0))
    return game


def test_only_a_transport_loads_a_transports_cargo():
    game = mission("Escort the transport").turn()
    assert game.world.side_states["britain"].missions[0].carrier == "surrey-trader"


def test_missions_pay_when_done_and_lapse_when_due():
    hold = mission("Survey the Upper Wey").place("melik", "upper-wey")
    assert [hold.turn().world.side_states["britain"].points for _ in range(2)] == [0, 3]
    carry = mission("Escort the transport").turn().order("racoon", "hold", "west-coast").turn()
    assert "Mission done, for 3 points: Escort the transport with stores for Westwatch" in carry.news("britain")
    assert mission("Sink or take Jaguar").hurt("jaguar", hull=9).turn().world.side_states["britain"].points == 4
    assert "Mission failed: Survey the Upper Wey" in mission("Survey the Upper Wey").turn(4).news("britain")


def test_nobody_fights_while_the_french_gunboat_is_there():
    game = PlainGame("madasahatta").turn(6).place("gannet", "maleesh-roads").place("jaguar", "maleesh-roads")
    assert game.order("gannet", "patrol").turn(3, search=6).world.state.turn == 10
    assert game.turn(search=6).world.turn_state.phase == "contact"


def test_a_fleet_that_has_loaded_for_a_mission_asks_for_orders():
    game = mission("Escort the transport").order("racoon", "patrol").turn()
    assert "Racoon is loaded for West Coast" in [call.text for call in alerts(game.view("britain"))]


def test_repairs_in_a_neutral_port_are_planned_only_until_she_must_leave():
    game = PlainGame().place("alabama", "fayal").hurt("alabama", hull=6).turn()
    assert planned_hull(game.view("confederacy"), game["alabama"]) == [(date(1862, 10, 1), 7)]


def test_a_detained_fleet_takes_no_part_in_an_attack():
    game = PlainGame("madasahatta").place("racoon", "east-cape").place("gannet", "east-cape")
    game.order("racoon", "attack", "ostkap").order("gannet", "attack", "ostkap")
    game.draft.put(replace(game.fleet("gannet"), detained=1))
    assert {ship.id for ship in game.turn().engagement.setup.ships} == {"racoon", "ostkap-battery", "jaguar"}
