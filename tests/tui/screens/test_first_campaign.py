"""What a player in his first campaign must be told, and must not be allowed."""

from dataclasses import replace

import pytest

from campaign.core.ledger import FLAG, Entry
from campaign.service.home.attacks import assault
from campaign.theatre.model.standing.aims import aim_of
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.attack import NO_TROOPS
from campaign.theatre.views import repair_words
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.contact_odds import ContactOdds
from campaign.tui.screens.home.guide import lessons_in
from campaign.tui.screens.home.leaving import aim_in_brief
from campaign.tui.screens.shared.cards import fleet_letters
from tests.helpers import content, new_save
from tests.theatre.turn.test_contact import in_sight
from tests.theatre.worlds import Game
from tests.tui.driver import playing

ATTACK = Order("attack", (), "ostkap")


def capture(draft, ship, captor):
    draft.enter(Entry.of_kind(FLAG, ship, draft.world.state.date, "taken", "", captor))


def off_ostkap(*ships):
    game = Game("madasahatta")
    for ship in game.view("germany").ships.values():
        if ship.role != "fort":
            game.place(ship.id, "hansahafen")
    for ship in ships:
        game.place(ship, "east-cape")
    return game


async def test_home_keeps_our_ships_in_sight_when_the_first_is_taken_and_asks_before_they_idle():
    session = new_save("madasahatta", play="Britain")
    async with playing(session) as player:
        with session.act("lose the flagship") as draft:
            capture(draft, "racoon", "germany")
        await player.press("4", "1")
        player.sees("A Surrey Trad", "B Gannet", "E Heron")
        await player.press("w")
        player.sees("End the turn anyway?", "Gannet")
    assert session.world.turn == 1


async def test_a_hopeless_attack_shows_the_fort_and_is_queried():
    session = new_save("madasahatta", play="Britain")
    async with playing(session) as player:
        await player.choose("Thrush")
        await player.press("/")
        await player.type("ostkap")
        await player.press("down", "enter")
        player.sees("Ostkap Battery: hull 12/12", "Alone, Thrush will probably be beaten", "Fleets that attack")
        await player.press("enter")
        player.sees("Attack against the odds?")
        assert session.world.fleets["britain-thrush"].order == Order()
        await player.press("y")
    assert session.world.fleets["britain-thrush"].order.task == "attack"


@pytest.mark.parametrize(
    ("racoon_at", "odds"), [("east-cape", "good"), ("maleesh-roads", "good"), ("south-bight", "bad")]
)
def test_only_fleets_that_attack_in_the_same_turn_lend_their_guns_and_troops(racoon_at, odds):
    game = off_ostkap("gannet").place("racoon", racoon_at).order("racoon", "attack", "ostkap")
    view, gannet = game.view("britain"), game.fleet("gannet")
    found = assault(view, gannet, ATTACK)
    assert (found.odds, found.has_troops) == (odds, odds == "good")
    assert found.out_of_step == ([] if odds == "good" else [(game.fleet("racoon"), 1)])
    assert (NO_TROOPS in orders.judge(view, gannet, ATTACK).warnings) == (odds == "bad")


def test_a_fleet_falls_back_under_the_name_of_a_ship_that_it_still_has():
    game = off_ostkap("racoon").order("racoon", "attack", "ostkap").turn()
    game.end_battle(racoon={"status": "struck", "hull": 2})
    assert [news.partition(" falls back")[0] for news in game.news("britain") if "falls back" in news] == [
        "Surrey Trader"
    ]


def test_a_fort_is_destroyed_and_not_sunk():
    game = off_ostkap("gannet").order("gannet", "attack", "ostkap").turn()
    game.end_battle(ostkap_battery={"status": "sunk", "hull": 0})
    assert any("Ostkap Battery destroyed" in news for news in game.news("britain"))


def test_fleets_keep_their_letters_when_one_is_lost():
    game = Game("madasahatta").turn()
    before = fleet_letters(game.view("britain"))
    capture(game.draft, "gannet", "germany")
    assert before.pop("britain-gannet") == "B"
    assert fleet_letters(game.turn().view("britain")).items() >= before.items()


def test_the_price_of_a_raider_is_given_in_a_contact_and_before_internment():
    game = in_sight(Game(), "alabama")
    view = game.view("confederacy")
    assert ContactOdds(view, view.encounters[0]).stakes.startswith("Losing Alabama gives the enemy 45 points")
    game = Game().place("alabama", "cadiz")
    game.draft.put(replace(game.fleet("alabama"), port_turns=2))
    assert alerts(game.view("confederacy"))[0].text.endswith("interned, which gives the enemy 45 points")


@pytest.mark.parametrize(("width", "wanted"), [(30, "Aim (press A)"), (46, "Off New York and Grand Banks, for 15")])
def test_an_aim_is_shown_with_its_terms_or_their_key(width, wanted):
    view = Game().view("confederacy")
    told = " ".join("".join(text for text, _ in line).strip() for line in aim_in_brief(view, width))
    assert wanted in told
    assert f"0 of {aim_of(view, 'confederacy').prizes} taken" in told


def test_the_briefing_names_no_start_that_the_seed_may_change():
    assert "Azores" not in content("raider").definition.briefing


def test_a_date_for_repairs_that_will_leave_her_wounded_says_so():
    game = Game().hurt("alabama", hull=5, waterline=1).place("alabama", "fernando-de-noronha")
    told = repair_words.as_she_stands(game.view("confederacy"), game["alabama"])
    assert told == "with no new orders, hull 7, 1 wound open on 16 Oct"


@pytest.mark.parametrize(("campaign", "side"), [("madasahatta", "britain"), ("raider", "confederacy")])
def test_the_front_and_stations_are_taught_where_there_are_any(campaign, side):
    lessons = dict(lessons_in(Game(campaign).view(side)))
    assert {"the front" in lessons, "stations" in lessons} == {campaign == "madasahatta"}
