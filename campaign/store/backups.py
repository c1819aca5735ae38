"""Copies of a save, in a folder beside it.

A backup belongs to the campaign whose identity is in its name. The save's name is there too, for when the save itself
is too damaged to say which campaign it is.
"""

import filecmp
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from campaign.core.errors import SaveError
from campaign.store.database import Database
from campaign.store.files import building, journal_of, vacuum_into
from campaign.store.identity import has_passed_through, identity_of, renew_identity

FOLDER = "backups"
KEPT = 3
SPACING = timedelta(hours=1)
ROLLING, REPLACED = "rolling", "replaced"
UNKNOWN = "unknown"
_STAMP = "%Y%m%d-%H%M%S-%f"
_FILE_NAME = re.compile(r"(?!\._)(.+)\.([0-9]{8}-[0-9]{6}-[0-9]{6})\.([a-z0-9-]+)(?:\.(\w+))?\.backup")


class Backup(NamedTuple):
    path: Path
    save: Path
    """Where its save was when last seen."""
    made_at: datetime
    reason: str
    """ROLLING, REPLACED by a restore, or the format that it was in before an upgrade."""
    identity: str


def _path_for(save: Path, made_at: datetime, reason: str, identity: str) -> Path:
    return save.parent / FOLDER / f"{save.name}.{made_at:{_STAMP}}.{reason}.{identity}.backup"


def _has_the_name(backup: Backup, save: Path) -> bool:
    return backup.save.name.casefold() == save.name.casefold()


def _all_beside(save: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in (save.parent / FOLDER).glob("*.backup"):
        if match := _FILE_NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(match[2], _STAMP).replace(tzinfo=UTC)
                backup = Backup(path, save.with_name(match[1]), made_at, match[3], match[4] or UNKNOWN)
                # The first release left the identity out of the name. Those of other living saves need not be opened.
                if not match[4] and (_has_the_name(backup, save) or not backup.save.exists()):
                    backup = backup._replace(identity=identity_of(path) or UNKNOWN)
                found.append(backup)
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def _is_anothers(backup: Backup, save: Path) -> bool:
    """Its own save is still there, and is another file than this."""
    if not backup.save.exists() or (save.exists() and backup.save.samefile(save)):
        return False
    return identity_of(backup.save) in (backup.identity, None) or backup.identity == UNKNOWN


def _identity(save: Path, backups: list[Backup]) -> str:
    """A save that is missing or damaged is taken for the campaign that last had its name."""
    if identity := identity_of(save):
        return identity
    named = [b for b in backups if _has_the_name(b, save) and b.identity != UNKNOWN and not _is_anothers(b, save)]
    return min(named, key=lambda backup: backup.save.name != save.name).identity if named else UNKNOWN


def _own(save: Path, identity: str, backups: list[Backup]) -> list[Backup]:
    alike = (b for b in backups if (_has_the_name(b, save) if b.identity == UNKNOWN else b.identity == identity))
    found = [backup for backup in alike if not _is_anothers(backup, save)]
    # Those under another name are this save's if it was renamed by hand, but not if it is a copy that was left behind.
    newest = {b.save: b for b in reversed(found) if b.reason != REPLACED and not _has_the_name(b, save)}
    former_names = {name for name, backup in newest.items() if has_passed_through(save, backup.path)}
    return [backup for backup in found if _has_the_name(backup, save) or backup.save in former_names]


def backups_of(save: Path) -> list[Backup]:
    """The newest first."""
    backups = _all_beside(save)
    return _own(save, _identity(save, backups), backups)


def _move(backup: Backup, save: Path) -> None:
    if (path := _path_for(save, backup.made_at, backup.reason, backup.identity)) != backup.path:
        path.parent.mkdir(exist_ok=True)
        backup.path.rename(path)
        if journal_of(backup.path).exists():
            journal_of(backup.path).rename(journal_of(path))


def claim_name(save: Path) -> None:
    """Its own backups take its name, and those of an earlier campaign that had the name become NAME-earlier's."""
    if not (backups := _all_beside(save)):
        return
    own, taken = _own(save, _identity(save, backups), backups), {backup.save for backup in backups}
    names = (save.with_stem(f"{save.stem}-earlier{'' if n == 1 else f'-{n}'}") for n in count(1))
    new_names: dict[str, Path] = {}
    with suppress(OSError):
        for backup in backups:
            if backup in own:
                _move(backup, save)
            elif _has_the_name(backup, save) and not _is_anothers(backup, save):
                if backup.identity not in new_names:
                    new_names[backup.identity] = next(name for name in names if name not in taken and not name.exists())
                _move(backup, new_names[backup.identity])


def back_up(database: Database, reason: str) -> None:
    """Any older backup for the same reason goes, but only once the new one is whole. A damaged save makes none."""
    save = database.path
    backups = _all_beside(save)
    identity = _identity(save, backups)
    if not _own(save, identity, backups) and any(backup.identity == identity != UNKNOWN for backup in backups):
        # It was copied by hand from another save, and now goes its own way.
        renew_identity(save)
        identity = _identity(save, backups)
    claim_name(save)
    older = [backup for backup in backups_of(save) if backup.reason == reason]
    with building(_path_for(save, datetime.now(UTC), reason, identity)) as unfinished:
        vacuum_into(database, unfinished)
    if reason != ROLLING:
        # An upgrade may follow the restoring of a different state, so its backups all stay.
        return
    # Quitting three times in a minute must not push out last week's.
    crowded = len(older) > 1 and older[0].made_at - older[1].made_at < SPACING
    for backup in [older[0], *older[KEPT:]] if crowded else older[KEPT - 1 :]:
        with suppress(OSError):
            backup.path.unlink()


def is_due(save: Path) -> bool:
    rolling = [backup for backup in backups_of(save) if backup.reason == ROLLING and backup.save.name == save.name]
    return not rolling or abs(datetime.now(UTC) - rolling[0].made_at) >= SPACING


def restore(save: Path, backup: Backup) -> None:
    """What was there is kept as a backup for good, however damaged, so that no run of restores can lose it."""
    with building(save, replacing=True) as unfinished:
        vacuum_into(Database(backup.path), unfinished)
        if save.exists():
            _set_aside(save, backup.identity)
        journal_of(save).unlink(missing_ok=True)
    claim_name(save)


def _set_aside(save: Path, identity: str) -> None:
    earlier = [backup.path for backup in backups_of(save) if backup.reason == REPLACED]
    if journal_of(save).exists() or not any(filecmp.cmp(save, path, shallow=False) for path in earlier):
        with building(aside := _path_for(save, datetime.now(UTC), REPLACED, identity)) as unfinished:
            shutil.copyfile(save, unfinished)
        # A journal left by a crash belongs to the old file, and would be played into the new one.
        if journal_of(save).exists():
            journal_of(save).rename(journal_of(aside))


def move_with_backups(save: Path, to: Path) -> None:
    backups = backups_of(save)
    try:
        save.rename(to)
        for backup in backups:
            _move(backup, to)
    except OSError as error:
        raise SaveError(f"Cannot rename {save}: {error.strerror}.", "Try making a copy instead.") from None
    claim_name(to)


def delete_with_backups(save: Path) -> None:
    try:
        for path in (save, *(backup.path for backup in backups_of(save))):
            path.unlink(missing_ok=True)
            journal_of(path).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"Cannot delete {save}: {error.strerror}.") from None
