"""Our chance of winning a duel, for all the hulls that the two ships may have left."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from campaign.core.odds import NOTHING, Odds, at_least

Chances = Sequence[float]
"""A row for each amount of hull that we may have above the critical point, and a column for each of theirs."""

LONG_EXCHANGE = 30


def compact(chances: Iterable[float]) -> Chances:
    """Tens of thousands are kept at once."""
    return array("f", chances)


def mixed(share: float, one: Iterable[float], other: Iterable[float]) -> Chances:
    return compact([b + share * (a - b) for a, b in zip(one, other, strict=True)])


def average(cases: Sequence[Chances]) -> Chances:
    return cases[0] if len(cases) == 1 else [sum(each) / len(cases) for each in zip(*cases, strict=True)]


class Hulls(NamedTuple):
    """The first ship to become critical has lost, and if both do so together it is a draw."""

    rows: int
    columns: int

    def before(self, chances: Chances, dealt: Odds, taken: Odds) -> Chances:
        """As they stand before an exchange of blows, given how they stand after it."""
        if dealt == taken == NOTHING:
            return compact(chances)
        return compact(_before_damage(_before_damage(chances, taken, self.rows), dealt, self.columns))

    def settled(self, chances: Chances) -> Chances:
        """With the result, wherever a ship is critical."""
        settled = list(chances)
        settled[:: self.columns] = [1.0] * self.rows
        settled[: self.columns] = [0.5] + [0.0] * (self.columns - 1)
        return settled

    def in_the_long_run(self, dealt: Odds, taken: Odds) -> Chances:
        chances = self.settled([0.5] * (self.rows * self.columns))
        for _ in range(LONG_EXCHANGE):
            chances = self.settled(self.before(chances, dealt, taken))
        return chances


def _before_damage(chances: Chances, damage: Odds, rows: int) -> Chances:
    """Allows for damage to the ship whose hulls are the rows, and makes them the columns."""
    width = len(chances) // rows
    columns = [chances[column::width] for column in range(width)]
    if damage == NOTHING:
        return [chance for column in columns for chance in column]
    left = _hull_left(damage, rows)
    return [sum(map(mul, odds, column)) for column in columns for odds in left]


@lru_cache(maxsize=1024)
def _hull_left(damage: Odds, size: int) -> list[list[float]]:
    """For each amount of hull that she has, the chance of each amount being left."""
    exactly = (*damage, *[0.0] * size)
    return [[at_least(damage, hull), *reversed(exactly[:hull])] for hull in range(size)]
