"""Where saves are kept. The menu needs this before its first frame, so it imports nothing heavy."""

import os
from pathlib import Path

from platformdirs import user_data_path

from campaign.core.errors import Malformed, Unknown
from campaign.core.names import clean_name, nearest

APP_NAME = "naval-campaign"
SUFFIX = ".campaign"


def saves_folder() -> Path:
    if chosen := os.environ.get("CAMPAIGN_SAVES"):
        return Path(chosen).expanduser().absolute()
    beside = Path("saves").absolute()
    return beside if beside.is_dir() else user_data_path(APP_NAME, appauthor=False) / "saves"


def content_folder() -> Path:
    """Where the user's own ships, scenarios and campaigns are found."""
    chosen = os.environ.get("CAMPAIGN_CONTENT")
    return typed_path(chosen) if chosen else user_data_path(APP_NAME, appauthor=False) / "content"


def typed_path(text: str) -> Path:
    """A path as a person types or drags it in."""
    return Path(os.path.expanduser(text.strip().strip("'\""))).absolute()  # noqa: PTH111 (Path's raises for an unknown user)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path's raises for a name that is too long)


def is_bare(save: str) -> bool:
    return Path(save).name == save and Path(save).suffix.lower() not in (
        SUFFIX,
        ".db",
        ".sqlite",
        ".sqlite3",
        ".save",
    )


def path_for(save: str) -> Path:
    """Where a save of this name or path belongs."""
    if "\0" in save or not save.strip():
        raise Malformed("A save needs a name.")
    if not is_bare(save):
        return typed_path(save)
    name = clean_name(save, "A save's name")
    # Windows forbids these, and saves travel between machines.
    if wrong := set(name) & set('<>:"\\|?*'):
        raise Malformed(f"A save's name cannot hold {' '.join(sorted(wrong))}.", "Choose another name.")
    return saves_folder() / f"{save.strip()}{SUFFIX}"


def locate(save: str) -> Path:
    """An existing save. A name that is not in the saves folder may be a file in the working folder."""
    for path in (path_for(save), Path(save).absolute(), saves_folder() / save):
        if is_file(path):
            return path
    remedy = nearest(save, [path.stem for path in list_saves()]) if is_bare(save) else ""
    raise Unknown(f"There is no save at {path_for(save)}.", remedy or "See your saves with: campaign list")


def list_saves() -> list[Path]:
    """The saves in the folder, the last played first."""
    found = [path for path in saves_folder().glob(f"*{SUFFIX}") if path.is_file()]
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def unused_name(stem: str) -> str:
    name, number = stem, 1
    while (saves_folder() / f"{name}{SUFFIX}").exists():
        number += 1
        name = f"{stem}-{number}"
    return name
