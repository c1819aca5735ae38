"""A sheet's cells as text, and the marks that a spreadsheet puts on them."""

import re
import unicodedata
from typing import NamedTuple

FORMULA_STARTS = tuple("=+-@#")
DITTO = ('"', "''", "〃", "”", "ditto", "do.")
_ERROR = re.compile(r"#(?:[A-ZÀ-ÞА-Я¡¿/0]{3,12}[!?]|N/A|NV|Н/Д)|(?:Err|Fehler):[0-9]{3}")
_LEFT_OF_FULL = (
    re.compile(r"(?P<left>[0-9]+) ?(?:/|of) ?(?P<full>[0-9]+)"),
    re.compile(r"(?P<full>[0-9]+) ?\((?:currently|now|(?=[0-9]+ left)) ?(?P<left>[0-9]+)(?: left)?\)", re.I),
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))


class Broken(str):
    """A cell that has no value to give: an error, or a formula that was never worked out."""


class Line(NamedTuple):
    number: int
    cells: list[str]


Sheet = list[Line]
"""Its rows that are not empty."""


def as_text(cell: str) -> str:
    """So that a spreadsheet will not run it as a formula, nor an import take it for an error."""
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_STARTS) or _ERROR.fullmatch(cell.lstrip("'")) else cell


def as_typed(cell: str) -> str:
    cell = re.sub(r"[^\S\n]", " ", "\n".join(cell.translate(_INVISIBLE).strip().splitlines()))
    if re.fullmatch("[０-９．，]+", cell):
        return unicodedata.normalize("NFKC", cell)
    if _ERROR.fullmatch(cell):
        return Broken(cell)
    return cell[1:] if re.match(r"'('*([-=+@#]|(Err|Fehler):)|[0-9]+ ?/ ?[0-9]+$)", cell) else cell


def left_of_full(cell: str) -> tuple[str, str] | None:
    """The two figures of such as `18/21` or `21 (now 18)`."""
    both = next(filter(None, (form.fullmatch(cell) for form in _LEFT_OF_FULL)), None)
    return (both["left"], both["full"]) if both else None


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
