"""What is the matter with a ship, that her gauge does not show."""

from campaign.rules.games.ironclad.combat.targets import targets_of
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
        return [*found, (f"comes on in turn {ship.due}" if ship.due > position.turn else "off the board", "muted")]
    if reason := arcs.why_no_fire(scene, ships, index):
        return found if reason.startswith("no enemy") else [*found, (f"cannot fire: {reason}", "muted")]
    if targets_of(scene, ships, index):
        return found
    return [*found, (f"no gun bears: {next(iter(arcs.idle_batteries(scene, ships, index)))}", "muted")]
