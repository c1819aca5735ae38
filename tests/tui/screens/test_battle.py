import asyncio
import threading

from campaign.ai import battle_players
from campaign.rules.games.ironclad.model.position import ComeOn, Fire, MoveFirst
from campaign.service.battle import battles
from tests.helpers import new_save, play
from tests.tui.driver import playing

NW, SW = 7, 5


def in_turn_two(**options):
    """Two people, Kearsarge on c3 heading SW and Alabama on a1 heading NW, about to fire."""
    session = new_save(**options)
    play(session)
    for choice in (MoveFirst(0), ComeOn(0, "c3", SW), ComeOn(1, "a1", NW)):
        play(session, choice)
    return session


def kearsarge_to_move():
    session = in_turn_two()
    for choice in (Fire(0, (None,) * 3), Fire(1, (None,) * 3), MoveFirst(0)):
        play(session, choice)
    return session


async def test_steering_previews_the_move_and_its_odds_and_refuses_with_the_reason():
    session = kearsarge_to_move()
    async with playing(session) as player:
        await player.press("up")
        # At range 1 each die hits 0.6 times with its extras, and a hit at +3 does 1.5.
        player.sees("Moves to b2, heading SW", "1 of 2 points", "▸Kearsarge ↙")
        player.reads("Kearsarge→Alabama 75% ~1.8")
        await player.press("left", "left")
        player.reads("She must move a square between turns.")
        await player.press("down", "up", "r")
        player.reads("Rams Alabama in a1", "Ram Alabama 44% ~1.0")
        await player.press("down", "down", "right", "up", "enter")
        assert battles.load(session, 1).position.ships[0][:2] == ("b3", 6)
        player.sees("Confederacy to move")


async def test_the_mouse_steers_and_presses_keys():
    session = kearsarge_to_move()
    async with playing(session) as player:
        await player.click_on("b2 ", right=3, down=1)
        player.sees("Moves to b2")
        await player.click_on("Enter move")
        assert battles.load(session, 1).position.ships[0].place == "b2"
        await player.click_on("3 Ships")
        player.sees("[3 Ships]")


async def test_targets_can_be_changed_and_suggested_again():
    async with playing(in_turn_two()) as player:
        player.reads("▸Bow→Alabama 31% ~0.6", "Alabama→Kearsarge", "Alabama is ahead")
        await player.press("right")
        player.sees("Bow holds its fire")
        await player.press("s")
        player.sees("▸Bow→Alabama", "Kearsarge fires bow at Alabama:")


async def test_real_dice_are_typed_in_and_every_one_is_logged():
    session = in_turn_two()
    battles.set_players(session, 1, ("person", "person"), own_dice=True)
    play(session, Fire(0, (1, None, None)))
    async with playing(session) as player:
        await player.press("right", "down", "right", "enter")
        player.sees("USS Kearsarge (Union), bow: roll 2 dice to hit")
        await player.press("6", "enter")
        player.sees("Type exactly 2")
        await player.press("2", "enter", "3", "enter", "5", "enter", "4", "enter", "enter")
        await player.press_until("enter", "Kearsarge hits Alabama for 2")
        await player.press("d")
        player.sees("To hit, a 6           6  (2) +(3) 1 hit", "Damage, +3 a die      5  does 2")
    assert battles.load(session, 1).position.ships[1].hull == 7


async def test_one_key_finishes_and_a_held_enter_does_not_run_past_the_result(monkeypatch):
    session = new_save(play="Union")
    async with playing(session) as player:
        await player.press("f")
        player.sees("This is now in the roster")
        await player.press("u")
        assert session.world.engagements
        monkeypatch.setattr("campaign.tui.toolkit.shell.HELD_KEY_GAP", 60)
        await player.press(*["enter"] * 12)
        assert battles.load(session, 1).position.turn == 2
        monkeypatch.setattr("campaign.tui.toolkit.shell.HELD_KEY_GAP", 0)
        await player.press_until("enter", "This is now in the roster")
        monkeypatch.setattr("campaign.tui.toolkit.shell.HELD_KEY_GAP", 60)
        await player.press("enter", "enter")
        player.sees("This is now in the roster")
        await player.press("escape", "escape")
        player.sees("Engagements", "19 Jun 1864 Cherbourg", "Enter replay")


async def test_the_screen_answers_while_the_computer_thinks_and_a_stale_answer_is_dropped(monkeypatch):
    may_answer, easy = threading.Event(), battle_players.BATTLE_PLAYERS["easy"]
    monkeypatch.setitem(battle_players.BATTLE_PLAYERS, "easy", lambda *args: may_answer.wait(30) and easy(*args))
    answered, work = threading.Event(), battles.Play.work
    monkeypatch.setattr(battles.Play, "work", lambda *args: (work(*args), answered.set())[0])
    session = new_save(play="Union")
    async with playing(session) as player:
        await player.pilot.press("f")
        await player.pilot.pause()
        player.sees("The computer is thinking")
        job = player.app.job
        await player.press("escape")
        player.sees("Stopped.")
        may_answer.set()
        assert job.is_cancelled
        assert await asyncio.to_thread(answered.wait, 30)
        await player.pilot.pause(0.1)
    assert not session.archive.steps(1)


async def test_ascii_mode_draws_nothing_else():
    async with playing(kearsarge_to_move()) as player:
        await player.command("ascii")
        await player.press("up")
        assert player.screen.isascii()
        player.sees("Kearsarge:SW")


async def test_a_battle_can_be_set_up_and_its_chances_asked():
    async with playing() as player:
        await player.choose("More battles")
        await player.choose("Rams at the boom")
        await player.press("down", "down", "down", "right", "down", "right", "down", "right", "enter")
        player.sees("first-draft", "boom")
        player.reads("must sink or capture Cayuga or Tyler")
        assert "hard" in player.app.keyed_screen.view.engagements[1].players
        assert player.app.keyed_screen.view.engagements[1].setup.options == ("sea-room",)
        await player.press("c")
        await player.wait_to_see("% ±")
        player.sees("What are my chances?", "Won by Confederacy", "±", "Manassas")


async def test_an_option_can_be_read_in_full_where_it_is_ticked_and_the_briefing_tells_of_it():
    async with playing(size=(140, 40)) as player:
        await player.choose("More battles")
        await player.choose("Elli")
        await player.press_until("down", "▸Options")
        await player.press("space", "down")
        player.sees("doubled or trebled at short")
        await player.press("down", "space", "enter", "enter")
        player.sees("Barrels: the barrels that fire", "More barrels")


async def test_an_open_campaign_offers_the_options_of_its_own_rules():
    async with playing() as player:
        await player.choose("New campaign")
        await player.choose("Open campaign")
        await player.press("down", "right", "down", "down", "space")
        player.sees("simultaneous-fire")
        assert "rake" not in player.screen


async def test_mines_shoals_land_and_wind_are_named_on_the_board():
    for name, words in (
        ("madasahatta-bar", ["b2 mines", "c1 shoal"]),
        ("arkansas", ["a3 land"]),
        ("shannon-chesapeake", ["wind"]),
    ):
        async with playing(new_save(name, name)) as player:
            assert all(word in "".join(line[:46] for line in player.screen.splitlines()) for word in words)
