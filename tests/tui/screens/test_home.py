import re
from dataclasses import replace

import pytest

from campaign.core.ledger import WOUND, Entry
from campaign.service.home import turns
from campaign.theatre.model.definition.captain import TRAITS
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.turn import sequence
from campaign.theatre.turn.meetings import contacts
from tests.helpers import also_under_own, content, finish, new_save
from tests.tui.driver import playing


async def test_orders_are_given_on_the_chart_with_the_cost_shown_first():
    session = new_save("raider", play="Union")
    async with playing(session) as player:
        player.sees("Azores ?0", "▸Kearsarge has no orders")
        await player.press("enter", "/")
        await player.type("braz")
        await player.press("enter")
        player.sees("Sail 2 turns · 0 coal · there 16 Sep", "by Equator")
        await player.press("v", "tab")
        player.sees("▸Cruise", "go for coal")
        await player.press("tab")
        player.sees("Steam 1 turn · 1 coal", "▸Put in at Bahia", "internment")
        await player.press("up")
        player.sees("─ Equator ─")
        await player.press("down", "enter")
        player.sees("steam to Bahia", "▸Tuscarora has no orders")
    assert session.world.fleets["union-kearsarge"].order == Order("put in", ("equator", "brazil"), "bahia", True)


async def test_a_refused_order_says_why():
    async with playing(new_save("madasahatta", play="Britain")) as player:
        await player.press("enter", "/")
        await player.type("upper wey")
        await player.press("enter")
        player.sees("too shallow for Racoon")


async def test_suggestions_and_waiting_lead_to_a_contact_a_battle_and_its_review():
    session = new_save("madasahatta", play="Germany", level="easy")
    async with playing(session) as player:
        while "Before you begin" not in player.screen:
            assert session.world.turn_state.phase != "over"
            await player.press(*(["f"] if "enemy in sight" in player.screen else ["s", "enter", "w"]))
        turn = session.world.state.turn
        while session.world.engagements:
            await player.press("f")
            player.sees("This is now in the roster")
            await player.press("enter")
        player.sees("[1 Home]", f"turn {turn + 1}/26")


@also_under_own
async def test_a_curtain_hides_one_player_from_the_other():
    async with playing(new_save("raider", curtain=True)) as player:
        player.sees("Pass the keyboard to Union")
        await player.press("enter", "n")
        await player.type("Union rendezvous")
        await player.press("enter", "w", "y")
        player.sees("Pass the keyboard to Confederacy")
        assert "Kearsarge" not in player.screen
        await player.press("enter")
        player.sees("▸Alabama has no orders")
        for tab in "1234":
            await player.press(tab)
            assert "rendezvous" not in player.screen
        await player.press("u")
        player.sees("Undo stops at the curtain")


async def test_the_end_shows_the_score_the_tracks_and_the_near_misses():
    session = new_save("raider-short", play="Union", level="easy")
    turns.advance(session, 16, auto=True)
    async with playing(session) as player:
        await player.press_until("enter", "What became of them")
        player.sees("victory,", "The real Alabama took 64 in 22 months", "Confederacy's secret aim", "Kearsarge")
        await player.press("enter")
        player.sees("True tracks: both sides", "wins,", "Near misses", "missed", "Undo took back nothing")
        await player.press("space", "right")
        player.sees("True tracks: USS Kearsarge", "turn 0")


async def test_the_sample_campaign_has_a_history_to_read():
    async with playing() as player:
        await player.choose("A ship's history")
        player.sees("CSS Alabama", "Her story", "× ", "▲ ", "1 takes command")
        assert player.app.screen.page.query_one("#story").current.episode.kind == "fought"
        player.sees("▸+", "Enter replay")
        await player.press("home")
        assert re.search(r"\(\d+\)", player.screen), "a patched hit is on her picture"
        view = player.app.screen.view
        alabama = view.ships["alabama"]
        assert (alabama.fate, bool(alabama.scars), view.is_critical(alabama)) == ("afloat", True, False)
        assert any(view.turn - report.turn <= 2 for report in view.side_states["confederacy"].reports)
        await player.press("1")
        player.sees("Confederacy", "Alabama is scarred and hunted", "Needs you")


async def test_the_guide_tells_one_thing_a_turn_and_each_once():
    session = new_save("raider-short", play="Union")
    async with playing(session) as player:
        player.sees("Guide: Each fleet needs an order", "Aim (press A) Calm the")
        assert "Last played" not in player.screen
        await player.command("End this turn")
        await player.press("y", "escape")
        assert "Each fleet needs an order" not in player.screen
        player.sees("Guide: ")
        await player.press("g")
        assert "Guide: " not in player.screen
        await player.command("Concede")
        await player.press("y")
        player.sees("Union concedes, and Confederacy wins")


