"""Where each ship is, and how she looks, part of the way through a round."""

import math
from collections.abc import Sequence
from itertools import pairwise

from campaign.pictures.battle import gunfire, hulls
from campaign.pictures.battle.hulls import Figure
from campaign.pictures.shapes import Point, Shape, between, towards
from campaign.tui.boards.show.script import Moment


def course(start: Figure, end: Figure, share: float) -> Point:
    """A curve that leaves on her old heading and arrives on her new one."""
    pull = math.dist(start.at, end.at) / 3
    points = [start.at, towards(start.at, start.heading, pull), towards(end.at, end.heading, -pull), end.at]
    while len(points) > 1:
        points = [between(one, other, share) for one, other in pairwise(points)]
    return points[0]


def part_way(start: Figure, moved: Figure, end: Figure, moment: Moment) -> Figure:
    return _settling(moved, end, moment.settled) if moment.settled else _sailing(start, moved, moment.sailed)


def _sailing(start: Figure, end: Figure, share: float) -> Figure:
    eased, turn = share * share * (3 - 2 * share), (end.heading - start.heading + 180) % 360 - 180
    return start._replace(
        at=course(start, end, eased),
        heading=start.heading + turn * eased,
        length=start.length + (end.length - start.length) * eased,
        under_way=end.under_way,
    )


def _settling(start: Figure, end: Figure, share: float) -> Figure:
    """She drifts to where her wreck will lie, and fades if she is sinking or leaving."""
    going = start.state != end.state and end.state in ("sunk", "left")
    return end._replace(
        at=between(start.at, end.at, share),
        length=start.length + (end.length - start.length) * share,
        state=start.state,
        opacity=1 - share if going else 1,
    )


def afloat(figures: Sequence[Figure], bare: bool) -> list[Shape]:
    """Wrecks, then wakes, then hulls."""
    figures = [figure for figure in figures if figure.length >= hulls.SMALLEST_HULL]
    shapes = [shape for figure in figures if figure.state == "sunk" for shape in hulls.wreck(figure)]
    for figure in figures:
        if figure.state == "fighting" and figure.under_way:
            shapes += hulls.wake(figure)
    for figure in sorted(figures, key=lambda figure: figure.state == "fighting"):
        if figure.state not in ("sunk", "left"):
            shapes += hulls.hull(figure, bare)
    return shapes


def aloft(now: Figure, end: Figure, moment: Moment, downwind: float) -> list[Shape]:
    """Her smoke, her flag, and the water that closes over her."""
    shapes: list[Shape] = []
    settled, clock = moment.settled, moment.sailed + moment.fired + moment.settled
    if now.burning and now.state != "left":
        shapes += gunfire.blaze(now.along(-0.15), max(0.8, now.length / 9), downwind, clock)
    if end.state == "struck" and now.length >= hulls.SMALLEST_HULL and (settled or now.state == "struck"):
        shapes += hulls.colours(now, 1 if now.state == "struck" else settled)
    if end.state == "sunk" != now.state and settled:
        shapes += gunfire.ripples(now.at, now.length, settled)
    return shapes
