"""Finding the tables in a sheet, and a row of cells for each ship."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple, Protocol

from campaign.core.names import plain, short_name
from campaign.exchange.importing.cells import DITTO, Broken, Line, Sheet, column_letters
from campaign.exchange.importing.columns import is_number
from campaign.exchange.importing.headings import HEADING_WITHIN, MOST_COLUMNS, Headings
from campaign.exchange.importing.preview import ColumnUse, Place, Preview

_TOTAL = re.compile(r"(?:(?:grand|sub|fleet|side)[ -]?)?(?:totals?|sum):?")
A_SIDE = re.compile(r".+\b(navy|forces|side)|(the )?(confedera(tes|cy)|federals|rebels|allies|axis|entente)", re.I)
A_FLEET = re.compile(r".+\b(fleet|squadron|division|flotilla|group)", re.I)


_FOOTNOTES = re.compile(r"(?<=\S)(\[([a-z]|[0-9]{1,3}|note [0-9]+)\])+$")
"""As an encyclopedia has them. In a club's roster such marks may be what tells two ships apart."""


def without_shouting(title: str) -> str:
    """A short one in capitals may be initials, such as USN."""
    return title.title() if title.isupper() and len(title) > 4 else title


def is_a_fleet(title: str, has_a_side: bool) -> bool:
    """The Grand Fleet is a side, unless it is under one."""
    return bool(A_FLEET.fullmatch(title)) and (has_a_side or not title.lower().endswith("fleet"))


class Row(NamedTuple):
    place: Place
    cells: dict[str, str]
    headings: Mapping[str, str]
    """The heading of each key, as the file has it."""


@dataclass
class Block:
    title: Line | None
    """A line of one cell, just above the headings."""
    titles: list[str]
    lines: list[Line] = field(default_factory=list)


