"""Writing an export where a file may be already. One that we did not write, or that has been edited, is kept."""

import hashlib
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from campaign.core.errors import SaveError
from campaign.exchange.documents import rendering
from campaign.exchange.documents.blocks import Document
from campaign.service.folders import is_file, saves_folder
from campaign.store.files import building, write_whole
from campaign.store.formats import SQLITE_HEADER

DIGESTS = ".exported"
"""In the saves folder. Losing it only means that a copy is kept which need not have been."""
REMEMBERED = 1000


def _remembered() -> list[bytes]:
    with suppress(OSError):
        return (saves_folder() / DIGESTS).read_bytes().split()
    return []


def place_for_copy(path: Path) -> Path | None:
    """Where the file at this path would be kept, if it is one that must be."""
    if not is_file(path):
        return None
    try:
        with path.open("rb") as file:
            if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                raise SaveError(f"{path} is a save, and an export never overwrites one.", "Choose another name.")
            file.seek(0)
            if hashlib.file_digest(file, "sha256").hexdigest().encode() in _remembered():
                return None
    except OSError as error:
        raise SaveError(f"Cannot keep a copy of {path}: {error.strerror}.", "Choose another name.") from None
    copies = (path.with_stem(f"{path.stem}-original{'' if n == 1 else f'-{n}'}") for n in count(1))
    return next(copy for copy in copies if not is_file(copy))


def is_our_export(path: Path) -> bool:
    """We wrote it, and nobody has changed it."""
    with suppress(SaveError):
        return place_for_copy(path) is None
    return False


def write_export(path: Path, text: str) -> str:
    """Returns what to tell the player."""
    data = text.encode()
    if copy := place_for_copy(path):
        with building(copy) as unfinished:
            shutil.copyfile(path, unfinished)
    write_whole(path, data, replacing=True)
    with suppress(OSError, SaveError):
        digests = [*_remembered(), hashlib.sha256(data).hexdigest().encode()][-REMEMBERED:]
        saves_folder().mkdir(parents=True, exist_ok=True)
        write_whole(saves_folder() / DIGESTS, b"\n".join(digests), replacing=True)
    return f"Wrote {path}" + (f"\nThe file that was there is kept as a copy: {copy}" if copy else "")


def write_document(path: Path, document: Document) -> str:
    """In the format that the name ends in. Returns what to tell the player."""
    folder = path.with_name(f"{path.stem}-pictures")
    text, pictures = rendering.rendered(document, path.suffix.lower(), folder.name)
    told = write_export(path, text)
    if path.suffix.lower() != ".md":
        return told
    # Those of an earlier export go, or a public edition would be posted with a private one's charts.
    with suppress(OSError):
        for old in folder.glob("*.svg"):
            if old.name not in pictures and old.name.endswith(rendering.fingerprint(old.read_bytes())):
                old.unlink()
    for name, svg in pictures.items():
        if not is_file(folder / name):
            write_whole(folder / name, svg.encode())
    return told + (f"\nIts pictures are in {folder}" if pictures else "")
