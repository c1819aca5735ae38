import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from campaign.content.library import Library
from campaign.core.errors import SaveError
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.session import Session
from campaign.store import backups, formats, migration
from campaign.store.models import METADATA
from campaign.store.tables import ACTION, DEFINITION, TABLES
from tests.helpers import new_save, reopen
from tests.store.contents import contents_of, plain, recorded, stored_shapes

KEPT = Path(__file__).with_name("kept")


def test_the_models_and_the_migrations_agree():
    with create_engine("sqlite://").begin() as connection:
        migration.upgrade(connection, formats.FORMAT)
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_the_queries_know_every_column_of_the_models():
    def columns(tables):
        return {rows.name: [(column.name, str(column.type)) for column in rows.columns] for rows in tables}

    assert columns([DEFINITION, ACTION, *TABLES.values()]) == columns(METADATA.tables.values())


def test_no_stored_type_has_changed_its_shape():
    kept = (KEPT / f"format-{formats.FORMAT}" / "shapes.txt").read_text(encoding="utf-8")
    assert stored_shapes().splitlines() == kept.splitlines(), "see Changing the save format, in docs/architecture.md"


@pytest.mark.parametrize("kept", sorted(KEPT.glob("*/*.campaign")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_kept_save_decodes_as_it_did_and_plays_on(cli, kept):
    path = Path(shutil.copy(kept, "kept.campaign"))
    cli("check", path)
    assert contents_of(path) == recorded(kept.with_suffix(".json.gz"))
    cli("undo", path, "--umpire")
    cli("redo", path)
    before = Session(path).world
    cli("advance", path, "--auto", "--turns", 2)
    after = Session(path).world
    assert not after.engagements
    assert after.state.turn == before.state.turn + 2 or after.turn_state.phase == "over"
    cli("check", path)
    cli("export", path, "report", "--umpire", "--to", "report.html")


def test_the_kept_saves_cover_every_rule_set_in_battle_and_every_phase():
    worlds = [
        recorded(path)["decoded"]["world"] for path in KEPT.glob("format-1/*.json.gz") if "content" not in path.name
    ]
    fighting = {world["definition"]["rules"] for world in worlds if world["engagements"]}
    assert fighting == {"ironclad", "dreadnought", "postcard", "jutland-hex", "jutland-table"}
    assert {(world["definition"]["source"], world["state"]["turn_state"]["phase"]) for world in worlds} >= set(
        product(("raider", "raider-short", "madasahatta"), ("orders", "contact", "battle", "over"))
    )


def test_what_was_typed_into_a_kept_save_is_still_there(cli):
    shutil.copy(KEPT / "format-1" / "battle.campaign", "battle.campaign")
    assert [ship["hull"] for ship in cli.json("roster", "battle.campaign")] == [7, 8]
    assert "(corrected) Was: hull -5." in cli("history", "battle.campaign", "kearsarge")


def test_kept_content_files_mean_what_they_did_and_play(cli):
    shutil.copytree(KEPT / "format-1" / "content", "content")
    expected, library = recorded(KEPT / "format-1" / "content.json.gz"), Library(Path("content"))
    ships = [design for design in library.catalogue if design.name in ("Décidée", "Meteor")]
    assert plain(ships) == expected.pop("my-ships")
    # A file that is based on one of ours follows it, and a scenario now remembers which of its ships have sails.
    expected["my-raider-short"]["definition"]["options"] = ["sea-room", "wounds"]
    for key, harbour in expected["my-raider-short"]["definition"]["chart_rules"]["chart"]["harbours"].items():
        harbour["at"] = plain(library.load("raider").definition.chart_rules.chart.harbours[key].at)
    cargoes = list(library.load("raider").definition.chart_rules.cargoes)
    expected["my-raider-short"]["definition"]["chart_rules"]["cargoes"] = cargoes
    expected["strait"]["setup"]["ships"][1]["sails"] = True
    found = {name: plain(library.load(name)) for name in expected}
    # A card that the hex game's formula makes now remembers its guns.
    batteries = [battery for ship in found["my-elli"]["setup"]["ships"] for battery in ship["card"]["batteries"]]
    assert [(battery["barrels"], battery["inches"]) for battery in batteries[:3]] == [(4, 9.2), (4, 7.5), (7, 3)]
    for battery in batteries:
        battery |= {"barrels": 0, "inches": 0}
    assert found == expected
    for name in expected:
        cli("new", name, "--from", name, "--seed", 1)
        assert "turn 2" in cli("advance", name, "--auto")


@pytest.mark.parametrize(
    ("table", "column", "path"),
    [("charter", "charter", "$.mood"), ("charter", "charter", "$.chart_rules.chart.areas.azores.mood"),
     ("ship", "card", "$.mood"), ("fleet", '"order"', "$.mood"), ("clock", "turn_state", "$.mood")],
)  # fmt: skip
def test_a_stored_key_that_is_unknown_is_an_error(cli, table, column, path):
    with closing(sqlite3.connect(new_save("raider").path)) as connection, connection:
        connection.execute(f"UPDATE {table} SET {column} = json_set({column}, ?, 1)", [path])
    assert "is damaged" in cli.refused("roster", "game")


NEXT_REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{new}", "{old}"

def upgrade():
    with op.batch_alter_table("action", recreate="always") as table:
        table.add_column(sa.Column("mood", sa.String()))
    {ending}
"""


@pytest.fixture
def next_format(monkeypatch, tmp_path):
    def release(ending=""):
        scripts = shutil.copytree(migration.SCRIPTS, tmp_path / "scripts")
        revision = NEXT_REVISION.format(old=formats.FORMAT, new=formats.FORMAT + 1, ending=ending)
        (scripts / "versions" / "next.py").write_text(revision)
        monkeypatch.setattr(migration, "SCRIPTS", str(scripts))
        monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)

    return release


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), connection.execute("PRAGMA user_version").fetchone()]


def test_a_migration_is_backed_up_first_and_keeps_every_row(cli, next_format):
    session = new_save()
    battles.finish(session, 1)
    before = dump(session.path)
    next_format()
    assert "19 Jun 1864, 2 ships" in cli("list")
    assert dump(session.path) == before
    assert reopen(session).world == session.world
    assert not check_save(reopen(session))
    assert any("mood" in line for line in dump(session.path)[:-1])
    assert dump(backups.backups_of(session.path)[0].path) == before


@pytest.mark.parametrize("ending", ['op.execute("SELECT * FROM nowhere")', 'op.execute("DELETE FROM action")'])
def test_a_migration_that_fails_changes_nothing(next_format, ending):
    session = new_save()
    before = dump(session.path)
    next_format(ending)
    with pytest.raises(SaveError, match="could not be upgraded, and is as it was"):
        reopen(session)
    assert dump(session.path) == before
