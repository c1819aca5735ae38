"""The exact odds of an amount of damage."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import zip_longest
from math import fsum

Odds = tuple[float, ...]
"""The chance of each amount of damage, from none upwards."""

NOTHING: Odds = (1.0,)


def certain(damage: int) -> Odds:
    return (0.0,) * damage + (1.0,)


def both(first: Odds, second: Odds) -> Odds:
    total = [0.0] * (len(first) + len(second) - 1)
    for a, chance in enumerate(first):
        if chance:
            for b, other in enumerate(second):
                total[a + b] += chance * other
    while total[-1] < 1e-16:
        total.pop()
    return tuple(total)


def together(all_odds: Iterable[Odds]) -> Odds:
    """The odds of the total of independent attacks."""
    return reduce(both, all_odds, NOTHING)


def one_of(cases: Sequence[Odds]) -> Odds:
    """The odds when each case is as likely as any other."""
    return tuple(fsum(chances) / len(cases) for chances in zip_longest(*cases, fillvalue=0.0))


def any_of(amounts: Iterable[int]) -> Odds:
    """The odds when each of these amounts is as likely as any other."""
    return one_of([certain(amount) for amount in amounts])


def mean(odds: Odds) -> float:
    return fsum(damage * chance for damage, chance in enumerate(odds))


def at_least(odds: Odds, damage: int) -> float:
    return fsum(odds[max(0, damage) :])
