"""What the two Jutland games answer alike as rule sets."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Generic

from campaign.core.dice import Roll
from campaign.core.figures import NOTHING, read_measure, read_number
from campaign.rules.cards.columns import CardReader, Column
from campaign.rules.shared.fleet.position import Position
from campaign.rules.shared.fleet.ruleset import FleetRules
from campaign.rules.shared.jutland.battle import CardT, Notes
from campaign.rules.shared.jutland.card import Class, JutlandCard, read_class
from campaign.rules.shared.jutland.wounds import WOUNDS
from campaign.rules.wounds import OPTION

MOST_BOXES = 99


def card_columns(speed: str, guns: str, safe_forms: tuple[str, str] = ("", "")) -> tuple[Column, ...]:
    return (
        Column("class", "Class", "BB, PB, CA, CL or DD", ("type", "ship type")),
        Column("hull", "Flotation", "her boxes", ("defence", "defense", "flot", "hp", "hit points", "floatation")),
        Column("speed", "Speed", speed, ("spd", "move"), safe_form=safe_forms[0]),
        Column("guns", "Guns", guns, ("batteries", "armament", "weapons"), safe_form=safe_forms[1]),
        Column("torpedoes", "Torpedoes", "her boxes, one for every two", ("torps", "torpedo", "tt"), optional=True),
    )


def read_common(
    reader: CardReader, read_speed: Callable[[str], float], from_knots: Callable[[float], float], usual_speed: int
) -> tuple[Class, int, float, int]:
    """Her class, flotation, speed and torpedoes."""

    def speed(text: str) -> float:
        knots = re.fullmatch(r"(.+?) ?(?:knots?|kn|kts?)\.?", text, re.I)
        return from_knots(read_measure(knots[1], "Knots", 60)) if knots else read_speed(text)

    def torpedoes(text: str) -> int:
        return 0 if text.lower() in NOTHING else read_number(text, "Torpedoes", 0, 20)

    usual: Class = "CA"
    return (
        reader.read("class", read_class, usual),
        reader.read("hull", lambda text: read_number(text, "Flotation", 1, MOST_BOXES), 8),
        reader.read("speed", speed, float(usual_speed)),
        reader.read("torpedoes", torpedoes, 0),
    )


def write_common(card: JutlandCard, speed: str, guns: str) -> dict[str, str]:
    figures = {"class": card.ship_class, "hull": str(card.flotation), "torpedoes": str(card.torpedoes)}
    return {**figures, "speed": speed, "guns": guns}


class JutlandRules(FleetRules[CardT], Generic[CardT]):
    table_name = "gunnery"
    period = date(1914, 8, 4)
    position_type = Position[Notes]
    battle_effects = ("initiative", "gunnery")
    wounds = WOUNDS
    improvements = ("hull", "speed")
    fastest: int

    @property
    def open_options(self) -> tuple[str, ...]:
        return (*self.campaign_options, OPTION)

    def improve(self, card: CardT, what: str, by: int) -> CardT:
        if what == "hull":
            return replace(card, flotation=min(MOST_BOXES, card.flotation + by))
        return replace(card, speed=min(self.fastest, card.speed + by))

    def die_scores(self, rolls: Sequence[Roll], number: int, edition: str) -> Sequence[int] | None:
        """A torpedo does what its die shows."""
        return rolls[number].dice if rolls[number].purpose == "damage" else None

    def seaworthy(self, card: CardT) -> int:
        """All of it, since every box is a point of speed."""
        return card.flotation
