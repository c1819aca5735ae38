"""The odds of attacks, under the same headings in every rule set. More width buys more columns and fuller headings."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.odds import Odds, at_least, mean
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, tinted
from campaign.tui.toolkit.words import percent

WIDE, WIDEST = 46, 64


class OddsTable(NamedTuple):
    width: int
    first: str
    last: str = ""
    """The headings of a column before the odds and of one after them, which are shown where there is room."""
    long_labels: bool = False
    """Where it is narrow, the labels have the room of the chance too."""

    @property
    def _headings(self) -> list[str]:
        if self.width < WIDE:
            return ["", "" if self.long_labels else "Chance", "Damage", ""]
        odds = ("Chance to hurt", "Average damage") if self.width >= WIDEST else ("Chance", "Damage")
        return [self.first, *odds, self.last]

    @property
    def label_width(self) -> int:
        return self.width - sum(len(heading) + 1 for heading in self._headings if heading)

    def _set_out(self, label: StyledText, figures: Sequence[StyledText]) -> Line:
        return columns([label, *figures], [self.label_width, *(-len(heading) for heading in self._headings)])

    def heading(self, label: str = "") -> Line:
        return tinted(self._set_out(label, self._headings), "muted")

    def row(self, label: StyledText, odds: Odds, first: str = "", last: str = "") -> Line:
        return self._set_out(label, [first, percent(at_least(odds, 1)), (f"~{mean(odds):.1f}", "bold"), last])
