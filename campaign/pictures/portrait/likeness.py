"""All that a portrait needs to know of a ship, from her card and the hints in her data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.ledger import Condition, Part, Place
from campaign.pictures.kinds import FIRST_STEEL, has_sails, kind_of
from campaign.rules.card_schema import Card, ShipKind, Size
from campaign.theatre.model.view import Known, View

MOUNTINGS: dict[str, Place] = {"FW": "fore", "AW": "aft", "port": "port", "starboard": "starboard"}

MASTS: dict[str, tuple[Place, ...]] = {
    r"\bmizz?en": ("aft",),
    r"\bfore[ -]?(top)?mast": ("fore",),
    r"\bmain[ -]?(top)?mast": ("midships",),
    r"\b(masts?|sails|rigging)\b": ("midships", "fore", "aft"),
}
"""By a club's heading, the masts that a track stands for."""


class Mast(NamedTuple):
    part: str
    place: Place
    left: float
    """The share of its track."""


class Gun(NamedTuple):
    part: str
    place: Place
    size: int
    lost: int


class Likeness(NamedTuple):
    kind: ShipKind
    size: Size = "medium"
    side: int = 0
    sails: bool = True
    """False only if her data says that she has none."""
    steel: bool = False
    ram: bool = False
    guns: Sequence[Gun] = ()
    wounds: frozenset[str] = frozenset()
    """The parts that are damaged."""
    critical: bool = False
    sunk: bool = False
    masts: Sequence[Mast] = ()

    def guns_at(self, *places: Place) -> list[Gun]:
        return [gun for gun in self.guns if gun.place in places]


def likeness(view: View, ship: Known, card: Card, condition: Condition) -> Likeness:
    """With the card and in the condition that she had on some day."""
    rules, damage, year = view.rules, condition.damage, view.today.year
    guns = rules.guns_to_draw(card)
    return Likeness(
        kind=kind_of(view, ship, card),
        size=rules.size(card),
        side=list(view.sides).index(condition.side) % 4 if condition.side in view.sides else 0,
        sails=has_sails(view, ship) is not False,
        steel=year >= FIRST_STEEL,
        ram="ram bow" in rules.particulars(card, {}),
        guns=[Gun(part.name, _place_of(part), part.size, damage.get(part.name, 0)) for part in guns],
        wounds=frozenset(damage),
        critical=rules.hull(card, damage) <= rules.critical_point(card),
        sunk=condition.fate == "sunk",
        masts=[mast for part in rules.parts(card) for mast in _masts_of(part, damage.get(part.name, 0))],
    )


def _masts_of(part: Part, lost: int) -> list[Mast]:
    fitting = (places for heading, places in MASTS.items() if re.search(heading, part.label, re.I))
    places = next(fitting, ()) if part.column and part.size and not part.nature else ()
    return [Mast(part.name, place, 1 - lost / part.size) for place in places]


def _place_of(part: Part) -> Place:
    return part.place or MOUNTINGS.get(part.name.rstrip("0123456789"), "midships")
