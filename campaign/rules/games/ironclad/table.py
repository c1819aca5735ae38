"""The 3 x 3 game's set-up, for a real board."""

from collections.abc import Iterator

from campaign.core.names import listed
from campaign.rules.games.ironclad.drawing import drawing
from campaign.rules.games.ironclad.model.board import SQUARES
from campaign.rules.games.ironclad.model.scene import LIGHT_RULES, Scene
from campaign.rules.games.ironclad.turn.ending import QUIET_TURNS
from campaign.rules.table_set_up import TableSetUp

BOARD = "A board of 3 by 3 squares, with a1 in the south-west. A ship in a zone comes on from there."


def table_set_up(scene: Scene) -> TableSetUp:
    opening = scene.opening()
    starts = [_start(scene, index, ship.status == "reserve") for index, ship in enumerate(opening.ships)]
    exits = [f"zone {listed(side.exits, 'or')}" if side.exits else "" for side in scene.setup.sides]
    ending = f"at nightfall after turn {scene.ground.nightfall}, or after {QUIET_TURNS} turns with no attack"
    headings = "Starts", "Heading", "Remarks"
    return TableSetUp(BOARD, drawing(scene, opening), headings, starts, exits, ending, list(_ground(scene)))


def _start(scene: Scene, index: int, in_reserve: bool) -> tuple[str, str, str]:
    start = scene.setup.ships[index].start
    watched = listed(scene.names[other] for other in scene.breaks_off[index])
    remarks = {
        "a fort": scene.forts[index],
        "in reserve, until a friend has gone": in_reserve,
        f"{'may first move' if start.at in SQUARES else 'comes on'} in turn {start.turn}": start.turn > 1,
        "aground for good": start.aground,
        "aground, until a friend next to her tows her off": start.stranded,
        "under sail": start.under_sail,
        f"breaks off with {watched} critical": bool(watched),
    }
    return (
        start.at if start.at in SQUARES else f"zone {start.at}",
        start.heading if start.at in SQUARES and not scene.forts[index] else "",
        "; ".join(words for words, applies in remarks.items() if applies),
    )


def _ground(scene: Scene) -> Iterator[tuple[str, str]]:
    ground = scene.ground
    if ground.land:
        yield "Land", f"In {listed(ground.land)}. It cannot be entered, and blocks fire across it."
    if ground.shoals:
        floats = "; ".join(f"{square} floats ships up to {size}" for square, size in ground.shoals.items())
        yield "Shoals", f"{floats}. A larger one goes aground, and refloats on 5+."
    if ground.booms:
        yield "Booms", f"In {listed(ground.booms)}. A ship that enters rams it, breaks it and stops."
    if ground.mines:
        yield "Mines", f"In {listed(ground.mines)}. On 5+ they do two ram dice of damage to a ship that enters."
    if ground.wind:
        yield "Wind", f"From the {ground.wind}. A ship under sail cannot move straight into it."
    yield "Weather", LIGHT_RULES[ground.light] or "Clear daylight."
