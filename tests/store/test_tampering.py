"""A save that has been changed with sqlite3."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaign.service.home import turns
from tests.helpers import also_under_own, finish, new_save
from tests.own_copies import put_in_their_place

KEPT = Path(__file__).with_name("kept") / "format-1"
COMMANDS = (
    ["roster"],
    ["history", "alabama"],
    ["dice"],
    ["export", "report", "--to", "report.html", "--umpire"],
    ["undo"],
    ["advance", "--auto"],
)
_upgraded = {}


@pytest.fixture(scope="module")
def under_own(tmp_path_factory):
    """A folder with the like of two kept saves, under a club's own rules."""
    folder = tmp_path_factory.mktemp("own")
    with pytest.MonkeyPatch.context() as patch:
        put_in_their_place(patch)
        finish(fought := new_save("cherbourg", f"{folder}/battle.campaign"))
        turns.end_turn(fought)
        waiting = new_save("raider", f"{folder}/raider-battle.campaign", seed=2)
    turns.advance(waiting, 30, auto=True)
    assert waiting.world.engagements
    return folder


def tampered(cli, kept, script, upgraded=True, folder=KEPT):
    path = shutil.copy(original := folder / f"{kept}.campaign", "game.campaign")
    if upgraded:
        if original not in _upgraded:
            cli("check", path)
            _upgraded[original] = Path(path).read_bytes()
        Path(path).write_bytes(_upgraded[original])
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


TAMPERINGS = [
    ("battle", "DELETE FROM side"),
    ("battle", "DELETE FROM ship WHERE id = 'alabama'"),
    ("battle", "DELETE FROM engagement"),
    ("battle", "DELETE FROM step WHERE number = 2"),
    ("battle", "DELETE FROM news WHERE id = 1"),
    ("battle", "DROP TABLE news"),
    ("battle", "ALTER TABLE ship DROP COLUMN bunker"),
    ("battle", "UPDATE ship SET fleet = 'x'"),
    ("battle", "UPDATE ship SET damage = '{\"funnel\": 1}'"),
    ("battle", "UPDATE ship SET card = 3"),
    ("battle", "UPDATE step SET events = json_set(events, '$[0].ship', 7) WHERE events != '[]'"),
    ("raider-over", "DELETE FROM step"),
    ("raider-battle", "DELETE FROM staff"),
    ("raider-battle", "DELETE FROM step"),
    ("raider-battle", "UPDATE fleet SET area = 'atlantis'"),
    ("raider-battle", "UPDATE clock SET seat = 'nobody'"),
]


def assert_found(cli, path):
    assert "campaign restore" in cli.refused("check", path)
    for command, *words in COMMANDS:
        ran = cli.attempt(command, path, *words)
        assert ran.code == 0 or "campaign restore" in ran.err, ran.err


@pytest.mark.parametrize("upgraded", [True, False])
@pytest.mark.parametrize(("kept", "script"), TAMPERINGS)
def test_check_finds_it_and_other_commands_work_or_point_to_the_backups(cli, kept, script, upgraded):
    assert_found(cli, tampered(cli, kept, script, upgraded))


@pytest.mark.parametrize(("kept", "script"), [one for one in TAMPERINGS if " step" not in one[1]])
def test_likewise_under_a_clubs_own_rules_whose_battles_have_no_steps(cli, under_own, kept, script):
    assert_found(cli, tampered(cli, kept, script, folder=under_own))


@also_under_own
def test_the_loss_of_the_very_last_row_is_found(cli):
    cli("new", "list.campaign", "--from", "open")
    Path("list.csv").write_text("Side,Ship,Hull\nBlue,Avocet,6\nBlue,Bittern,6\n")
    cli("import", "list.campaign", "list.csv")
    with closing(sqlite3.connect("list.campaign")) as connection, connection:
        connection.execute("DELETE FROM ship WHERE id = 'bittern'")
    assert "has lost 1 row" in cli.refused("check", "list.campaign")


@pytest.mark.parametrize("is_own", [False, True])
def test_stored_text_never_reaches_the_terminal_as_control_codes(cli, under_own, is_own):
    code = "\x1b]0;x\x07\x9b2J"
    spelt = json.dumps(code)[1:-1]
    path = tampered(
        cli,
        "battle",
        f"""UPDATE ship SET name = name || '{code}'; UPDATE action SET label = '{code}';
        UPDATE side SET name = CAST('{code}' AS BLOB); UPDATE damage SET cause = '{code}', place = '{code}';
        UPDATE engagement SET setup = replace(setup, '"name":"', '"name":"{spelt}');""",
        folder=under_own if is_own else KEPT,
    )
    shown = "".join(cli(command, path, *words) for command, *words in COMMANDS) + Path("report.html").read_text("utf-8")
    assert "]0;x" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


def test_json_that_no_release_wrote_stops_an_upgrade_with_a_remedy(cli):
    path = tampered(cli, "raider-orders", """UPDATE clock SET affairs = '{"post":[1]}'""", upgraded=False)
    assert "campaign restore" in cli.refused("check", path)


def test_a_view_of_the_users_own_does_not_stop_an_upgrade(cli):
    cli("check", tampered(cli, "raider-orders", "CREATE VIEW mine AS SELECT enemy_points FROM staff", upgraded=False))


def test_an_older_save_that_cannot_be_backed_up_is_read_and_left_as_it_was(cli):
    before = Path(shutil.copy(KEPT / "battle.campaign", "game.campaign")).read_bytes()
    Path("backups").touch()
    assert [ship["hull"] for ship in cli.json("roster", "game.campaign")] == [7, 8]
    assert "Cannot write" in cli.refused("undo", "game.campaign")
    assert Path("game.campaign").read_bytes() == before
