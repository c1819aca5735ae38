"""A roster file as sheets of cells, whether it is a workbook, separated values or cards written as text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from campaign.content.text import MEGABYTE, Decoded, decode, read_bytes
from campaign.core.errors import Malformed
from campaign.exchange.importing.card_text import read_cards
from campaign.exchange.importing.cells import Line, Sheet, as_typed
from campaign.exchange.importing.headings import HEADING_WITHIN, NAME, Headings
from campaign.exchange.importing.preview import ImportOptions

LARGEST_FILE = 10
"""In megabytes."""
MOST_ROWS = 50_000
SEPARATORS = ",;\t|"
_RULE = re.compile(r"```\w*|[-=_~:]{3,}")
"""A line that is only drawn, as in a table copied from a forum."""


class Contents(NamedTuple):
    sheets: dict[str, Sheet]
    """A text file has one, with no name."""
    decoded: Decoded | None = None
    unit: str = "row"
    unread: Sequence[tuple[int, str]] = ()
    """The lines among cards that are neither cards nor titles."""


class RosterFile:
    """Read once, so that trying another meaning for a column is quick."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data = name, data

    @classmethod
    def at(cls, path: Path) -> "RosterFile":
        return cls(path.name, read_bytes(path, LARGEST_FILE))

    @cached_property
    def _workbook(self) -> dict[str, Sheet]:
        # openpyxl takes longer to import than most lists take to read.
        from campaign.exchange.importing.workbooks import read_workbook

        return read_workbook(self._data)

    def contents(self, headings: Headings, options: ImportOptions, is_known_ship: Callable[[str], bool]) -> Contents:
        if self._data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Malformed("It is an old-style or password-protected workbook.", "Save it as xlsx, ods or CSV.")
        if self._data.startswith(b"PK\3\4"):
            return Contents(self._workbook)
        decoded = decode(self._data, options.encoding)
        if len(decoded.text.splitlines()) > MOST_ROWS * 10 or "\0" in decoded.text:
            raise Malformed("It is not a list that can be read.", "Save it as CSV, in UTF-8.")
        # A space between a closing quotation mark and the separator is harmless, though the reader would stop at it.
        text = re.sub(r'(?<=[^"]") +(?=[,;\t|\r\n])', "", decoded.text)
        fits = {separator: _fit(text, separator, headings) for separator in SEPARATORS}
        separator = max(fits, key=fits.__getitem__)
        if fits[separator][0] < 2:
            cards, unread = read_cards(decoded.text, headings.rules, bool(options.side), is_known_ship)
            if cards and not _begins_with_headings(cards, headings):
                return Contents({"": cards}, decoded, "line", unread)
        return Contents({"": list(islice(_lines(text, separator, strict=True), MOST_ROWS + 1))}, decoded)


def _begins_with_headings(cards: Sheet, headings: Headings) -> bool:
    """`Ship, Crew left` can be read as the card of a ship called Ship."""
    titles, first, *_ = cards
    return NAME.key in headings.known_in([first.cells[titles.cells.index(NAME.title)]])


def _fit(text: str, separator: str, headings: Headings) -> tuple[int, int]:
    """The most known headings in a row beside that of the names, and how far the separator splits the rows."""
    lines = list(islice(_lines(text, separator, strict=False), HEADING_WITHIN))
    known = [headings.known_in(line.cells) for line in lines]
    best = max((len(keys) for keys in known if "name" in keys), default=0)
    widths = sorted(len(line.cells) for line in lines) or [0]
    return best, widths[len(widths) // 2]


def _lines(text: str, separator: str, strict: bool) -> Iterator[Line]:
    # An export has all of a ship's notes in one cell.
    csv.field_size_limit(LARGEST_FILE * MEGABYTE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, row in enumerate(reader, 1):
            cells = [cell and as_typed(cell) for cell in row]
            if any(cells) and not _RULE.fullmatch("".join(cells)):
                yield Line(number, cells)
    except csv.Error:
        if strict:
            remedy = "Look there and above for a quotation mark that is not closed."
            raise Malformed(f"Line {reader.line_num} cannot be read.", remedy) from None
