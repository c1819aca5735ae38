"""Telling a save from any other file, and one format from another."""

from pathlib import Path

from sqlalchemy import Connection

from campaign.core.errors import SaveError
from campaign.store.database import RESTORE, Database
from campaign.store.views import make_views

SQLITE_HEADER = b"SQLite format 3\0"
APPLICATION_ID = b"NavC"
FORMAT = 2


def lay_out(connection: Connection) -> None:
    """Make the tables of a new save."""
    from campaign.store.models import create_statements

    for statement in create_statements():
        connection.exec_driver_sql(statement)
    make_views(connection)
    # Stamped by hand, because Alembic is slow to import and a new save has no need of it.
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (str(FORMAT),))
    connection.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")


def require_save(path: Path) -> None:
    """Judged from the header's bytes, since SQLite may write to a database of another program's just by opening it."""
    try:
        with path.open("rb") as file:
            header = file.read(72)
    except OSError as error:
        raise SaveError(f"Cannot open {path}: {error.strerror}.", "See your saves with: campaign list") from None
    if not header.startswith(SQLITE_HEADER) or header[68:72] != APPLICATION_ID:
        raise SaveError(
            f"{path} is not a Naval Campaign save.", f"It has been left as it was. If it was one: {RESTORE}"
        )


def format_of(database: Database) -> int:
    with database.transaction() as connection:
        version: int = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
    if version > FORMAT:
        raise SaveError(
            f"{database.path} was saved by a newer release of Naval Campaign.",
            "Upgrade to open it. It has been left as it was.",
        )
    if version < 1:
        raise database.damaged()
    return version
