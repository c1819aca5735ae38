"""The chart, and what it shows of the stakes."""

from dataclasses import replace
from itertools import pairwise

import pytest

from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.shapes import between
from campaign.play.turn_loop import answer_cards
from campaign.service.home import fleet_orders, turns
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.model.records import TrackPoint
from campaign.theatre.model.turn_state import Order
from campaign.theatre.roster import fleets
from campaign.theatre.turn import intelligence
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.tracks import tracks_of
from tests.helpers import content, new_save, reopen
from tests.theatre.worlds import Game
from tests.tui.driver import playing


@pytest.mark.parametrize(
    ("campaign", "origin", "area"),
    [
        ("raider", "cape", "mozambique-channel"),
        ("raider", "equator", "brazil"),
        ("madasahatta", "reef-passage", "hansa-bay"),
    ],
)
def test_a_lane_goes_round_the_land(campaign, origin, area):
    lanes = Lanes(content(campaign).definition.chart_rules.chart)
    points = [between(*leg, n / 20) for leg in pairwise(lanes.lane(origin, area)) for n in range(20)]
    # An area may lie on the coast itself.
    assert sum(map(lanes.is_ashore, points)) <= len(points) / 10


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_war_for_stations_shows_its_stations_in_every_size(size):
    async with playing(new_save("madasahatta", play="Britain"), size) as player:
        chart = "\n".join(line[: size[0] * 6 // 10 + 8] for line in player.screen.splitlines()[: size[1] * 2 // 3])
        key, _, drawn = chart.partition("theirs")
        assert "◆■ ours ◇□" in key
        assert (drawn.count("■"), drawn.count("□")) == (2, 2)
        player.sees("Westwatch", "Ostkap", "A+", " X ")
        assert "…" not in next(line for line in player.screen.splitlines() if "A ours" in line)[: size[0] * 6 // 10]


async def test_the_chart_zooms_to_the_game_and_shows_trade_and_alarm():
    session = new_save("raider", play="Confederacy")
    with session.act("frighten the Azores") as draft:
        draft.put(replace(draft.world.side_states["confederacy"], alarms={"azores": (2, 1)}))
    async with playing(session, (140, 40)) as player:
        player.sees("$$$××", "Fayal", "New York")
        assert "Ceylon" not in player.screen
        await player.press("z")
        player.sees("Ceylon")


async def test_the_enemy_layer_is_made_from_our_own_reports_alone():
    session = new_save("raider", play="Union")
    before = fleet_orders.enemy_chances(session.view())
    with session.act("move her in secret") as draft:
        draft.put(replace(draft.world.fleets[draft.world.ships["alabama"].fleet], area="ceylon"))
    assert fleet_orders.enemy_chances(session.view()) == before
    assert max(before, key=before.get) == "azores"
    async with playing(session) as player:
        await player.press("E")
        player.sees("where our reports put the enemy")


async def test_coming_back_gives_a_report_until_the_first_action():
    session = new_save("raider", play="Union")
    turns.advance(session, 2, auto=True)
    with session.act("answer any card") as draft:
        answer_cards(draft, "union")
    async with playing(reopen(session), (140, 40)) as player:
        player.sees("Last played", "As far as you know you are", "42", "Last word of the enemy: Alabama")
        await player.press("n")
        await player.type("x")
        await player.press("enter")
        assert "Last played" not in player.screen
        assert "Last word" not in player.screen


async def test_a_harbour_is_found_by_name_and_m_works_from_the_list_of_needs():
    async with playing(new_save("madasahatta", play="Britain")) as player:
        await player.press("m")
        player.sees("Gannet")
        await player.press("escape", "enter", "/")
        await player.type("turtle")
        await player.press("enter")
        player.sees("▸Put in at Turtle Cay")


def test_our_own_sighting_is_not_replaced_by_news_of_the_same_turn():
    game = Game()
    alabama = [game["alabama"]]
    report = intelligence.report_of(game.draft, "channel", alabama)
    intelligence.send_word(game.draft, "confederacy", ShipEvent("reported", report.ships, "cherbourg"), report)
    intelligence.sight(game.draft, "grand-banks", alabama, closely=False, by=["union"])
    game.turn()
    view = game.view("union")
    assert view.strangers["alabama"].area == "grand-banks"
    assert [r.area for r in view.side_states["union"].reports if "alabama" in r.ships][-1] == "grand-banks"


def test_a_fleet_is_renamed_when_its_name_ship_leaves():
    game = Game("madasahatta")
    fleets.join(game.draft, ["racoon"], game["gannet"].fleet)
    assert (game.fleet("racoon").name, game.fleet("surrey-trader").name) == ("Gannet", "Surrey Trader")


def test_a_sunk_ship_is_neither_foul_nor_veteran():
    game = Game().place("alabama", "azores", battles=5, cleaned=-20)
    assert game.view().is_foul(game["alabama"])
    game.hurt("alabama", hull=9)
    assert not game.view().is_foul(game["alabama"])
    assert not game.view().is_veteran(game["alabama"])


def meeting():
    game = Game().place("kearsarge", "azores").order("kearsarge", "patrol").order("alabama", "raid")
    return game.turn(search=6).choose(union="fight", confederacy="fight")


def test_a_fleet_that_is_hurt_asks_for_orders():
    game = meeting().end_battle(kearsarge={"hull": 7})
    assert game.fleet("kearsarge").order == Order()
    assert game.fleet("alabama").order.task == "raid"
    assert "Kearsarge needs orders (hurt)" in [alert.text for alert in alerts(game.view("union"))]


def test_a_scratch_does_not_cancel_a_fleets_orders():
    assert meeting().end_battle(kearsarge={"hull": 8}).fleet("kearsarge").order.task == "patrol"


def test_a_track_passes_through_the_battle_that_she_fell_back_from():
    game = meeting()
    points = [TrackPoint(turn, game.world.state.date, {"union": {"kearsarge": "channel"}}) for turn in (0, 1)]
    (track,) = tracks_of(game.view(), points, [game.engagement])
    assert track.areas == ["channel", "azores", "channel"]


def test_a_fleet_is_renamed_when_its_name_ship_is_lost():
    game = Game("madasahatta").place("racoon", "reef-passage").place("jaguar", "reef-passage")
    game.order("jaguar", "patrol").turn(search=6).choose(britain="fight", germany="fight")
    game.end_battle(racoon={"status": "sunk", "hull": 0})
    assert game.fleet("surrey-trader").name == "Surrey Trader"


def test_a_raider_is_told_when_the_trade_has_all_been_scared_off():
    game = Game().place("alabama", "channel").turn().order("alabama", "raid")
    for _ in range(game.world.chart.areas["channel"].trade):
        assert not alerts(game.view("confederacy"))
        game.turn(raid=4)
    assert [call.text for call in alerts(game.view("confederacy"))] == ["Alabama has scared off the trade"]


def test_a_transport_alone_in_harbour_does_not_keep_asking_for_orders():
    game = Game("madasahatta")
    fleets.split(game.draft, ["surrey-trader"])
    assert "Surrey Trader has no orders" not in [call.text for call in alerts(game.view("britain"))]
    game.place("surrey-trader", "west-coast")
    assert "Surrey Trader has no orders" in [call.text for call in alerts(game.view("britain"))]
