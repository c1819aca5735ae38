"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.core.errors import SaveError, Unwritable
from campaign.store.database import Database, uri_for


def journal_of(save: Path) -> Path:
    return save.with_name(f"{save.name}-journal")


def require_vacant(path: Path) -> None:
    if os.path.lexists(path):
        raise SaveError(f"{path} exists already, and is never overwritten.", "Choose another name.")


@contextmanager
def building(path: Path, replacing: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only when it is complete. A new one gets its folder made."""
    unfinished = path.parent / f".{secrets.token_hex(4)}.unfinished"
    try:
        if not replacing:
            require_vacant(path)
            path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.touch(exist_ok=False)
        yield unfinished
        # Flushed first, or a power cut could leave the new name on an empty file.
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        if not replacing:
            require_vacant(path)
            # A journal left by an earlier save of this name would be played into this one.
            journal_of(path).unlink(missing_ok=True)
        unfinished.replace(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unwritable(f"Cannot write {path}: {cause}.", "Nothing there has changed. Try another place.") from None
    finally:
        with suppress(OSError, ValueError):
            unfinished.unlink()


def write_whole(path: Path, data: bytes, replacing: bool = False) -> None:
    with building(path, replacing) as unfinished:
        unfinished.write_bytes(data)


def vacuum_into(database: Database, empty_file: Path) -> None:
    """A copy that is whole even if another program is writing the original."""
    with database.connection() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (uri_for(empty_file.absolute()),))
