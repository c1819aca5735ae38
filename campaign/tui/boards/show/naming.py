"""Naming the ships in a frame, and saying what has just befallen them."""

from collections.abc import Mapping, Sequence

from campaign.pictures.battle.hulls import Figure
from campaign.pictures.tags import Cell, Tags, width_of
from campaign.tui.boards.show.ship_tag import ShipTag

ROOM_FOR_A_GAUGE = 12


def name_ships(
    tags: Tags, texts: Mapping[int, ShipTag], figures: Sequence[Figure], bodies: Mapping[int, set[Cell]]
) -> None:
    """The texts come in order of interest, and the first get the best places."""
    roomy = {index for index in texts if figures[index].length >= ROOM_FOR_A_GAUGE}
    for index, text in reversed(list(texts.items())):
        # Where it is tight, her loss is written on her, or it might be taken for another's.
        if index not in roomy and (on_her := text.on_her()):
            bodies[index].update(tags.over(figures[index].at, on_her))
    for index, text in texts.items():
        figure, forms = figures[index], list(text.forms(index in roomy))
        others = {cell for other in texts if other != index for cell in bodies[other]}
        below = figure.at[1] > tags.height
        if any(tags.beside(bodies[index], form, below, shun=others) for form in forms):
            continue
        # Touching another ship, a narrow tag is the least likely to be taken for hers.
        narrow = sorted(forms, key=lambda form: max(map(width_of, form)))
        squeezes = [(form, 0) for form in narrow if text.matters and text.blame and len(form) > 2]
        squeezes += [(narrow[0], off) for off in ((0, 1, 2) if text.matters else (0,))]
        if any(tags.beside(bodies[index], form, below, off) for form, off in squeezes):
            continue
        if not text.lettered or index in roomy:
            tags.over(figure.at, text._replace(lettered=figure.state == "fighting").on_her())
