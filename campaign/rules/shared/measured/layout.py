"""Two forces that have met, in line ahead on parallel courses."""

from typing import Any

from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.layout import divisions_of, laid_out
from campaign.rules.shared.fleet.position import UNIT
from campaign.rules.shared.fleet.waters import FleetSetup, Ground, Start
from campaign.rules.shared.measured.sailing import spacing
from campaign.rules.shared.measured.waters import Scale

EASTWARD = 90


def arrange(setup: Setup[Any, Any, Any], situation: Situation, scale: Scale) -> FleetSetup:
    """A line too long for the ground goes on in another behind it, and the ground grows if it must."""
    gap = spacing(scale.base) / UNIT
    van, places = 0.55 * scale.width, {}
    rows = [0, 0]
    for side in (0, 1):
        x = van
        for line in divisions_of(setup, side):
            if x < gap * len(line):
                x, rows[side] = van, rows[side] + 1
            for index in line:
                places[index] = x, (scale.opening_range / 2 + 1.5 * gap * rows[side]) * (2 * side - 1), line[0]
                x -= gap
    depth = max(scale.depth, int(scale.opening_range + 3 * gap * (max(rows) + 1)) + 1)
    starts = {index: Start((x, depth / 2 + y), EASTWARD, division=str(line)) for index, (x, y, line) in places.items()}
    return laid_out(setup, situation, starts, Ground(scale.width, depth), "SN")
