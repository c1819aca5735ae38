"""Reading a user's file as text."""

from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from campaign.core.errors import Malformed, Unknown

MEGABYTE = 1_000_000


class NotText(Malformed):
    """Bytes in none of the usual encodings."""


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        raise Malformed(f"Cannot read {path}: {getattr(error, 'strerror', error)}.", "Check the path.") from None
    if len(data) > megabytes * MEGABYTE:
        raise Malformed(f"{path} is larger than the limit of {megabytes} MB.")
    return data


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.lower().startswith("utf")


def decode(data: bytes, encoding: str = "") -> Decoded:
    if encoding:
        return Decoded(_decode_as(data, encoding.strip()), encoding.strip())
    # Windows saves these three, and a free guess garbles names such as Décidée.
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise NotText("It is not text in UTF-8, UTF-16 or Windows-1252.", "Save it as UTF-8.")
    return Decoded(str(found), "windows-1252" if found.encoding == "cp1252" else found.encoding)


def _decode_as(data: bytes, encoding: str) -> str:
    remedy = "Give such as utf-8, windows-1252, windows-1251, mac-roman or shift-jis."
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Malformed(f"It is not text in {encoding}.", remedy) from None
    except (LookupError, ValueError):
        raise Unknown(f"There is no encoding called {encoding[:30]!r}.", remedy) from None