def _lone_cell(line: Line) -> str:
    filled = [cell for cell in line.cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _titles(line: Line) -> list[str]:
    """Each made unique, so that a person can say what it means."""
    seen: Counter[str] = Counter()
    titles = []
    for index, cell in enumerate(line.cells):
        title = " ".join(cell.split())[:80] or f"column {column_letters(index)}"
        seen[plain(title)] += 1
        titles.append(title if seen[plain(title)] == 1 else f"{title} {seen[plain(title)]}")
    return titles


def first_headings(sheet: Sheet, headings: Headings) -> int | None:
    """The index of the first row of headings with one for the names. Whatever is above it is a title."""
    known = [headings.known_in(line.cells) for line in sheet[:HEADING_WITHIN]]
    counts = {index: len(keys) for index, keys in enumerate(known) if "name" in keys}
    most = max(counts.values(), default=0)
    fitting = (n for n, count in counts.items() if 2 * count > most or 1 < count == sum(map(bool, sheet[n].cells)))
    return next(fitting, None)


def blocks_in(sheet: Sheet, headings: Headings, is_known_ship: Callable[[str], bool]) -> list[Block]:
    """Each row of headings begins one. With none that is known, the first full row stands in for it."""
    start = first_headings(sheet, headings)
    if start is None:
        start = max(range(len(sheet[:HEADING_WITHIN])), key=lambda index: sum(map(bool, sheet[index].cells)))
    first = {plain(cell) for cell in sheet[start].cells if cell}
    blocks = [Block(sheet[start - 1] if start and _lone_cell(sheet[start - 1]) else None, _titles(sheet[start]))]
    for line in sheet[start + 1 :]:
        if _is_headings(line, first, headings):
            above = blocks[-1].lines
            text = _lone_cell(above[-1]) if above and len(first) > 1 else ""
            looks_like_one = blocks[0].title or A_SIDE.fullmatch(text) or A_FLEET.fullmatch(text)
            titled = text and looks_like_one and short_name(text) == text and not is_known_ship(text)
            blocks.append(Block(above.pop() if titled else None, _titles(line)))
        else:
            blocks[-1].lines.append(line)
    return blocks


def _is_headings(line: Line, first: set[str], headings: Headings) -> bool:
    filled = [cell for cell in line.cells[:MOST_COLUMNS] if cell]
    if any(map(is_number, filled)) or "name" not in headings.known_in(filled):
        return False
    familiar = sum(bool(plain(cell) in first or headings.meaning_of(cell)) for cell in filled)
    return familiar > len(filled) / 2 and familiar >= min(2, len(first))


class ReadsColumns(Protocol):
    def read(self, titles: Sequence[str], lines: Sequence[Line]) -> list[ColumnUse]: ...


@dataclass
class RowReader:
    """Reads the tables of one sheet. A side or a fleet may be given once, for all the rows below it."""

    columns: ReadsColumns
    preview: Preview
    at: Place
    """Its number does not matter."""
    given_side: str
    is_known_ship: Callable[[str], bool]
    is_known_side: Callable[[str], bool]

    def read(self, blocks: Sequence[Block]) -> Iterator[Row]:
        self._side = self._fleet = ""
        self._side_is_a_title = False
        titled = len(blocks) > 1 and all(block.title for block in blocks[1:])
        for block in blocks:
            uses = self.columns.read(block.titles[:MOST_COLUMNS], block.lines)
            self._show(uses)
            places = {use.meaning.key: place for place, use in enumerate(uses) if use.meaning}
            if "name" not in places:
                self.preview.questions["No row of headings has Ship or Name. Which column holds the names?"] = "column"
                return
            if block.title and (titled or block is not blocks[0]):
                self._take_title(block.title, _lone_cell(block.title), "fleet" if "side" in places else "")
            yield from self._rows(block, uses, places)

    def _show(self, uses: Sequence[ColumnUse]) -> None:
        shown = {use.heading for use in self.preview.columns}
        blank = {f"column {column_letters(index)}" for index, use in enumerate(uses) if not use.values}
        self.preview.columns += [use for use in uses if use.heading not in shown | blank]

    def _take_title(self, line: Line, title: str, kind: str = "") -> None:
        title = without_shouting(title.strip(" :-=*#"))
        if kind == "fleet" and not A_FLEET.fullmatch(title):
            self.preview.row_notices.add(self.at._replace(number=line.number), f"{title!r} is taken for a title.")
            return
        if kind == "fleet" or (not kind and is_a_fleet(title, bool(self._side or self.given_side))):
            self._fleet, kind = title, "fleet"
        else:
            self._side, self._fleet, self._side_is_a_title, kind = title, "", True, "side"
        told = f"{title} is taken for the {kind} of the ships below it."
        self.preview.doubts.add(self.at._replace(number=line.number), told, value=title, kind=f"title of a {kind}")

    def _rows(self, block: Block, uses: Sequence[ColumnUse], places: Mapping[str, int]) -> Iterator[Row]:
        titles = {key: uses[place].heading for key, place in places.items()}
        names = [line.cells[places["name"]] for line in block.lines if places["name"] < len(line.cells)]
        self._capitals_stand_out = sum(name.isupper() for name in names) * 2 <= len(names)
        self._others_have_figures = bool(places.keys() - {"name", "side", "fleet", "captain", "notes"})
        values: list[str] = []
        for line in block.lines:
            repeated = chain(values, repeat(""))
            values = [
                above if cell.lower() in DITTO and above and "save" not in places else cell
                for cell, above in zip(line.cells, repeated, strict=False)
            ]
            place = self.at._replace(number=line.number)
            cells = {key: values[index] for key, index in places.items() if index < len(values) and values[index]}
            # A ship that is really called Total is told by her id.
            firsts = (next(filter(None, values), ""), cells.get("name", ""))
            if "id" not in cells and any(_TOTAL.fullmatch(plain(text[:40])) for text in firsts):
                self.preview.row_notices.add(place, "It is a total, and is skipped.")
                continue
            if len(places) > 1 and not cells.keys() & {"side", "fleet"} and self._is_subheading(line, place):
                continue
            if any(values[len(block.titles) :]):
                problem = "It has more cells than headings. Put quotation marks round any that holds a comma."
                self.preview.bad_rows.add(place, problem)
            broken = {key: cell for key, cell in cells.items() if isinstance(cell, Broken)}
            for key, cell in broken.items():
                problem = f"Cell {column_letters(places[key])}{line.number} holds {cell}."
                remedy = "Work it out in the spreadsheet and save again, or type the value."
                self.preview.bad_rows.add(place, f"{problem} {remedy}", titles[key], cell, kind="no value")
            cells = {key: cell for key, cell in cells.items() if key not in broken}
            for key in [key for key, cell in cells.items() if uses[places[key]].unit and is_number(cell)]:
                cells[key] = f"{float(cells[key].replace(',', '.')):g}{uses[places[key]].unit}"
            if place.unit == "line":
                # Cards come with their titles worked out already, so a blank is meant.
                self._side = self._fleet = ""
            groups = self._groups(cells, place, lost="side" in broken)
            if "name" in cells and not broken:
                if "tons" in places and "id" not in cells:
                    cells["name"] = _FOOTNOTES.sub("", cells["name"][:200])
                yield Row(place, {**cells, **groups}, titles)
            elif cells.keys() - {"side", "fleet", "notes", "id", "save"} and not broken:
                self.preview.bad_rows.add(
                    place, "There are figures but no name. Name her, or clear the row.", titles["name"]
                )

    def _groups(self, cells: Mapping[str, str], place: Place, lost: bool) -> dict[str, str]:
        """Her side and fleet. Below a side that is `lost` to an error, the one above it must not carry on."""
        if lost or plain(cells.get("side", self._side)) != plain(self._side):
            self._fleet = ""
        if lost or "side" in cells:
            self._side, self._side_is_a_title = cells.get("side", ""), "name" not in cells
        self._fleet = cells.get("fleet", self._fleet)
        side, fleet = self._side, self._fleet
        if self.given_side and "side" not in cells and not self._side_is_a_title:
            if side and plain(side) != plain(self.given_side):
                told = f"Her side is blank, so it is {self.given_side} and not {side}, as above."
                self.preview.doubts.add(place, told, kind="blank side")
                fleet = cells.get("fleet", "")
            side = self.given_side
        return {key: text for key, text in (("side", side), ("fleet", fleet)) if text}

    def _is_subheading(self, line: Line, place: Place) -> bool:
        """A name alone in its row may be a ship with no figures, or the title of those below."""
        text = _lone_cell(line)
        title = text.strip(" :-=*#")
        if not title or isinstance(text, Broken) or short_name(title) != title or self.is_known_ship(title):
            return False
        if A_SIDE.fullmatch(title) or self.is_known_side(title):
            self._take_title(line, title, "side")
        elif A_FLEET.fullmatch(title):
            self._take_title(line, title)
        elif (
            text.endswith(":")
            or not text.startswith(title)
            or (self._capitals_stand_out and title.isupper() and title.replace(" ", "").isalpha() and len(title) > 3)
        ):
            problem = f"{title[:40]!r} looks like a title, not a ship."
            remedy = "If it is a side or a fleet, put it in that column. If she is a ship, give her side in her row."
            self.preview.bad_rows.add(place, f"{problem} {remedy}", value=title)
            self._side = self._fleet = ""
        else:
            if self._side and self._others_have_figures:
                doubt = f"{title[:40]} is alone in her row, and is taken for a ship of {self._side}, not a title."
                self.preview.doubts.add(place, doubt, value=title, kind="alone")
            return False
        return True
