"""The repairs screen, and wounds in the forms."""

from dataclasses import replace

from campaign.core.ledger import Entry
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import repairs, roster
from campaign.theatre.model.standing.funds import change_funds
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.turn_state import Order
from campaign.theatre.views.repair_words import cost_ashore
from campaign.tui.screens.ships.repairs import open_repairs
from tests.helpers import also_under_own, card, new_save
from tests.service.club.test_results import enter, notebook
from tests.tui.driver import playing


def wounded_raider(name="game"):
    session = new_save("raider", name, play="Confederacy")
    with session.act("wound her") as draft:
        draft.put(replace(draft.world.fleets[draft.world.ships["alabama"].fleet], order=Order("hold")))
        for wound in ("rigging", "funnel"):
            hit = Entry("alabama", draft.world.state.date, wound, -1, "test", "Brazil", attacker="kearsarge")
            draft.enter(replace(hit, kind="wound", spot="aft"))
    return session


async def test_one_screen_tells_what_is_wrong_and_one_key_takes_the_plan():
    session = wounded_raider()
    plan = repairs.sensible_plan(session, "alabama")
    async with playing(session) as player:
        player.sees("Alabama: 2 wounds")
        await player.press("enter")
        player.sees("funnel riddled", "+1 coal to steam, -1 in a chase", "Hit aft, by Kearsarge, Brazil, 1 Sep 1862")
        player.sees(
            "It cannot be patched. Mend: 2 turns in a dock, if done first, by 1 Oct", "neutral dock", "rigging scarred"
        )
        await player.press("p")
        player.sees("Her funnel cannot be patched")
        await player.press("enter")
        assert "Alabama: 2 wounds" not in player.screen
    ship = session.world.ships["alabama"]
    assert ship.remedies == {"funnel": "mend", "rigging": "patch"}
    assert session.world.fleets[ship.fleet].order == plan.visit.order


async def test_she_can_be_sent_to_any_place_and_left_to_her_captain():
    session = wounded_raider()
    async with playing(session) as player:
        await player.press("enter", "c", "down", "enter")
        player.sees("Standing order: leave it to her captain")
        await player.press("tab")
        await player.press_until("down", "▸Azores")
        await player.press("enter")
    turns.end_turn(session)
    assert (session.world.ships["alabama"].damage, session.world.ships["alabama"].scars) == (
        {"funnel": 1},
        ("rigging",),
    )


async def test_in_an_open_campaign_she_is_patched_in_dock_or_leaves_it_wounded():
    session = notebook()
    roster.add_ship(session, "Union", "", "[/]", card("Monitor"))
    enter(session, "kea waterline funnel by [/]")
    async with playing(session) as player:
        await player.press("enter")
        player.sees(
            "if done first, by 8 Jan. Its scar costs nothing, but reopens on",
            "1-2 if wounded",
            "no effect without a chart",
        )
        assert "chase" not in player.screen and "gale" not in player.screen
        await player.press("p", "down", "l")
        player.sees("waterline patched by 8 Jan", "funnel unmended; waterline scarred", "by [/]")
        await player.press("enter", "w")
        player.sees("with wounds still open")
    ship = session.world.ships["kearsarge"]
    assert (ship.damage, ship.scars, ship.docked) == ({"funnel": 1}, ("waterline",), False)


@also_under_own
async def test_one_key_sends_every_damaged_ship_to_dock_and_one_takes_it_back():
    session = notebook()
    enter(session, "kea -2, ala funnel, u-9 -1")
    async with playing(session) as player:
        await player.press("R")
        assert [ship.docked for ship in session.world.ships.values()] == [True, False, True, True]
        await player.press("R")
        player.sees("No ship is waiting for repairs")
        await player.press("u")
    assert not any(ship.docked for ship in session.world.ships.values())
    async with playing(session := wounded_raider("chart")) as player:
        await player.press("R")
    assert session.world.fleets[session.world.ships["alabama"].fleet].order.task == "put in"


async def test_an_open_campaign_can_be_begun_without_wounds(saves):
    async with playing() as player:
        await player.choose("New campaign")
        await player.type("open camp")
        await player.press("enter", "down", "down", "right", "enter")
    assert Session(saves / "open.campaign").world.definition.options == ("sea-room", "gun-hits")


async def test_a_fort_has_nowhere_to_go():
    session = new_save("madasahatta")
    enter(session, "westwatch -2")
    async with playing(session) as player:
        await player.press("/")
        await player.type("westw")
        await player.press("enter", "r")
        player.sees("hull 10/12", "Its garrison mends a point")


async def test_a_dock_has_its_price_and_one_that_is_too_dear_says_so():
    session = wounded_raider()
    repairs.order_remedy(session, "alabama", "rigging", "leave")
    async with playing(session) as player:
        await player.press("enter")
        player.sees("Cost", "funds 14", "by 1 Oct at", "Cherbourg, for 8")
    with session.act("spend") as draft:
        change_funds(draft, "confederacy", -7)
    async with playing(session) as player:
        await player.press("enter")
        player.sees("A dock would mend a wound for 8, and we have 7.")


async def test_a_wound_is_said_to_halve_her_guns_ashore_only_where_there_is_a_column():
    raider = wounded_raider("raider").view()
    alabama = raider.ships["alabama"]
    assert [cost_ashore(raider, alabama, wound) for wound in carried(raider, alabama)] == ["", ""]
    session = new_save("madasahatta", play="Britain")
    with session.act("wound her") as draft:
        draft.enter(Entry("melik", draft.world.state.date, "funnel", -1, "test", "Lower Wey", kind="wound"))
    async with playing(session) as player:
        open_repairs(player.app.screen, session.world.ships["melik"])
        await player.press("home")
        player.sees("funnel riddled", "It halves the guns that she lends the column.", "Mend: 2 turns")
