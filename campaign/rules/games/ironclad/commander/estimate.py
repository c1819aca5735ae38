"""Who is likely to win, judged from the ships' strength alone."""

from campaign.rules.games.ironclad.combat.targets import aim
from campaign.rules.games.ironclad.model.board import SQUARES
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene

# In an exchange of fire, strength goes as guns times hull, and a small lead grows.
SHARPNESS = 1.3


def _best_salvo(scene: Scene, firer: int, guns: tuple[int, ...], target: int) -> float:
    key = ("best salvo", firer, guns, target)
    if key not in scene.memo:
        aims = (aim(scene, firer, guns, "b2", 0, target=target, at=square) for square in SQUARES)
        scene.memo[key] = max((bearing.total for bearing in aims if bearing), default=0.0)
    best: float = scene.memo[key]
    return best


def estimate(scene: Scene, position: Position, side: int) -> float | None:
    """None where victory terms or errands make strength a poor guide."""
    if any(force.goals for force in scene.setup.sides) or any(ship.errand != "fight" for ship in scene.setup.ships):
        return None
    ships = position.ships
    fit = [
        [i for i in fleet if ships[i].status in ("fighting", "reserve") and not scene.is_critical(ships, i)]
        for fleet in scene.fleets
    ]
    if not (fit[0] and fit[1]):
        return 0.5 + 0.45 * (bool(fit[side]) - bool(fit[1 - side]))
    strengths = []
    for ours, theirs in (fit, fit[::-1]):
        guns = sum(_best_salvo(scene, i, ships[i].guns, j) for i in ours for j in theirs) / len(theirs)
        hull = sum(ships[i].hull - scene.critical_points[i] + 1 for i in ours)
        strengths.append(((guns + 0.3) * hull) ** SHARPNESS)
    share: float = strengths[side] / sum(strengths)
    return share
