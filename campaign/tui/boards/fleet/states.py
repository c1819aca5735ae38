"""What is the matter with a ship in a fleet action, and why her guns have no target."""

from typing import Any

from campaign.rules.shared.fleet.attack import BEAMS, NOT_BEARING, OUT_OF_RANGE
from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.firing import Gunnery
from campaign.rules.shared.fleet.position import Aim, Position, show_distance
from campaign.tui.toolkit.styled_text import Span

FLAGS = {"division": "flagship", "fleet": "fleet flagship"}


def states(battle: AnyFleetBattle, position: Position[Any], index: int) -> list[Span]:
    found = [] if battle.may_turn(position, index) else [("helm jammed", "warn")]
    if not (battle.speed(position, index) or index in battle.forts):
        found.append(("cannot move", "warn"))
    found += [(handicap, "warn") for handicap in battle.handicaps(position, index)]
    flag = battle.setup.ships[index].start.flag
    return [*found, (FLAGS[flag], "muted")] if flag else found


def why_idle(gunnery: Gunnery, index: int, battery: int) -> str:
    """Why a weapon is not fired at the nearest enemy."""
    battle, ships = gunnery.battle, gunnery.position.ships
    enemies = (enemy for enemy in battle.fleets[1 - battle.sides[index]] if ships[enemy].status == "fighting")
    sight, enemy = min((battle.waters.sight(ships[index], ships[enemy]), enemy) for enemy in enemies)
    name, why = battle.names[enemy], gunnery.prospect(Aim(index, battery, enemy), sight)
    unseen = battle.sight_limit(gunnery.position, index) < sight.range <= max(battle.bands(index), default=0)
    if unseen or why == OUT_OF_RANGE or sight.range > battle.reach(gunnery.position, index) > 0:
        distance = show_distance(round(sight.range, -2))
        return f"{name} is out of {'sight' if unseen else 'range'}, at {distance} {battle.waters.unit}"
    if why == NOT_BEARING:
        return f"{name} is {'to ' if sight.arc in BEAMS else ''}{sight.arc}"
    if isinstance(why, str):
        return why
    blocker = battle.waters.blocker(ships, index, enemy)
    return "it is too long a shot" if blocker is None else f"{battle.names[blocker]} is in the way"
