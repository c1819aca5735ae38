import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import campaign
from campaign.cli import COMMANDS
from campaign.cli.commands import app
from campaign.service import folders
from campaign.service.ships import roster
from tests.helpers import also_under_own, card, finish, new_save


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_scenario_from_start_to_history(cli):
    cli("new", "duel", "--from", "cherbourg", "--seed", 3)
    kearsarge, alabama = cli.json("roster", "duel")
    assert kearsarge["batteries"] == ["FW 2/3", "port 3/3", "starboard 3/3"]
    assert (alabama["name"], alabama["side"], alabama["hull"], alabama["fate"]) == (
        "CSS Alabama",
        "Confederacy",
        9,
        "afloat",
    )
    assert "It is 26 Jun 1864, turn 2." in cli("advance", "duel", "--auto")
    ships = cli.json("roster", "duel")
    assert min(ship["hull"] for ship in ships) < 9
    for ship in ships:
        ledger = cli.json("history", "duel", ship["name"].split()[1][:3].lower())
        assert sum(line["change"] for line in ledger if line["part"] == "hull") == ship["hull"] - ship["hull_max"]
        assert all((line["date"], line["place"]) == ("1864-06-19", "Cherbourg") for line in ledger)
        assert all(line["dice"] for line in ledger if line["attacker"])
    assert "sound" in cli("check", "duel")
    assert [cli("undo", "duel") for _ in range(2)] == [
        "Undone: end turn 1\n",
        "Undone: let the computer finish the battle\n",
    ]
    assert cli.json("roster", "duel") == [kearsarge, alabama]
    assert "nothing to undo" in cli.refused("undo", "duel")
    cli("redo", "duel")
    assert cli.json("roster", "duel") == ships == campaign.open_save("duel").roster()


