"""All that a portrait needs to know of a ship, from her card and the hints in her data."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.ledger import Condition, Part, Place
from campaign.rules.card_schema import Card, ShipKind, Size
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View

FIRST_STEAM, FIRST_STEEL, LAST_SAIL = 1840, 1890, 1905
"""The years from which a warship is drawn with a funnel, as built of steel, and without sails."""
IN_STEEL: dict[ShipKind, ShipKind] = {
    "ironclad": "battleship",
    "casemate": "cruiser",
    "masted cruiser": "cruiser",
    "frigate": "cruiser",
}
MOUNTINGS: dict[str, Place] = {"FW": "fore", "AW": "aft", "port": "port", "starboard": "starboard"}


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

    def guns_at(self, *places: Place) -> list[Gun]:
        return [gun for gun in self.guns if gun.place in places]


def likeness(view: View, ship: Known, card: Card, condition: Condition) -> Likeness:
    """With the card and in the condition that she had on some day."""
    rules, damage, year = view.rules, condition.damage, view.today.year
    kind = "fort" if ship.role == "fort" else "merchant" if ship.role == "transport" else rules.kind(card)
    sails = _has_sails(view, ship)
    still_rigged = kind == "masted cruiser" and (year < LAST_SAIL if sails is None else sails)
    if year >= FIRST_STEEL and not still_rigged:
        kind = IN_STEEL.get(kind, kind)
    elif year < FIRST_STEAM and kind in ("masted cruiser", "gunboat", "merchant"):
        kind = "frigate"
    guns = [part for part in rules.parts(card) if part.kind == "guns"]
    return Likeness(
        kind="masted cruiser" if sails and kind == "gunboat" and year < FIRST_STEEL else kind,
        size=rules.size(card),
        side=list(view.sides).index(condition.side) % 4 if condition.side in view.sides else 0,
        sails=sails is not False,
        steel=year >= FIRST_STEEL,
        ram="ram bow" in rules.particulars(card, {}),
        guns=[Gun(part.name, _place_of(part), part.size, damage.get(part.name, 0)) for part in guns],
        wounds=frozenset(damage),
        critical=rules.hull(card, damage) <= rules.critical_point(card),
        sunk=condition.fate == "sunk",
    )


def _has_sails(view: View, ship: Known) -> bool | None:
    """A campaign's file says for every ship, and that is no secret. An imported list does not say."""
    if isinstance(ship, Ship) and ship.sails:
        return True
    arrivals = view.chart_rules.arrivals if view.is_charted else ()
    return next((one.sails for arrival in arrivals for one in arrival.ships if one.name == ship.name), None)


def _place_of(part: Part) -> Place:
    return part.place or MOUNTINGS.get(part.name.rstrip("0123456789"), "midships")
