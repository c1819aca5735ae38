"""How to lay a battle out on a real table, in that table's own measures."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.rules.drawing import Drawing


class TableSetUp(NamedTuple):
    ground: str
    """The table or the board, and how places on it are given."""
    drawing: Drawing
    headings: Sequence[str]
    starts: Sequence[Sequence[str]]
    """For each ship, a cell under each heading."""
    exits: Sequence[str]
    """For each side. Blank if it has none of its own."""
    ending: str
    """When the battle stops."""
    conditions: Sequence[tuple[str, str]] = ()
    """The weather, the ground and the scoring, each under a word or two."""
