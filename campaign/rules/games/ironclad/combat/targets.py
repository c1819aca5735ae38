"""Which batteries bear on whom, and what they can expect to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.odds import Odds, together
from campaign.rules.games.ironclad.cards.card import Battery
from campaign.rules.games.ironclad.combat.gunnery import Salvo, salvo_of
from campaign.rules.games.ironclad.combat.odds import mean_damage, salvo_odds
from campaign.rules.games.ironclad.model.board import SQUARES, bears_on, is_close_on_the_bow, is_dead_astern, midway
from campaign.rules.games.ironclad.model.editions import Edition
from campaign.rules.games.ironclad.model.options import BOW_AND_BEAM, RAKE, STEADY_AIM
from campaign.rules.games.ironclad.model.position import Fire, Ship
from campaign.rules.games.ironclad.model.scene import Scene

_UNKNOWN = object()


class Conditions(NamedTuple):
    """All that bears on one ship's fire at another, but for the number of her dice."""

    edition: Edition
    batteries: tuple[Battery, ...]
    armour: int
    chain: int
    range: int
    high: bool
    edges: tuple[str, ...]
    """The options that help this shot."""


@dataclass(frozen=True, eq=False, slots=True)
class Aim:
    """What one ship can bring to bear on one enemy, battery by battery."""

    conditions: Conditions
    dice: tuple[int, ...]
    means: tuple[float, ...]
    """The damage to be expected. Alongside, only her better beam counts."""
    total: float


class Attack(NamedTuple):
    firer: int
    target: int
    batteries: tuple[int, ...]
    salvo: Salvo
    edges: tuple[str, ...] = ()


def aim(
    scene: Scene,
    firer: int,
    guns: tuple[int, ...],
    origin: str,
    heading: int,
    target: int,
    at: str,
    her_heading: int | None = None,
    steady: bool = False,
) -> Aim | None:
    """None if nothing bears. The line of fire is not considered, nor a rake unless the target's heading is given."""
    key = (firer, guns, origin, heading, target, at, her_heading if scene.rake else None, steady)
    found: Aim | None = scene.aims.get(key, _UNKNOWN)
    if found is _UNKNOWN:
        found = scene.aims[key] = _aim(scene, *key)
    return found


def aim_between(scene: Scene, ships: Sequence[Ship], firer: int, target: int) -> Aim | None:
    ship, other = ships[firer], ships[target]
    return aim(scene, firer, ship.guns, ship.place, ship.heading, target, other.place, other.heading, ship.steady)


def _aim(
    scene: Scene,
    firer: int,
    guns: tuple[int, ...],
    origin: str,
    heading: int,
    target: int,
    at: str,
    her_heading: int | None,
    steady: bool,
) -> Aim | None:
    if origin not in SQUARES or at not in SQUARES or scene.is_in_the_fog(origin, at):
        return None
    batteries, card = scene.cards[firer].batteries, scene.cards[target]
    dice = _dice_that_bear(batteries, guns, origin, heading, at, scene.wide_bow, scene.bow_and_beam)
    if not any(dice):
        return None
    edges: tuple[str, ...] = ()
    if scene.bow_and_beam and is_close_on_the_bow(origin, heading, at):
        edges += (BOW_AND_BEAM,) * (dice != _dice_that_bear(batteries, guns, origin, heading, at, scene.wide_bow))
    if her_heading is not None and not scene.forts[target] and is_dead_astern(origin, at, her_heading):
        edges += (RAKE,)
    if steady:
        edges += (STEADY_AIM,)
    distance, high = scene.range(origin, at), scene.aims_high[firer]
    conditions = Conditions(scene.edition, batteries, card.armour, card.chain, distance, high, edges)
    return _aim_with(dice, conditions, origin == at)


@lru_cache(maxsize=50_000)
def _dice_that_bear(
    batteries: tuple[Battery, ...], guns: tuple[int, ...], origin: str, heading: int, at: str, *arcs: bool
) -> tuple[int, ...]:
    shares = [bears_on(battery.mounting, origin, heading, at, *arcs) for battery in batteries]
    return tuple([left * share // 2 for left, share in zip(guns, shares, strict=True)])


@lru_cache(maxsize=20_000)
def _aim_with(bearing: tuple[int, ...], conditions: Conditions, alongside: bool) -> Aim | None:
    batteries, reaches = conditions.batteries, conditions.edition.reaches
    dice = tuple(n * reaches(gun.penetration, conditions.range) for n, gun in zip(bearing, batteries, strict=True))
    if not any(dice):
        return None
    aims = []
    for unused in ("starboard", "port") if alongside else ("",):
        firing = [b for b, count in enumerate(dice) if count and batteries[b].mounting != unused]
        means = [0.0] * len(dice)
        for fired, salvo in _salvos(conditions, firing, dice):
            share = mean_damage(salvo) / sum(dice[b] for b in fired)
            for b in fired:
                means[b] = share * dice[b]
        aims.append(Aim(conditions, dice, tuple(means), fsum(means)))
    return max(aims, key=lambda aim: aim.total)


def _salvos(
    conditions: Conditions, firing: Sequence[int], dice: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], Salvo]]:
    """Each with the batteries that fire it."""
    edition, batteries, plate, chain, distance, high, edges = conditions
    for fired in [(b,) for b in firing] if not edition.pooled else [tuple(firing)] if firing else []:
        guns = [(dice[b], batteries[b].penetration) for b in fired]
        salvo = salvo_of(edition, guns, plate, chain, distance)
        yield fired, salvo._replace(high=high, raking=RAKE in edges, steady=STEADY_AIM in edges)


