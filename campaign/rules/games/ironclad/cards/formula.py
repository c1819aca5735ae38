"""A card from a real ship's figures. The formula is ours, and a published card always beats it."""

import math
from collections.abc import Sequence

from campaign.rules.card_schema import SIZES
from campaign.rules.cards.real_ship import Gun, RealShip, Step, Working
from campaign.rules.games.ironclad.cards.card import USUAL_HULL, speed_from_knots

MOUNTINGS = {"forward": "FW", "side": "P,S", "pivot": "PS", "aft": "AW", "turret": "Turret"}

MEDIUM_TONS, LARGE_TONS = 550, 3300
POUNDS_FOR_A_DIE = 29
MOST_DICE = 5
USES = {"size": {"tons"}, "speed": {"knots"}, "armour": {"plate"}, "guns": {*MOUNTINGS, "ram"}}


def _penetration(gun: Gun) -> int:
    heavy, middling = (60, 20) if gun.rifled else (130, 50)
    return 1 + (gun.pounds >= middling) + (gun.pounds >= heavy)


def _battery(mounting: str, guns: Sequence[Gun]) -> Step:
    weight, best = sum(gun.barrels * gun.pounds for gun in guns), max(guns, key=_penetration)
    dice = max(1, min(MOST_DICE, math.isqrt(int(weight / POUNDS_FOR_A_DIE))))
    return Step(
        mounting,
        f"{dice}/{_penetration(best)}",
        f"the root of {weight:.0f} lb over {POUNDS_FOR_A_DIE}, from 1 to {MOST_DICE}; "
        f"her best gun is a {best.pounds:.0f} lb {'rifle' if best.rifled else 'smoothbore'}",
    )


def design(ship: RealShip) -> Working:
    size = SIZES[(ship.tons >= MEDIUM_TONS) + (ship.tons >= LARGE_TONS)]
    speed, armour = str(speed_from_knots(ship.knots)), str(round(1.4 * math.sqrt(ship.plate)))
    places = dict.fromkeys(gun.place for gun in ship.guns)
    batteries = [_battery(MOUNTINGS[place], [gun for gun in ship.guns if gun.place == place]) for place in places]
    steps = [
        Step("Size", size, f"{ship.tons:g} tons: medium from {MEDIUM_TONS}, large from {LARGE_TONS}"),
        Step("Hit points", str(USUAL_HULL[size]), "usual for her size, and she is critical at a third", "[I]"),
        Step("Speed", speed, f"{ship.knots:g} knots: 1 up to 5, 2 up to 12, 3 up to 18, then 4", "[A][H]"),
        Step("Armour", armour, f"1.4 times the root of {ship.plate:g} inches"),
    ]
    guns = [f"{battery.figure} {battery.value}" for battery in batteries] + (["ram bow"] if ship.ram else [])
    return Working({"size": size, "speed": speed, "armour": armour, "guns": "; ".join(guns)}, steps + batteries)
