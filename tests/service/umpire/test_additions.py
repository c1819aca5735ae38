import math
from dataclasses import replace

import pytest

from campaign.content.ships import Design
from campaign.core.errors import CampaignError
from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.chart.placing import spot_for_an_area
from campaign.service.checks import check_save
from campaign.service.club.dispatches import dispatch_for
from campaign.service.home import fleet_orders, turns
from campaign.service.ships import history
from campaign.service.umpire import additions
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.turn_state import Order
from tests.helpers import also_under_own, card, content, let_turns_pass, new_save, reopen


def fort():
    return Design("Shore Battery", content("madasahatta").definition.rules, card("Shore Battery"))


CHANGES = {
    "area": lambda s: additions.add_area(s, {"name": "[/] Bank", "trade": 2}, ["reef-passage", "east-cape"]),
    "harbour": lambda s: additions.add_harbour(
        s, "east-cape", {"name": "Kap", "kind": "station", "side": "germany"}, fort()
    ),
    "side": lambda s: additions.add_side(s, {"name": "Portugal", "scores": {"warship": 2}}, ["germany"], ["britain"]),
    "ship": lambda s: additions.add_ship(s, "germany", "reef pass", {"name": "SMS Geier"}, card("Kearsarge"), True),
}


def news(session, player):
    return [item.text for item in history.news(session, session.view(player))]


@pytest.mark.parametrize("what", CHANGES)
@also_under_own
def test_each_is_one_action_that_is_sound_and_survives_reopening_undo_and_redo(what):
    session = new_save("madasahatta")
    before = session.world
    CHANGES[what](session)
    after = session.world
    assert after != before
    assert (reopen(session).world, check_save(reopen(session))) == (after, [])
    session.undo()
    assert session.world == reopen(session).world == before
    session.redo()
    assert session.world == after


def test_a_new_area_is_linked_both_ways_and_a_fleet_can_sail_to_its_harbour():
    session = new_save("madasahatta")
    home = session.world.fleets[session.world.ships["jaguar"].fleet]
    additions.add_area(session, {"name": "Far Bank"}, [home.area])
    additions.add_harbour(session, "far-bank", {"name": "Gull Cay", "kind": "anchorage", "coal": 5})
    view = session.view("Germany")
    assert view.routes(home)["far-bank"] == ("far-bank",)
    assert view.chart.routes("far-bank")[home.area] == (home.area,)
    assert news(session, "Britain")[0] == "The umpire adds Gull Cay to the chart: an anchorage, Far Bank"
    fleet_orders.give_orders(session, {home.id: Order("put in", ("far-bank",), "gull-cay")})
    turns.end_turn(session)
    assert reopen(session).world.fleets[home.id].harbour == "gull-cay"


def test_a_new_station_scores_for_its_side_and_everyone_knows_its_fort():
    session = new_save("madasahatta")
    before = score_of(session.view(), "germany").stations
    CHANGES["harbour"](session)
    assert score_of(session.view(), "germany").stations == before + session.world.chart_rules.scores["germany"].station
    assert session.view("Britain").strangers["kap-fort"].role == "fort"


def test_a_hidden_ship_changes_nothing_for_the_enemy_and_an_open_one_is_heard_of_late():
    plain, hidden, seen = (new_save("madasahatta", name) for name in ("plain", "hidden", "seen"))
    for session in (hidden, seen):
        additions.add_ship(
            session, "germany", "Hansahafen", {"name": "SMS Geier"}, card("Kearsarge"), session is hidden
        )
        assert session.view("Britain") == plain.view("Britain")
        assert "Geier joins the war for Germany" in news(session, "Germany")[0]
    chart = plain.world.chart
    for session in (plain, hidden, seen):
        for _ in range(chart.areas[chart.harbours["hansahafen"].area].news_delay):
            turns.end_turn(session)
    assert (hidden.view("Britain"), news(hidden, "Britain")) == (plain.view("Britain"), news(plain, "Britain"))
    assert dispatch_for(hidden, hidden.view("Britain")) == dispatch_for(plain, plain.view("Britain"))
    assert "geier" in seen.view("Britain").strangers


