"""What each column of a table is taken for. Its heading suggests a meaning, and its values have the last word."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import islice

from campaign.core.errors import CampaignError
from campaign.core.names import plain
from campaign.exchange.importing import real_figures
from campaign.exchange.importing.cells import DITTO, Broken, Line
from campaign.exchange.importing.headings import Headings, simplified, unit_in
from campaign.exchange.importing.preview import ColumnUse, Preview
from campaign.exchange.importing.real_guns import read_armament

SAMPLED = 200
SHOWN = 8
THICKEST_INCHES = {"plate": 30, "deck": 10, "main_calibre": 20, "secondary_calibre": 20}
"""A column with bare numbers that are mostly above this is in millimetres."""
_NO_SAMPLE = {*real_figures.UNKNOWN, *DITTO}
_HISTORY = re.compile(r"scrap|sold|broken up|stricken|decommission|museum|preserved|surviv|\b1[89][0-9]{2}\b", re.I)
_ONLY_ON_A_CARD = {"hull", "critical_point"}
_ONLY_REAL = {"tons", "plate", "deck", "main", "main_calibre"}


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,18}([.,][0-9]+)?([Ee][+-]?0?[0-9])?", text))


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _reads(reader: Callable[[str], object], text: str) -> bool:
    try:
        reader(text)
    except CampaignError:
        return False
    return True


@dataclass
class _Candidate:
    heading: str
    values: list[str]
    key: str
    chosen: bool
    why: str = ""

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.values) / max(1, len(self.values))

    def becomes(self, key: str, why: str) -> None:
        self.key, self.why = key, why


class ColumnReader:
    def __init__(
        self, headings: Headings, known_sides: Collection[str], preview: Preview, has_wounds: bool = True
    ) -> None:
        self._has_wounds = has_wounds
        self._headings, self._rules, self._preview = headings, headings.rules, preview
        self._known_sides = set(map(plain, known_sides))

    def read(self, titles: Sequence[str], lines: Sequence[Line]) -> list[ColumnUse]:
        self._columns = [self._candidate(title, place, lines) for place, title in enumerate(titles)]
        self._drop_false_friends()
        self._find_real_figures()
        for key in dict.fromkeys(column.key for column in self._columns if column.key):
            self._keep_one(self._meaning(key))
        self._query_numbered_sides()
        return [
            ColumnUse(c.heading, c.values[:SHOWN], self._headings.meanings.get(c.key), self._unit(c), c.why)
            for c in self._columns
        ]

    def _candidate(self, title: str, place: int, lines: Sequence[Line]) -> _Candidate:
        cells = (line.cells[place] for line in lines if place < len(line.cells))
        values = (c for c in cells if c and not isinstance(c, Broken) and c.lower() not in _NO_SAMPLE)
        meaning = self._headings.meaning_of(title)
        key = meaning.key if meaning else ""
        return _Candidate(title, list(islice(values, SAMPLED)), key, self._headings.is_chosen(title))

    def _meaning(self, *keys: str) -> list[_Candidate]:
        return [column for column in self._columns if column.key in keys]

    def _fits_a_card(self, column: _Candidate) -> float:
        return column.share(lambda value: _reads(lambda text: self._rules.read_card({column.key: text}), value))

    def _drop_false_friends(self) -> None:
        """In a list of real ships HP is horsepower, Class is the name of her sisters, and Fate is history."""
        real = bool(self._meaning(*_ONLY_REAL))
        for column in [column for column in self._columns if not column.chosen]:
            many = len(set(column.values)) >= 3
            if (
                column.key == "hull"
                and real
                and column.share(lambda value: re.match("[0-9]{1,3}[, ]?[0-9]{3}", value)) > 0.5
            ):
                column.becomes("", "too large for a card")
            elif (
                column.key == "class" == simplified(column.heading) and real and many and not self._fits_a_card(column)
            ):
                column.becomes("", "names of classes, not types")
            elif column.key == "status" and column.share(_HISTORY.search) > (0 if real else 0.5):
                column.becomes("", "what became of the real ships")
            elif column.key == "wounds" and not self._has_wounds:
                column.becomes("", "this campaign is played without them")
            elif column.key == "wounds" and column.share(is_number) > 0.5:
                column.becomes("", "numbers, not the names of wounds")

    def _find_real_figures(self) -> None:
        if not self._rules.formula:
            return
        carded, real = bool(self._meaning(*_ONLY_ON_A_CARD)), bool(self._meaning(*_ONLY_REAL))
        for column in self._meaning("speed"):
            if (real or not carded) and self._is_real(column, real_figures.read_knots):
                column.becomes("knots", "too fast for a card")
        calibre = "1in" if self._meaning("main_calibre") else ""
        for column in self._meaning("guns"):
            is_no_card = real and not carded and self._fits_a_card(column) < 0.5
            if is_no_card or self._is_real(column, lambda text: read_armament(text, calibre)):
                column.becomes("main", "real guns")
        card_speeds = any(column.share(is_number) > 0.5 for column in self._meaning("speed"))
        has_cards = card_speeds or any(
            column.values for column in self._meaning(*_ONLY_ON_A_CARD, "size", "guns", "left")
        )
        if has_cards and self._meaning(*_ONLY_REAL) == self._meaning("tons"):
            for column in [column for column in self._meaning("tons") if not column.chosen]:
                column.becomes("", "the list has cards of its own")
        all_real = bool(self._meaning(*_ONLY_REAL)) and not carded and not card_speeds
        for column in self._meaning("armour"):
            has_units = self._is_real(column, real_figures.read_thickness) and (real or not column.share(is_number))
            if has_units or (all_real and not column.chosen):
                column.becomes("plate", "real armour")
        for column in self._meaning("torpedoes"):
            if all_real and not column.chosen:
                column.becomes("tubes", "real tubes")

    def _is_real(self, column: _Candidate, reader: Callable[[str], object]) -> bool:
        return self._fits_a_card(column) < 0.5 < column.share(lambda value: _reads(reader, value))

    def _keep_one(self, rivals: list[_Candidate]) -> None:
        """Of columns with one meaning. Where the choice is not plain, the person is asked."""
        if len(rivals) < 2:
            return
        key = rivals[0].key
        usual = [simplified(heading) for heading in self._headings.meanings[key].headings]

        def merit(column: _Candidate) -> tuple[bool, float, int]:
            heading = simplified(column.heading)
            if key in ("class", "type"):
                return column.chosen, self._fits_a_card(column), 0
            if key in ("side", "fleet"):
                names = 1 - column.share(is_number)
                return column.chosen, round(names), -usual.index(heading) if heading in usual else -len(usual)
            if key in ("notes", "knots", *_ONLY_REAL):
                # Of two displacements the fuller will do, or else the first.
                return column.chosen, len(column.values) if key != "notes" else 0, -rivals.index(column)
            return column.chosen, 0, 0

        best, second, *_ = sorted(rivals, key=merit, reverse=True)
        if merit(best) == merit(second):
            self._preview.questions[f"{second.heading[:40]!r} and {best.heading[:40]!r} mean the same."] = "column"
            self._preview.queried = second.heading
        for column in rivals:
            if column is not best:
                column.becomes("", f"{best.heading[:40]!r} means the same")

    def _query_numbered_sides(self) -> None:
        for column in self._meaning("side"):
            numbers = [value for value in column.values if is_number(value) and plain(value) not in self._known_sides]
            if numbers and not column.chosen and not self._meaning("save"):
                question = f"The column {column.heading[:40]!r} would make a side called {numbers[0]}."
                self._preview.questions[f"{question} Is it her side armour, or really her side?"] = "column"
                self._preview.queried = column.heading

    def _unit(self, column: _Candidate) -> str:
        if column.key == "knots":
            return unit if (unit := unit_in(column.heading)) in real_figures.KNOTS_IN else ""
        if column.key not in THICKEST_INCHES or not (bare := [v for v in column.values if is_number(v) and _number(v)]):
            return ""
        metric = sum(_number(value) > THICKEST_INCHES[column.key] for value in bare) > len(bare) / 2
        return unit_in(column.heading) or ("mm" if metric else "in")
