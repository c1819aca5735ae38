"""The campaign rules that the tests of a turn do not pin. Each figure is the help's."""

from dataclasses import replace

import pytest

from campaign.core.errors import Illegal
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.roster import fleets
from tests.theatre.worlds import PlainGame


def hunting(where="azores", **alabama):
    return PlainGame().place("alabama", where, **alabama).place("kearsarge", where).order("kearsarge", "patrol")


def phase(game):
    return game.world.turn_state.phase


@pytest.mark.parametrize(("battles", "bonus"), [(2, 0), (3, 1)])
def test_a_crew_is_veteran_after_three_battles_and_adds_one_to_the_initiative(battles, bonus):
    game = hunting(battles=battles).turn(search=6).choose(union="fight", confederacy="fight")
    assert [side.initiative for side in game.engagement.setup.sides] == [0, bonus]


@pytest.mark.parametrize(("turns_out", "gets_clear"), [(11, True), (12, False)])
def test_a_bottom_is_foul_after_twelve_turns_and_costs_one_in_a_chase(turns_out, gets_clear):
    game = hunting(cleaned=1 - turns_out).turn(search=6, chase_confederacy=4, chase_union=3)
    assert bool(game.choose(union="fight", confederacy="run").world.engagements) != gets_clear


@pytest.mark.parametrize(("harbour", "cleans"), [("boston", True), ("cherbourg", True), ("fayal", False)])
def test_only_a_yard_or_a_ports_dock_cleans_her(harbour, cleans):
    game = PlainGame().place("kearsarge", harbour, cleaned=-20).turn()
    assert game.view().is_foul(game["kearsarge"]) != cleans


@pytest.mark.parametrize(("gale", "face", "found"), [(5, 5, True), (6, 5, False), (6, 6, True)])
def test_a_gale_comes_on_a_six_and_takes_one_from_a_search(gale, face, found):
    assert (phase(hunting("channel").turn(gale=gale, gale_damage=2, search=face)) == "contact") == found


def test_a_gale_hurts_only_on_a_one():
    assert not PlainGame().place("kearsarge", "channel").turn(gale=6, gale_damage=2)["kearsarge"].damage


def test_a_natural_one_finds_nothing():
    game = hunting()
    rules = game.world.chart_rules
    easy = replace(rules, numbers=replace(rules.numbers, search_on=0))
    game.draft.world = replace(game.world, definition=replace(game.world.definition, chart_rules=easy))
    assert phase(game.turn(search=1)) == "orders"
    assert phase(game.turn(search=2)) == "contact"


@pytest.mark.parametrize(("face", "found"), [(5, False), (6, True)])
def test_madasahattas_coast_needs_a_six(face, found):
    game = PlainGame("madasahatta")
    area = game.fleet("racoon").area
    game.place("racoon", area).place("bussard", area).order("bussard", "patrol")
    others = [ship.id for ship in game.world.squadron(game.fleet("bussard").id) if ship.id != "bussard"]
    if others:
        fleets.split(game.draft, others)
    assert (phase(game.turn(search=face)) == "contact") == found


def test_a_patrol_burns_one_coal_every_second_turn_and_a_watch_none():
    game = PlainGame().place("kearsarge", "channel").order("kearsarge", "patrol")
    game.place("tuscarora", "channel").order("tuscarora", "watch", "cherbourg")
    assert [(game.turn()["kearsarge"].coal, game["tuscarora"].coal) for _ in range(4)] == [
        (8, 8),
        (7, 8),
        (7, 8),
        (6, 8),
    ]


def test_a_fleet_with_no_coal_cannot_patrol():
    with pytest.raises(Illegal, match="no coal"):
        PlainGame().place("kearsarge", "channel", coal=0).order("kearsarge", "patrol")


def test_if_both_run_they_part_and_burn_nothing():
    game = hunting().turn(search=6).choose(union="run", confederacy="run")
    assert (game.world.state.turn, game.world.state.engagements, game["alabama"].coal) == (2, 0, 8)


def test_a_ship_at_anchor_cannot_run():
    game = hunting().place("alabama", "terceira").turn(search=6, chase_confederacy=6)
    assert game.choose(union="fight", confederacy="run").world.engagements


def test_a_fleet_that_met_an_enemy_does_not_raid():
    game = hunting().order("alabama", "raid").turn(search=6, raid=6).choose(union="run", confederacy="run")
    assert score_of(game.view(), "confederacy").total == 0