@also_under_own
def test_a_new_side_stands_as_it_was_told_to_and_the_computer_can_play_it():
    session = new_save("madasahatta")
    additions.add_side(session, {"name": "Portugal", "scores": {"warship": 2}}, ["germany"], player="easy", funds=5)
    view = session.view("Portugal")
    assert [view.relation("portugal", side) for side in ("germany", "britain")] == ["hostile", "neutral"]
    assert {ship.role for ship in view.strangers.values()} == {"fort"}
    assert news(session, "Britain")[0] == "Portugal enters the campaign, at war with Germany"
    assert "Portugal" in dispatch_for(session, view).title
    let_turns_pass(session, 1)
    additions.add_ship(session, "portugal", "East Cape", {"name": "Adamastor"}, card("Kearsarge"))
    let_turns_pass(session, 3)
    assert (session.world.turn, check_save(reopen(session))) == (5, [])


def test_what_a_file_may_not_say_is_refused_and_nothing_is_saved():
    session, sloop = new_save("madasahatta"), card("Kearsarge")
    refusals = {
        "place called hansahafen already": lambda: additions.add_area(session, {"name": "hansahafen"}, ["east-cape"]),
        "No links join Bank": lambda: additions.add_area(session, {"name": "Bank"}, []),
        "Trade: .* less than or equal to 9": lambda: additions.add_area(
            session, {"name": "Bank", "trade": 10}, ["east-cape"]
        ),
        "Name: ": lambda: additions.add_area(session, {"name": "x" * 61}, ["east-cape"]),
        "needs a side": lambda: additions.add_harbour(session, "east-cape", {"name": "Kap", "kind": "yard"}),
        "Only a station has a fort": lambda: additions.add_harbour(
            session, "east-cape", {"name": "Kap", "kind": "port"}, fort()
        ),
        "germany is taken": lambda: additions.add_side(session, {"name": "germany"}, []),
        "Umpire is taken": lambda: additions.add_side(session, {"name": "Umpire"}, []),
        "both allied and hostile": lambda: additions.add_side(session, {"name": "Italy"}, ["britain"], ["britain"]),
        "Hansahafen is the enemy's": lambda: additions.add_ship(
            session, "britain", "Hansahafen", {"name": "Fox"}, sloop
        ),
        "second Jaguar": lambda: additions.add_ship(
            session, "britain", "East Cape", {"name": "HMS Jaguar"}, sloop, True
        ),
        "able to move": lambda: additions.add_ship(session, "britain", "East Cape", {"name": "Fox"}, fort().card),
        "no area or harbour": lambda: additions.add_ship(session, "britain", "Atlantis", {"name": "Fox"}, sloop),
        "Only the umpire": lambda: CHANGES["area"](new_save("madasahatta", "solo", play="Britain")),
    }
    for words, attempt in refusals.items():
        with pytest.raises(CampaignError, match=words):
            attempt()
    assert reopen(session).head.id == 1


@pytest.mark.parametrize("campaign", ["raider", "madasahatta"])
def test_a_new_area_is_drawn_at_sea_clear_of_the_rest_and_the_way_that_was_asked(campaign):
    chart = content(campaign).definition.chart_rules.chart
    lanes = Lanes(chart)
    nearest = min(math.dist(a.at, b.at) for a in chart.areas.values() for b in chart.areas.values() if a is not b)
    for area in [area for area in chart.areas.values() if not area.river][::4]:
        spot = spot_for_an_area(chart, [area.id])
        assert not lanes.is_ashore(spot), area.name
        assert min(math.dist(spot, other.at) for other in chart.areas.values()) >= nearest, area.name
    east, north = (
        new - old for new, old in zip(spot_for_an_area(replace(chart, land=()), [area.id], 4), area.at, strict=True)
    )
    assert -north > 2 * abs(east)
