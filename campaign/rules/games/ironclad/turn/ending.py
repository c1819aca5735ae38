"""When a battle is over, and who has won it."""

from collections.abc import Sequence

from campaign.core.ledger import HULL
from campaign.core.names import agreeing
from campaign.rules.battle import Standing, Verdict
from campaign.rules.games.ironclad.model.board import SQUARES
from campaign.rules.games.ironclad.model.position import Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.shared.goals import Tally, is_met, is_settled, wording

QUIET_TURNS = 6


def is_gone(scene: Scene, ships: Sequence[Ship], side: int) -> bool:
    for index in scene.fleets[side]:  # noqa: SIM110 (asked after every move, and a loop is quicker)
        if ships[index].status in ("fighting", "reserve"):
            return False
    return True


def holder(scene: Scene, ships: Sequence[Ship]) -> int | None:
    """The side that alone has a ship on the board that is not critical."""
    standing = [side for side in (0, 1) if _stands(scene, ships, side)]
    return standing[0] if len(standing) == 1 else None


def _stands(scene: Scene, ships: Sequence[Ship], side: int) -> bool:
    for index in scene.fleets[side]:
        ship = ships[index]
        fit = ship.status in ("fighting", "reserve") and ship.hull > scene.critical_points[index]
        if fit and (ship.place in SQUARES or is_gone(scene, ships, 1 - side)):
            return True
    return False


def has_escaped(scene: Scene, ships: Sequence[Ship], index: int) -> bool:
    return ships[index].status == "left" and ships[index].place in scene.exits[index]


def beaten(scene: Scene, ships: Sequence[Ship]) -> set[str]:
    return {scene.ids[i] for i, ship in enumerate(ships) if ship.status in ("sunk", "struck", "silenced")}


def _tally(scene: Scene, ships: Sequence[Ship], side: int) -> Tally:
    # With no enemy left, nothing can stop her leaving.
    unopposed = is_gone(scene, ships, 1 - side)
    escaped = {
        scene.ids[index]
        for index in scene.fleets[side]
        if has_escaped(scene, ships, index) or (unopposed and ships[index].status in ("fighting", "reserve"))
    }
    return Tally(beaten(scene, ships), escaped, holder(scene, ships) == side)


def reason_to_stop(scene: Scene, ships: Sequence[Ship]) -> str:
    """Why the battle ends here and now, if it does."""
    for ship in ships:
        if ship.status != "fighting":
            return _reason_to_stop(scene, ships)
    return ""


def _reason_to_stop(scene: Scene, ships: Sequence[Ship]) -> str:
    for side, force in enumerate(scene.setup.sides):
        for goal in force.goals:
            if is_settled(goal, _tally(scene, ships, side)):
                return f"the goal was to {wording([goal], dict(zip(scene.ids, scene.names, strict=True)))}"
    for side, force in enumerate(scene.setup.sides):
        if is_gone(scene, ships, side):
            return f"{agreeing(force.name, 'has')} no ship left in the battle"
    return ""


def reason_for_last_turn(scene: Scene, turn: int, last_attack: int) -> str:
    """Why there is no turn after this one, if there is none."""
    if turn >= scene.ground.nightfall:
        return "night has fallen"
    return f"{QUIET_TURNS} turns have passed without an attack" if turn - last_attack >= QUIET_TURNS else ""


def _winner(scene: Scene, tallies: Sequence[Tally]) -> int | None:
    winners = [
        side
        for side, (force, tally) in enumerate(zip(scene.setup.sides, tallies, strict=True))
        if (any(is_met(goal, tally) for goal in force.goals) if force.goals else tally.holds)
    ]
    return winners[0] if len(winners) == 1 else None


def verdict(scene: Scene, ships: Sequence[Ship], reason: str) -> Verdict:
    if not scene.has_goals:
        return Verdict(holder(scene, ships), reason)
    return Verdict(_winner(scene, [_tally(scene, ships, side) for side in (0, 1)]), reason)


def winner_from(scene: Scene, standings: Sequence[Standing]) -> int | None:
    ends = list(zip(scene.setup.ships, standings, strict=True))
    critical = {s.id for s, end in ends if s.card.hull - end.damage.get(HULL, 0) <= s.card.critical_point}
    fit = {ship.side for ship, end in ends if end.present and ship.id not in critical}
    lost = {ship.id for ship, end in ends if end.fate != "afloat" or (ship.fort and ship.id in critical)}
    present = {ship.side for ship, end in ends if end.present}
    escaped = {ship.id for ship, end in ends if end.escaped or (end.present and present == {ship.side})}
    return _winner(scene, [Tally(lost, escaped, fit == {side}) for side in (0, 1)])
