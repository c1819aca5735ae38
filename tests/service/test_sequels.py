"""`new --carry`: the survivors of one campaign begin the next."""

import shutil
from pathlib import Path

import pytest

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.menu import new_game
from campaign.service.sequel import casting, starting
from campaign.service.sequel.legacy import Legacy
from campaign.service.session import Session
from campaign.service.ships import captains, history, roster
from campaign.theatre.model.standing.score import score_of
from tests.helpers import also_under_own, card, content, finish, new_save
from tests.service.club.test_results import enter
from tests.tui.driver import playing

KEPT = Path(__file__).parents[1] / "store" / "kept" / "format-1"


@pytest.fixture
def old():
    """Kearsarge takes Alabama at Cherbourg, and a month later sinks Florida."""
    session = new_save("cherbourg", "old")
    enter(session, "kea -3 rigging by ala, ala -5 by kea struck")
    roster.add_ship(session, "Confederacy", "", "CSS Florida", card("Alabama"))
    roster.add_ship(session, "Confederacy", "", "CSS Stonewall", card("Virginia"))
    captains.commission(session, "kearsarge", "Nemo [/]", "gunner")
    turns.advance(session, 4, auto=False)
    enter(session, "kea -2 by florida, florida sunk by kea")
    enter(session, "kea rigging patched" if session.world.wound_rules else "kea rigging +1")
    blow = next(entry for entry in session.archive.ledger("kearsarge") if entry.attacker == "florida")
    results.accept(session, results.propose_correction(session, "kearsarge", blow.id, -1))
    roster.write_note(session, "A lucky ship", "kearsarge")
    return session


def opened(name):
    return Session(folders.locate(name))


def story(cli, save, ship, *flags):
    told = cli.json("story", save, ship, *flags)
    return told["totals"], [(event["date"], event["text"]) for event in told["events"]]


@also_under_own
def test_survivors_keep_their_ledgers_scars_captains_notes_and_stories(cli, old):
    before = old.path.read_bytes()
    cli("new", "two", "--from", "open", "--carry", "old")
    cli("new", "three", "--from", "open", "--carry", "two")
    assert old.path.read_bytes() == before
    afloat = [ship for ship in cli.json("roster", "old") if ship["fate"] == "afloat"]
    assert len(afloat) == 3
    for save, sequels in (("two", 1), ("three", 2)):
        cli("check", save)
        assert cli.json("roster", save) == afloat
        assert cli.json("history", save, "kea") == cli.json("history", "old", "kea")
        for ship in ("kea", "ala"):
            (totals, lines), (was, told) = story(cli, save, ship), story(cli, "old", ship)
            went_on = [(day, "Went on to a new campaign.") for day in ("1864-07-17", "1864-07-18")[:sequels]]
            assert (totals, lines) == (was, told + went_on)
    assert story(cli, "three", "kea")[0] == {"actions": 2, "dealt": 14, "taken": 4, "beaten": 2, "prizes": 0}
    session = opened("three")
    # A gunner would do nothing under a club's rules, so there he has no trait.
    assert set(session.world.captain_of("kearsarge").traits) == (set() if session.world.template else {"gunner"})
    assert (history.the_lost(session.view()), session.archive.finished()) == ([], [])
    assert battles.start(session, ["kearsarge", "stonewall"]).id == 2


@also_under_own
def test_an_old_entry_can_still_be_corrected_and_a_result_backdated(cli, old):
    cli("new", "two", "--from", "open", "--carry", "old")
    session = opened("two")
    blow = next(entry for entry in session.archive.ledger("kearsarge") if entry.corrects)
    results.accept(session, results.propose_correction(session, "kearsarge", blow.id, -4))
    assert enter(session, "kea +1, on 1 Jul 1864").changes == ["USS Kearsarge: hull 2 -> 3"]
    cli("check", "two")


@also_under_own
def test_on_a_chart_she_takes_her_namesakes_place_and_a_prize_scores_nothing(cli, old):
    told = cli.attempt("new", "two", "--from", "raider-short", "--carry", "old", "--seed", 1).err
    assert "Kearsarge takes the place of her namesake" in told
    session = opened("two")
    world, view = session.world, session.view()
    assert str(world.state.date) == "1864-09-01"
    named = [(ship.name, ship.side) for ship in world.ships.values()]
    assert named.count(("USS Kearsarge", "union")) == 1
    assert {("CSS Alabama", "union"), ("CSS Alabama", "confederacy")} <= set(named)
    assert world.ships["kearsarge"].scars == (() if world.template else ("rigging",))
    assert world.ships["kearsarge"].captain == "Nemo [/]"
    assert world.fleets[world.ships["alabama"].fleet].harbour
    assert [score_of(view, side).ships for side in world.sides] == [0, 0]
    assert "A lucky ship" not in cli("story", "two", "kea", "--side", "confederacy")
    cli("advance", "two", "--turns", 2, "--auto")
    cli("check", "two")
    cli("export", "two", "report", "--to", "report.txt")
    campaign, _, ships = Path("report.txt").read_text("utf-8").partition("The ships of")
    assert ("Sank Florida" in ships, "Jul 1864" in campaign or "July 1864" in campaign, "A lucky ship" in campaign) == (
        True,
        False,
        False,
    )


