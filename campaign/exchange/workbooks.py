"""Reading xlsx and ods workbooks, after measuring what they would unpack to."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from campaign.content.text import MEGABYTE
from campaign.core.errors import Malformed

MOST_UNPACKED = 30 * MEGABYTE
MOST_CELLS = 1_000_000


def _too_large(what: str) -> Malformed:
    return Malformed(f"The workbook is too large: {what}.", "Copy just the roster into a new one.")


class _Extent:
    """Follows a sheet's XML. A few bytes can place a cell far away or repeat one a million times,
    and the reader would fill in the whole rectangle."""

    def __init__(self) -> None:
        self.row = self.column = self.rows = self.columns = self.cells = self.characters = 0
        self.row_span = self.span = 1
        self.length = 0
        self.filled = self.shared = False
        self.text = ""
        self.strings: list[int] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag, given = name.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in attributes.items()}
        if tag in ("sheetData", "table"):
            self.cells += self.rows * self.columns
            self.row = self.rows = self.columns = 0
        elif tag in ("row", "table-row"):
            self.row_span = max(1, int(given.get("number-rows-repeated", 1)))
            self.row, self.column = int(given.get("r", self.row + self.row_span)), 0
        elif tag in ("c", "table-cell", "covered-table-cell", "si"):
            self.span = max(1, int(given.get("number-columns-repeated", 1)))
            self.column += self.span
            if at := re.fullmatch(r"\$?([A-Z]+)\$?([0-9]+)", given.get("r", "").upper()):
                self.column = sum(26**n * (ord(letter) - 64) for n, letter in enumerate(at[1][:8][::-1]))
                self.row = int(at[2])
            self.filled, self.shared = "value-type" in given, given.get("t") == "s"
            self.length, self.text = len(given.get("string-value", "")), ""
        elif tag == "s":
            self.length += max(0, int(given.get("c", 1)))

    def data(self, text: str) -> None:
        self.length += len(text)
        self.text = (self.text + text)[:20]

    def end(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == "si":
            self.strings.append(self.length)
        elif tag in ("c", "table-cell", "covered-table-cell") and (self.filled or self.length):
            if self.shared and self.text.isdecimal() and int(self.text) < len(self.strings):
                self.length = self.strings[int(self.text)]
            self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
            self.characters += self.length * self.span * self.row_span
            if self.cells + self.rows * self.columns > MOST_CELLS:
                raise _too_large(f"it spans more than {MOST_CELLS:,} cells")
            if self.characters > MOST_UNPACKED:
                raise _too_large(f"it holds more than {MOST_UNPACKED // MEGABYTE} MB of text")


def _measure(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise _too_large(f"it unpacks to more than {MOST_UNPACKED // MEGABYTE} MB")
        extent = _Extent()
        for member in sorted(archive.infolist(), key=lambda member: "sharedstrings" not in member.filename.lower()):
            if (content := archive.read(member)).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.EndElementHandler = extent.start, extent.end
                parser.CharacterDataHandler, parser.buffer_text = extent.data, True
                parser.Parse(content, True)


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """Each visible sheet's rows, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _measure(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in visible}
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, ValueError, RuntimeError, EOFError):
        raise Malformed("It is not a workbook that can be read.", "Save it again as xlsx, ods or CSV.") from None
    return {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items()}
