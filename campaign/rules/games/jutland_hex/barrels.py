"""Counting barrels, and shifting the gunnery table's column by calibre. The idea is the author's, the figures ours."""

from bisect import bisect_right

from campaign.core.figures import round_half_up
from campaign.rules.games.jutland_hex.card import Battery
from campaign.rules.games.jutland_hex.formula import REACHES, factor_of

COLUMNS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 24, 30, 36, 45, 60)
"""From 4 on, each is about a quarter more than the last, so that a shift means as much to any battery."""
SHIFTS = ((15, 2), (13, 1), (10, 0), (7, -1), (5, -3), (3, -5), (0, -8))
"""Each holds from its calibre, in inches, up to the one before it."""
USUAL_SMALL_GUN, USUAL_LIGHT_GUN = 6, 4


def guns_of(battery: Battery) -> tuple[int, float]:
    """Its barrels and their calibre. For a card that does not give them, they are judged from its reach and factors."""
    if battery.barrels:
        return battery.barrels, battery.inches
    by_reach = next((least for least, reach in REACHES if battery.reach >= reach), 0)
    inches = USUAL_LIGHT_GUN if battery.light else max(by_reach, USUAL_SMALL_GUN)
    return max(1, round_half_up(battery.factors / factor_of(inches))), inches


def shift_of(inches: float) -> int:
    return next(shift for least, shift in SHIFTS if inches >= least)


def column(barrels: int, shift: int) -> int:
    """Barrels between two columns start from the lower."""
    return COLUMNS[max(0, min(len(COLUMNS) - 1, bisect_right(COLUMNS, barrels) - 1 + shift))]
