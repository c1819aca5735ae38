"""Connections and transactions, and SQLite's failures in a player's words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from json import JSONDecodeError
from pathlib import Path, PurePath
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from campaign.core.errors import SaveError, Unwritable
from campaign.core.names import without_controls

SECONDS_TO_WAIT_FOR_A_LOCK = 3.0
RESTORE = "Restore a backup: choose Open in the menu and press b, or use: campaign restore SAVE"

# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
)


def uri_for(path: PurePath) -> str:
    """mode=rw, or SQLite would make an empty file in place of one that has gone."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        # SQLite allows no host, so that of a Windows share goes at the head of the path.
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=rw"


def _harmless(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> tuple[Any, ...]:
    """A save may come from anyone, and its text goes to the terminal."""
    if bytes not in map(type, row) and "".join([cell for cell in row if type(cell) is str]).isprintable():
        return row
    cells = (cell.decode(errors="replace") if type(cell) is bytes else cell for cell in row)
    return tuple(without_controls(cell) if type(cell) is str else cell for cell in cells)


_opening: ContextVar[Path] = ContextVar("opening")


def _connect() -> sqlite3.Connection:
    uri = uri_for(_opening.get().absolute())
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)
    connection.row_factory = _harmless
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


# One engine serves every save, because it keeps the compiled queries and a list of saves opens dozens.
_ENGINE = create_engine("sqlite://", creator=_connect, poolclass=NullPool)


class _Kept(threading.local):
    """For each save that this thread is keeping open, the connections that are not in use."""

    def __init__(self) -> None:
        self.idle: dict[Path, list[Connection]] = {}


_kept = _Kept()


@contextmanager
def kept_open(path: Path) -> Iterator[None]:
    """Let a run of transactions share a connection, since SQLite reads the whole schema for each new one."""
    if path in _kept.idle:
        yield
        return
    _kept.idle[path] = []
    try:
        yield
    finally:
        for connection in _kept.idle.pop(path):
            connection.close()


@contextmanager
def _connected(path: Path) -> Iterator[Connection]:
    _opening.set(path)
    idle = _kept.idle.get(path)
    with ExitStack() as closing:
        connection = closing.enter_context(idle.pop() if idle else _ENGINE.connect())
        yield connection
        if idle is not None:
            connection.rollback()
            closing.pop_all()
            idle.append(connection)


class Database:
    """A connection lasts for a transaction, or while `kept_open`. Threads share none, and an idle save is a file."""

    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        self.path, self._shown_as = path, shown_as or path

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            with _connected(self.path) as connection:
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

    def damaged(self, *faults: str) -> SaveError:
        return SaveError(" ".join([f"{self._shown_as} is damaged.", *faults]), RESTORE)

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
            return Unwritable(f"{self.path} cannot be written.", remedy)
        # With no code, it is Python's own complaint of text that is not UTF-8.
        if not code or (code in _DAMAGE and "uri" not in str(error).split()):
            return self.damaged()
        return SaveError(
            f"SQLite cannot use {self.path}: {error}.", f"{safe} Try a copy of it on this computer's disk."
        )
