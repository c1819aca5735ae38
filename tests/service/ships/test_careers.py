"""The service record, as `story` tells it."""

import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from campaign.pictures.portrait.picture import portrait_of
from campaign.pictures.shapes import Label
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import careers, roster
from campaign.service.ships.careers import story_data
from campaign.theatre.battles.engagements import call_off
from campaign.theatre.model.digests import tolls
from campaign.theatre.model.events import Raid
from campaign.theatre.roster import captains
from campaign.theatre.views.career.episodes import Action, Chased
from campaign.theatre.views.career.timeline import Timeline
from campaign.theatre.views.career.words import summary
from campaign.theatre.views.career.words.obituary import obituary
from campaign.theatre.views.career.words.voice import Voice
from tests.helpers import also_under_own, card, let_turns_pass, new_save, reopen

KEPT = Path(__file__).parents[2] / "store" / "kept" / "format-1"


def record(session, ship, side=None):
    return careers.record_of(session, session.view(side, umpire=side is None), ship)


def page(session, ship, side=None):
    """All that her page is drawn from."""
    career = record(session, ship, side)
    picture = portrait_of(career, len(career.history.lines), 80, 15)
    return story_data(career), picture, summary.burdens(career), Timeline(Voice(career)).steps, obituary(career)


def marks(session, ship):
    return [shape.text.strip() for shape in page(session, ship)[1] if isinstance(shape, Label) and shape.ground]


def told(cli, ship, *flags):
    return [(event["kind"], event["text"]) for event in cli.json("story", "game", ship, *flags)["events"]]


def assert_totals_agree_with_the_battles(session):
    """The expected figures come from the battles' own events, which the record never reads."""
    blows, fought = Counter(), Counter()
    for battle in session.archive.finished():
        ships = battle.setup.ships
        fought.update(ship.id for ship in ships)
        for event in (event for step in session.archive.steps(battle.id) for event in step.events):
            if (
                event.part == "hull"
                and event.attacker is not None
                and ships[event.attacker].side != ships[event.ship].side
            ):
                blows[ships[event.attacker].id, ships[event.ship].id] -= event.change
    assert blows
    dealt, taken = Counter(), Counter()
    # A mission's own ships are gone with its battle, and have no record.
    kept = fought.keys() & session.world.ships.keys()
    for ship in kept:
        career = record(session, ship)
        gave, took = (sum(points for pair, points in blows.items() if pair[end] == ship) for end in (0, 1))
        assert career.totals[:3] == (fought[ship], gave, took)
        for action in career.of_kind(Action):
            dealt.update({(ship, enemy): points for enemy, points in action.dealt.items()})
            taken.update({(enemy, ship): points for enemy, points in action.taken.items()})
        entered = {line.entry.id for episode in career.episodes for line in episode.lines}
        assert entered >= {line.entry.id for line in career.history.lines if line.effect}
        assert all(event["text"].endswith(".") for event in story_data(career)["events"])
    assert dealt == {pair: points for pair, points in blows.items() if pair[0] in kept}
    assert taken == {pair: points for pair, points in blows.items() if pair[1] in kept}
    # The quick sums that the save makes are those that a corrected ledger would be folded to.
    for enemy, victim in [pair for pair in blows if kept >= set(pair)][:3]:
        summed, _ = session.archive.tolls([victim], enemy)
        shared = {battle.id for battle in session.archive.meetings(enemy)}
        folded = tolls(record(session, victim).history.lines, enemy)
        assert {t for t in summed if t.occasion in shared} == {t for t in folded if t.occasion in shared} != set()


@pytest.mark.parametrize("scenario", ["hampton-roads", "lissa", "heligoland", "elli", "goeben"])
def test_totals_are_the_sum_of_her_battles_under_every_rule_set(scenario):
    session, rng = new_save(scenario), Random(1)
    with session.act("fight in smaller numbers") as draft:
        call_off(draft, session.world.engagements[1])
    for _ in range(4):
        afloat = [
            [s.id for s in session.world.ships.values() if (s.side, s.fate) == (side, "afloat")]
            for side in session.world.sides
        ]
        if all(afloat):
            battles.finish(
                session,
                battles.start(
                    session, [ship for ships in afloat for ship in rng.sample(ships[:3], min(2, len(ships)))]
                ).id,
            )
        for ship in session.world.ships.values():
            if ship.damage and ship.fate == "afloat" and rng.random() < 0.3:
                roster.dock(session, ship.id)
        turns.end_turn(session)
    assert_totals_agree_with_the_battles(session)


