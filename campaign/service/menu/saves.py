"""Looking after save files."""

from pathlib import Path
from typing import NamedTuple

from campaign.core.errors import CampaignError, SaveError
from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.service.session import Session
from campaign.store import backups, files
from campaign.store.backups import Backup
from campaign.store.identity import renew_identity
from campaign.store.save import Save


class Summary(NamedTuple):
    path: Path
    title: str = ""
    state: str = ""
    played: float | None = None
    problem: str = ""


def summarise(path: Path) -> Summary:
    """A line about a save. One that cannot be opened says why, and never stops a list."""
    try:
        session = Session(path, only_to_read=True)
    except CampaignError as error:
        return Summary(path, problem=str(error))
    view = session.view()
    state = "in battle" if view.engagements else counted(len(view.ships), "ship")
    return Summary(path, view.definition.title, f"{show_date(view.today)}, {state}", session.head.made_at.timestamp())


def copy(path: Path, to: Path) -> None:
    with files.building(to) as unfinished:
        files.vacuum_into(Save(path).database, unfinished)
        renew_identity(unfinished)
    backups.claim_name(to)


def rename(path: Path, to: Path) -> None:
    # Opening it rolls back any action that a crash left half written, whose journal goes by the old name.
    Save(path)
    # Where names ignore case, a save that changes only its case finds itself in the way.
    if not (to.exists() and to.samefile(path)):
        files.require_vacant(to)
    backups.move_with_backups(path, to)


def delete(path: Path) -> None:
    backups.delete_with_backups(path)


class Restorable(NamedTuple):
    backup: Backup
    summary: Summary

    @property
    def is_usual(self) -> bool:
        """It is sound, and not one that a restore set aside."""
        return not self.summary.problem and self.backup.reason != backups.REPLACED

    @property
    def about(self) -> str:
        """Such as "25 Dec 2026 21:05: 6 Feb 1899, 14 ships"."""
        made, summary = self.backup.made_at.astimezone(), self.summary
        why = {backups.ROLLING: "", backups.REPLACED: ", from before a restore"}.get(
            self.backup.reason, ", before an upgrade"
        )
        state = "cannot be opened" if summary.problem else summary.state
        return f"{show_date(made)} {made:%H:%M}{why}: {state}"


def restorable(path: Path) -> list[Restorable]:
    """A save's backups, the newest first."""
    if not (found := backups.backups_of(path)):
        earlier = path.with_stem(f"{path.stem}-earlier")
        remedy = f"They are kept in {path.parent / backups.FOLDER}"
        if backups.backups_of(earlier):
            remedy = f"An earlier campaign of that name has some: campaign restore {earlier.stem}"
        raise SaveError(f"There is no backup of {path}.", remedy)
    return [Restorable(backup, summarise(backup.path)) for backup in found]


def restore(path: Path, choice: Restorable) -> None:
    if choice.summary.problem:
        raise SaveError("That backup cannot be opened.", "Choose another.")
    backups.restore(path, choice.backup)
