"""A real ship's figures, from which a rule set's formula makes her card."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from campaign.core.errors import Malformed
from campaign.core.figures import read_measure, read_number, read_yes
from campaign.core.names import nearest
from campaign.rules.cards.columns import CardReader, Column

PLACES = ("forward", "pivot", "side", "aft", "turret")
FIGURES = (
    Column("tons", "Tons", "Normal displacement, as designed"),
    Column("knots", "Knots", "Her best speed"),
    Column("plate", "Armour", "Her thickest belt or plating, in inches or such as 300mm"),
    Column("deck", "Deck", "Her thickest deck, in inches"),
    Column("forward", "Guns forward", "One item for each turret, such as 2x15in, 2x15in"),
    Column("pivot", "Amidships", "Pivots and turrets that fire to either beam, such as 2x7in R"),
    Column("side", "On each side", "One side only, such as 6x6in, 3x32p, 2x105mm"),
    Column("aft", "Guns aft", "One item for each turret, such as 2x11in, 2x11in"),
    Column("turret", "All round", "A monitor's turret, such as 2x11in"),
    Column("tubes", "Torpedoes", "How many tubes she has"),
    Column("ram", "Ram bow", "yes or no"),
    Column("class", "Class", "BB, PB, CA, CL or DD. Blank: judged from her guns and tons"),
    Column("ratings", "Jane's ratings", "Of her guns, heaviest first, such as A7, C. Blank: by calibre"),
)
MOST_MOUNTS = 12

# The weight of a shell in pounds, for the cube of its bore in inches.
SMOOTHBORE, RIFLE, BREECH_LOADER, QUICK_FIRER = 0.1, 0.35, 0.55, 0.445

_GUN = re.compile(r"(?:([1-9][0-9]?) ?[x×] ?)?([0-9]{1,3}(?:\.[0-9]{1,2})?)[ -]?(p|pdr|in|inch|\"|mm|cm)\.?( ?r)?")


class Gun(NamedTuple):
    """One mount, or several like guns in one place."""

    place: str
    barrels: int
    size: float
    unit: str
    rifled: bool

    @property
    def inches(self) -> float:
        """Her bore to a tenth, as reference books give it. A pounder is taken to be a quick-firer."""
        bores = {"in": self.size, "mm": self.size / 25.4, "p": (self.size / QUICK_FIRER) ** (1 / 3)}
        return round(float(bores[self.unit]), 1)

    @property
    def pounds(self) -> float:
        if self.unit == "mm":
            return (self.size / 25.4) ** 3 * BREECH_LOADER
        return self.size if self.unit == "p" else self.size**3 * (RIFLE if self.rifled else SMOOTHBORE)


@dataclass(frozen=True)
class RealShip:
    tons: float
    knots: float
    plate: float
    deck: float
    guns: tuple[Gun, ...]
    tubes: int
    ram: bool
    ship_class: str
    ratings: tuple[str, ...]


class Step(NamedTuple):
    """One line of the working: a figure of her card, and how it was reached."""

    figure: str
    value: str
    because: str
    marks: str = "[H]"
    """Whose rule it is: the author's [A], inferred [I], or ours [H]."""


class Working(NamedTuple):
    cells: dict[str, str]
    steps: Sequence[Step]


def _read_guns(place: str, text: str) -> tuple[Gun, ...]:
    guns = []
    for item in filter(None, map(str.strip, re.split(r"[,;]", text))):
        if not (match := _GUN.fullmatch(item.lower())) or not float(match[2]):
            raise Malformed(f"Cannot read the gun {item[:30]!r}.", "Write such as 6x32p, 11in, 2x7in R or 105mm.")
        unit = {"pdr": "p", "inch": "in", '"': "in"}.get(match[3], match[3])
        size, unit = (10 * float(match[2]), "mm") if unit == "cm" else (float(match[2]), unit)
        guns.append(Gun(place, int(match[1] or 1), size, unit, bool(match[4]) or unit == "mm"))
    if len(guns) > MOST_MOUNTS:
        raise Malformed(f"One place may have {MOST_MOUNTS} mounts at most.", "Count like guns together, as 6x32p.")
    return tuple(guns)


def read_real_ship(facts: Mapping[str, str]) -> RealShip:
    """Raises `BadCard` with every problem."""
    reader, known = CardReader(facts), [figure.key for figure in FIGURES]
    for key in facts.keys() - known:
        reader.problems[key] = Malformed("There is no such key.", nearest(key, known))

    def measure(key: str, what: str, highest: int, usual: float) -> float:
        return reader.read(key, lambda text: read_measure(text, what, highest), usual)

    def armour(key: str, what: str) -> float:
        def inches(text: str) -> float:
            number, unit = re.sub(r" ?(mm|in|inches|\")$", "", text.lower()), text.lower()[-2:]
            return round(read_measure(number, what, 760) / 25.4, 1) if unit == "mm" else read_measure(number, what, 30)

        return reader.read(key, inches, 0.0)

    none: tuple[Gun, ...] = ()
    ship = RealShip(
        tons=measure("tons", "Tons", 100_000, 1000),
        knots=measure("knots", "Knots", 60, 10),
        plate=armour("plate", "Armour"),
        deck=armour("deck", "Deck"),
        guns=tuple(gun for key in facts if key in PLACES for gun in reader.read(key, partial(_read_guns, key), none)),
        tubes=reader.read("tubes", lambda text: read_number(text, "Torpedo tubes", 0, 40), 0),
        ram=reader.read("ram", lambda text: read_yes(text, "has a ram bow"), False),
        ship_class=facts.get("class", "").strip(),
        ratings=tuple(re.findall(r"[^\s,;]+", facts.get("ratings", ""))),
    )
    reader.finish()
    return ship
