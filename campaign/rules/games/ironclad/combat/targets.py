"""Which batteries bear on whom, and what they can expect to do."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.combat.gunnery import Salvo, pool
from campaign.rules.games.ironclad.combat.odds import mean_damage
from campaign.rules.games.ironclad.model.board import SQUARES, bears_on, midway
from campaign.rules.games.ironclad.model.position import Fire, Ship
from campaign.rules.games.ironclad.model.scene import Scene


class Aim(NamedTuple):
    """What one ship can bring to bear on one enemy, battery by battery."""

    dice: tuple[int, ...]
    means: tuple[float, ...]
    """The damage to be expected. Alongside, only her better beam counts."""
    total: float


class Attack(NamedTuple):
    firer: int
    target: int
    batteries: tuple[int, ...]
    salvo: Salvo


def aim(scene: Scene, firer: int, guns: tuple[int, ...], origin: str, heading: int, target: int, at: str) -> Aim | None:
    """None if nothing bears. The line of fire is not considered."""
    key = (firer, guns, origin, heading, target, at)
    try:
        known: Aim | None = scene.memo[key]
    except KeyError:
        known = scene.memo[key] = _aim(scene, *key)
    return known


def _aim(
    scene: Scene, firer: int, guns: tuple[int, ...], origin: str, heading: int, target: int, at: str
) -> Aim | None:
    if origin not in SQUARES or at not in SQUARES:
        return None
    batteries, distance = scene.cards[firer].batteries, scene.range(origin, at)
    dice = tuple(
        left * bears_on(battery.mounting, origin, heading, at, scene.wide_bow) // 2
        if scene.reaches(battery.penetration, origin, at)
        else 0
        for battery, left in zip(batteries, guns, strict=True)
    )
    if not any(dice):
        return None
    aims = []
    for unused in ("starboard", "port") if origin == at else ("",):
        firing = [b for b, count in enumerate(dice) if count and batteries[b].mounting != unused]
        means = [0.0] * len(dice)
        for attack in _attacks(scene, firer, target, firing, dice, distance):
            share = mean_damage(attack.salvo) / sum(dice[b] for b in attack.batteries)
            for b in attack.batteries:
                means[b] = share * dice[b]
        aims.append(Aim(dice, tuple(means), fsum(means)))
    return max(aims, key=lambda aim: aim.total)


def _attacks(
    scene: Scene, firer: int, target: int, firing: Sequence[int], dice: Sequence[int], distance: int
) -> Iterator[Attack]:
    edition, armour, high = scene.edition, scene.cards[target].armour_against, scene.aims_high[firer]
    guns = [(dice[b], scene.cards[firer].batteries[b].penetration) for b in firing]
    if not edition.pooled:
        for b, (count, penetration) in zip(firing, guns, strict=True):
            yield Attack(firer, target, (b,), Salvo(edition, count, penetration, armour(penetration), distance, high))
    elif guns:
        yield Attack(firer, target, tuple(firing), pool(edition, guns, armour, distance)._replace(high=high))


def is_blocked(scene: Scene, ships: Sequence[Ship], origin: str, at: str) -> bool:
    between = midway(origin, at)
    if between is None:
        return False
    return between in scene.land or any(ship.place == between and ship.status == "fighting" for ship in ships)


def targets_of(scene: Scene, ships: Sequence[Ship], index: int) -> dict[int, Aim]:
    """The enemies that she may fire at now."""
    ship = ships[index]
    found: dict[int, Aim] = {}
    if ship.status != "fighting" or (scene.breaks_off[index] and scene.has_broken_off(ships, index)):
        return found
    critical = ship.hull <= scene.critical_points[index]
    for enemy in scene.enemies[index]:
        other = ships[enemy]
        if other.status != "fighting" or (critical and (enemy not in ship.rammed_with or other.place != ship.place)):
            continue
        bearing = aim(scene, index, ship.guns, ship.place, ship.heading, target=enemy, at=other.place)
        if bearing and not is_blocked(scene, ships, ship.place, other.place):
            found[enemy] = bearing
    return found


def best_fire(scene: Scene, ships: Sequence[Ship], index: int, first: int | None = None) -> Fire:
    """Each battery at the enemy that it can hurt most, or at `first` if it bears on her."""
    aims = targets_of(scene, ships, index)
    if len(aims) == 1:
        ((enemy, only),) = aims.items()
        return Fire(index, tuple([enemy if mean else None for mean in only.means]))

    def worth(battery: int, enemy: int) -> tuple[bool, float]:
        # An enemy near her critical point is worth finishing, and one past it is no longer a threat.
        margin = ships[enemy].hull - scene.critical_points[enemy]
        return enemy == first, aims[enemy].means[battery] * (1 + 1 / margin if margin > 0 else 0.5)

    targets: list[int | None] = []
    for battery in range(len(ships[index].guns)):
        bearing = [enemy for enemy in aims if aims[enemy].means[battery]]
        targets.append(max(bearing, key=lambda enemy: worth(battery, enemy), default=None))
    return Fire(index, tuple(targets))


def attacks_in(scene: Scene, ships: Sequence[Ship], order: Fire) -> list[Attack]:
    """The salvos that a legal order makes, in the order of her batteries."""
    ship = ships[order.ship]
    key = (order, ship.guns, ship.place, ship.heading, *[ships[t].place for t in order.targets if t is not None])
    if key not in scene.memo:
        scene.memo[key] = sorted(_attacks_in(scene, ships, order), key=lambda attack: attack.batteries)
    attacks: list[Attack] = scene.memo[key]
    return _strengthened(attacks, ship.first_volley) if ship.first_volley and attacks else attacks


def _strengthened(attacks: Sequence[Attack], dice: int) -> list[Attack]:
    """With more dice for the battery that will do most with them."""
    best = max(attacks, key=lambda attack: mean_damage(attack.salvo) / attack.salvo.dice)
    stronger = best._replace(salvo=best.salvo._replace(dice=best.salvo.dice + dice))
    return [stronger if attack is best else attack for attack in attacks]


def _attacks_in(scene: Scene, ships: Sequence[Ship], order: Fire) -> Iterator[Attack]:
    ship = ships[order.ship]
    for target in dict.fromkeys(order.targets):
        if target is not None:
            at = ships[target].place
            bearing = aim(scene, order.ship, ship.guns, ship.place, ship.heading, target=target, at=at)
            assert bearing
            firing = [b for b, chosen in enumerate(order.targets) if chosen == target]
            yield from _attacks(scene, order.ship, target, firing, bearing.dice, scene.range(ship.place, at))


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
