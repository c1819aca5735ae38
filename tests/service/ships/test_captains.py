"""Captains in real saves: open campaigns, corrections, users' files and the command line."""

import shutil
from pathlib import Path

import pytest

from campaign.core.errors import Illegal
from campaign.play.turn_loop import run_on
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import captains, history, roster
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.view import view_for
from tests.exchange.importing.lists import write_text
from tests.helpers import also_under_own, content, new_save, reopen

KEPT = Path(__file__).parents[2] / "store" / "kept" / "format-1"


def named(cli, *flags):
    return {ship["id"]: ship["captain"] for ship in cli.json("roster", "game", *flags)}


def with_semmes():
    session = new_save()
    battles.call_off(session, 1)
    captains.commission(session, "alabama", "Semmes [/]", "bold")
    return session


def story(session):
    return [news.text for news in captains.history_of(session, session.view(), "semmes")]


def test_the_roster_names_only_the_captains_that_a_side_knows(cli):
    new_save("raider", play="Union")
    assert (named(cli)["kearsarge"], named(cli)["alabama"], named(cli, "--umpire")["alabama"]) == (
        "Winslow",
        None,
        "Semmes",
    )


def test_an_old_saves_captain_is_still_a_name_and_gains_no_record(cli):
    folders.path_for("game").parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(KEPT / "raider-orders.campaign", folders.path_for("game"))
    cli("advance", "game", "--auto", "--turns", 2)
    assert named(cli, "--umpire")["alabama"] == "Semmes"
    assert not Session(folders.path_for("game")).world.captains


def test_in_an_open_campaign_a_captain_is_by_choice_and_his_trait_goes_into_battle():
    session = with_semmes()
    assert list(reopen(session).world.captains) == ["semmes"]
    battle = battles.start(session, ["alabama", "kearsarge"])
    assert {side.id: side.initiative for side in battle.setup.sides} == {"union": 0, "confederacy": 1}
    with pytest.raises(Illegal, match="in a battle"):
        captains.commission(session, "alabama", "Kell", "")


@also_under_own
def test_his_history_follows_him_across_ships_under_his_present_name():
    session = with_semmes()
    roster.add_ship(session, "Confederacy", "Cruisers", "CSS Florida", session.world.ships["alabama"].card)
    captains.move(session, "semmes", "florida")
    captains.rename(session, "semmes", "Old Beeswax")
    assert story(session) == [
        f"Old Beeswax {deed}" for deed in ("takes command of Alabama", "leaves Alabama", "takes command of Florida")
    ]
    assert [ship.captain for ship in session.world.ships.values() if ship.side == "confederacy"] == ["", "Old Beeswax"]
    assert "leaves" not in " ".join(news.text for news in history.news(session, session.view()))
    session.undo()
    assert session.world.ships["florida"].captain == "Semmes [/]"


@also_under_own
def test_editing_her_captains_name_renames_him_and_removing_her_leaves_him_ashore():
    session = with_semmes()
    ship = session.world.ships["alabama"]
    roster.edit_ship(
        session, ship.id, "Confederacy", session.world.fleets[ship.fleet].name, ship.name, ship.card, "R. Semmes"
    )
    assert session.world.captains["semmes"].name == "R. Semmes"
    roster.remove_ship(session, "alabama")
    assert reopen(session).world.captains["semmes"].status == "ashore"


@also_under_own
def test_a_typed_result_takes_him_with_his_ship_and_undo_gives_him_back(cli):
    session = with_semmes()
    cli("result", "game", "alabama -5 struck by kearsarge")
    assert (reopen(session).world.captains["semmes"].status, named(cli)["alabama"]) == ("prisoner", None)
    cli("undo", "game")
    assert reopen(session).world.captain_of("alabama").name == "Semmes [/]"


BASED = 'kind = "campaign"\nbased_on = "{}"\ntitle = "Mine"\n'


@pytest.mark.parametrize("base", ["raider", "madasahatta"])
def test_a_users_file_has_only_the_new_rules_that_it_names(cli, base):
    cli("new", "old", "--from", write_text(BASED.format(base), "old.toml"))
    cli("new", "new", "--from", write_text(BASED.format(base) + "[contact]\nleaving = 2\n[captains]\n", "new.toml"))
    old, new = (Session(folders.path_for(name)).world for name in ("old", "new"))
    assert (old.chart_rules.contact, old.captains) == (None, {})
    assert (new.chart_rules.contact.leaving, new.chart_rules.contact.night_after, bool(new.captains)) == (2, 3, True)
    assert any(ship.captain for ship in old.ships.values()) == (base == "raider")


def test_a_users_file_can_change_a_trait(cli):
    cli(
        "new",
        "game",
        "--from",
        write_text(BASED.format("raider") + "[captains.traits]\nElusive = { found = -2 }\n", "own.toml"),
    )
    assert Session(folders.path_for("game")).world.captains["semmes"].traits == {"elusive": {"found": -2}}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[captains.traits]\nlucky = { luck = 1 }", "captains.traits.lucky.luck: It should be 'search'"),
        ("[captains.traits]\nelusive = {}", "sides[2].fleets[1].ships[1].trait: There is no such trait"),
        ("[contact]\npoints_a_turn = { Onion = 1 }", "contact.points_a_turn: There is no side called 'Onion'"),
        ("[contact]\nnight_after = 0", "contact.night_after"),
        ("contact = true", "contact: It should be"),
    ],
)
def test_a_slip_in_the_new_tables_is_named(cli, text, told):
    assert told in cli.refused("check", write_text(BASED.format("raider") + text, "slip.toml"))


@pytest.mark.parametrize(("typed", "entry"), [("alabama sunk", 0), ("alabama -5 struck by kearsarge", -1)])
@also_under_own
def test_a_correction_that_saves_his_ship_gives_him_back_to_her(cli, typed, entry):
    session = with_semmes()
    cli("result", "game", typed)
    session = reopen(session)
    assert not session.world.captain_of("alabama")
    mistake = session.archive.ledger("alabama")[entry]
    results.accept(session, results.propose_correction(session, "alabama", mistake.id, strike_out=True))
    assert (session.world.captain_of("alabama").id, named(cli)["alabama"]) == ("semmes", "Semmes [/]")


@pytest.mark.parametrize("campaign", ["raider-short", "madasahatta"])
def test_in_random_play_each_warship_keeps_one_captain_and_none_is_known_before_he_is_met(campaign):
    draft = new_game.found(content(campaign), new_game.NewGameOptions(seed=6))
    met = {side: set() for side in draft.world.sides}
    while (before := draft.world).turn_state.phase != "over":
        run_on(draft, auto=True, levels=dict.fromkeys(met, "random"))
        world = draft.world
        for number in range(before.state.engagements + 1, world.state.engagements + 1):
            ships = {ship.id for ship in draft.changed[Engagement, number][0].setup.ships}
            for known in met.values():
                known |= {c.id for c in (*before.captains.values(), *world.captains.values()) if c.ship in ships}
        commands = sorted((c.ship, c.side, c.name) for c in world.captains.values() if c.status == "in command")
        warships = (s for s in world.ships.values() if (s.role, s.fate) == ("warship", "afloat"))
        assert commands == sorted((s.id, s.side, s.captain) for s in warships)
        for side in met if world.turn_state.phase != "over" else ():
            assert {c.id for c in view_for(world, side).captains.values() if c.side != side} <= met[side]
    assert all(met.values())