@also_under_own
def test_undo_and_redo_say_what_they_take_back_and_an_import_goes_through_the_ledger(cli):
    cli("new", "duel", "--from", "cherbourg")
    cli("result", "duel", "kea -5 by ala")
    hurt = cli.json("roster", "duel")
    Path("ships.csv").write_text("Side,Ship,Hull left\nUnion,USS Kearsarge,6\n")
    assert "hull 4 -> 6" in cli("import", "duel", "ships.csv")
    assert [line["change"] for line in cli.json("history", "duel", "kea")] == [-5, 2]
    assert (cli("undo", "duel"), cli.json("roster", "duel")) == ("Undone: import a roster\n", hurt)
    cli("undo", "duel")
    assert "nothing to undo" in cli.refused("undo", "duel")
    cli("redo", "duel")
    assert cli.json("roster", "duel") == hurt == campaign.open_save("duel").roster()
    assert "sound" in cli("check", "duel")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("new game --from open", "never overwritten"),
        ("new other --from cherborg", "Did you mean cherbourg?"),
        ("new other --from cherbourg --play France", "Union or Confederacy"),
        ("new other --from cherbourg --seed 99999999999999999999", "too large"),
        ("new a:b --from open", "cannot hold :"),
        ("roster gmae", "Did you mean game?"),
        ("rostr", "Did you mean roster?"),
        ("history game monitor", "no ship called"),
        ("fight open", "is a campaign"),
        ("fight cherbourg --edition sixth", "no edition"),
        ("fight cherbourg", "needs a terminal"),
        ("simulate cherbourg --players easy,genius", "no computer player"),
        ("simulate cherbourg --games 0", "--games"),
        ("shot ironclad --guns 3/3 --armour 0", "--range"),
        ("shot ironclad --guns 3 --armour 0 --range 1", "dice/penetration"),
        ("shot ironclad --guns 3/3 --armour 0 --range 4", "from 1 to 3"),
        ("shot ironclad --guns 3/3 --armour 0 --range 2 --dice 5,5,4", "2 dice more, for damage"),
        ("shot ironclad --guns 3/3 --armour 0 --range 2 --dice 1,1,1,1", "only the first 3 dice"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(cli, saves, words, message):
    before = new_save().path.read_bytes()
    assert message in cli.refused(*words.split())
    assert {path.name: path.read_bytes() for path in saves.iterdir()} == {"game.campaign": before}


@also_under_own
def test_a_file_that_is_no_save_or_is_newer_is_left_untouched(cli, tmp_path):
    text, empty, other, newer = tmp_path / "a.txt", tmp_path / "b.campaign", tmp_path / "c.db", new_save().path
    text.write_text("Dear Sir")
    empty.touch()
    sql(other, "CREATE TABLE ship (name)")
    sql(newer, "PRAGMA user_version = 99")
    for path in (text, empty, other, newer):
        before = path.read_bytes()
        for command in ("roster", "advance", "undo", "check"):
            assert ("newer release" if path == newer else "not a Naval Campaign save") in cli.refused(command, path)
        assert path.read_bytes() == before
    assert "newer release" in cli("list")


@pytest.mark.parametrize(
    ("tampering", "message"),
    [
        ("UPDATE ship SET damage = '{}'", "her ledger gives"),
        ("UPDATE damage SET engagement = NULL WHERE id = 1", "does not match the end"),
        ("UPDATE ship SET card = '{'", "is damaged"),
    ],
)
@also_under_own
def test_check_finds_tampering(cli, tampering, message):
    finish(session := new_save())
    sql(path := session.path, tampering)
    assert message in cli.refused("check", path)


@also_under_own
def test_ships_that_share_a_name_are_told_apart_by_id(cli):
    session = new_save("open")
    for side in ("Union", "Confederacy"):
        roster.add_ship(session, side, "", "Florida", card("Alabama"))
    assert "Florida (#florida) or Florida (#florida-2)" in cli.refused("history", "game", "flo")
    assert cli.json("history", "game", "#florida-2") == cli.json("history", "game", "#florida") == []


def test_shot(cli):
    shot = ["shot", "ironclad", "--guns", "3/3", "--armour", "0", "--range", "2"]
    assert cli.json(*shot, "--dice", "5,5,4,2,2") == {"result": 2}
    # At +3 every hit does damage, so no damage is three misses.
    assert cli.json(*shot)["odds"]["0"] == pytest.approx((4 / 6) ** 3)
    assert "Average: 1.80" in cli(*shot)


def test_simulate_repeats_whatever_the_number_of_processes(cli):
    words = ["simulate", "cherbourg", "--games", 60, "--seed", 4, "--players", "easy,idle"]
    result = cli.json(*words, "--jobs", 1)
    assert result == cli.json(*words, "--jobs", 2)
    assert result["sides"] == ["Union", "Confederacy"]
    assert sum(result["wins"].values()) + result["draws"] == 60
    assert result["wins"]["Union"] > 2 * result["wins"]["Confederacy"]


def test_list(cli):
    new_save()
    listed = {kind: [item["name"] for item in items] for kind, items in cli.json("list").items()}
    assert (listed["rule_sets"][0], listed["saves"]) == ("ironclad", ["game"])
    assert {"cherbourg", "hampton-roads"} <= set(listed["scenarios"])
    assert "open" in listed["campaigns"]


def test_where_a_bare_name_goes(monkeypatch, tmp_path):
    monkeypatch.setenv("CAMPAIGN_SAVES", "chosen")
    assert folders.path_for("a") == tmp_path / "chosen" / "a.campaign"
    monkeypatch.delenv("CAMPAIGN_SAVES")
    assert folders.path_for("a").parts[-3] in ("naval-campaign", "Naval Campaign")
    (tmp_path / "saves").mkdir()
    assert folders.path_for("a") == tmp_path / "saves" / "a.campaign"
    assert folders.path_for("a.db") == tmp_path / "a.db"


def test_importing_the_package_is_light():
    code = "import campaign, sys; print({'textual', 'sqlmodel', 'pydantic', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_the_manuals_python_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    new_save(name="duel")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    printed = capsys.readouterr().out
    assert "USS Kearsarge 9" in printed
    assert re.search("^(Union|Confederacy|Nobody) wins", printed, re.M)


def test_a_bot_cannot_make_a_choice_that_is_not_offered():
    battle = campaign.start_battle("cherbourg", seed=1)
    with pytest.raises(campaign.CampaignError, match="not a choice now"):
        battle.apply("Kearsarge flies")
    while battle.to_play:
        assert len(set(battle.choices())) == len(battle.choices())
        battle.apply(battle.choices()[-1])
    assert battle.choices() == []


def test_every_command_is_known_to_the_quick_start():
    assert [command.name for command in app.registered_commands] == list(COMMANDS)
