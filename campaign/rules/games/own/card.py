"""A card that is only the cells of a club's sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from campaign.core.figures import NOTHING, read_number
from campaign.rules.cards.template import LARGEST_TRACK

_FIGURE = re.compile(r"[0-9]{1,6}(?![0-9])")


@dataclass(frozen=True)
class Card:
    cells: Mapping[str, str]
    """By the key of the column. Blanks are left out."""
    hull: str
    """The column that her ledger means by her hull. An old card keeps its own when the club chooses another."""

    def __hash__(self) -> int:
        return hash(frozenset(self.cells.items()))

    def figure(self, key: str) -> int | None:
        """The number with which a cell begins, as in `28 kn`."""
        found = _FIGURE.match(self.cells.get(key, ""))
        return int(found[0]) if found else None


def read_track(text: str, title: str, lowest: int) -> str:
    """Its size as a card keeps it, or a blank if she has no such track."""
    if not lowest and text != "0" and text.lower() in NOTHING:
        return ""
    grouped = re.fullmatch(r"[1-9][0-9]{0,2}([, ][0-9]{3})+", text)
    return str(read_number(re.sub("[, ]", "", text) if grouped else text, title, lowest, LARGEST_TRACK))
