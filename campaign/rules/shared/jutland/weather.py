"""Visibility that changes, and a heavy sea that slows and blinds small ships. All of it is our house rule."""

from collections.abc import Callable
from typing import NamedTuple

from campaign.core.dice import Dice, Roll
from campaign.rules.shared.fleet.position import UNIT
from campaign.rules.shared.fleet.waters import AIRS, Air, Ground
from campaign.rules.shared.jutland.card import Class

OPTION = "weather"
ABOUT = "haze and mist come and go, and a heavy sea slows and blinds small ships (a house rule)"
ODDS = "Each turn the air thickens on a 1 and lifts on a 6, and the sea changes on a 6."

OPENING_AIRS: tuple[Air, ...] = ("mist", "haze", "haze", "clear", "clear", "clear")
OPENS_HEAVY_ON = 5
THICKENS_ON, LIFTS_ON, SEA_CHANGES_ON = 1, 6, 6

# In thirds of a torpedo's reach, which makes one rule do for inches and for hexes.
SIGHT_IN: dict[Air, int] = {"haze": 6, "mist": 3}
SIGHT_IN_A_HEAVY_SEA: dict[Class, int] = {"CL": 4, "DD": 2}
SLOWED_BY_ONE_IN: dict[Class, int] = {"CL": 4, "DD": 3}


class Weather(NamedTuple):
    air: Air = "clear"
    heavy_sea: bool = False

    def sight(self, ship_class: Class, torpedo_reach: int) -> int | None:
        """How far such a ship can see, if there is a limit."""
        limits = SIGHT_IN.get(self.air), SIGHT_IN_A_HEAVY_SEA.get(ship_class) if self.heavy_sea else None
        return min((thirds * torpedo_reach // 3 for thirds in limits if thirds), default=None)

    def speed(self, ship_class: Class, speed: int) -> int:
        """She loses only whole points."""
        if not self.heavy_sea or ship_class not in SLOWED_BY_ONE_IN:
            return speed
        return speed - speed // UNIT // SLOWED_BY_ONE_IN[ship_class] * UNIT


def _roll(dice: Dice, turn: int, what: str, rolls: list[Roll]) -> int:
    (face,) = dice.roll(1, f"for the {what}", turn)
    rolls.append(Roll(what, (face,)))
    return face


def opening(ground: Ground, dice: Dice) -> tuple[Weather, tuple[Roll, ...]]:
    """Whatever the scenario does not set is rolled."""
    rolls: list[Roll] = []
    air = ground.air or OPENING_AIRS[_roll(dice, 1, "visibility", rolls) - 1]
    heavy = ground.sea == "heavy" if ground.sea else _roll(dice, 1, "sea", rolls) >= OPENS_HEAVY_ON
    return Weather(air, heavy), tuple(rolls)


def changed(weather: Weather, dice: Dice, turn: int) -> tuple[Weather, tuple[Roll, ...]]:
    rolls: list[Roll] = []
    face = _roll(dice, turn, "visibility", rolls)
    step = AIRS.index(weather.air) + (face == THICKENS_ON) - (face == LIFTS_ON)
    heavy = weather.heavy_sea != (_roll(dice, turn, "sea", rolls) == SEA_CHANGES_ON)
    return Weather(AIRS[max(0, min(len(AIRS) - 1, step))], heavy), tuple(rolls)


def at_the_table(ground: Ground, torpedo_reach: int, measure: Callable[[int], str]) -> str:
    """How it begins, or how to roll for that, and what it does."""
    air = "Roll a die for the air: 1 is mist, 2 or 3 haze, and more is clear."
    sea = f"Roll for the sea, which is heavy on {OPENS_HEAVY_ON}+."
    air = f"The air begins as {ground.air}." if ground.air else air
    sea = f"The sea is {ground.sea}." if ground.sea else sea
    haze, mist, cruisers, destroyers = (
        measure(thirds * torpedo_reach // 3) for thirds in (*SIGHT_IN.values(), *SIGHT_IN_A_HEAVY_SEA.values())
    )
    return (
        f"{air} {sea} Haze limits sight to {haze}, and mist to {mist}. In a heavy sea a light cruiser sees "
        f"{cruisers} and loses 1 of every {SLOWED_BY_ONE_IN['CL']} of her speed; a destroyer sees {destroyers} and "
        f"loses 1 of every {SLOWED_BY_ONE_IN['DD']}."
    )


def news(before: Weather | None, now: Weather) -> str:
    """Blank if nothing has changed."""
    if before is None:
        air = "The air is clear" if now.air == "clear" else f"There is {now.air}"
        return f"{air}, and the sea is {'heavy' if now.heavy_sea else 'moderate'}"
    changes = []
    if now.air != before.air:
        thicker = AIRS.index(now.air) > AIRS.index(before.air)
        changes.append(
            f"{now.air} comes down" if thicker else "the air clears" if now.air == "clear" else "the mist thins to haze"
        )
    if now.heavy_sea != before.heavy_sea:
        changes.append("a heavy sea gets up" if now.heavy_sea else "the sea goes down")
    return ", and ".join(changes).capitalize()
