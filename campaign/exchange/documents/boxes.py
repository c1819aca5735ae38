"""The boxes of one part on a printed card."""

from typing import NamedTuple

from campaign.core.ledger import HULL, Part

ONE_A_POINT = 60
"""The longest of a club's tracks to have a box for each point."""
MOST_BOXES = 30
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


def boxes_for(part: Part, lost: int, critical: int = 0) -> Boxes:
    """A track is crossed off from its end, and a count is marked from its start."""
    size = (lost // BOXES_FOR_A_COUNT + 1) * BOXES_FOR_A_COUNT if part.counts_up else part.size
    is_long = part.column and size > ONE_A_POINT
    step = next(figure for figure in ROUND_FIGURES if size <= figure * MOST_BOXES) if is_long else 1
    boxes = []
    for low in range(0, size, step):
        high = min(size, low + step)
        gone = min(high, lost) - low if part.counts_up else high - max(low, size - lost)
        boxes.append(Box("×" if gone >= high - low else "/" if gone > 0 else "", part.kind == HULL and low < critical))
    if not part.column:
        return Boxes(boxes)
    scale = f"{step:,} a box" + (f", the last {size % step:,}" if size % step else "") if step > 1 else ""
    return Boxes(boxes, "; ".join(filter(None, [part.state(lost), scale])))
