"""Which campaign a file holds, whatever it is called. The token of its founding action says so."""

import secrets
from pathlib import Path

from campaign.core.errors import SaveError
from campaign.store.database import Database
from campaign.store.formats import require_save

FOUNDING = 1
"""The id of a save's first action, which is never undone."""


def new_token() -> str:
    return secrets.token_hex(6)


def identity_of(path: Path) -> str | None:
    """None if the file is missing, or too damaged to say."""
    try:
        require_save(path)
        with Database(path).connection() as connection:
            token = connection.exec_driver_sql("SELECT token FROM action WHERE id = ?", (FOUNDING,)).scalar()
    except SaveError:
        return None
    # It goes into the names of files.
    return token if isinstance(token, str) and token.isascii() and token.isalnum() else None


def renew_identity(path: Path) -> None:
    """Make a copy a campaign of its own."""
    with Database(path).transaction(write=True) as connection:
        connection.exec_driver_sql("UPDATE action SET token = ? WHERE id = ?", (new_token(), FOUNDING))


def has_passed_through(save: Path, backup: Path) -> bool:
    """Whether the last action of the backup is one of the save's."""
    try:
        with Database(backup).connection() as connection:
            last = connection.exec_driver_sql("SELECT id, token FROM action ORDER BY id DESC LIMIT 1").first()
        with Database(save).connection() as connection:
            query = "SELECT 1 FROM action WHERE id = ? AND token = ?"
            return last is not None and connection.exec_driver_sql(query, tuple(last)).first() is not None
    except SaveError:
        return False
