"""Finding the roster in a spreadsheet: its heading row, and a row of cells for each ship."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from campaign.content.text import decode, read_bytes
from campaign.core.errors import Malformed
from campaign.core.names import plain
from campaign.exchange.workbooks import read_workbook
from campaign.rules.columns import Column
from campaign.theatre.muster import MOST_SHIPS

LARGEST_FILE = 10
"""In megabytes."""
MOST_ROWS = 50_000
HEADING_WITHIN = 200
SEPARATORS = ",;\t|"

COLUMNS = (
    Column("side", "Side", "", ("navy", "nation", "nationality", "faction", "team", "country")),
    Column("fleet", "Fleet", "", ("squadron", "sqn", "flotilla", "division", "group")),
    Column("name", "Ship", "", ("ship name", "vessel", "ships")),
    Column("captain", "Captain", "", ("capt", "commander")),
    Column(
        "left",
        "Hull left",
        "",
        ("hp left", "hit points left", "hits left", "current hp", "hp remaining", "hp now", "remaining"),
    ),
    Column("damage", "Damage", "", ("other damage", "damaged parts")),
    Column("status", "Status", "", ("fate", "state")),
    Column("notes", "Notes", "", ("note", "comment", "comments", "remarks")),
    Column("id", "Id", ""),
)
FORMULA_STARTS = tuple("=+-@")

_TOTAL = re.compile(r"(?:(?:grand|sub|fleet|side)[ -]?)?(?:totals?|sum):?")


class Row(NamedTuple):
    where: str
    """Such as "row 7", as the spreadsheet numbers it."""
    cells: dict[str, str]
    headings: Mapping[str, str]

    def at(self, key: str) -> str:
        return f"{self.where}, {self.headings[key]}" if key in self.headings else self.where


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def as_text(cell: str) -> str:
    """So that a spreadsheet will not run it as a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def _as_typed(cell: str) -> str:
    cell = cell.strip().strip("\ufeff\u200b")
    return cell[1:] if re.match(r"'('*[-=+@]|[0-9]+ ?/ ?[0-9]+$)", cell) else cell


def _heading(text: str) -> str:
    return " ".join(re.sub(r"[_:*()\-]", " ", plain(text[:80])).split())


def _find_headings(rows: Iterable[Sequence[str]], keys: Mapping[str, str]) -> tuple[int, int]:
    """How many known headings the heading row has, and its index. Whatever is above it is a title."""
    best = (0, 0)
    for index, row in enumerate(islice(rows, HEADING_WITHIN)):
        found = {keys.get(_heading(_as_typed(cell))) for cell in row[:200]} - {None}
        if "name" in found and len(found) > best[0]:
            best = len(found), index
    return best


def _csv_rows(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        yield from reader
    except csv.Error:
        if strict:
            remedy = "Look there and above for a quotation mark that is not closed, or a very long cell."
            raise Malformed(f"Line {reader.line_num} cannot be read.", remedy) from None


def _grids(path: Path, keys: Mapping[str, str]) -> dict[str, list[list[str]]]:
    data = read_bytes(path, LARGEST_FILE)
    if data.startswith(b"PK\3\4"):
        return read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("It is an old-style or password-protected workbook.", "Save it as xlsx, ods or CSV.")
    # A space between a closing quotation mark and the separator is harmless, though the reader would stop at it.
    text = re.sub(r'(?<=[^"]") +(?=[,;\t|\r\n])', "", decode(data))
    separator = max(SEPARATORS, key=lambda separator: _find_headings(_csv_rows(text, separator, False), keys)[0])
    return {"": list(islice(_csv_rows(text, separator, True), MOST_ROWS + 1))}


def read_sheet(path: Path, card_columns: Sequence[Column]) -> Sheet:
    keys = {_heading(heading): column.key for column in (*COLUMNS, *card_columns) for heading in column.headings}
    sheet, grids = Sheet(), _grids(path, keys)
    if sum(map(len, grids.values())) > MOST_ROWS:
        raise Malformed(f"It has more than the limit of {MOST_ROWS:,} rows.")
    starts = {name: start for name, grid in grids.items() for known, start in [_find_headings(grid, keys)] if known}
    if not starts:
        raise Malformed("No row of headings was found.", "Give the column of names the heading Ship or Name.")
    for name, grid in grids.items():
        if name in starts:
            _read_rows(sheet, grid, starts[name], keys, f"{name!r} row" if len(starts) > 1 else "row")
        elif grid:
            sheet.notices.append(f"The sheet {name!r} has no Ship heading, and is left out.")
    if len(sheet.rows) > MOST_SHIPS:
        raise Malformed(f"It lists {len(sheet.rows):,} ships, and the limit is {MOST_SHIPS:,}.")
    if not sheet.rows and not sheet.problems:
        raise Malformed("It has headings, but no ships under them.")
    return sheet


def _read_rows(sheet: Sheet, grid: Sequence[Sequence[str]], start: int, keys: Mapping[str, str], label: str) -> None:
    titles = [" ".join(_as_typed(cell).split()) for cell in grid[start]]
    places: dict[str, int] = {}
    for place, title in enumerate(titles):
        if (key := keys.get(_heading(title))) == "notes" and key in places:
            sheet.notices.append(f"The column {title[:40]!r} is a second one of notes, and is left out.")
        elif key in places:
            sheet.problems.append(
                f"{label} {start + 1}: {title!r} and {titles[places[key]]!r} mean the same. Rename one."
            )
        elif key:
            places[key] = place
        elif title:
            sheet.notices.append(f"The column {title[:40]!r} is not one that is known, and is left out.")
    headings = {key: titles[place] for key, place in places.items()}
    side = fleet = ""
    for number, raw in enumerate(grid[start + 1 :], start + 2):
        values, where = [_as_typed(cell) for cell in raw], f"{label} {number}"
        cells = {key: values[place] for key, place in places.items() if place < len(values) and values[place]}
        if keys.get(_heading(cells.get("name", ""))) == "name" and len(cells) == len(places):
            continue
        first = next(filter(None, values), "")
        # A ship that is really called Total is told by her id.
        if "id" not in cells and any(_TOTAL.fullmatch(plain(text[:40])) for text in (first, cells.get("name", ""))):
            sheet.notices.append(f"{where} is a total, and is skipped.")
            continue
        if any(values[len(titles) :]):
            sheet.problems.append(
                f"{where}: It has more cells than headings. Put quotation marks round any that holds a comma."
            )
        # A side or a fleet may be given once for a whole block.
        fleet = cells.get("fleet", fleet if plain(cells.get("side", side)) == plain(side) else "")
        side = cells.get("side", side)
        if "name" in cells:
            given = {key: text for key, text in (("side", side), ("fleet", fleet)) if text}
            sheet.rows.append(Row(where, {**cells, **given}, headings))
        elif set(cells) - {"side", "fleet", "notes", "id"}:
            sheet.problems.append(
                f"{where}, {headings['name']}: There are figures but no name. Name her, or clear the row."
            )
