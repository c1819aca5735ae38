"""The eight kinds of ship, and the three steps of her hull."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from campaign.core.ledger import HULL, Part
from campaign.rules.card_schema import ShipKind, Size
from campaign.rules.cards.columns import read_word
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.position import Lost

Type = Literal[
    "italian-ironclad", "austrian-ironclad", "ship-of-the-line", "frigate", "corvette", "aviso", "gunboat", "merchant"
]

STATES = ("sound", "damaged", "crippled", "sunk")
SOUND, DAMAGED, CRIPPLED, SUNK = range(4)
MOVES = (10, 5, 0, 0)
BANDS = ("close", "normal", "long")


class Figures(NamedTuple):
    guns: tuple[int, ...]
    """Her factor in each band of range that she can reach."""
    ram: int
    defence: int
    size: Size


FIGURES: dict[Type, Figures] = {
    "italian-ironclad": Figures((4, 2, 1), 5, 4, "large"),
    "austrian-ironclad": Figures((4, 2), 5, 4, "large"),
    "ship-of-the-line": Figures((5, 3), 1, 2, "large"),
    "frigate": Figures((3, 2), 1, 1, "medium"),
    "corvette": Figures((3, 1), 1, 1, "medium"),
    "aviso": Figures((1, 1), 1, 0, "small"),
    "gunboat": Figures((2, 1), 0, 0, "small"),
    "merchant": Figures((), 1, 1, "small"),
}
KINDS: dict[Type, ShipKind] = {
    "italian-ironclad": "ironclad",
    "austrian-ironclad": "ironclad",
    "ship-of-the-line": "frigate",
    "aviso": "gunboat",
    "gunboat": "gunboat",
    "merchant": "merchant",
}


def read_type(text: str) -> Type:
    return read_word(text, "Her type", {kind: kind for kind in FIGURES})


@dataclass(frozen=True)
class Card(FleetCard):
    type: Type

    @cached_property
    def figures(self) -> Figures:
        return FIGURES[self.type]

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return (Part(HULL, "hull", SUNK),)

    @property
    def weapons(self) -> tuple[str, ...]:
        return "port", "starboard"

    @property
    def kind(self) -> ShipKind:
        return KINDS.get(self.type, "masted cruiser")

    @property
    def size(self) -> Size:
        return self.figures.size

    def speed_after(self, lost: Lost) -> float:
        return MOVES[lost[0]]

    def firepower(self, lost: Lost) -> float:
        return sum(self.figures.guns) / (1 + lost[0])

    def armament(self, lost: Lost) -> list[str]:
        return [f"{band} {factor}" for band, factor in zip(BANDS, self.figures.guns, strict=False)]

    def particulars(self, lost: Lost) -> list[str]:
        moving = f"moves {MOVES[lost[0]]} cm" if MOVES[lost[0]] else "cannot move"
        return [self.type.replace("-", " "), moving, f"defence {self.figures.defence}", f"ram {self.figures.ram}"]