@pytest.mark.parametrize(("face", "takes"), [(3, False), (4, True)])
def test_each_four_or_more_is_a_prize_worth_one(face, takes):
    game = PlainGame().place("alabama", "azores").order("alabama", "raid").turn(raid=face)
    assert score_of(game.view(), "confederacy").total == (game.world.chart.areas["azores"].trade if takes else 0)


@pytest.mark.parametrize(("face", "coal"), [(5, 1), (6, 3)])
def test_one_prize_in_six_carries_two_coal(face, coal):
    game = PlainGame().place("alabama", "azores", coal=1).order("alabama", "raid")
    trade = game.world.chart.areas["azores"].trade
    game.draft.put(replace(game.world.side_states["confederacy"], alarms={"azores": (trade - 1, 1)}))
    assert game.turn(raid=4, prize_coal=face)["alabama"].coal == coal


def test_four_quiet_turns_lower_the_alarm_by_one():
    game = PlainGame().place("alabama", "azores").order("alabama", "raid").turn(raid=4)
    state, numbers = game.world.side_states["confederacy"], game.world.chart_rules.numbers
    assert [state.alarm_in("azores", turn, numbers) for turn in (2, 5, 6)] == [1, 1, 0]


def test_one_turn_in_six_brings_a_false_report():
    assert not any("reported at" in text for text in PlainGame().turn(rumour_union=5).news("union"))


def test_a_call_at_an_anchorage_is_no_news():
    assert not any(
        "Alabama" in text for text in PlainGame().order("alabama", "put in", "terceira").turn(4).news("union")
    )


def test_a_fleet_can_be_found_on_its_way_into_harbour():
    assert phase(hunting().order("alabama", "put in", "fayal").turn(search=5)) == "contact"


def test_a_critical_ship_can_only_make_for_a_harbour():
    with pytest.raises(Illegal, match="can only make for a harbour"):
        PlainGame().hurt("alabama", hull=6).order("alabama", "raid")


def test_a_fort_mends_a_point_in_each_turn_that_it_is_left_alone():
    game = PlainGame("madasahatta")
    fort = next(ship.id for ship in game.world.ships.values() if ship.role == "fort")
    game.hurt(fort, hull=3).turn()
    assert [game.turn()[fort].damage["hull"] for _ in range(2)] == [2, 1]


@pytest.mark.parametrize(
    ("campaign", "lost", "side", "points"),
    [("raider", "alabama", "union", 45), ("raider", "kearsarge", "confederacy", 10),
     ("raider-short", "alabama", "union", 20), ("madasahatta", "racoon", "germany", 6)],
)  # fmt: skip
def test_what_a_warship_is_worth(campaign, lost, side, points):
    assert score_of(PlainGame(campaign).hurt(lost, hull=99).view(), side).ships == points


def test_a_transport_is_worth_four_and_a_station_eight():
    game = PlainGame("madasahatta")
    transport = next(s.id for s in game.world.ships.values() if (s.side, s.role) == ("germany", "transport"))
    held = sum(
        (harbour.kind, harbour.owner) == ("station", "britain") for harbour in game.world.chart.harbours.values()
    )
    assert score_of(game.hurt(transport, hull=99).view(), "britain")[1:] == (4, 8 * held)


def test_the_game_ends_early_only_if_the_side_with_no_warship_is_behind():
    for points, ended in ((0, True), (500, False)):
        game = PlainGame("madasahatta")
        game.draft.amend(arrived=tuple(range(len(game.world.chart_rules.arrivals))))
        for ship in [ship for ship in game.world.ships.values() if (ship.side, ship.role) == ("germany", "warship")]:
            game.hurt(ship.id, hull=99)
        game.draft.put(replace(game.world.side_states["germany"], points=points))
        assert (phase(game.turn()) == "over") == ended


def test_a_side_holds_two_missions_and_holding_must_be_for_turns_running():
    game = PlainGame("madasahatta").turn(2)
    assert len(game.world.side_states["britain"].missions) == 2
    number, card = next(
        (n, card)
        for n, card in enumerate(game.world.chart_rules.missions)
        if card.kind == "hold" and card.turns > 1 and not card.station
    )
    game.draft.put(replace(game.world.side_states[card.side], missions=(Mission(number, due=20, progress=1),)))
    assert not any((fleet.side, fleet.area) == (card.side, card.area) for fleet in game.world.sailing_fleets())
    assert game.turn().world.side_states[card.side].missions[0].progress == 0
