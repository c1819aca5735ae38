"""A few rolling copies of a save, in a folder beside it."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from campaign.core.errors import SaveError
from campaign.store.database import Database
from campaign.store.files import building, copy_save, vacuum_into

FOLDER = "backups"
KEPT = 3
SPACING = timedelta(hours=1)
ROLLING, REPLACED = "rolling", "replaced"
_STAMP = "%Y%m%d-%H%M%S-%f"


class Backup(NamedTuple):
    path: Path
    made_at: datetime
    reason: str
    """ROLLING, REPLACED by a restore, or the format that it was in before an upgrade."""


def backups_of(save: Path) -> list[Backup]:
    """The newest first."""
    pattern = re.compile(re.escape(save.name) + r"\.([0-9]{8}-[0-9]{6}-[0-9]{6})\.([a-z0-9-]+)\.backup")
    found = []
    with suppress(OSError):
        for path in (save.parent / FOLDER).iterdir():
            if match := pattern.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(path, datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), match[2]))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def _path_for(save: Path, reason: str, made_at: datetime | None = None) -> Path:
    return save.parent / FOLDER / f"{save.name}.{made_at or datetime.now(UTC):{_STAMP}}.{reason}.backup"


def back_up(database: Database, reason: str) -> None:
    """Any older backup for the same reason goes, but only once the new one is whole. A damaged save makes none."""
    older = [backup for backup in backups_of(database.path) if backup.reason == reason]
    copy_save(database, _path_for(database.path, reason))
    if reason != ROLLING:
        surplus = older
    elif len(older) > 1 and older[0].made_at - older[1].made_at < SPACING:
        # Quitting three times in a minute must not push out last week's.
        surplus = [older[0], *older[KEPT:]]
    else:
        surplus = older[KEPT - 1 :]
    for backup in surplus:
        with suppress(OSError):
            backup.path.unlink()


def is_due(save: Path) -> bool:
    rolling = [backup for backup in backups_of(save) if backup.reason == ROLLING]
    return not rolling or abs(datetime.now(UTC) - rolling[0].made_at) >= SPACING


def _journal(save: Path) -> Path:
    return save.with_name(f"{save.name}-journal")


def restore(save: Path, backup: Backup) -> None:
    """What was there is kept as a backup, however damaged, so that a restore can be taken back."""
    older = [known for known in backups_of(save) if known.reason == REPLACED]
    with building(save, replacing=True) as unfinished:
        vacuum_into(Database(backup.path), unfinished)
        if save.exists():
            shutil.copyfile(save, aside := _path_for(save, REPLACED))
            # A journal left by a crash belongs to the old file, and would be played into the new one.
            if _journal(save).exists():
                _journal(save).rename(_journal(aside))
        _journal(save).unlink(missing_ok=True)
    for known in older:
        _remove(known.path)


def _remove(path: Path) -> None:
    for file in (path, _journal(path)):
        file.unlink(missing_ok=True)


def move_with_backups(save: Path, to: Path) -> None:
    try:
        save.rename(to)
        for backup in backups_of(save):
            (to.parent / FOLDER).mkdir(exist_ok=True)
            backup.path.rename(_path_for(to, backup.reason, backup.made_at))
    except OSError as error:
        raise SaveError(f"Cannot rename {save}: {error.strerror}.", "Try making a copy instead.") from None


def delete_with_backups(save: Path) -> None:
    try:
        for path in (save, *(backup.path for backup in backups_of(save))):
            _remove(path)
    except OSError as error:
        raise SaveError(f"Cannot delete {save}: {error.strerror}.") from None
