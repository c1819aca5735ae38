"""Wounds in typed results, corrections and rosters."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from campaign.core.errors import CampaignError
from campaign.play.turn_loop import run_on
from campaign.rules.registry import rule_set
from campaign.rules.wounds import Wound, WoundRules
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import history, plain_data, repairs, roster
from campaign.theatre.model.records import UMPIRE, Engagement
from campaign.theatre.model.standing.wounds import carried, deed
from campaign.theatre.model.view import view_for
from tests.helpers import WITHOUT_WOUNDS, content, new_save, reopen
from tests.service.club.test_results import enter, notebook


def wounds(session, ship="kearsarge"):
    (data,) = (one for one in plain_data.roster_data(session.view()) if one["id"] == ship)
    return [(wound["name"], wound["state"]) for wound in data["wounds"]]


def lines(session, ship="kearsarge"):
    return history.ship_history(session, session.view(), ship).lines


def correct(session, line, ship="kearsarge", **changes):
    results.accept(session, results.propose_correction(session, ship, line.entry.id, **changes))


@pytest.mark.parametrize(
    ("text", "damage", "scars"),
    [
        ("funnel", {"funnel": 1}, ()),
        ("funnel -2", {"funnel": 1, "hull": 2}, ()),
        ("-2 Holed at the Waterline crew cut up.", {"hull": 2, "waterline": 1, "casualties": 1}, ()),
        ("holed rudder hit engine damaged", {"waterline": 1, "steering": 1, "engine": 1}, ()),
        ("port gun dismounted FW gun -2", {"port": 1, "FW": 2}, ()),
        ("rigging patched rudder scar bunker flooded", {"bunker": 1}, ("rigging", "steering")),
    ],
)
def test_wounds_as_people_type_them(text, damage, scars):
    enter(session := notebook(), f"kea {text}")
    assert (session.world.ships["kearsarge"].damage, session.world.ships["kearsarge"].scars) == (damage, scars)
    assert not check_save(reopen(session))


def test_a_typed_wound_that_cannot_be_is_refused_with_its_cause():
    session, plain = notebook(), new_save(options=WITHOUT_WOUNDS, source="madasahatta", name="plain")
    for where, text, cause in [
        (session, "kea funnel patched", "cannot be patched"),
        (session, "kea funnel funnel", "given twice"),
        (session, "kea gun", "Which of the guns"),
        (session, "kea funel", "Did you mean funnel"),
        (session, "kea funnel mended", "changes nothing"),
        (new_save(name="battle"), "kea rigging patched", "Nothing is patched or mended in a battle"),
        (new_save("madasahatta", "forts"), "westwatch crew", "is a fort"),
        (plain, "racoon funnel", "played without wounds"),
    ]:
        with pytest.raises(CampaignError, match=cause):
            enter(where, text)


def test_the_roster_as_json_names_each_wound_and_keeps_them_out_of_her_damage(cli):
    new_save()
    assert "hull 9 -> 7, port 3 -> 1, funnel riddled" in cli("result", "game", "kea -2 funnel port gun -2")
    cli("result", "game", "kea rigging patched")
    cli("export", "game", "roster", "--to", "roster.md")
    for text in (cli("roster", "game"), Path("roster.md").read_text(encoding="utf-8")):
        assert "funnel, port gun, rigging scar" in text
    assert "funnel wound" in cli("history", "game", "kea")
    ship = cli.json("roster", "game")[0]
    assert ship["damage"] == {"hull": 2, "port": 2}
    assert ship["wounds"] == [
        {"name": "funnel riddled", "state": "open"},
        *[{"name": "port gun dismounted", "state": "open"}] * 2,
        {"name": "rigging cut", "state": "scar"},
    ]


def test_what_she_carries_on_a_date_with_where_when_and_by_whom():
    session, days = notebook(), []
    for text in ("kea -2 aft rigging by ala, at Brazil", "kea rigging patched", "kea rigging", "kea rigging mended"):
        enter(session, text)
        days.append(session.world.state.date)
        turns.end_turn(session)
    ship, ledger = session.world.ships["kearsarge"], lines(session)
    assert [deed(line) for line in ledger] == ["wounded", None, "patched", "reopened", "mended"]
    (cut,), (scar,), (again,), none = (carried(session.view(), ship, ledger, day) for day in days)
    assert [(one.state, one.can_be_patched) for one in (cut, scar, again)] == [
        ("open", True),
        ("scar", False),
        ("open", True),
    ]
    assert (cut.name, cut.cost, none) == ("rigging cut", "no effect without a chart", [])
    assert (again.spot, again.opened.attacker, again.opened.place, again.opened.date) == (
        "aft",
        "alabama",
        "Brazil",
        days[0],
    )


def test_a_correction_strikes_out_a_wound_with_its_scar_or_changes_it_for_another():
    session = notebook()
    enter(session, "kea rigging")
    enter(session, "kea rigging patched")
    correct(session, lines(session)[0], change=0)
    assert wounds(session) == []
    session.undo()
    assert wounds(session) == [("rigging cut", "scar")]
    correct(session, lines(session)[0], wound="funnel", spot="fore")
    assert (wounds(session), lines(session)[0].entry.spot) == ([("funnel riddled", "open")], "fore")


def test_check_notices_a_scar_that_her_ledger_does_not_give():
    session = notebook()
    with closing(sqlite3.connect(session.path)) as connection, connection:
        connection.execute("""UPDATE ship SET scars = '["rigging"]' WHERE id = 'kearsarge'""")
    assert "the roster has no damage, rigging patched" in check_save(reopen(session))[0]


NAMES = {
    "waterline": "holed at the waterline",
    "rigging": "rigging cut",
    "bunker": "bunker flooded",
    "funnel": "funnel riddled",
}


def by_the_rules(entries):
    """Her wounds from her live entries, worked out apart from the ledger's fold."""
    states = {}
    for entry in (entry for entry in entries if entry.part in NAMES and entry.change):
        if entry.change < 0:
            states[entry.part] = "open"
        elif entry.becomes != "scar":
            states.pop(entry.part, None)
        elif states.get(entry.part) == "open":
            states[entry.part] = "scar"
    return {(NAMES[part], state) for part, state in states.items()}


