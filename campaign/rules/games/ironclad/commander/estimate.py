"""Who is likely to win, and how soon, judged without playing on."""

from collections.abc import Sequence
from math import fsum

from campaign.rules.games.ironclad.combat.targets import aim
from campaign.rules.games.ironclad.model.board import SQUARES
from campaign.rules.games.ironclad.model.position import Position, Ship
from campaign.rules.games.ironclad.model.scene import Scene

# In an exchange of fire, strength goes as guns times hull, and a small lead grows.
SHARPNESS = 1.3
SHARE_OF_HER_BEST = 0.55
"""How much of her best salvo a ship lands in a usual turn."""
A_RAM_BOW = 0.4
"""In points of hull a turn."""
A_WAY_OUT = 7
"""The points of speed that it takes to cross the board and leave, with the turns on the way."""


def _best_salvo(scene: Scene, firer: int, guns: tuple[int, ...], target: int) -> float:
    key = ("best salvo", firer, guns, target)
    if key not in scene.memo:
        steady = scene.steady_aim and scene.cards[firer].speed > 0
        aims = (aim(scene, firer, guns, "b2", 0, target, square, steady=steady) for square in SQUARES)
        scene.memo[key] = max((bearing.total for bearing in aims if bearing), default=0.0)
    best: float = scene.memo[key]
    return best


def _fit(scene: Scene, ships: Sequence[Ship], side: int) -> list[int]:
    return [
        i for i in scene.fleets[side] if ships[i].status in ("fighting", "reserve") and not scene.is_critical(ships, i)
    ]


def _gunfire(scene: Scene, ships: Sequence[Ship], firers: Sequence[int], targets: Sequence[int]) -> float:
    return fsum(_best_salvo(scene, i, ships[i].guns, j) for i in firers for j in targets) / len(targets)


def _staying_power(scene: Scene, ships: Sequence[Ship], fleet: Sequence[int]) -> int:
    return sum(ships[i].hull - scene.critical_points[i] + 1 for i in fleet)


def quarry_of(scene: Scene, side: int) -> int | None:
    """The one enemy that the side wins by beating, if its terms name one."""
    key = ("quarry", side)
    if key not in scene.memo:
        named = {ship for goal in scene.setup.sides[side].goals for ship in goal.beat}
        scene.memo[key] = scene.ids.index(named.pop()) if len(named) == 1 else None
    quarry: int | None = scene.memo[key]
    return quarry


def share_of_strength(scene: Scene, ships: Sequence[Ship], side: int) -> float:
    fit = [_fit(scene, ships, number) for number in (0, 1)]
    if not (fit[0] and fit[1]):
        return 0.5 + 0.45 * (bool(fit[side]) - bool(fit[1 - side]))
    strengths = [
        ((_gunfire(scene, ships, ours, theirs) + 0.3) * _staying_power(scene, ships, ours)) ** SHARPNESS
        for ours, theirs in (fit, fit[::-1])
    ]
    share: float = strengths[side] / sum(strengths)
    return share


def estimate(scene: Scene, position: Position, side: int) -> float | None:
    """None where victory terms or errands make strength a poor guide."""
    if any(force.goals for force in scene.setup.sides) or any(ship.errand != "fight" for ship in scene.setup.ships):
        return None
    return share_of_strength(scene, position.ships, side)


def turns_to_win(scene: Scene, ships: Sequence[Ship], side: int) -> float:
    """By gunfire on its quarry or on every enemy that fights, or sooner if it can also win by getting away."""
    quarry, ours = quarry_of(scene, side), _fit(scene, ships, side)
    fighters = [i for i in _fit(scene, ships, 1 - side) if any(ships[i].guns)]
    targets = fighters if quarry is None else [quarry]
    if not targets:
        return 0.0
    blows = SHARE_OF_HER_BEST * _gunfire(scene, ships, ours, targets)
    blows += A_RAM_BOW * sum(scene.cards[i].ram_bow for i in ours)
    pace = max(blows, 0.01) / max(1, _staying_power(scene, ships, targets))
    for goal in scene.setup.sides[side].goals:
        for runner in map(scene.ids.index, goal.escape):
            pace += 1 / (scene.setup.ships[runner].start.turn + A_WAY_OUT / max(1, scene.cards[runner].speed))
    return 1 / pace
