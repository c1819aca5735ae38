"""Reading a user's file as text."""

from pathlib import Path

import charset_normalizer

from campaign.core.errors import Malformed

MEGABYTE = 1_000_000


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        raise Malformed(f"Cannot read {path}: {getattr(error, 'strerror', error)}.", "Check the path.") from None
    if len(data) > megabytes * MEGABYTE:
        raise Malformed(f"{path} is larger than the limit of {megabytes} MB.")
    return data


def decode(data: bytes) -> str:
    # Windows saves these three, and a free guess garbles names such as Décidée.
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise Malformed("It is not text in UTF-8, UTF-16 or Windows-1252.", "Save it as UTF-8.")
    return str(text)
