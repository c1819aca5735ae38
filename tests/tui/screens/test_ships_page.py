"""A ship's page, her obituary and the roll of honour."""

from campaign.service.home import turns
from campaign.service.ships import roster
from tests.helpers import also_under_own, card, new_save, reopen, save_where
from tests.tui.driver import playing


def veteran(cli):
    """Kearsarge lost a gun at Cherbourg on 19 June, and has fought and docked since."""
    session = new_save()
    cli("result", "game", "kea -3 port -1 by ala, ala -2 by kea")
    for _ in range(4):
        turns.end_turn(reopen(session))
        cli("result", "game", "kea -1 by ala")
    session = reopen(session)
    roster.dock(session, "kearsarge")
    turns.end_turn(session)
    return session


async def test_the_day_she_lost_a_gun_is_found_within_seven_keys(cli):
    async with playing(veteran(cli)) as player:
        await player.press("3", "enter", "right", "right")
        player.sees("[wounds]", "19 Jun 1864", "a port gun", "dismounted.", "USS Kearsarge, on 19 Jun 1864")
        assert player.keys <= 7


@also_under_own
async def test_an_episode_opens_into_its_hits_and_one_can_be_corrected(cli):
    async with playing(veteran(cli)) as player:
        await player.press("3", "enter")
        player.sees("5 actions", "dealt 2, took 7", "Alabama, met five times")
        await player.press("right", "end", "space", "end")
        player.sees("[2]", "Table result by Alabama")
        await player.press("e")
        await player.type("-1")
        await player.press("enter")
        await player.press("end")
        player.sees("dealt 2, took 5", "Was: hull -3")
        await player.press("u")
        player.sees("dealt 2, took 7")


async def test_a_hit_shows_its_turn_and_dice_and_replays_from_there():
    session = save_where(lambda ships: ships["kearsarge"].damage.get("hull") and ships["kearsarge"].fate == "afloat")
    hit = next(entry for entry in session.archive.ledger("kearsarge") if entry.part == "hull")
    turn = next(event.turn for event in session.archive.steps(1)[hit.step - 1].events if event.part)
    async with playing(session, (140, 40)) as player:
        await player.press("escape", "/")
        await player.type("USS Kearsarge")
        await player.press("enter", "right", "end", "space", "down")
        player.sees(f"turn {turn}  1  Alabama's", f"[{max(hit.rolls[0].dice)}]")
        await player.press("enter")
        player.sees("eplay")


async def test_a_ship_that_was_never_hit_has_a_story_and_her_name_stays_text():
    session = new_save("open")
    roster.add_ship(session, "[/]", "", "[b]old[/]", card("Monitor"))
    async with playing(session) as player:
        await player.press("3", "enter")
        player.sees("[b]old[/], on 1 Jan 1862", "no action", " [/].")


@also_under_own
async def test_her_obituary_is_shown_when_she_is_lost_and_is_kept(cli):
    async with playing(veteran(cli)) as player:
        await player.press("t")
        await player.type("kea sunk by ala")
        await player.press("enter")
        player.sees(
            "In memory of USS Kearsarge", "24 Jul 1864", "She took a battering. Sunk", "by Alabama.", "In six actions"
        )
        await player.press("enter", "3", "H")
        player.sees("Roll of honour", "USS Kearsarge", "In six actions")
        await player.press("u")
        player.sees("No ship has been lost.")
