"""The boxes of one part on a printed card."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.core.ledger import HULL, Part
from campaign.theatre.model.view import View

ONE_A_POINT = 60
"""The longest of a club's tracks to have a box for each point."""
FEWEST_BOXES, MOST_BOXES = 4, 30
"""For a longer one."""
ROUND_FIGURES = sorted(figure * 10**power for figure in (2, 5, 10, 25) for power in range(5))
BOXES_FOR_A_COUNT = 10


class Box(NamedTuple):
    mark: str
    """A cross if all of it is lost, and a stroke if some is."""
    is_critical: bool


class Boxes(NamedTuple):
    boxes: list[Box]
    caption: str = ""

    @property
    def as_text(self) -> str:
        return "".join(f"[{box.mark.replace('×', 'x') or ' '}]" for box in self.boxes)


def _step_for(size: int) -> int:
    return next(figure for figure in ROUND_FIGURES if size <= figure * MOST_BOXES) if size > ONE_A_POINT else 1


def common_steps(view: View) -> dict[str, int]:
    """What a box of each track is worth on the ship that has most of it. It is the same for one card as for all."""
    rules, cards = view.rules, {ship.card for ship in view.roster()} if view.rules.template else ()
    longest: dict[str, int] = {}
    for part in (part for card in cards for part in rules.parts(card) if not part.counts_up):
        longest[part.column] = max(part.size, longest.get(part.column, 0))
    return {column: _step_for(size) for column, size in longest.items()}


def boxes_for(part: Part, lost: int, critical: int = 0, steps: Mapping[str, int] = {}) -> Boxes:
    """A track is crossed off from its end, and a count is marked from its start.

    A long one takes its column's step, unless that would leave her too few boxes to be of use.
    """
    size = (lost // BOXES_FOR_A_COUNT + 1) * BOXES_FOR_A_COUNT if part.counts_up else part.size
    step, common = _step_for(size) if part.column else 1, steps.get(part.column, 1)
    step = common if 1 < step < common <= size / FEWEST_BOXES else step
    boxes = []
    for low in range(0, size, step):
        high = min(size, low + step)
        gone = min(high, lost) - low if part.counts_up else high - max(low, size - lost)
        boxes.append(Box("×" if gone >= high - low else "/" if gone > 0 else "", part.kind == HULL and low < critical))
    if not part.column:
        return Boxes(boxes)
    scale = f"{step:,} a box" + (f", the last {size % step:,}" if size % step else "") if step > 1 else ""
    return Boxes(boxes, "; ".join(filter(None, [part.state(lost), scale])))
