"""A card for the hex game, and how it is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign.core.errors import Malformed
from campaign.core.figures import NOTHING, read_number
from campaign.core.ledger import Part
from campaign.rules.shared.fleet.position import Lost
from campaign.rules.shared.jutland.card import BATTERIES, JutlandCard

FASTEST = 6
MOST_FACTORS = 40
LONGEST_REACH = 12
MOST_BARRELS = 99 * 12

_BATTERY = re.compile(
    r"([0-9]+) *(?:at|/|@) *([0-9]+)(?: *\(?(light|l)\)?)?"
    r"(?: *\( *([0-9]+) *[x×] *([0-9]{1,3}(?:\.[0-9]{1,2})?) *(?:in|inch|\")? *\))?"
)


class Battery(NamedTuple):
    factors: int
    reach: int
    light: bool = False
    """Its guns are of 4 inches or less."""
    barrels: int = 0
    inches: float = 0
    """The guns of its broadside, if the card gives them."""

    def __str__(self) -> str:
        guns = f" ({self.barrels}x{self.inches:g}in)" if self.barrels else ""
        return f"{self.factors} at {self.reach}{' light' if self.light else ''}{guns}"


@dataclass(frozen=True)
class Card(JutlandCard):
    batteries: tuple[Battery, ...]

    def gun_parts(self) -> Iterator[tuple[str, Part]]:
        for name, battery in zip(BATTERIES, self.batteries, strict=False):
            label = f"{name}, reach {battery.reach}" + (", light" if battery.light else "")
            yield name, Part(name, "guns", battery.factors, label=label)

    def show_speed(self, speed: float) -> str:
        return show_speed(speed)

    def armament(self, lost: Lost) -> list[str]:
        pairs = zip(BATTERIES, self.batteries, strict=False)
        guns = [f"{name} {self.left(lost, name)} at {battery.reach}" for name, battery in pairs]
        return guns + self.torpedo_words(lost)


def show_speed(speed: float, joint: str = "/") -> str:
    return f"{int(speed)}{joint}{int(speed) + 1}" if speed % 1 else str(int(speed))


def read_speed(text: str) -> float:
    pair = re.fullmatch(r"([1-5])(?: ?(?:/|or|-) ?([2-6])|[.,]50?| ?½)", text, re.I)
    if pair and int(pair[2] or int(pair[1]) + 1) == int(pair[1]) + 1:
        return int(pair[1]) + 0.5
    try:
        return read_number(text, "Speed", 0, FASTEST)
    except Malformed as error:
        raise Malformed(error.cause, f"Give 0 to {FASTEST}, a pair such as 2/3, or such as 17 knots.") from None


def read_guns(text: str) -> tuple[Battery, ...]:
    """From `12 at 8 (8x15in); 3 at 4; 2 at 3 light`, or with a stroke for `at`."""
    batteries = []
    for item in [] if text.lower() in NOTHING else filter(None, map(str.strip, re.split("[,;]", text.lower()))):
        if not (match := _BATTERY.fullmatch(item)):
            raise Malformed(
                f"Cannot read the guns {item[:30]!r}.", "Write factors and reach, such as 12 at 8; 2 at 3 light."
            )
        factors = read_number(match[1], "Factors", 1, MOST_FACTORS)
        reach = read_number(match[2], "Reach", 1, LONGEST_REACH)
        guns = (read_number(match[4], "Barrels", 1, MOST_BARRELS), float(match[5])) if match[4] else ()
        batteries.append(Battery(factors, reach, bool(match[3]), *guns))
    if len(batteries) > len(BATTERIES):
        raise Malformed(f"A ship may have {len(BATTERIES)} batteries at most.")
    return tuple(batteries)


def write_guns(batteries: tuple[Battery, ...]) -> str:
    return "; ".join(map(str, batteries)) or "none"
