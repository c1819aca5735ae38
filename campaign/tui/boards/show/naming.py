"""Naming the ships in a frame, and saying what has just befallen them."""

from collections.abc import Mapping, Sequence

from campaign.pictures.battle.hulls import Figure
from campaign.pictures.tags import Cell, Tags
from campaign.tui.boards.show.ship_tag import ShipTag

ROOM_FOR_A_GAUGE = 12


def name_ships(
    tags: Tags, texts: Mapping[int, ShipTag], figures: Sequence[Figure], bodies: Mapping[int, set[Cell]]
) -> None:
    """The texts come in order of interest, and the first get the best places."""
    for index, text in texts.items():
        if text.lettered:
            bodies[index].update(tags.over(figures[index].at, text.initial))
    for index, text in texts.items():
        figure, forms = figures[index], list(text.forms(figures[index].length >= ROOM_FOR_A_GAUGE))
        others = {cell for other in texts if other != index for cell in bodies[other]}
        below = figure.at[1] > tags.height
        # A name that touches another ship might be taken for hers, so that is the last resort.
        tries = [(0, others), (0, set()), *([(1, set[Cell]()), (2, set[Cell]())] if text.matters else ())]
        if any(tags.beside(bodies[index], form, below, off, shun) for off, shun in tries for form in forms):
            continue
        if figure.state == "fighting" and not text.lettered:
            tags.over(figure.at, text.initial)
        if text.harm:
            tags.beside(bodies[index], [[(f"-{text.harm}", "bad chip")]])
