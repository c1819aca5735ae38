"""A damage card, from a real ship's figures. The author's own flotation formula is unpublished."""

import math
from collections.abc import Sequence

from campaign.core.errors import CampaignError
from campaign.rules.cards import real_ship
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.real_ship import RealShip, Step, Working
from campaign.rules.games.jutland_table.card import Battery, Gun, Mount, Station
from campaign.rules.games.jutland_table.notation import battery_of, write_battery, write_guns
from campaign.rules.shared.jutland import formula
from campaign.rules.shared.jutland.card import BATTERIES, STEPS, Class

FASTEST = 12
KNOTS_AN_INCH = 2.5
SMALL_SHIP = 3000
USES = formula.USES
STATIONS: dict[str, Station] = {
    "forward": "fore",
    "pivot": "midships",
    "turret": "midships",
    "side": "side",
    "aft": "aft",
}


def speed_from_knots(knots: float) -> float:
    inches, over = divmod(knots, KNOTS_AN_INCH)
    return min(FASTEST, max(float(knots > 0), inches + (over > 1 + 1e-9)))


def gun_of(inches: float, ship_class: Class) -> Gun:
    """From 9.4 to 10 inches, where the classes overlap, a gun follows its ship."""
    if inches > 10 or (inches >= formula.HEAVY_GUN and not STEPS[ship_class]):
        return Gun("PB" if ship_class == "PB" else "BB", (inches >= 13) + (inches >= 15))
    if inches > 6:
        return Gun("CA", int(inches >= 9.2))
    return Gun("CL") if inches > 4 else Gun("DD", -(inches < 2))


def _battery(guns: Sequence[real_ship.Gun], ship_class: Class) -> Battery:
    try:
        return battery_of(gun_of(guns[0].inches, ship_class), [Mount(STATIONS[gun.place], gun.barrels) for gun in guns])
    except CampaignError as error:
        raise BadCard({guns[0].place: error}) from None


def _flotation(ship: RealShip) -> Step:
    if ship.tons < SMALL_SHIP:
        return formula.flotation_by_tons(ship)
    exact = 5 + ship.plate / 5 + ship.tons / 5000
    why = f"5 + {ship.plate:g} in / 5 + {ship.tons:g} tons / 5000 is {exact:.2f}, rounded up"
    return Step("Flotation", str(math.ceil(exact - 1e-9)), why, "[I]")


def design(ship: RealShip) -> Working:
    kind, classed = formula.class_of(ship)
    flotation, torpedoes = _flotation(ship), formula.torpedo_boxes(ship, kind)
    why = f"{ship.knots:g} knots / 2.5, up if over a knot is left; {FASTEST} at most"
    speed = Step("Speed", f"{speed_from_knots(ship.knots):g}", why, "[A]")
    calibres = formula.batteries_of(ship)
    batteries = tuple(_battery(guns, kind) for guns in calibres)
    guns = []
    for name, battery, like in zip(BATTERIES, batteries, calibres, strict=False):
        why = f"a gun of {like[0].inches:g} in is {battery.gun}"
        guns.append(Step(name.title(), write_battery(battery, name == BATTERIES[0]), why, "[A][H]"))
    cells = {"class": kind, "hull": flotation.value, "speed": speed.value, "torpedoes": torpedoes.value}
    steps = [classed, flotation, speed, *guns, *formula.left_out(ship)]
    return Working({**cells, "guns": write_guns(batteries)}, [*steps, torpedoes] if ship.tubes else steps)
