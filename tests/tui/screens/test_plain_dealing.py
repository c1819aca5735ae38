"""The screens do what the player chose, and say no more than is so."""

from dataclasses import replace

import pytest

from campaign.core.errors import Malformed
from campaign.play.fights import Fight
from campaign.service.club import results
from campaign.service.home import turns
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.views.alerts import alerts, would_be_interned
from tests.helpers import also_under_own, new_save
from tests.service.club.test_results import enter
from tests.service.ships.test_careers import page, record
from tests.theatre.turn.test_contact import in_sight
from tests.theatre.worlds import Game
from tests.tui.driver import playing


@pytest.mark.parametrize("resolute", [False, True])
def test_an_admiral_may_think_better_of_long_odds_but_a_players_stand_in_stays(resolute):
    game = Game()
    while "florida" not in game.world.ships:
        game.turn()
    game = in_sight(game.place("tuscarora", "brazil").order("tuscarora", "patrol"), "florida")
    engagement = replace(game.choose(confederacy="fight", union="fight").engagement, players=("easy", "person"), bout=0)
    fight = replace(Fight.of(game.world, engagement), resolute=resolute)
    while fight.decision and fight.decision.turn < 3:
        fight = fight.after(fight.computer_choice("normal"), fight.dice())
    assert fight.battle.standings(fight.position)[-1].left != resolute


def test_a_ship_that_lay_low_to_patch_asks_for_orders_once_she_is_patched():
    game = Game().hurt("alabama", rigging=1, waterline=1).place("alabama", "azores", mending="captain")
    game.order("alabama", "lie low").turn(leak_damage=6)
    assert game.fleet("alabama").order.task == "lie low"
    game.turn(leak_damage=6)
    assert "Alabama has no orders" in [alert.text for alert in alerts(game.view("confederacy"))]
    assert game.order("alabama", "lie low").turn().fleet("alabama").order.task == "lie low"


async def test_a_fleet_that_must_leave_is_offered_a_way_out_and_warned_of_staying():
    session = new_save("raider", play="Confederacy")
    key, stay = session.world.ships["alabama"].fleet, Order("put in", (), "cadiz")
    with session.act("overstay") as draft:
        area = draft.world.chart.harbours["cadiz"].area
        draft.put(replace(draft.world.fleets[key], area=area, harbour="cadiz", port_turns=2, order=stay))
    async with playing(session) as player:
        player.sees("must leave")
        await player.press("enter")
        player.sees("Suggested")
        await player.press("/")
        await player.type("cadiz")
        await player.press("down", "enter")
        player.sees("will be interned")
        await player.press("s", "enter")
    fleet = session.world.fleets[key]
    assert not would_be_interned(session.view(), fleet, fleet.order)


def test_a_result_that_names_a_captain_says_what_to_do():
    with pytest.raises(Malformed, match=r"Winslow is the captain of USS Kearsarge.*note winslow killed"):
        read_result("winslow killed", new_save().view())


@also_under_own
def test_a_prize_loses_her_captain_and_has_him_back_if_she_was_never_taken():
    session = new_save()
    enter(session, "ala -7 struck by kea")
    assert session.world.ships["alabama"].captain == ""
    assert "Semmes was taken prisoner." in page(session, "alabama")[4][0]
    flag = record(session, "alabama").history.lines[-1].entry
    results.accept(session, results.propose_correction(session, "alabama", flag.id, strike_out=True))
    assert session.world.ships["alabama"].captain == "Semmes"


async def test_a_wound_is_struck_out_with_no_figure_and_a_refit_is_in_the_palette():
    session = new_save()
    enter(session, "kea funnel by ala")
    turns.end_turn(session)
    async with playing(session) as player:
        await player.press(":")
        await player.type("refit")
        await player.press("enter")
        player.sees("Refit which ship?")
        await player.press("escape", "/")
        await player.type("kea")
        await player.press("enter", "e")
        assert "Change" not in player.screen
        await player.press("right", "enter")
    assert not session.world.ships["kearsarge"].damage


async def test_an_enemy_never_met_is_not_said_to_have_been_seen():
    session = new_save("raider", play="Confederacy")
    with session.act("meet") as draft:
        fleets = tuple(draft.world.ships[ship].fleet for ship in ("kearsarge", "alabama"))
        draft.amend(phase="contact", contacts=(Contact("azores", fleets),))
    async with playing(session) as player:
        await player.press_until("enter", "enemy in sight")
        player.sees("You have not fought this enemy")
