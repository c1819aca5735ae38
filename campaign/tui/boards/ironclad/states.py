"""What is the matter with a ship, that her gauge does not show."""

from campaign.rules.games.ironclad.commander import arcs
from campaign.rules.games.ironclad.model.board import SQUARES
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.tui.toolkit.styled_text import Span


def states(scene: Scene, position: Position, index: int) -> list[Span]:
    ships, ship = position.ships, position.ships[index]
    found = [("on fire", "bad bold")] * ship.burning + [("aground", "warn")] * ship.aground
    if position.phase == "over":
        return found
    if ship.place not in SQUARES:
        return found + [(f"comes on in turn {ship.due}", "muted")] * (ship.due > position.turn)
    if (reason := arcs.why_silent(scene, ships, index)) in ("", arcs.NO_ENEMY):
        return found
    return [
        *found,
        (f"{'cannot fire' if arcs.why_no_fire(scene, ships, index) else 'no gun bears'}: {reason}", "muted"),
    ]