@pytest.mark.parametrize(("campaign", "seed"), [("raider", 3), ("madasahatta", 2)])
def test_a_campaign_adds_up_and_a_side_reads_only_what_it_saw(campaign, seed):
    session = new_save(campaign, seed=seed)
    turns.advance(session, 10, auto=True)
    assert session.world.turn_state.phase != "over"
    assert_totals_agree_with_the_battles(session)
    raids = [news.event for news in session.archive.news(None) if isinstance(news.event, Raid)]
    for ship in session.world.ships:
        assert record(session, ship).totals.prizes == sum(len(raid.prizes) for raid in raids if ship in raid.ships)
    secret = {"joined", "sailed", "put in", "damaged", "patched", "mended", "refitted", "mission"}
    for side in session.world.sides:
        for enemy in [s for s in session.view(side).strangers.values() if s.first_side != side]:
            events = page(session, enemy.id, side)[0]["events"]
            assert not secret & {event["kind"] for event in events}
            assert not any("$" in event["text"] for event in events)


@also_under_own
def test_nothing_done_to_an_enemy_out_of_sight_changes_her_page(cli):
    session = new_save("raider", seed=3)
    let_turns_pass(session, 3)
    before = {side: page(session, "alabama", side) for side in session.world.sides}
    assert not re.search("funnel|pivot", str(before["union"][0])), "this seed shows the Union such a wound already"
    cli("result", "game", "alabama -2 pivot -1 funnel, note seen by nobody")
    session = reopen(session)
    with session.act("a new captain") as draft:
        captains.commission(draft, "alabama", "Kell")
    assert page(session, "alabama", "union") == before["union"]
    assert page(session, "alabama", "confederacy") != before["confederacy"]
    assert "Kell" in str(page(session, "alabama", "confederacy"))

    # The gazette tells that she is lost, and not what she carried.
    cli("result", "game", "alabama sunk")
    career = record(reopen(session), "alabama", "union")
    assert obituary(career)
    assert not {"funnel", "pivot"} & career.condition_after(len(career.history.lines)).damage.keys()
    story, _, _, steps, in_memory = page(reopen(session), "alabama", "union")
    assert not re.search("Kell|funnel|pivot", str([story, in_memory]))
    assert [step.hull for step in steps] == [*(step.hull for step in before["union"][3]), 0]


@also_under_own
def test_a_correction_and_an_undo_carry_through_to_both_ships(cli):
    session = new_save()
    cli("result", "game", "kea -2 by ala, ala -9 pivot -1 by kea")
    session = reopen(session)
    before = [page(session, ship) for ship in ("kearsarge", "alabama")]
    assert [record(session, ship).totals for ship in ("kearsarge", "alabama")] == [(1, 9, 2, 1, 0), (1, 2, 9, 0, 0)]
    assert [kind for kind, _ in told(cli, "ala")] == ["joined", "fought", "wounded", "lost"]
    assert {line["kind"] for line in cli.json("history", "game", "ala")} == {"part", "fate"}
    assert "Sunk by Kearsarge" in cli("story", "game", "ala")
    assert "Sunk by Kearsarge" in obituary(record(session, "alabama"))[0]

    fatal = next(line.entry for line in record(session, "alabama").history.lines if line.entry.part == "hull")
    results.accept(session, results.propose_correction(session, "alabama", fatal.id, change=-4))
    assert [record(session, ship).totals for ship in ("kearsarge", "alabama")] == [(1, 4, 2, 0, 0), (1, 2, 4, 0, 0)]
    assert [kind for kind, _ in told(cli, "ala")] == ["joined", "fought", "wounded"]
    assert "sank" not in str(told(cli, "kea")).lower()
    assert sorted(marks(session, "alabama")) == ["1", "2"]

    gun = record(session, "alabama").history.lines[0].entry
    results.accept(session, results.propose_correction(session, "alabama", gun.id, change=0))
    assert [kind for kind, _ in told(cli, "ala")] == ["joined", "fought"]
    assert marks(session, "alabama") == ["1"]

    session.undo()
    session.undo()
    assert [page(session, ship) for ship in ("kearsarge", "alabama")] == before


