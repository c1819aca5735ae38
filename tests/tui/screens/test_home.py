from campaign.service.home import turns
from campaign.theatre.model.turn_state import Order
from tests.helpers import new_save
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
            await player.press(*(["f"] if "enemy in sight" in player.screen else ["s", "enter", "w"]))
        turn = session.world.state.turn
        while session.world.engagements:
            await player.press("f")
            player.sees("This is now in the roster")
            await player.press("enter")
        player.sees("[1 Home]", f"turn {turn + 1}/26")


async def test_a_curtain_hides_one_player_from_the_other():
    async with playing(new_save("raider", curtain=True)) as player:
        player.sees("Pass the keyboard to Union")
        await player.press("enter", "n")
        await player.type("Union secret")
        await player.press("enter", "w")
        player.sees("Pass the keyboard to Confederacy")
        assert "Kearsarge" not in player.screen
        await player.press("enter")
        player.sees("▸Alabama has no orders")
        for tab in "1234":
            await player.press(tab)
            assert "secret" not in player.screen
        await player.press("u")
        player.sees("Undo stops at the curtain")


async def test_the_end_shows_the_score_the_tracks_and_the_near_misses():
    session = new_save("raider-short", play="Union", level="easy")
    turns.advance(session, 16, auto=True)
    async with playing(session) as player:
        await player.press_until("enter", "True tracks: both sides")
        player.sees("wins,", "Near misses", "missed", "Undo took back nothing")
        await player.press("space", "right")
        player.sees("True tracks: USS Kearsarge", "turn 0")


async def test_the_sample_campaign_has_a_history_to_read():
    async with playing() as player:
        await player.choose("Sample campaign")
        player.sees("turn 23/44", "Press 3, then Enter")
        await player.press("3", "enter")
        player.sees("Her story", "·1", "× ", "▲ ")
