"""The board as plain shapes."""

from campaign.core.compass import COMPASS
from campaign.rules.drawing import Counter, Drawing, Patch
from campaign.rules.games.ironclad.model.board import SQUARES, STEPS, ZONES
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene

MARGIN = 0.5
SIDE = 3 + 2 * MARGIN


def _patch(scene: Scene, position: Position, place: str) -> Patch:
    if place in SQUARES:
        patch = Patch("water", place, SQUARES[place][0] + MARGIN, SQUARES[place][1] + MARGIN, 1, 1)
        ground = scene.ground
        if place in ground.land or place in ground.shoals:
            return patch._replace(kind="land" if place in ground.land else "shoal")
        return patch._replace(kind="boom" if place in position.booms else "mines" if place in ground.mines else "water")
    spans = {-1: (0.0, MARGIN), 0: (MARGIN, 3.0), 1: (3 + MARGIN, MARGIN)}
    (x, width), (y, height) = (spans[step] for step in STEPS[list(ZONES).index(place)])
    return Patch("margin", place, x, y, width, height)


def drawing(scene: Scene, position: Position) -> Drawing:
    patches = {place: _patch(scene, position, place) for place in (*COMPASS, *SQUARES)}
    shown = [(n, ship) for n, ship in enumerate(position.ships) if ship.status in ("fighting", "silenced")]
    counters = []
    for index, ship in shown:
        patch, sharing = patches[ship.place], [n for n, other in shown if other.place == ship.place]
        along = (sharing.index(index) + 1) / (len(sharing) + 1)
        heading = None if ship.place in ZONES or scene.forts[index] else 45.0 * ship.heading
        counters.append(Counter(index, patch.x + patch.width * along, patch.y + patch.height * along, heading))
    return Drawing(SIDE, SIDE, 0.62, tuple(patches.values()), tuple(counters))