@pytest.mark.parametrize("seed", range(2))
def test_in_random_play_corrections_and_undo_carry_through_to_her_wounds(seed):
    session, rng, ships = new_save(seed=seed), Random(seed), ["kearsarge", "alabama"]
    battles.call_off(session, 1)
    for ship in list(session.world.ships.values()):
        side = session.world.sides[ship.side].name
        roster.edit_ship(session, ship.id, side, "Squadron", ship.name, replace(ship.card, hull=99), "")

    def fight():
        number = battles.start(session, ships).id
        fight = battles.finish(session, number)
        assert all(end.fate != "sunk" for end in fight.engagement.standings)

    def strike_out(ship):
        if found := [line for line in lines(session, ship) if line.entry.part in NAMES and line.effect]:
            correct(session, rng.choice(found), ship, change=0)

    actions = [
        lambda ship: enter(session, f"#{ship} {rng.choice(list(NAMES))} {rng.choice(['', '', 'patched', 'mended'])}"),
        lambda ship: repairs.order_remedy(session, ship, rng.choice(list(NAMES)), "patch"),
        lambda ship: repairs.send_all(session),
        lambda ship: turns.end_turn(session),
        strike_out,
    ]
    fight()
    seen = set()
    for step in range(40):
        before, head = [wounds(session, ship) for ship in ships], session.head
        try:
            fight() if step == 25 else rng.choice(actions)(rng.choice(ships))
        except CampaignError:
            assert session.head == head
            continue
        for ship in ships:
            live = {entry.corrects or entry.id: entry for entry in session.archive.ledger(ship)}
            due = by_the_rules(live.values())
            assert {wound for wound in wounds(session, ship) if wound[0] in NAMES.values()} == due
            seen |= {state for _, state in due}
        if session.head != head and step != 25 and rng.random() < 0.3:
            session.undo()
            assert [wounds(session, ship) for ship in ships] == before
    assert seen == {"open", "scar"}
    assert not check_save(reopen(session))


def test_a_side_knows_of_an_enemys_wounds_only_what_it_saw_when_they_last_fought():
    assert sum(stale_sightings(*game) for game in (("raider-short", 1), ("raider-short", 2), ("madasahatta", 3)))


def stale_sightings(source, seed):
    """Checks every turn of a game, and counts the times that the truth had moved on."""
    # With no funds there are no agents, who also see her wounds.
    definition = content(source).definition
    unfunded = replace(definition, chart_rules=replace(definition.chart_rules, funds=None, deck=None))
    draft = new_game.found(
        replace(content(source), definition=unfunded), new_game.NewGameOptions(level="easy", seed=seed)
    )
    last_seen, stale = {}, 0
    while draft.world.turn_state.phase != "over":
        known = len(draft.changed)
        run_on(draft, auto=True, levels=dict.fromkeys(draft.world.sides, "easy"))
        for battle in [record for record, _ in list(draft.changed.values())[known:] if isinstance(record, Engagement)]:
            for ship, end in zip(battle.setup.ships, battle.standings, strict=True):
                last_seen[ship.id] = end.damage.keys() - {"hull"}
        truth = view_for(draft.world, UMPIRE)
        for side in draft.world.sides if draft.world.turn_state.phase != "over" else ():
            ports = {fleet.harbour for fleet in draft.world.sailing_fleets() if fleet.side == side and fleet.harbour}
            for enemy in [s for s in view_for(draft.world, side).strangers.values() if s.first_side != side]:
                # Ships that lie in one port have a close look at each other too.
                if (ship := truth.ships[enemy.id]).fate == "afloat" and truth.fleets[ship.fleet].harbour in ports:
                    last_seen[ship.id] = ship.damage.keys() - {"hull"}
                assert enemy.damage.keys() - {"hull"} == last_seen.get(enemy.id, set())
                stale += truth.ships[enemy.id].damage.keys() - {"hull"} != enemy.damage.keys() - {"hull"}
    return stale


