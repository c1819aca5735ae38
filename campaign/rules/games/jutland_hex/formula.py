"""A card for the hex game, from a real ship's figures."""

import math
from collections.abc import Sequence

from campaign.core.errors import Malformed
from campaign.core.figures import round_half_up
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.real_ship import Gun, RealShip, Step, Working
from campaign.rules.games.jutland_hex.card import FASTEST, Battery, show_speed, write_guns
from campaign.rules.shared.jutland import formula
from campaign.rules.shared.jutland.card import BATTERIES, Class

# Each holds from its calibre, in inches, up to the one before it.
FACTORS = ((15, 1.5), (13, 1.25), (10, 1), (7, 0.75), (5, 0.5), (3, 0.25), (0, 0.1))
REACHES = ((13.5, 8), (11, 7), (9.2, 6), (7, 5), (4.7, 4), (0, 3))
RATINGS = {
    rating: reach
    for reach, ratings in {8: "A9 A8", 7: "A7 A6", 6: "A5 A4", 5: "A3 A2", 4: "A1 A B C", 3: "D E F"}.items()
    for rating in ratings.split()
}
LIGHT_GUN = 4
USES = {**formula.USES, "hull": {"tons", "plate", "deck"}}


def speed_from_knots(knots: float) -> float:
    return min(FASTEST, max(float(knots > 0), round_half_up(knots / 3) / 2))


def factor_of(inches: float) -> float:
    return next(factor for least, factor in FACTORS if inches >= least)


def _battery(name: str, guns: Sequence[Gun], rating: str) -> tuple[Battery, Step]:
    inches, barrels = guns[0].inches, sum(gun.barrels for gun in guns)
    each = factor_of(inches)
    if rating and rating not in RATINGS:
        raise BadCard(
            {"ratings": Malformed(f"{rating[:10]!r} is not one of Jane's ratings.", "Give A9 to A1, or B to F.")}
        )
    reach = RATINGS[rating] if rating else next(reach for least, reach in REACHES if inches >= least)
    battery = Battery(max(1, round_half_up(barrels * each + 1e-9)), reach, inches <= LIGHT_GUN, barrels, inches)
    source = f"rating {rating}" if rating else "calibre"
    why = f"{barrels} x {inches:g} in on the broadside, at {each:g} each; reach by {source}"
    return battery, Step(name.title(), str(battery._replace(barrels=0)), why, "[A][H]")


def _flotation(ship: RealShip, kind: Class) -> Step:
    if kind == "DD":
        return formula.flotation_by_tons(ship)
    armour, inches = ("deck", ship.deck) if kind == "CL" else ("belt", ship.plate)
    return Step(
        "Flotation", str(max(1, math.ceil(inches))), f"her {armour} of {inches:g} in, rounded up, and at least 1", "[A]"
    )


def design(ship: RealShip) -> Working:
    kind, classed = formula.class_of(ship)
    flotation, torpedoes = _flotation(ship, kind), formula.torpedo_boxes(ship, kind)
    why = f"{ship.knots:g} knots / 6 to the nearest half, {FASTEST} at most"
    speed = Step("Speed", show_speed(speed_from_knots(ship.knots)), why, "[A][I]")
    ratings = [*(rating.upper() for rating in ship.ratings), *[""] * len(BATTERIES)]
    batteries = [_battery(*figures) for figures in zip(BATTERIES, formula.batteries_of(ship), ratings, strict=False)]
    cells = {
        "class": kind,
        "hull": flotation.value,
        "speed": speed.value,
        "guns": write_guns(tuple(battery for battery, _ in batteries)),
        "torpedoes": torpedoes.value,
    }
    steps = [classed, flotation, speed, *(step for _, step in batteries), *formula.left_out(ship)]
    return Working(cells, [*steps, torpedoes] if ship.tubes else steps)
