import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from campaign.core.errors import SaveError
from campaign.service import battles
from campaign.service.checks import check_save
from campaign.store import backups, formats, migration
from tests.helpers import new_save, reopen

KEPT = Path(__file__).with_name("kept")


def test_the_models_and_the_migrations_agree():
    with create_engine("sqlite://").begin() as connection:
        migration.upgrade(connection, formats.FORMAT)
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


@pytest.mark.parametrize("version", range(1, formats.FORMAT + 1))
def test_the_saves_kept_from_each_format_play_on(cli, version):
    for moment in ("battle", "campaign"):
        shutil.copy(KEPT / f"format-{version}-{moment}.campaign", f"{moment}.campaign")
        cli("check", f"{moment}.campaign")
    # What was typed in when they were made.
    assert [ship["hull"] for ship in cli.json("roster", "battle.campaign")] == [7, 8]
    assert "(corrected) Was: hull -5." in cli("history", "battle.campaign", "kearsarge")
    cli("undo", "battle.campaign")
    cli("redo", "battle.campaign")
    assert "Kearsarge v Alabama" in cli("advance", "battle.campaign", "--auto")
    assert "The campaign is over" in cli("advance", "campaign.campaign", "--auto", "--turns", 30)
    for moment in ("battle", "campaign"):
        cli("check", f"{moment}.campaign")
        cli("export", f"{moment}.campaign", "report", "--to", "report.html")


@pytest.mark.parametrize(
    "kept",
    [path for path in sorted(KEPT.iterdir()) if not path.stem.endswith(("battle", "campaign"))],
    ids=lambda path: path.stem,
)
def test_the_fleet_actions_kept_from_each_format_play_on(cli, kept):
    shutil.copy(kept, "kept.campaign")
    assert "in battle" in cli("roster", "kept.campaign")
    cli("advance", "kept.campaign", "--auto")
    assert "in battle" not in cli("roster", "kept.campaign")
    cli("check", "kept.campaign")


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
    assert "earlier format" in cli("list")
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
