"""Where saves are kept. The menu needs this before its first frame, so it imports nothing heavy."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from campaign.core.errors import Malformed, Unknown
from campaign.core.names import clean_name, nearest

APP_NAME = "naval-campaign"
SUFFIX = ".campaign"
SUFFIXES = (SUFFIX, ".db", ".sqlite", ".sqlite3", ".save")


def data_folder() -> Path:
    usual = user_data_path(APP_NAME, appauthor=False)
    return windows_data_folder(usual, Path.home()) if sys.platform == "win32" else usual


def windows_data_folder(in_app_data: Path, home: Path) -> Path:
    """Python from the Microsoft Store writes to a private AppData, which Explorer and other Pythons do not see.

    So the folder is in the user's home, unless the first release has made one in either AppData.
    """
    private = in_app_data.parent.glob(f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{APP_NAME}")
    folders = (home / "Naval Campaign", *sorted(private), in_app_data)
    return next(
        (folder for folder in folders if (folder / "saves").is_dir() or (folder / "content").is_dir()), folders[0]
    )


def saves_folder() -> Path:
    if chosen := os.environ.get("CAMPAIGN_SAVES"):
        return typed_path(chosen)
    beside = Path("saves").absolute()
    return beside if beside.is_dir() else data_folder() / "saves"


def content_folder() -> Path:
    """Where the user's own ships, scenarios and campaigns are found."""
    chosen = os.environ.get("CAMPAIGN_CONTENT")
    return typed_path(chosen) if chosen else data_folder() / "content"


def typed_path(text: str) -> Path:
    """A path as a person types it, or as a terminal writes one that is dragged in."""
    text = text.strip().removeprefix("& ")
    if len(text) > 1 and text[0] == text[-1] in "'\"":
        text = text[1:-1].replace("'\\''", "'")
    elif os.sep == "/" and not os.path.lexists(text):
        text = re.sub(r"\\(\W)", r"\1", text)
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path's raises for a name that is too long)


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (likewise)


def is_bare(save: str) -> bool:
    return not ({"/", os.sep} & set(save) or save.strip(" '\"").lower().endswith(SUFFIXES))


def path_for(save: str) -> Path:
    """Where a save of this name or path belongs."""
    if "\0" in save or not save.strip():
        raise Malformed("A save needs a name.")
    if not is_bare(save):
        return typed_path(save)
    # Windows forbids these, and saves travel between machines.
    if wrong := set(clean_name(save, "A save's name")) & set('<>:"\\|?*'):
        raise Malformed(f"A save's name cannot hold {' '.join(sorted(wrong))}.", "Choose another name.")
    return saves_folder() / f"{save.strip()}{SUFFIX}"


def path_for_new(save: str) -> Path:
    """Where a save is to be made. A name such as Evening 3/4 must not pass for a path, and vanish from the lists."""
    from pathvalidate import is_valid_filename

    path, words = path_for(save), save.strip()
    if path.name.startswith("._") or not is_valid_filename(path.name, platform="universal"):
        raise Malformed(f"{path.name[:60]} is not a name that every system allows a file.", "Choose another name.")
    if Path(words).drive and not Path(words).root:
        raise Malformed("A save's name cannot hold :.", "Choose another name, or give its whole path.")
    meant_as_a_path = words.startswith((".", "~", "/", os.sep)) or Path(words).drive or path.suffix.lower() in SUFFIXES
    if not (is_bare(save) or meant_as_a_path or path.parent.is_dir()):
        raise Malformed(
            f"A save's name cannot hold a stroke, and there is no folder {path.parent}.",
            f"Use a dash instead or, if a path is meant, end it in {SUFFIX}.",
        )
    return path


def locate(save: str) -> Path:
    """An existing save. A name that is not in the saves folder may be a file in the working folder."""
    for path in (path_for(save), Path(save).absolute(), saves_folder() / save):
        if is_file(path):
            return path
    remedy = nearest(save, [path.stem for path in list_saves()]) if is_bare(save) else ""
    with suppress(OSError):
        if any(
            file.name.startswith(f"{path_for(save).name}.") for file in (path_for(save).parent / "backups").iterdir()
        ):
            remedy = f"It has backups: campaign restore {save}"
    raise Unknown(f"There is no save at {path_for(save)}.", remedy or "See your saves with: campaign list")


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Without the `._` files that macOS leaves beside each one on a stick or a share."""
    found = (path for path in folder.glob("*") if path.suffix.lower() in suffixes and not path.name.startswith("._"))
    return sorted(path for path in found if path.is_file())


def list_saves() -> list[Path]:
    """The saves in the folder, the last played first."""
    return sorted(files_in(saves_folder(), SUFFIX), key=lambda path: path.stat().st_mtime, reverse=True)


def unused_name(stem: str) -> str:
    name, number = stem, 1
    while (saves_folder() / f"{name}{SUFFIX}").exists():
        number += 1
        name = f"{stem}-{number}"
    return name
