"""The two kinds of ship."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from campaign.core.ledger import HULL, Part
from campaign.rules.card_schema import ShipKind, Size
from campaign.rules.cards.columns import read_word
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.position import Lost

Type = Literal["battleship", "battlecruiser"]


class Figures(NamedTuple):
    move: int
    broadside: int
    end_on: int
    hits: int


FIGURES: dict[Type, Figures] = {"battleship": Figures(6, 5, 2, 5), "battlecruiser": Figures(8, 4, 1, 3)}
WORDS: dict[str, Type] = {
    **dict.fromkeys(("battleship", "battle ship", "BB", "dreadnought"), "battleship"),
    **dict.fromkeys(("battlecruiser", "battle cruiser", "BC"), "battlecruiser"),
}


def read_type(text: str) -> Type:
    return read_word(text, "Her type", WORDS)


@dataclass(frozen=True)
class Card(FleetCard):
    type: Type

    @cached_property
    def figures(self) -> Figures:
        return FIGURES[self.type]

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return (Part(HULL, "hull", self.figures.hits),)

    @property
    def weapons(self) -> tuple[str, ...]:
        return ("guns",)

    @property
    def kind(self) -> ShipKind:
        return "battleship"

    @property
    def size(self) -> Size:
        return "large"

    def speed_after(self, lost: Lost) -> float:
        return self.figures.move

    def firepower(self, lost: Lost) -> float:
        return self.figures.broadside

    def armament(self, lost: Lost) -> list[str]:
        return [f"broadside {self.figures.broadside}", f"end-on {self.figures.end_on}"]

    def particulars(self, lost: Lost) -> list[str]:
        return [self.type, f"moves {self.figures.move} in"]
