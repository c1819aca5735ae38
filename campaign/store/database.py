"""Connections and transactions, and SQLite's failures in a player's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from campaign.core.errors import SaveError

SECONDS_TO_WAIT_FOR_A_LOCK = 3.0
RESTORE = "Restore a backup: choose Open in the menu and press b, or use: campaign restore SAVE"


class Database:
    """Each transaction has its own connection, so threads share nothing and an idle save is just a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    def _connect(self) -> sqlite3.Connection:
        # mode=rw, or SQLite would make an empty file in place of one that has gone.
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._explain(error.orig) from error
        except (ValidationError, JSONDecodeError, UnicodeDecodeError) as error:
            raise self.damaged() from error

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Connection]:
        with self.connection() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.commit()

    def damaged(self) -> SaveError:
        return SaveError(f"{self.path} is damaged.", RESTORE)

    def _explain(self, error: BaseException | None) -> SaveError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        safe = "The last completed action is safe."
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return SaveError(f"Another program has locked {self.path}.", f"{safe} Close that program and try again.")
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return SaveError(f"The disk is full or failing at {self.path}.", f"{safe} Make room and try again.")
        if not self.path.exists():
            return SaveError(f"{self.path} has been moved or deleted.", "Put it back, or open it where it is now.")
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            remedy = f"{safe} Make the file and its folder writable, or copy the save elsewhere."
            return SaveError(f"{self.path} cannot be written.", remedy)
        return self.damaged()
