"""A ship's card."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from campaign.core.ledger import HULL, Damage, Part
from campaign.rules.card_schema import Size

Handling = Literal["handy", "normal", "poor"]
Mounting = Literal["FW", "AW", "port", "starboard", "pivot", "turret"]

ENGINE = "engine"
STEERING = "steering"
STACKING: dict[Size, int] = {"small": 2, "medium": 3, "large": 4}
USUAL_HULL: dict[Size, int] = {"small": 6, "medium": 9, "large": 12}
RIFLE_PENETRATION = 3


class Battery(NamedTuple):
    mounting: Mounting
    dice: int
    penetration: int


@dataclass(frozen=True)
class Card:
    size: Size
    speed: int
    hull: int
    critical_point: int
    armour: int = 0
    chain: int = 0
    """Her armour against penetration 1, where that is better."""
    handling: Handling = "normal"
    ram_bow: bool = False
    batteries: tuple[Battery, ...] = ()

    @cached_property
    def battery_names(self) -> tuple[str, ...]:
        """Each is named for its mounting, and numbered from the second of a kind."""
        seen: Counter[str] = Counter()
        names = []
        for battery in self.batteries:
            seen[battery.mounting] += 1
            number = seen[battery.mounting]
            names.append(battery.mounting if number == 1 else f"{battery.mounting}{number}")
        return tuple(names)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        guns = (
            Part(self.battery_names[n], "guns", b.dice, label=self.battery_label(n, b.dice))
            for n, b in enumerate(self.batteries)
        )
        return Part(HULL, "hull", self.hull), *guns, Part(ENGINE, "engine", 1), Part(STEERING, "steering", 1)

    def guns_left(self, damage: Damage) -> tuple[int, ...]:
        return tuple(part.size - damage.get(part.name, 0) for part in self.parts if part.kind == "guns")

    def battery_label(self, battery: int, dice: int) -> str:
        return f"{self.battery_names[battery]} {dice}/{self.batteries[battery].penetration}"


def handling_with(handling: Handling, steps_better: int) -> Handling:
    best_first: tuple[Handling, ...] = get_args(Handling)
    return best_first[min(2, max(0, best_first.index(handling) - steps_better))]


def speed_from_knots(knots: float) -> int:
    return sum(knots > step for step in (0, 5, 12, 18))
