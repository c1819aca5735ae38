"""Ships from above. Each plan is one unit long, and points right."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from campaign.core.compass import arrow
from campaign.pictures.shapes import Label, Point, Polygon, Shape, Stroke, box, disc, oval, placed, smoothed, towards
from campaign.pictures.tags import Cell, cell_of
from campaign.rules.card_schema import ShipKind

State = Literal["fighting", "left", "struck", "silenced", "sunk"]

SMALLEST_HULL = 4.2
"""A shorter ship would be a blot, so she is shown in type."""
ROOM_FOR_A_DECK = 7
"""The shortest ship on which turrets and funnels can be made out."""
ROOM_FOR_MASTS = 12
LEAST_BEAM = 2


class Figure(NamedTuple):
    """A ship as she is drawn."""

    kind: ShipKind
    paint: str
    at: Point
    heading: float
    length: float
    state: State = "fighting"
    under_way: bool = True
    burning: bool = False
    opacity: float = 1

    @property
    def beam(self) -> float:
        return max(LEAST_BEAM, self.length * PLANS[self.kind].beam)

    def along(self, share: float) -> Point:
        """A point on her keel, from -0.5 at the stern to 0.5 at the bow."""
        return towards(self.at, self.heading, share * self.length)


class Plan(NamedTuple):
    beam: float
    deck: Sequence[Polygon | Stroke] = ()


def _mirrored(half: Sequence[Point]) -> list[Point]:
    return [*half, *((x, -y) for x, y in reversed(half))]


def _sail(x: float, reach: float, belly: float) -> Polygon:
    return Polygon(
        _mirrored([(x - 0.03, 0), (x - 0.045, reach), (x + belly / 2, reach * 0.8), (x + belly, 0)]), "canvas"
    )


def _masts(*places: float) -> list[Polygon | Stroke]:
    return [oval((x, 0), 0.04, 0.1, "canvas") for x in places]


def _turret(x: float, radius: float, guns: float) -> list[Polygon | Stroke]:
    return [disc((x, 0), radius, "iron"), Stroke([(x, 0), (x + guns, 0)], "iron")]


def _funnel(x: float, radius: float = 0.055) -> Polygon:
    return disc((x, 0), radius, "iron")


_DECK = Polygon(_mirrored([(-0.4, 0.06), (0.14, 0.07), (0.33, 0)]), "iron", 0.3)
_CASEMATE = Polygon(_mirrored([(-0.36, 0.05), (-0.28, 0.1), (0.12, 0.1), (0.23, 0.03)]), "iron", 0.65)
_CORNER = [(0.32, 0.16), (0.44, 0.16), (0.44, 0.44), (0.16, 0.44), (0.16, 0.32)]
_BASTIONS = _mirrored([*_CORNER, *((-x, y) for x, y in reversed(_CORNER))])

PLANS: dict[ShipKind, Plan] = {
    "fort": Plan(0.85, [box(-0.18, -0.18, 0.36, 0.36, "iron", 0.6)]),
    "monitor": Plan(0.33, _turret(-0.02, 0.12, 0.24)),
    "casemate": Plan(0.32, [_CASEMATE, _funnel(-0.05)]),
    "ironclad": Plan(0.31, [_CASEMATE, *_masts(-0.24, 0.12)]),
    "masted cruiser": Plan(0.29, [_DECK, *_masts(-0.31, -0.07, 0.17)]),
    "frigate": Plan(0.27, [_DECK, _sail(-0.3, 0.2, 0.06), _sail(-0.07, 0.27, 0.08), _sail(0.16, 0.22, 0.07)]),
    "gunboat": Plan(0.32, [box(-0.34, -0.08, 0.34, 0.16, "iron", 0.45), _funnel(0.1, 0.07)]),
    "merchant": Plan(
        0.31, [box(-0.38, -0.07, 0.2, 0.14, "timber"), box(0.06, -0.07, 0.2, 0.14, "timber"), _funnel(-0.06)]
    ),
    "battleship": Plan(0.26, [_DECK, *_turret(0.16, 0.07, 0.16), _funnel(-0.05), *_turret(-0.27, 0.07, -0.16)]),
    "cruiser": Plan(0.2, [_funnel(-0.2, 0.045), _funnel(-0.04, 0.045), *_turret(0.18, 0.04, 0.12)]),
    "destroyer": Plan(0.17, [_funnel(-0.14, 0.04), _funnel(0.04, 0.04)]),
}


def cells_under(figure: Figure) -> set[Cell]:
    steps, half = math.ceil(figure.length), 0.4 * figure.beam if figure.length >= SMALLEST_HULL else 0
    half *= 2 if figure.kind == "frigate" and figure.length >= ROOM_FOR_MASTS else 1
    keel = [figure.along(0.9 * n / steps - 0.45) for n in range(steps + 1)] if half else [figure.at]
    return {cell_of(towards(at, figure.heading + 90, aside)) for at in keel for aside in (-half, 0, half)}


def _outline(figure: Figure) -> list[Point]:
    """A square stern and a long bow, so that there is no doubt which is which. A very small ship is all bow."""
    if figure.kind == "fort":
        return _BASTIONS
    half = figure.beam / figure.length / 2
    if figure.length < ROOM_FOR_MASTS:
        return _mirrored([(-0.5, half), (-0.08, half), (0.6, 0)])
    return _mirrored([(-0.5, 0.75 * half), (-0.36, half), (0.04, half), (0.28, 0.62 * half), (0.55, 0)])


def hull(figure: Figure, bare: bool = False) -> list[Shape]:
    if figure.length < SMALLEST_HULL:
        return []
    paint = figure.paint if figure.state in ("fighting", "left") else "hulk"
    deck = PLANS[figure.kind].deck if figure.length >= ROOM_FOR_A_DECK and not bare else ()
    deck = [part for part in deck if figure.length >= ROOM_FOR_MASTS or part.paint != "canvas"]
    parts = [part._replace(opacity=part.opacity * figure.opacity) for part in (Polygon(_outline(figure), paint), *deck)]
    # At a glancing angle a small hull can slip between the dots.
    keel = [Stroke([(-0.4, 0), (0.4, 0)], paint, figure.opacity)] if figure.length < ROOM_FOR_A_DECK else []
    return [*placed([*keel, *smoothed(parts)], figure.at, figure.heading, figure.length)]


def in_type(figure: Figure) -> list[Shape]:
    if figure.length >= SMALLEST_HULL or figure.state == "left":
        return []
    if figure.state == "fighting":
        mark = "■" if figure.kind == "fort" else arrow(figure.heading)
        return [Label(*figure.at, mark, figure.paint, bold=True)]
    return [Label(*figure.at, "×" if figure.state == "sunk" else "○", figure.paint)]


def ghost(figure: Figure) -> list[Shape]:
    """Where a move would leave her."""
    if figure.length < SMALLEST_HULL:
        return in_type(figure._replace(paint="accent"))
    return hull(figure._replace(paint="accent", opacity=0.8 if figure.length >= ROOM_FOR_A_DECK else 1), bare=True)


def wake(figure: Figure, length: float = 0.35) -> list[Shape]:
    half = figure.beam / figure.length / 2
    spread = [
        Polygon(_mirrored([(-0.45, half * 0.7), (-0.5 - reach, half * (0.7 + 2 * reach))]), "foam", 0.1)
        for reach in (length, length / 2)
    ]
    return [*placed(smoothed(spread), figure.at, figure.heading, figure.length)]


def wreck(figure: Figure) -> list[Shape]:
    """Broken in two, in a slick."""
    parts: list[Polygon | Stroke] = [
        oval((0, 0), 0.62, 0.36, "iron", 0.3),
        Polygon([(-0.5, -0.02), (-0.12, -0.18), (-0.04, 0.1), (-0.42, 0.2)], "hulk", 0.7),
        Polygon([(0.08, -0.16), (0.5, 0.1), (0.06, 0.12)], "hulk", 0.7),
    ]
    return [*placed(parts, figure.at, figure.heading, figure.length)]


def colours(figure: Figure, lowered: float) -> list[Shape]:
    """Her flag on its way down. Once it is down, a white one flies."""
    (x, y), height = figure.at, max(3, figure.length / 2)
    top = y - height + (0 if lowered >= 1 else lowered * (height - 1))
    flag = box(x, top, max(1.5, height * 0.6), max(1, height * 0.4), "canvas" if lowered >= 1 else figure.paint)
    return [Stroke([(x, y), (x, y - height)], "text"), flag]
