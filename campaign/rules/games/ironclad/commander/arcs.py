"""Why a ship, or one of her batteries, cannot fire."""

from collections.abc import Sequence

from campaign.rules.games.ironclad.combat.targets import aim_between, is_blocked, targets_of
from campaign.rules.games.ironclad.model.board import SQUARES, bearing, midway, range_between
from campaign.rules.games.ironclad.model.position import Ship
from campaign.rules.games.ironclad.model.scene import Scene

# Up to each bearing off the bow. They are the arcs of the rules, by name.
QUARTERS = ((27, "ahead"), (45, "off the {} bow"), (117, "to {}"), (135, "off the {} quarter"), (180, "astern"))
AWAY, NO_ENEMY = "she is off the board", "no enemy is on the board"


def _enemies_in_sight(scene: Scene, ships: Sequence[Ship], index: int) -> list[int]:
    return [n for n in scene.enemies[index] if ships[n].status == "fighting" and ships[n].place in SQUARES]


def why_no_fire(scene: Scene, ships: Sequence[Ship], index: int) -> str:
    """What keeps every gun of hers silent, wherever it points. Blank if nothing does."""
    ship = ships[index]
    if targets_of(scene, ships, index):
        return ""
    if ship.status != "fighting" or ship.place not in SQUARES:
        return AWAY
    if not any(ship.guns):
        return "she has no guns"
    if scene.is_critical(ships, index):
        return "she is critical"
    if scene.has_broken_off(ships, index):
        return "she has orders to break off"
    return "" if _enemies_in_sight(scene, ships, index) else NO_ENEMY


def why_silent(scene: Scene, ships: Sequence[Ship], index: int) -> str:
    """The chief reason why she has no shot at all. Blank if she has one."""
    if targets_of(scene, ships, index):
        return ""
    return why_no_fire(scene, ships, index) or next(iter(idle_batteries(scene, ships, index)))


def idle_batteries(scene: Scene, ships: Sequence[Ship], index: int) -> dict[str, list[int]]:
    """Her working batteries that have no target, by the reason. Ask `why_no_fire` first."""
    aims, reasons = targets_of(scene, ships, index).values(), dict[str, list[int]]()
    nearest = min(
        _enemies_in_sight(scene, ships, index), key=lambda n: range_between(ships[index].place, ships[n].place)
    )
    for battery, dice in enumerate(ships[index].guns):
        if dice and not any(found.dice[battery] for found in aims):
            reasons.setdefault(_why_idle(scene, ships, index, battery, nearest), []).append(battery)
    return reasons


def _why_idle(scene: Scene, ships: Sequence[Ship], index: int, battery: int, enemy: int) -> str:
    ship, at, name = ships[index], ships[enemy].place, scene.names[enemy]
    gun = scene.cards[index].batteries[battery]
    if scene.is_in_the_fog(ship.place, at):
        return f"{name} is hidden by the fog"
    if not scene.bears(gun.mounting, ship.place, ship.heading, at):
        return f"{name} is {_quarter(ship, at)}"
    if not scene.reaches(gun.penetration, ship.place, at):
        return f"{name} is out of range"
    found = aim_between(scene, ships, index, enemy)
    if not (found and found.dice[battery]):
        return "half arc leaves no whole die"
    if not is_blocked(scene, ships, ship.place, at):
        return "she is critical"
    between = midway(ship.place, at)
    blockers = (scene.names[n] for n, other in enumerate(ships) if (other.place, other.status) == (between, "fighting"))
    return f"{next(blockers, 'land')} is in the way"


def _quarter(ship: Ship, at: str) -> str:
    if at == ship.place:
        return "alongside"
    angle = bearing(ship.place, ship.heading, at)
    return next(name for limit, name in QUARTERS if abs(angle) <= limit).format("port" if angle < 0 else "starboard")
