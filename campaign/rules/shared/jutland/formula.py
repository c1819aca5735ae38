"""What the two games' formulas for a card share."""

import math

from campaign.core.errors import CampaignError
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.real_ship import PLACES, Gun, RealShip, Step
from campaign.rules.shared.jutland.card import BATTERIES, Class, read_class

HEAVY_GUN = 9.4
TONS_FOR_A_BOX = 500
USES = {
    "class": {"tons", "plate", *PLACES},
    "hull": {"tons", "plate"},
    "speed": {"knots"},
    "guns": set(PLACES),
    "torpedoes": {"tubes"},
}


def batteries_of(ship: RealShip) -> list[list[Gun]]:
    """Her guns by calibre, the heaviest first. A card has room for three."""
    calibres = sorted({gun.inches for gun in ship.guns}, reverse=True)[: len(BATTERIES)]
    return [[gun for gun in ship.guns if gun.inches == inches] for inches in calibres]


def left_out(ship: RealShip) -> list[Step]:
    extra = len({gun.inches for gun in ship.guns}) > len(BATTERIES)
    return [Step("Lighter guns", "left out", "a card has three batteries at most")] if extra else []


def class_of(ship: RealShip) -> tuple[Class, Step]:
    kind: Class
    heaviest = max((gun.inches for gun in ship.guns), default=0)
    if ship.ship_class:
        try:
            kind, because = read_class(ship.ship_class), "as given"
        except CampaignError as error:
            raise BadCard({"class": error}) from None
    elif heaviest >= HEAVY_GUN:
        heavy = sum(gun.barrels * (2 if gun.place == "side" else 1) for gun in ship.guns if gun.inches == heaviest)
        kind = "BB" if heavy >= 8 or ship.knots >= 21 or ship.tons >= 20_000 else "PB"
        because = f"{heavy} heavy guns; a dreadnought has eight, 21 knots or 20,000 tons"
    elif ship.plate >= 4:
        kind, because = "CA", "a belt of 4 in or more, but no gun of 9.4 in"
    else:
        kind, because = "CL" if ship.tons >= 2000 else "DD", "little armour; a cruiser is 2,000 tons or more"
    return kind, Step("Class", kind, because)


def flotation_by_tons(ship: RealShip) -> Step:
    boxes = max(1, math.ceil(ship.tons / TONS_FOR_A_BOX))
    return Step("Flotation", str(boxes), f"{ship.tons:g} tons / {TONS_FOR_A_BOX}, rounded up")


def torpedo_boxes(ship: RealShip, kind: Class) -> Step:
    if kind not in ("CL", "DD"):
        return Step("Torpedoes", "0", "only light cruisers and destroyers have boxes for them", "[A]")
    return Step("Torpedoes", str(math.ceil(ship.tubes / 2)), f"a box for every two of {ship.tubes}", "[A]")
