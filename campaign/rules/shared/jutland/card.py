"""A damage card: flotation, up to three batteries, torpedoes and the engine."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from campaign.core.ledger import HULL, Part
from campaign.rules.card_schema import ShipKind, Size
from campaign.rules.cards.columns import read_word
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.position import Lost

Class = Literal["BB", "PB", "CA", "CL", "DD"]

STEPS: dict[Class, int] = {"BB": 0, "PB": 0, "CA": 1, "CL": 2, "DD": 3}
"""How far each class of ship or gun lies below the heaviest."""
BATTERIES = ("main", "secondary", "tertiary")
FLOTATION, TORPEDOES, ENGINE = "flotation", "torpedoes", "engine"

_CLASSES: dict[str, Class] = {
    **dict.fromkeys(("BB", "BC", "battleship", "dreadnought", "battlecruiser", "battle cruiser"), "BB"),
    **dict.fromkeys(("dreadnought battleship", "super-dreadnought"), "BB"),
    **dict.fromkeys(("PB", "pre-dreadnought", "predreadnought", "pre-dreadnought battleship"), "PB"),
    **dict.fromkeys(("CA", "armoured cruiser", "armored cruiser"), "CA"),
    **dict.fromkeys(("CL", "light cruiser", "protected cruiser", "scout cruiser"), "CL"),
    **dict.fromkeys(("DD", "destroyer", "torpedo boat", "flotilla leader", "destroyer leader"), "DD"),
}


def read_class(text: str) -> Class:
    return read_word(text, "Her class", _CLASSES)


@dataclass(frozen=True)
class JutlandCard(FleetCard):
    ship_class: Class
    flotation: int
    speed: float
    torpedoes: int

    @abstractmethod
    def gun_parts(self) -> Iterator[tuple[str, Part]]:
        """Each, with the battery that it belongs to."""

    @abstractmethod
    def show_speed(self, speed: float) -> str: ...

    @cached_property
    def _systems_and_parts(self) -> tuple[tuple[str, Part], ...]:
        return (
            (FLOTATION, Part(HULL, "hull", self.flotation, label=FLOTATION)),
            *self.gun_parts(),
            *([(TORPEDOES, Part(TORPEDOES, "guns", self.torpedoes))] if self.torpedoes else ()),
            (ENGINE, Part(ENGINE, "engine", max(1, math.ceil(self.speed) - 1))),
        )

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for _, part in self._systems_and_parts)

    @cached_property
    def systems(self) -> tuple[str, ...]:
        """For each part, the system that it belongs to."""
        return tuple(system for system, _ in self._systems_and_parts)

    @cached_property
    def weapons(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.systems[1:-1]))

    @property
    def kind(self) -> ShipKind:
        if self.speed and not (self.weapons or self.is_capital):
            return "merchant"
        return "battleship" if self.is_capital else "destroyer" if self.ship_class == "DD" else "cruiser"

    @property
    def size(self) -> Size:
        return "large" if self.is_capital else "small" if self.ship_class == "DD" else "medium"

    @property
    def is_capital(self) -> bool:
        return not STEPS[self.ship_class]

    def left(self, lost: Lost, system: str) -> int:
        """The boxes that a system has left."""
        return sum(
            part.size - gone for (its, part), gone in zip(self._systems_and_parts, lost, strict=True) if its == system
        )

    def speed_after(self, lost: Lost) -> float:
        return max(min(1, self.speed), self.speed - lost[0] - lost[-1])

    def firepower(self, lost: Lost) -> float:
        return sum(self.left(lost, weapon) / 2**number for number, weapon in enumerate(self.weapons))

    def particulars(self, lost: Lost) -> list[str]:
        return [self.ship_class, f"speed {self.show_speed(self.speed_after(lost))}"]

    def torpedo_words(self, lost: Lost) -> list[str]:
        return [f"{TORPEDOES} {self.left(lost, TORPEDOES)}"] if self.torpedoes else []
