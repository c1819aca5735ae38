"""Where the nine squares and their zones fall in a panel, and where ships lie within them."""

import math
from collections.abc import Sequence

from campaign.core.compass import COMPASS
from campaign.pictures.battle.ground import Box
from campaign.pictures.shapes import ROW, Point
from campaign.rules.games.ironclad.model.board import SQUARES, STEPS

WIDEST = 1.5
"""A square may be stretched to this many times its height, to use the room."""


def boxes_for(width: int, height: int) -> dict[str, Box]:
    """In whole cells, so that the squares' edges are sharp. The zones have the rest."""
    high = max(1, (height - 2 * max(1, round(height / 13))) // 3)
    wide = max(4, min(round(WIDEST * ROW * high), (width - 2 * max(4, round(width / 13))) // 3))
    high = min(high, round(wide * 1.2 / ROW))
    left, top = (width - 3 * wide) // 2, (height - 3 * high) // 2
    across = {-1: (0, left), 0: (left, 3 * wide), 1: (left + 3 * wide, width - left - 3 * wide)}
    up = {1: (0, top), 0: (top, 3 * high), -1: (top + 3 * high, height - top - 3 * high)}
    boxes: dict[str, Box] = {
        zone: Box(across[east][0], ROW * up[north][0], across[east][1], ROW * up[north][1])
        for zone, (east, north) in zip(COMPASS, STEPS, strict=True)
    }
    squares = {
        name: Box(left + x * wide, ROW * (top + (2 - y) * high), wide, ROW * high) for name, (x, y) in SQUARES.items()
    }
    return {**boxes, **squares}


def berths(box: Box, headings: Sequence[float], longest: float) -> tuple[list[Point], float]:
    """A place for each ship, and the length that they have room for. Of the ways to divide it, the roomiest wins."""
    count = len(headings)
    # The width and height that the most awkward of them takes up, for each unit of her length.
    wide = max(0.34 + 0.66 * abs(math.sin(math.radians(heading))) for heading in headings)
    high = max(0.34 + 0.66 * abs(math.cos(math.radians(heading))) for heading in headings)

    def room(columns: int) -> float:
        return min(box.width / columns / wide, box.height / math.ceil(count / columns) / high)

    if count == 2 and wide == high == 1:
        # Across each other's bows, two fit better in opposite corners than side by side.
        first = (0.5, 0.16) if headings[0] % 180 else (0.2, 0.62)
        second = (0.62, 0.7) if first[0] == 0.5 else (0.62, 0.2)
        return [box.spot(*first), box.spot(*second)], min(longest, 0.6 * box.side)
    columns = max(range(1, count + 1), key=room)
    rows = math.ceil(count / columns)
    spots = [box.spot((n % columns + 0.5) / columns, (n // columns + 0.5) / rows) for n in range(count)]
    return spots, min(longest, 0.92 * room(columns))