@also_under_own
def test_a_side_can_be_handed_to_another(cli, old):
    assert "no Union or Confederacy" in cli.refused("new", "two", "--from", "madasahatta", "--carry", "old")
    legacy = Legacy(old.path)
    cast = casting.cast(legacy, content("madasahatta"), {"union": "germany"})
    session = starting.create(folders.path_for("two"), legacy, cast, new_game.NewGameOptions(seed=1))
    assert (session.world.ships["alabama"].side, "stonewall" in session.world.ships) == ("germany", False)
    assert story(cli, "two", "kea")[0] == story(cli, "old", "kea")[0]
    cli("check", "two")


@also_under_own
def test_in_a_scenario_she_fights_as_she_is(cli, old):
    cli("new", "two", "--from", "cherbourg", "--carry", "old")
    session = opened("two")
    (battle,) = session.world.engagements.values()
    assert {ship.id: ship.damage for ship in battle.setup.ships} == {"kearsarge": {"hull": 4}, "alabama-2": {}}
    finish(session, battle.id)
    cli("check", "two")


def test_what_is_refused_leaves_no_save(cli, old):
    new_save("open", "empty")
    for words, cause in (
        (["lissa", "--carry", "old"], "cards for the ironclad rules"),
        (["open", "--rules", "postcard", "--carry", "old"], "cards for the ironclad rules"),
        (["own-rules", "--carry", "old"], "cards for the ironclad rules"),
        (["skirmish", "--carry", "old"], "dealt to be fair"),
        (["open", "--carry", "empty"], "No ship is afloat"),
        (["open", "--carry", "odl"], "There is no save"),
    ):
        assert cause in cli.refused("new", "two", "--from", *words)
    assert not folders.path_for("two").exists()


def test_a_clubs_own_columns_come_too(cli):
    Path("ships.csv").write_text(
        "Side,Ship,Hull,Crew,Fires,Class\nBritain,Exeter,20,60,0,York\nGermany,Spee,30,90,0,\n"
    )
    cli("new", "old", "--from", "open", "--rules", "own")
    cli("import", "old", "ships.csv")
    cli("result", "old", "exeter -6 crew -11 fires +1 by spee")
    cli("new", "two", "--from", "open", "--carry", "old")
    assert cli.json("roster", "two") == cli.json("roster", "old")
    assert "Crew 49 -> 40" in cli("result", "two", "exeter crew -9").replace("crew", "Crew")
    cli("check", "two")


def test_a_finished_game_of_the_release_is_read_and_never_altered(cli):
    path = Path(shutil.copy(KEPT / "raider-short-over.campaign", "."))
    cli("new", "two", "--from", "open", "--carry", path)
    assert path.read_bytes() == (KEPT / path.name).read_bytes()
    assert not Path("backups").exists()
    cli("check", "two")
    hauls = 0
    for ship in cli.json("roster", "two"):
        (totals, lines), (was, told) = (story(cli, save, f"#{ship['id']}") for save in ("two", path))
        assert totals == was
        # How hard she hit an enemy is worded from that ship's card, which may have stayed behind.
        assert sorted((day, text[:40]) for day, text in lines[:-1]) == sorted((day, text[:40]) for day, text in told)
        hauls += totals["actions"] + totals["prizes"]
    assert hauls


def test_an_unfinished_game_gives_up_no_secret(cli):
    for name in ("raider-short-battle", "two-players-orders"):
        shutil.copy(KEPT / f"{name}.campaign", ".")
    assert "secrets" in cli.refused("new", "two", "--from", "open", "--carry", "two-players-orders.campaign")
    cli("new", "two", "--from", "open", "--carry", "raider-short-battle.campaign")
    cli("check", "two")
    view = Session(Path("raider-short-battle.campaign")).view()
    assert view.strangers
    assert set(opened("two").world.ships) == {
        s.id for s in view.ships.values() if s.fate == "afloat" and s.role != "fort"
    }


async def test_a_sequel_from_the_menu(old):
    async with playing() as player:
        await player.choose("Sequel")
        await player.press("enter")
        player.sees("3 survivors of old")
        assert "Lissa" not in player.screen
        await player.type("madasa")
        await player.press("enter")
        player.sees("joins Britain", "joins Germany", "Kearsarge and Alabama")
        await player.press("enter")
        player.sees("Needs you")
        await player.press("/")
        await player.type("kearsarge")
        await player.press("enter", "right")
        await player.press_until("down", "Enter re", most=3)
        await player.press("enter")
        player.sees("Alabama and Kearsarge")
    assert {"kearsarge", "alabama", "stonewall"} < opened("old-sequel").world.ships.keys()
