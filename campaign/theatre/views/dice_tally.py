"""Each side's dice against expectation."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign.rules.battle import Event
from campaign.rules.ruleset import AnySetup

FEWEST_TO_JUDGE = 20


@dataclass
class DiceTally:
    side: str
    faces: Counter[int] = field(default_factory=Counter)
    hits: int = 0
    expected_hits: float = 0

    @property
    def dice(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.faces.items()) / self.dice

    @property
    def verdict(self) -> str:
        """From how many standard errors the mean lies from 3.5."""
        if self.dice < FEWEST_TO_JUDGE:
            return "too few dice to tell"
        errors = (self.mean - 3.5) / math.sqrt(35 / 12 / self.dice)
        rarity = round(1 / max(1e-6, math.erfc(abs(errors) / math.sqrt(2))))
        way = "high" if errors > 0 else "low"
        return "ordinary dice" if rarity < 4 else f"{way}: fair dice stray this far 1 time in {rarity:,}"


def tally(battles: Iterable[tuple[AnySetup, Iterable[Event]]]) -> list[DiceTally]:
    sides: dict[str, DiceTally] = {}
    for setup, events in battles:
        for event in events:
            for number, roll in enumerate(event.rolls):
                if roll.repeated or not (dice := roll.dice + roll.extra):
                    continue
                roller = event.ship if event.attacker is None or roll.defending else event.attacker
                # An initiative has no ship, and one roll for each side in order.
                force = setup.sides[number if roller is None else setup.ships[roller].side]
                side = sides.setdefault(force.id, DiceTally(force.name))
                side.faces.update(dice)
                if roll.purpose == "to hit":
                    side.hits += sum(die >= roll.need for die in dice)
                    side.expected_hits += len(dice) * (7 - roll.need) / 6
    return list(sides.values())
