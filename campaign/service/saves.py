"""Looking after save files."""

from pathlib import Path
from typing import NamedTuple

from campaign.core.errors import CampaignError, SaveError
from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.service.session import Session
from campaign.store import files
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
        session = Session(path)
    except CampaignError as error:
        return Summary(path, problem=str(error))
    view = session.view()
    state = "in battle" if view.engagements else counted(len(view.ships), "ship")
    return Summary(path, view.charter.title, f"{show_date(view.today)}, {state}", session.head.made_at.timestamp())


def copy(path: Path, to: Path) -> None:
    files.copy_save(Save(path).database, to)


def rename(path: Path, to: Path) -> None:
    # Opening it rolls back any action that a crash left half written, whose journal goes by the old name.
    Save(path)
    try:
        files.require_vacant(to)
        path.rename(to)
    except OSError as error:
        raise SaveError(f"Cannot rename {path}: {error.strerror}.") from None
