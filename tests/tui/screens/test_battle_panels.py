"""What stands beside the board: the ships, the threats, what has just happened, the guide and the end."""

from dataclasses import replace

import pytest

from campaign.core.dice import Roll
from campaign.rules.battle import Event
from campaign.rules.games.ironclad.commander import arcs
from campaign.rules.narration.reports import Narrator
from campaign.rules.registry import rule_set
from campaign.service.battle import battles
from campaign.service.content import library
from campaign.service.preferences import Preferences
from campaign.tui.screens.battle.panels.guide import Guide
from tests.helpers import content, new_save, play, reopen
from tests.rules.games.ironclad.positions import Board, ship
from tests.tui.driver import playing
from tests.tui.screens.test_battle import kearsarge_to_move


def first_side(name, **options):
    return new_save(name, play=library().scenario(name).side_names[0], **options)


def play_until(session, test):
    while not test(fight := battles.load(session, 1)):
        play(session, fight.suggestion())
    return fight


async def test_hampton_roads_has_whole_names_every_threat_and_the_reason_for_silence():
    async with playing(first_side("hampton-roads")) as player:
        player.reads("Monitor ■", "Minnesota ■", "Union must sink Virginia")
        assert player.app.screen.page.query_one("BoardPanel").size == (44, 20)
        await player.press("enter")
        # Virginia comes on at a1, which lies 45 degrees off the bow of Minnesota, in c3 and heading S.
        player.reads("Virginia→Minnesota", "Minnesota has no shot: Virginia is off the starboard bow")
        await player.press("f")
        player.sees("━ Hampton Roads, 9 Mar 1862 ━")


@pytest.mark.parametrize(
    ("own", "others", "reason"),
    [
        ({}, ["b3 N"], "S1 is ahead"),
        ({}, ["b1 N"], "S1 is astern"),
        ({"guns": "1/1 (starboard)"}, ["c1 N"], "half arc leaves no whole die"),
        ({"damage": {"hull": 6}}, ["c2 N"], "she is critical"),
        ({}, ["N"], "no enemy is on the board"),
        ({}, ["c2 N"], ""),
    ],
)
def test_why_a_ship_has_no_shot(own, others, reason):
    card = {"size": "medium", "speed": 1, "hull": 9, "guns": "2/1 (P/S)"}
    board = Board([ship("b2 N", **card | own)], [ship(where, **card) for where in others])
    assert arcs.why_silent(board.battle.scene, board.position.ships, 0) == reason


async def test_s_names_the_move_that_was_suggested_and_a_refusal_is_in_the_pane():
    session = kearsarge_to_move()
    fight = battles.load(session, 1)
    async with playing(session) as player:
        suggested = player.column
        await player.press("left", "left")
        player.reads("She must move a square between turns.")
        await player.press("s")
        player.sees(f"Suggested: {fight.battle.describe(fight.position, fight.suggestion())}")
        await player.press("tab", "shift+tab")
        assert player.column == suggested


async def test_ships_that_sink_at_lissa_are_named_first_and_still_there_on_resuming():
    session = first_side("lissa")

    def sunk(fight):
        return [e.ship for step in fight.steps[fight.last_order :] for e in step.events if e.text == "sunk"]

    fight = play_until(session, sunk)
    async with playing(session) as player:
        first_sentence = player.column.split("Since your last order")[1].split(".")[0]
        assert all(fight.battle.setup.names[ship] in first_sentence for ship in sunk(fight))
        assert "sink" in first_sentence
        player.reads("Austria: you", "Italy: easy")


async def test_a_gauge_shows_lost_guns_though_the_hull_is_whole():
    session = first_side("elli")
    engagement = session.world.engagements[1]
    averof, *others = engagement.setup.ships
    disarmed = replace(
        averof, damage={p.name: p.size for p in averof.card.parts if p.name in ("secondary", "tertiary")}
    )
    with session.act("disarm her") as draft:
        draft.put(replace(engagement, setup=replace(engagement.setup, ships=(disarmed, *others))))
    async with playing(session, (200, 55)) as player:
        player.reads("Averof ■■■■■■■■ 8/8 ●×××", "2 batteries gone")
        row = next(line for line in player.app.screen.page.query_one("#forces")._lines if "Averof" in str(line))
        assert not [text for text, roles in row if "good" in roles]