@lru_cache(maxsize=4096)
def odds_of(bearing: Aim) -> Odds:
    """Of all her fire together."""
    firing = [battery for battery, mean in enumerate(bearing.means) if mean]
    return together(salvo_odds(salvo) for _, salvo in _salvos(bearing.conditions, firing, bearing.dice))


def is_blocked(scene: Scene, ships: Sequence[Ship], origin: str, at: str) -> bool:
    between = midway(origin, at)
    if between is None:
        return False
    return between in scene.land or between in [ship.place for ship in ships if ship.status == "fighting"]


def targets_of(scene: Scene, ships: Sequence[Ship], index: int) -> dict[int, Aim]:
    """The enemies that she may fire at now."""
    ship = ships[index]
    found: dict[int, Aim] = {}
    if ship.place not in SQUARES or ship.status != "fighting":
        return found
    if scene.breaks_off[index] and scene.has_broken_off(ships, index):
        return found
    critical = ship.hull <= scene.critical_points[index]
    for enemy in scene.enemies[index]:
        other = ships[enemy]
        if other.place not in SQUARES or other.status != "fighting":
            continue
        if critical and (enemy not in ship.rammed_with or other.place != ship.place):
            continue
        bearing = aim(scene, index, ship.guns, ship.place, ship.heading, enemy, other.place, other.heading, ship.steady)
        if bearing and not is_blocked(scene, ships, ship.place, other.place):
            found[enemy] = bearing
    return found


def best_fire(scene: Scene, ships: Sequence[Ship], index: int, first: int | None = None) -> Fire:
    """Each battery at the enemy that it can hurt most, or at `first` if it bears on her."""
    aims = targets_of(scene, ships, index)
    if len(aims) == 1:
        return _all_at(index, *aims.popitem())

    def worth(battery: int, enemy: int) -> tuple[bool, float]:
        # An enemy near her critical point is worth finishing, and one past it is no longer a threat.
        margin = ships[enemy].hull - scene.critical_points[enemy]
        return enemy == first, aims[enemy].means[battery] * (1 + 1 / margin if margin > 0 else 0.5)

    targets: list[int | None] = []
    for battery in range(len(ships[index].guns)):
        bearing = [enemy for enemy in aims if aims[enemy].means[battery]]
        targets.append(max(bearing, key=lambda enemy: worth(battery, enemy), default=None))
    return Fire(index, tuple(targets))


@lru_cache(maxsize=20_000)
def _all_at(index: int, enemy: int, bearing: Aim) -> Fire:
    return Fire(index, tuple(enemy if mean else None for mean in bearing.means))


def attacks_in(scene: Scene, ships: Sequence[Ship], order: Fire) -> Sequence[Attack]:
    """The salvos that a legal order makes, in the order of her batteries."""
    ship, aims = ships[order.ship], {}
    for target in order.targets:
        if target is not None and target not in aims:
            aims[target] = aim_between(scene, ships, order.ship, target)
    attacks = _attacks_in(order, *aims.items())
    return _strengthened(attacks, ship.first_volley) if ship.first_volley and attacks else attacks


def _strengthened(attacks: Sequence[Attack], dice: int) -> list[Attack]:
    """With more dice for the battery that will do most with them."""
    best = max(attacks, key=lambda attack: mean_damage(attack.salvo) / attack.salvo.dice)
    stronger = best._replace(salvo=best.salvo._replace(dice=best.salvo.dice + dice))
    return [stronger if attack is best else attack for attack in attacks]


@lru_cache(maxsize=20_000)
def _attacks_in(order: Fire, *aims: tuple[int, Aim]) -> tuple[Attack, ...]:
    attacks = []
    for target, bearing in aims:
        firing = [b for b, chosen in enumerate(order.targets) if chosen == target]
        for fired, salvo in _salvos(bearing.conditions, firing, bearing.dice):
            attacks.append(Attack(order.ship, target, fired, salvo, bearing.conditions.edges))
    return tuple(sorted(attacks, key=lambda attack: attack.batteries))


def judge_fire(scene: Scene, ships: Sequence[Ship], order: Fire) -> None:
    card, aims = scene.cards[order.ship], targets_of(scene, ships, order.ship)
    if len(order.targets) != len(card.batteries):
        raise Illegal(f"She has {len(card.batteries)} batteries, and each needs a target or none.")
    beams: dict[int, str] = {}
    for battery, target in enumerate(order.targets):
        if target is None:
            continue
        if target not in aims or not aims[target].dice[battery]:
            raise Illegal(f"Her {card.battery_names[battery]} battery cannot fire at that ship.")
        mounting = card.batteries[battery].mounting
        if mounting in ("port", "starboard") and beams.setdefault(target, mounting) != mounting:
            raise Illegal("A ship alongside lies to port or to starboard, not both.")
