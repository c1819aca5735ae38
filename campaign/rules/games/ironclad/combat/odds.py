"""The exact odds of a salvo or a ram."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from campaign.core.odds import NOTHING, Odds, any_of, both, certain, mean, one_of, together
from campaign.rules.games.ironclad.combat.gunnery import BLOW, Salvo, pooled_hits

# Sixes can earn dice for ever. A run of this many is rarer than one in 10^12.
LONGEST_RUN = 16


def _with_extra_dice(faces: Sequence[Odds]) -> list[Odds]:
    """What each face comes to, when a six earns another die like it."""
    earned = list(faces)
    for _ in range(LONGEST_RUN):
        earned[5] = both(faces[5], one_of(earned))
    return earned


def _faces(salvo: Salvo) -> list[Odds]:
    """What each face of one of the salvo's dice comes to."""
    edition, modifier = salvo.edition, salvo.modifier
    if edition.pooled:
        return _with_extra_dice([certain(pooled_hits(face, salvo.raking)) for face in range(1, 7)])
    damage = [certain(edition.damage(face, modifier)) for face in range(1, 7)]
    if not edition.to_hit:
        return _with_extra_dice(damage)
    if edition.revised:
        excess = [any_of(check <= face + modifier - 6 for check in range(1, 7)) for face in range(1, 7)]
        damage = _with_extra_dice(list(map(both, damage, excess)))
    hit = one_of(damage)
    faces = [hit if face >= salvo.need else NOTHING for face in range(1, 7)]
    return faces if edition.revised else _with_extra_dice(faces)


@lru_cache(maxsize=1024)
def _one_die(salvo: Salvo) -> Odds:
    faces = _faces(salvo)
    return one_of([one_of(faces), *faces[1:]] if salvo.steady else faces)


@lru_cache(maxsize=4096)
def salvo_odds(salvo: Salvo) -> Odds:
    odds = together([_one_die(salvo._replace(dice=1))] * salvo.dice)
    less = salvo.high + (salvo.armour if salvo.edition.pooled else 0)
    return (fsum(odds[: less + 1]), *odds[less + 1 :]) if less else odds


@lru_cache(maxsize=16)
def blow_odds(dice: int) -> Odds:
    return together([any_of(BLOW[1:])] * dice)


@lru_cache(maxsize=4096)
def mean_damage(salvo: Salvo) -> float:
    return mean(salvo_odds(salvo))