def test_a_campaign_begun_under_the_release_has_no_wounds():
    session = Session(
        Path(shutil.copy(Path(__file__).parents[2] / "store/kept/format-1/madasahatta-battle.campaign", "."))
    )
    turns.advance(session, 4, auto=True)
    entries = [entry for ledger in session.archive.ledgers().values() for entry in ledger]
    assert any(entry.change <= -2 and entry.spot for entry in entries)
    assert not [entry for entry in entries if entry.kind == "wound" or entry.becomes == "scar"]


def test_another_rule_set_gets_wounds_from_data_alone(monkeypatch):
    director = Wound("director", "director wrecked", "director", {"initiative": -1}, can_be_patched=True)
    rules = rule_set("jutland-hex")
    monkeypatch.setattr(rules, "wounds", WoundRules(((director,),) * 6, mend_turns=3))
    monkeypatch.setattr(rules, "campaign_options", ("wounds",))
    session = new_save("elli")
    ship = next(iter(session.world.ships))
    enter(session, f"#{ship} director main -1")
    assert ("director wrecked", "open") in wounds(session, ship)
    roster.dock(session, ship)
    assert [turns.end_turn(session) or list(session.world.ships[ship].damage) for _ in range(3)] == [
        ["director"]
    ] * 2 + [[]]


HEADINGS = "Ship,Side,Hull left,Damage,Wounds\n"


def bring_in(cli, row, *flags):
    Path("list.csv").write_text(HEADINGS + row + "\n", encoding="utf-8")
    return cli.attempt("import", "game", "list.csv", *flags)


@pytest.mark.parametrize(
    ("damage", "cell", "expected"),
    [
        ("", "Funnel", ["funnel riddled", "FW gun dismounted"]),
        ("", "FW gun mended", []),
        (
            "none",
            '"Holed at waterline, crew cut up and rigging (scar)"',
            ["holed at the waterline", "crew cut up", "rigging cut"],
        ),
        ("none", "port gun x2 / patched rudder", ["port gun dismounted"] * 2 + ["rudder damaged"]),
        ("engine; funnel", "", ["funnel riddled", "bunker flooded", "engine damaged", "holed at the waterline"]),
        ("engine", "none", ["engine damaged"]),
        ("", "", ["bunker flooded", "FW gun dismounted", "holed at the waterline"]),
    ],
)
def test_a_wounds_column_is_the_whole_of_her_wounds_and_a_blank_changes_nothing(cli, damage, cell, expected):
    enter(notebook(), "kea bunker waterline patched FW gun")
    assert bring_in(cli, f"Kearsarge,Union,9,{damage},{cell}").code == 0
    assert [wound["name"] for wound in cli.json("roster", "game")[0]["wounds"]] == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("none,funel", "Did you mean funnel"),
        ("none,scurvy", "is no wound that she can have"),
        ("none,funnel patched", "cannot be patched"),
        ("steering,rudder patched", "both open and patched"),
        ("none,FW gun x3", "only 2"),
    ],
)
def test_a_bad_wound_in_a_roster_is_named(cli, row, cause):
    notebook()
    ran = bring_in(cli, f"Kearsarge,Union,9,{row}")
    assert (ran.code, cause in ran.err + ran.out) == (1, True), ran


def test_a_wounds_column_of_numbers_is_left_out_and_said_to_be(cli):
    notebook()
    ran = bring_in(cli, "Kearsarge,Union,9,none,3")
    assert "'Wounds' is left out: numbers" in ran.out + ran.err


def test_wounds_and_scars_survive_an_export_and_an_import(cli):
    session = notebook()
    enter(session, "kea -2 funnel crew port gun -2 engine rudder patched waterline patched, ala bunker rigging sunk")
    cli("export", "game", "roster", "--to", "out.csv")
    cli("import", "game", "out.csv")
    assert reopen(session).head == session.head
    cli("new", "copy", "--from", "open")
    cli("import", "copy", "out.csv")
    assert cli.json("roster", "copy") == cli.json("roster", "game")
    assert len(cli.json("roster", "copy")[0]["wounds"]) == 7
