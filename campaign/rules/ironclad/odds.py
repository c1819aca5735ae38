"""The exact odds of a salvo or a ram."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import zip_longest

from campaign.rules.ironclad.gunnery import BLOW, Salvo

Odds = tuple[float, ...]
"""The chance of each amount of damage, from none upwards."""

NOTHING: Odds = (1.0,)
# Sixes can earn dice for ever. A run of this many is rarer than one in 10^12.
LONGEST_RUN = 16


def _certain(damage: int) -> Odds:
    return (0.0,) * damage + (1.0,)


def _both(first: Odds, second: Odds) -> Odds:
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
    return reduce(_both, all_odds, NOTHING)


def one_of(cases: Sequence[Odds]) -> Odds:
    """The odds when each case is as likely as any other."""
    return tuple(sum(chances) / len(cases) for chances in zip_longest(*cases, fillvalue=0.0))


def _with_extra_dice(faces: Sequence[Odds]) -> Odds:
    """One die whose six earns another like it."""
    die = one_of(faces)
    for _ in range(LONGEST_RUN):
        die = one_of([*faces[:5], _both(faces[5], die)])
    return die


@lru_cache(maxsize=1024)
def _one_die(salvo: Salvo) -> Odds:
    edition, modifier = salvo.edition, salvo.modifier
    if edition.pooled:
        return _with_extra_dice([_certain(hits) for hits in BLOW[1:]])
    damage = [_certain(edition.damage(face, modifier)) for face in range(1, 7)]
    if not edition.to_hit:
        return _with_extra_dice(damage)
    if edition.revised:
        excess = [one_of([_certain(check <= face + modifier - 6) for check in range(1, 7)]) for face in range(1, 7)]
        hit = _with_extra_dice(list(map(_both, damage, excess)))
    else:
        hit = one_of(damage)
    faces = [hit if face >= salvo.need else NOTHING for face in range(1, 7)]
    return one_of(faces) if edition.revised else _with_extra_dice(faces)


@lru_cache(maxsize=4096)
def salvo_odds(salvo: Salvo) -> Odds:
    odds = together([_one_die(salvo._replace(dice=1))] * salvo.dice)
    if salvo.edition.pooled:
        return (sum(odds[: salvo.armour + 1]), *odds[salvo.armour + 1 :])
    return odds


@lru_cache(maxsize=16)
def blow_odds(dice: int) -> Odds:
    return together([one_of([_certain(damage) for damage in BLOW[1:]])] * dice)


def mean(odds: Odds) -> float:
    return sum(damage * chance for damage, chance in enumerate(odds))


def at_least(odds: Odds, damage: int) -> float:
    return sum(odds[max(0, damage) :])


@lru_cache(maxsize=4096)
def mean_damage(salvo: Salvo) -> float:
    return mean(salvo_odds(salvo))