@also_under_own
def test_a_refit_is_told_and_earlier_days_keep_the_earlier_card(cli):
    session = new_save()
    cli("result", "game", "kea -2 by ala")
    session = reopen(session)
    turns.end_turn(session)
    fleet = session.world.fleets[session.world.ships["kearsarge"].fleet].name
    roster.edit_ship(session, "kearsarge", "Union", fleet, "USS Kearsarge", card("Minnesota"), "Winslow")
    kind, text = told(cli, "kea")[-1]
    assert (kind, f"{'hull' if session.world.template else 'hit points'} from 9 to 12" in text.lower()) == (
        "refitted",
        True,
    )
    assert [step.hull for step in page(session, "kearsarge")[3]] == [9, 7, 10]


def test_the_obituary_of_a_prize_stops_on_the_day_that_she_was_taken(cli):
    session = new_save()
    roster.add_ship(session, "Confederacy", "", "Virginia", card("Virginia"))
    cli("result", "game", "ala -7 struck by kea")
    turns.end_turn(reopen(session))
    cli("result", "game", "vir -1 by ala")
    career = record(reopen(session), "alabama")
    assert (career.totals.actions, obituary(career)[1]) == (2, "It was her first action.")


def test_a_repair_turns_the_oldest_hit_to_mended(cli):
    session = new_save()
    cli("result", "game", "kea -3 by ala")
    cli("result", "game", "kea -2 by ala")
    session = reopen(session)
    roster.dock(session, "kearsarge")
    turns.end_turn(session)
    assert sorted(marks(session, "kearsarge")) == ["2", "·1"]
    assert told(cli, "kea")[-1][0] == "mended"
    assert "her hull brought up to 7" in told(cli, "kea")[-1][1]


def test_a_result_with_no_battle_is_an_action_only_against_an_enemy(cli):
    session = new_save("open")
    for side, name in (("North", "Avocet"), ("North", "Curlew"), ("South", "Fulmar")):
        roster.add_ship(session, side, "", name, card("Kearsarge"))
    cli("result", "game", "avocet -1 by curlew, at The Nore")
    cli("result", "game", "avocet -3 by fulmar, fulmar -1, at Dogger")
    totals = [cli.json("story", "game", ship)["totals"] for ship in ("avocet", "curlew", "fulmar")]
    assert [(t["actions"], t["dealt"], t["taken"]) for t in totals] == [(1, 0, 3), (0, 0, 0), (1, 3, 0)]
    assert [kind for kind, _ in told(cli, "curlew")] == ["joined"]
    roster.remove_ship(reopen(session), "avocet")
    assert "Avocet" in told(cli, "fulmar")[-1][1]
    assert cli.json("story", "game", "fulmar")["totals"]["dealt"] == 3


@pytest.mark.parametrize("name", ["raider-over", "goeben"])
def test_a_released_save_tells_what_it_recorded(name, tmp_path):
    session = Session(Path(shutil.copy(KEPT / f"{name}.campaign", tmp_path)))
    world = session.world
    for ship in world.ships.values():
        assert page(session, ship.id)[0]["totals"]["actions"] >= ship.battles
    prizes = sum(sum(side.prizes.values()) for side in world.side_states.values())
    assert sum(record(session, ship).totals.prizes for ship in world.ships) == prizes
    chases = sum(" outran " in news.text for news in session.worded(session.archive.news(None)))
    assert sum(run.ran == "she" for ship in world.ships for run in record(session, ship).of_kind(Chased)) >= chases
    assert (prizes and chases) or name != "raider-over"
