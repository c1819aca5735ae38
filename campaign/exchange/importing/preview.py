"""What a person can say about an import, and what they are told of it before anything is saved."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaign.core.names import counted, listed, without_controls
from campaign.rules.cards.columns import Column
from campaign.theatre.model.standing.notes import Readers

ROWS_NAMED = 4
KINDS_NAMED = 10

Remedy = Literal["encoding", "sheet", "column", "use", "side", "skip"]
"""A choice that would get past a problem with the file left as it is."""


@dataclass(frozen=True)
class ImportOptions:
    side: str = ""
    """For rows that name none."""
    sheet: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a heading of theirs, the one of ours that it means."""
    encoding: str = ""
    skip_bad_rows: bool = False
    notes_for: Readers | None = None
    """With none, the notes in it are for whoever imports it."""


class ColumnUse(NamedTuple):
    heading: str
    values: Sequence[str]
    """The first few."""
    meaning: Column | None
    unit: str = ""
    """That of any bare number in it."""
    why: str = ""
    """Why it is not taken as its heading would suggest."""
    uses: str = ""
    """What it is for, if it is a club's own."""
    is_new: bool = False

    @property
    def first_values(self) -> str:
        return without_controls(" | ".join(" ".join(value[:60].split()) for value in self.values))

    @property
    def taken_for(self) -> str:
        if not self.meaning:
            return "left out"
        if self.uses:
            return self.uses
        return f"{self.meaning.title} ({self.unit})" if self.unit else self.meaning.title


class Place(NamedTuple):
    number: int
    """As the spreadsheet or the editor numbers it."""
    unit: str = "row"
    sheet: str = ""

    def __str__(self) -> str:
        return f"{self.sheet!r} {self.unit} {self.number}" if self.sheet else f"{self.unit} {self.number}"


class _Remark(NamedTuple):
    place: Place
    text: str
    value: str


class Remarks:
    """Problems or notices about rows. Those of one kind are said once."""

    def __init__(self) -> None:
        self._kinds: dict[tuple[str, str], list[_Remark]] = {}
        self.places: set[Place] = set()

    def __len__(self) -> int:
        return sum(map(len, self._kinds.values()))

    def add(self, place: Place, text: object, heading: str = "", value: str = "", kind: str = "") -> None:
        """Unless a kind is given, remarks are alike if they differ only in figures and quoted words."""
        kind = kind or re.sub(r"""(?<!\w)(['"]).*?\1(?!\w)|[0-9]+""", "", str(text))
        self._kinds.setdefault((heading, kind), []).append(_Remark(place, str(text), value))
        self.places.add(place)

    def copy(self) -> "Remarks":
        twin = Remarks()
        twin._kinds, twin.places = {kind: [*remarks] for kind, remarks in self._kinds.items()}, {*self.places}
        return twin

    def lines(self, most: int = KINDS_NAMED) -> list[str]:
        kinds = sorted(self._kinds.items(), key=lambda kind: (kind[1][0].place.sheet, kind[1][0].place.number))
        lines = [_line(heading, remarks) for (heading, _), remarks in kinds[:most]]
        if rest := kinds[most:]:
            lines.append(
                f"And {sum(len(remarks) for _, remarks in rest):,} more, of {counted(len(rest), 'other kind')}."
            )
        return lines


def _line(heading: str, remarks: Sequence[_Remark]) -> str:
    first, column = remarks[0], f", {heading}" if heading else ""
    if len(remarks) == 1:
        return f"{first.place}{column}: {first.text}"
    places = ", ".join(str(remark.place) for remark in remarks[:ROWS_NAMED]) + ("…" if remarks[ROWS_NAMED:] else "")
    line = f"{len(remarks):,} {first.place.unit}s ({places}){column}: "
    if all(remark.text == first.text for remark in remarks):
        return line + first.text
    others = [repr(value[:24]) for value in dict.fromkeys(r.value for r in remarks) if value not in ("", first.value)]
    return f"{line}{first.text} Likewise {some_of(others, ROWS_NAMED) or 'the others'}."


def some_of(words: Sequence[str], most: int) -> str:
    return listed([*words[:most], f"{len(words) - most:,} more"] if len(words) > most + 1 else words)


@dataclass
class Preview:
    """What an import would do. It is done only if nothing stands in its way."""

    columns: list[ColumnUse] = field(default_factory=list)
    sheets: dict[str, int] = field(default_factory=dict)
    """For a workbook, the rows in each."""
    encoding: str = ""
    """For a text file."""
    questions: dict[str, Remedy | None] = field(default_factory=dict)
    """Problems with the whole file, which no skipping of rows can get past."""
    queried: str = ""
    """The heading of a column that a question is about."""
    bad_rows: Remarks = field(default_factory=Remarks)
    lacks_sides: bool = False
    overlaps: bool = False
    """A ship is on two sheets."""
    skipping: bool = False
    doubts: Remarks = field(default_factory=Remarks)
    """Likely slips, which are worth hearing of even while there are problems."""
    file_notices: list[str] = field(default_factory=list)
    column_notices: list[str] = field(default_factory=list)
    """For whoever is not shown the columns themselves."""
    new_columns: list[str] = field(default_factory=list)
    """Likewise, what is made of those that a club's cards would gain."""
    row_notices: Remarks = field(default_factory=Remarks)
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0
    new_notes: int = 0
    new_by_side: Counter[str] = field(default_factory=Counter)

    @property
    def is_blocked(self) -> bool:
        return bool(self.questions or (self.bad_rows and not self.skipping))

    @property
    def problems(self) -> list[str]:
        """Until a question is answered, most problems with rows may be only its echoes."""
        rows = [] if self.skipping else self.bad_rows.lines(3 if self.questions else KINDS_NAMED)
        return [*self.questions, *rows]

    @property
    def warnings(self) -> list[str]:
        if self.is_blocked:
            return [*self.file_notices, *self.doubts.lines(3)]
        return [*(f"Skipped: {line}" for line in self.bad_rows.lines()), *self.file_notices, *self.doubts.lines()]

    @property
    def notices(self) -> list[str]:
        return [] if self.is_blocked else self.row_notices.lines()

    @property
    def remedies(self) -> list[Remedy]:
        """The likeliest first."""
        found = [remedy for remedy in self.questions.values() if remedy]
        if self.lacks_sides and not self.skipping:
            found.append("side")
        elif (
            self.bad_rows and self.is_blocked and not self.questions and (self.added or self.updated or self.unchanged)
        ):
            found.append("skip")
        return list(dict.fromkeys(found))

    @property
    def summary(self) -> str:
        if self.is_blocked:
            problems = len(self.problems) if self.questions else len(self.bad_rows)
            return f"{counted(problems, 'problem')}, so nothing is imported."
        skipped = f", {counted(len(self.bad_rows.places), 'row')} skipped" if self.bad_rows else ""
        return (
            f"{counted(len(self.added), 'new ship')}, {len(self.updated)} updated, {self.unchanged} unchanged{skipped}."
        )
