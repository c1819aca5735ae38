"""The main job from end to end, within the key budgets."""

from random import Random

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.session import Session
from tests.helpers import new_save, play
from tests.tui.driver import playing

MONITOR = "U.S.S. Monitor - Size: small, Speed: 1, Hit Points: 9, Critical Point: 3, Armour: 4, Guns: 3/3 (Turret)"


def seed_that_scars_kearsarge():
    """One where Enter alone wins the duel, and leaves her needing two turns in dock."""
    for seed in range(100):
        session = new_save(name="trial", seed=seed, play="Union")
        while session.world.engagements:
            fight = play_as_preselected(session)
        session.path.unlink()
        ship = session.world.ships["kearsarge"]
        if fight.engagement.winner == "union" and ship.damage.get("hull", 0) in (4, 5) and fight.position.turn >= 5:
            return seed
    raise AssertionError("no seed suits")


def play_as_preselected(session):
    fight = battles.load(session, 1)
    return play(session, fight.battle.quick_choice(fight.position, Random(0)))


async def test_fight_quit_resume_dock_fight_again_and_read_the_damage(monkeypatch):
    seed = seed_that_scars_kearsarge()
    monkeypatch.setattr("secrets.randbelow", lambda _: seed)

    async with playing() as player:
        await player.choose("New campaign")
        await player.choose("Alabama and Kearsarge")
        await player.press("down", "down", "left", "enter")
        player.sees("Guns fire before ships move")
        await player.press("g")
        player.keys = 0
        await player.press_until("enter", "Turn 3/20")
        middle, duel_keys = player.screen, player.keys
        await player.press("q")

    async with playing() as player:
        await player.press("enter")
        assert player.screen == middle
        await player.press_until("enter", "This is now in the roster")
        session = Session(folders.locate("cherbourg"))
        turns = session.archive.steps(1)[-1].position.turn
        assert (duel_keys + player.keys) / turns <= 45 / 8
        hull = session.view().hull(session.world.ships["kearsarge"])
        player.sees("Victory for Union", f"9 → {hull}")

        await player.press("enter")
        player.sees(f"▸Dock Kearsarge, hull {hull}/9")
        await player.press("enter")
        player.sees("in dock, ready 3 Jul")
        await player.choose("End turn 1")
        player.sees("26 Jun 1864", f"{hull + 3}/9")

        await player.press("a", "enter")
        await player.type(MONITOR)
        await player.press("down")
        await player.type("Confederacy")
        await player.press("enter", "f", "enter")
        player.sees("Kearsarge v Monitor", f"Kearsarge ■■■|{'■' * hull}{'·' * (6 - hull)} {hull + 3}/9")

        player.keys = 0
        await player.press("3", "enter")
        player.sees("in dock", "+3", "19 Jun 1864  Cherbourg: Sank Alabama")
        await player.press("right", "right")
        player.sees("[wounds]", "No wounds.")
        assert player.keys <= 7
        await player.press("left", "end", "space", "down", "enter")
        player.sees("Replay", "Alabama hits Kearsarge", "×")
        await player.press("home")
        player.sees("Before the first turn", "step 0")
    assert not check_save(Session(folders.locate("cherbourg")))


async def test_a_newcomer_fires_within_five_keys_and_one_key_takes_it_back(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    async with playing() as player:
        await player.press_until("enter", "d dice")
        assert player.keys <= 5
        await player.press("g", "d")
        dice = player.screen
        await player.press("escape", "u")
        assert "d dice" not in player.screen
        await player.press("enter", "d")
        assert player.screen == dice