async def test_the_guide_answers_once_in_any_battle_and_can_be_turned_off_and_on():
    def lesson(player):
        return player.column.partition("g turns it off")[2].partition("─ ")[2].partition(" ─")[0]

    told = []
    for name in ("first", "second"):
        async with playing(new_save(name=name, play="Union")) as player:
            await player.press("w")
            await player.press_until("enter", "d dice")
            told.append(lesson(player))
    # Both battles have the same dice, so the second would say the same again.
    assert told[0]
    assert told[1] != told[0]
    async with playing(new_save(name="third", play="Union")) as player:
        await player.press("g", "w")
        assert not Preferences.load().guide
        await player.press_until("enter", "d dice")
        assert "Guide" not in player.screen
        await player.press("u", "g", "enter")
        player.sees("Guide")


@pytest.mark.parametrize(
    ("event", "answer"),
    [
        (Event(1, "fire", "gunfire", 1, 0, "port 3/3", "2", (Roll("to hit", (2,), need=5),)), "Alabama is unhurt"),
        (Event(1, "fire", "gunfire", 1, 0, "port 3/3 half", "2", (Roll("to hit", (2,), need=5),)), "half the dice"),
        (Event(1, "damage", "flooding", 1, part="hull", change=-6), "Alabama is at the bar"),
        (Event(1, "ram", "rammed", 1, 0, "ram", rolls=(Roll("to hit", (2,), need=4),)), "at right angles"),
        (Event(1, "fate", "strikes her colours (on 3 or less)", 1), "Alabama has surrendered"),
    ],
)
def test_the_guide_has_an_answer_to(event, answer):
    narrator = Narrator(rule_set("ironclad"), content("cherbourg").setup)
    assert answer in Guide(Preferences()).lesson(narrator, narrator.reports([event]), False, "")


async def test_the_guided_duel_teaches_from_the_start_whatever_has_been_learned():
    Preferences(guide=False, lessons_learned="critical,miss").store()
    async with playing() as player:
        await player.choose("Learn to play")
        said = ""
        while "Fight a skirmish" not in player.screen:
            said += player.column
            if "fire back" in player.column:
                assert "No enemy gun bears" not in player.column
            await player.press("enter")
        for lesson in ("You command the blue", "Come onto the board", "Each die rolls", "Steer for", "gauge: critical"):
            assert lesson in said
        await player.press("enter")
        await player.wait_to_see("Seed ")


@pytest.mark.parametrize("name", ["cherbourg", "jutland-half", "heligoland", "elli", "goeben"])
def test_playing_on_takes_the_suggestions_until_a_gun_bears_and_is_undone_in_one_step(name):
    by_hand = play_until(
        first_side(name), lambda f: not f.is_quiet or (f.awaits_person and any(e.kind == "fire" for e in f.events))
    )
    session = new_save(name, "other", play=library().scenario(name).side_names[0])
    playing_on = battles.Play(session, battles.load(session, 1), until="a gun bears")
    playing_on.work()
    assert playing_on.commit().steps == by_hand.steps
    assert session.undo() == "play on until a gun bears"
    assert not battles.load(session, 1).steps


async def test_w_plays_from_the_briefing_to_the_first_shot_and_is_then_refused():
    async with playing(first_side("cherbourg", seed=3)) as player:
        await player.press("w")
        player.reads("Kearsarge fires")
        await player.press("w")
        player.sees("The guns are in action now. Press Enter to fire.")
        await player.press("u")
        player.reads("Before you begin")


async def test_the_end_explains_itself_and_returns_only_until_it_is_dismissed(monkeypatch):
    session = new_save(play="Union")
    fight = battles.finish(session, 1)
    winner = next(side.name for side in fight.battle.setup.sides if side.id == fight.engagement.winner)
    async with playing(session) as player:
        player.sees(f"Victory for {winner}.", "The turning point", "What each ship carries away")
        await player.press("q")
    async with playing(reopen(session)) as player:
        monkeypatch.setattr("campaign.tui.toolkit.shell.HELD_KEY_GAP", 60)
        player.app._last_enter = 10**12
        await player.press("enter")
        player.sees("Victory for", "Enter stops here")
        await player.press("escape")
    async with playing(reopen(session)) as player:
        assert "Victory for" not in player.screen