async def test_the_form_offers_a_historical_start():
    async with playing() as player:
        await player.choose("New campaign")
        await player.type("raider, short")
        await player.press("enter", "down", "down", "down", "down")
        player.sees("▸Start", "varied")
        await player.press("right")
        player.sees("historical")
        await player.press("enter")
        assert player.app.screen.view.chart_rules == content("raider-short").definition.chart_rules


def rows(player):
    return " ".join(player.screen.replace("┃", " ").split())


def in_contact(side="Confederacy"):
    """Kearsarge has found Alabama, whose funnel is riddled."""
    session = new_save("raider", play=side, level="easy")
    with session.act("meet") as draft:
        draft.enter(Entry("alabama", draft.world.state.date, "funnel", -1, "test", kind=WOUND))
        draft.put(replace(draft.world.fleets["union-kearsarge"], area="azores"))
        draft.amend(phase="contact", contacts=(Contact("azores", ("union-kearsarge", "confederacy-alabama")),))
    return session


async def test_a_contact_shows_the_odds_of_each_choice_and_names_what_shifts_them():
    async with playing(session := in_contact()) as player:
        player.sees("Semmes, elusive · funnel riddled")
        assert "outgunned" not in player.screen
        # One behind: 10, 16 and 10 ways in 36. Level: 15, 15 and 6.
        assert "Run you run 28% 44% 28%" in rows(player) and "Gun overboard you run 42% 42% 17%" in rows(player)
        await player.press_until("down", "▸g Gun overboard")
        player.sees("Alabama runs at die+2 (speed 2; funnel -1; gun overboard +1)", "Kearsarge chases at die+2")
        assert "Winslow" not in player.screen
        await player.press("g")
    assert sum(session.world.ships["alabama"].damage.values()) == 2


@pytest.mark.parametrize("side", ["Union", "Confederacy"])
async def test_a_crowded_contact_shows_its_first_ship_and_warns_the_side_that_is_outgunned(side):
    session, fleets = in_contact(side), ("union-kearsarge", "union-tuscarora", "union-san-jacinto")
    with session.act("bring up more") as draft:
        for fleet in fleets:
            draft.put(replace(draft.world.fleets[fleet], area="azores"))
        draft.amend(contacts=(Contact("azores", (*fleets, "confederacy-alabama")),))
    async with playing(session) as player:
        player.sees("USS Kearsarge  ", "CSS Alabama  ")
        assert ("You are outgunned." in player.screen) == (side == "Confederacy")


async def test_a_raider_who_only_gets_away_has_not_won_a_victory():
    session = in_contact()
    with session.act("lose the chase") as draft:
        draft.roll = lambda purpose, subject, detail="": 3
        for side, stance in (("union", "fight"), ("confederacy", "run")):
            contacts.choose(draft, side, "azores", stance)
        sequence.proceed(draft)
    async with playing(session) as player:
        await player.press("f")
        player.sees("An escape.", "Alabama got away")
        await player.press("enter", "4")
        player.sees("Confederacy escapes")


async def test_a_raider_who_is_caught_is_told_how_a_critical_ship_may_leave():
    session = in_contact()
    with session.act("lose the chase badly") as draft:
        draft.roll = lambda purpose, subject, detail="": 6 if "union" in subject or "kearsarge" in subject else 1
        for side, stance in (("union", "fight"), ("confederacy", "run")):
            contacts.choose(draft, side, "azores", stance)
        sequence.proceed(draft)
    (battle,) = session.world.engagements.values()
    assert battle.briefing.endswith("must break through to its exit. A critical ship may limp off by any zone.")


def a_dear_draw():
    """The first seed on which night ends a meeting after the crippled Hatteras is lost."""
    for seed in range(50):
        session = new_save("raider", f"seed-{seed}", seed, play="Union")
        with session.act("meet") as draft:
            draft.enter(Entry("hatteras", draft.world.state.date, "hull", -5, "test"))
            fleets = ("union-kearsarge", "union-hatteras", "confederacy-alabama")
            for fleet in fleets:
                draft.put(replace(draft.world.fleets[fleet], area="azores", harbour=None))
            stances = {"union": "fight", "confederacy": "fight"}
            draft.amend(phase="contact", contacts=(Contact("azores", fleets, stances=stances),))
            sequence.proceed(draft)
            setup = draft.world.engagements[1].setup
            setup = replace(setup, ground=replace(setup.ground, nightfall=3))
            draft.put(replace(draft.world.engagements[1], setup=setup))
        finish(session)
        if session.world.ships["hatteras"].fate == "sunk" and session.archive.engagement(1).winner is None:
            return session
    raise AssertionError("no seed suits")


