"""Reading xlsx and ods workbooks, within limits: a few bytes can place a cell far away or repeat it a million times."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL

from campaign.content.text import MEGABYTE
from campaign.core.errors import CampaignError, Malformed
from campaign.exchange.importing.cells import Broken, Line, Sheet, as_typed

MOST_UNPACKED = 30 * MEGABYTE
MOST_CELLS = 1_000_000
LAST_ROW = 1_048_576
NO_VALUE = Broken("a formula with no stored value")

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


def _too_large(what: str) -> Malformed:
    return Malformed(f"The workbook is too large: {what}.", "Copy just the roster into a new one.")


class _Allowance:
    def __init__(self) -> None:
        self._cells = self._characters = 0

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > MOST_CELLS:
            raise _too_large(f"it spans more than {MOST_CELLS:,} cells")
        if self._characters > MOST_UNPACKED:
            raise _too_large(f"it holds more than {MOST_UNPACKED // MEGABYTE} MB of text")


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, so a formula's 9.000000000000002 is 9 to its author.
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else as_typed(str(value))


def _xlsx_sheets(data: bytes, values: bool) -> Iterator[tuple[str, list[tuple[int, tuple[Any, ...]]]]]:
    """With each formula's stored value, or else the formula."""
    allowance = _Allowance()
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)) as book:
        for sheet in [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]:
            # The size that a file states for a sheet may be wrong.
            sheet.reset_dimensions()
            rows, last = [], 0
            for number, row in enumerate(sheet.iter_rows(), 1):
                if row or number > LAST_ROW:
                    allowance.spend(cells=len(row) + number - last - 1)
                    rows.append((last := number, row))
            yield sheet.title, rows


def _read_xlsx(data: bytes) -> dict[str, Sheet]:
    sheets, allowance = dict(_xlsx_sheets(data, values=True)), _Allowance()
    # One reading gives either values or formulas. A formula whose value is "" has the type "str".
    valueless = {
        (name, cell.row, cell.column)
        for name, rows in sheets.items()
        for _, row in rows
        for cell in row
        if cell is not EMPTY_CELL and cell.value is None and cell.data_type != "str"
    }
    unworked = valueless and valueless & {
        (name, cell.row, cell.column)
        for name, rows in _xlsx_sheets(data, values=False)
        for _, row in rows
        for cell in row
        if cell.data_type == "f"
    }

    def read(cell: Any, place: tuple[str, int, int]) -> str:
        allowance.spend(characters=len(cell.value) if isinstance(cell.value, str) else 0)
        return (
            NO_VALUE if place in unworked else Broken(_text(cell.value)) if cell.data_type == "e" else _text(cell.value)
        )

    return {
        name: [Line(y, [read(cell, (name, y, x)) for x, cell in enumerate(row, 1)]) for y, row in rows]
        for name, rows in sheets.items()
    }


def _ods_words(element: ElementTree.Element) -> str:
    """A run of spaces, a tab and a line break are elements of their own."""
    gaps = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
    inner = "".join((gaps.get(child.tag) or _ods_words(child)) + (child.tail or "") for child in element)
    return (element.text or "") + inner


def _ods_cell(cell: ElementTree.Element) -> str:
    shown = "\n".join(map(_ods_words, cell.iterfind(f"{_TEXT}p")))
    if cell.get(_CALC_TYPE) == "error":
        return Broken(_text(shown) or "an error")
    if number := cell.get(f"{_OFFICE}value"):
        return _text(float(number))
    stored = (cell.get(f"{_OFFICE}{kind}-value") for kind in ("date", "boolean", "string"))
    value = next(filter(None, stored), shown)
    is_unworked = cell.get(f"{_TABLE}formula") and not len(cell) and not cell.get(f"{_OFFICE}value-type")
    return NO_VALUE if is_unworked else _text(value)


def _ods_rows(table: ElementTree.Element, allowance: _Allowance) -> Iterator[Line]:
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        width, times = 0, max(1, int(row.get(f"{_TABLE}number-rows-repeated", 1)))
        for cell in row:
            span = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
            # Empty cells pad a sheet out to its full size, and cost nothing unless something follows them.
            if text := _ods_cell(cell):
                allowance.spend((width + span - len(cells)) * times, len(text) * span * times)
                cells += [""] * (width - len(cells)) + [text] * span
            width += span
        yield from (Line(number + repeat, cells) for repeat in range(times if cells else 0))
        number += times


def _read_ods(content: bytes) -> dict[str, Sheet]:
    document, allowance = ElementTree.fromstring(content), _Allowance()
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    return {
        table.get(f"{_TABLE}name", ""): list(_ods_rows(table, allowance))
        for table in document.iterfind(f".//{_OFFICE}spreadsheet/{_TABLE}table")
        if table.get(f"{_TABLE}style-name", "") not in hidden
    }


def read_workbook(data: bytes) -> dict[str, Sheet]:
    """Each visible sheet, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise _too_large(f"it unpacks to more than {MOST_UNPACKED // MEGABYTE} MB")
            is_ods = "content.xml" in archive.namelist()
            sheets = _read_ods(archive.read("content.xml")) if is_ods else _read_xlsx(data)
    except CampaignError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a torn file, and raises whatever it trips on.
        raise Malformed("It is not a workbook that can be read.", "Save it again as xlsx, ods or CSV.") from error
    return {name: [line for line in sheet if any(line.cells)] for name, sheet in sheets.items()}
