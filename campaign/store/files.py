"""Making save files whole or not at all."""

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
def building(path: Path) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only when it is complete."""
    unfinished = path.with_name(f".{secrets.token_hex(4)}.unfinished")
    try:
        require_vacant(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.touch(exist_ok=False)
        yield unfinished
        require_vacant(path)
        unfinished.rename(path)
    except OSError as error:
        raise SaveError(f"Cannot write {path}: {error.strerror}.", "Choose another name or folder.") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def copy_save(database: Database, path: Path) -> None:
    """A copy that is whole even if another program is writing the original."""
    with building(path) as unfinished, database.connection() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (f"{unfinished.absolute().as_uri()}?mode=rw",))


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