async def test_a_battle_that_costs_a_ship_is_not_called_a_plain_draw():
    async with playing(a_dear_draw()) as player:
        await player.press("escape", "2", "enter", "r")
        player.sees("No clear victor, but not without loss.")


async def test_a_choice_in_a_contact_can_be_made_the_standing_answer():
    async with playing(session := in_contact()) as player:
        await player.press_until("down", "▸r Run")
        player.sees("i always do this")
        await player.press("i")
    assert session.world.fleets[session.world.ships["alabama"].fleet].if_met == "run"
    session.undo()
    assert session.world.turn_state.phase == "contact"
    assert not any(fleet.if_met for fleet in session.world.fleets.values())


async def test_the_hunter_is_not_shown_a_wound_or_a_captain_that_he_has_not_seen():
    async with playing(in_contact("Union")) as player:
        player.sees("Winslow, gunner")
        await player.press("up")
        assert "run late, at -1: 28% to get clear" in rows(player)
        assert "Aim high if they run 42% 42% 17%" in rows(player)
        assert "Semmes" not in player.screen and "funnel riddled" not in player.screen


async def test_a_captain_is_read_renamed_and_given_his_second_trait():
    session = new_save("madasahatta", play="Britain")
    with session.act("earn") as draft:
        draft.put(replace(draft.world.captains["ashcombe"], offer={name: TRAITS[name] for name in ("bold", "driver")}))
    async with playing(session) as player:
        await player.press("C", "enter")
        player.sees("Captain Ashcombe (invented)", "+1 die in her first volley", "takes command of Racoon")
        await player.press("e")
        await player.type(" [/]")
        await player.press("enter")
        await player.press_until("down", "has earned a")
        await player.press("C", "enter", "enter")
        player.sees("A second trait for", "[/]", "▸Driver")
        await player.press("enter")
    assert list(session.world.captains["ashcombe"].traits) == ["gunner", "driver"]


async def test_an_order_shows_the_chance_of_being_found():
    async with playing(new_save("raider", play="Confederacy")) as player:
        await player.press("enter")
        player.sees("Found by a patrol: 17% (Semmes, elusive -1)")


async def test_a_lone_hunter_is_told_whom_he_cannot_find():
    async with playing(new_save("raider", play="Union")) as player:
        await player.press("enter")
        await player.press_until("tab", "▸Patrol")
        player.sees("Finds an enemy here: 33%", "17% if she lies low, none if elusive too.")


async def test_a_patrol_is_told_of_the_mission_that_it_may_join():
    session = new_save("madasahatta", play="Germany", level="easy")
    missions = session.world.chart_rules.missions
    card = next(n for n, card in enumerate(missions) if (card.kind, card.side) == ("cut out", "britain"))
    with session.act("meet") as draft:
        fleets = tuple(draft.world.ships[ship].fleet for ship in ("thrush", "jaguar"))
        met = Contact(missions[card].area, fleets, stances={"britain": "fight"}, mission=card)
        draft.amend(phase="contact", contacts=(met,))
    async with playing(session) as player:
        player.sees("Germany: gunfire", "His mission, for", "▸f Join in", "r Stand off", "Adelheid")
        await player.press("f")
    assert {"thrush", "jaguar", "adelheid"} <= {ship.id for ship in session.world.engagements[1].setup.ships}


async def test_a_lone_fleet_needs_no_choosing_and_a_quiet_turn_is_one_key():
    async with playing(session := new_save("raider", play="Confederacy")) as player:
        await player.press("end", "o")
        player.sees("Orders for Alabama")
        await player.press_until("tab", "▸Lie low")
        await player.press("enter", "enter")
        assert session.world.turn == 2


async def test_fresh_news_is_not_crowded_out_by_the_aim():
    async with playing(session := new_save("raider", play="Union")) as player:
        player.sees("Aim ")
        with session.act("hear") as draft:
            draft.put(replace(draft.world.state, turn=2))
            for number in range(2):
                draft.tell(f"Telegram {number}", "union")
        await player.press("1")
        player.sees("Telegram 0", "Telegram 1")
        assert "Aim " not in player.screen and "……" not in player.screen
