"""Making save files whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.core.errors import SaveError
from campaign.store.database import Database
from campaign.store.formats import SQLITE_HEADER


def require_vacant(path: Path) -> None:
    if path.exists():
        raise SaveError(f"{path} exists already, and is never overwritten.", "Choose another name.")


@contextmanager
def building(path: Path, replacing: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only when it is complete."""
    unfinished = path.with_name(f".{secrets.token_hex(4)}.unfinished")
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
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        unfinished.replace(path)
    except OSError as error:
        raise SaveError(f"Cannot write {path}: {error.strerror}.", "Choose another name or folder.") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def vacuum_into(database: Database, empty_file: Path) -> None:
    with database.connection() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (f"{empty_file.absolute().as_uri()}?mode=rw",))


def copy_save(database: Database, path: Path) -> None:
    """A copy that is whole even if another program is writing the original."""
    with building(path) as unfinished:
        vacuum_into(database, unfinished)


def write_export(path: Path, text: str) -> None:
    """Replace a file whole, unless it is a database under another name."""
    unfinished = path.with_name(f".{secrets.token_hex(4)}.unfinished")
    try:
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                    raise SaveError(f"{path} is a save, and an export never overwrites one.", "Choose another name.")
        unfinished.write_bytes(text.encode())
        unfinished.replace(path)
    except (OSError, ValueError) as error:
        raise SaveError(
            f"Cannot write {path}: {getattr(error, 'strerror', error)}.", "Choose another name or folder."
        ) from None
    finally:
        with suppress(OSError, ValueError):
            unfinished.unlink()
