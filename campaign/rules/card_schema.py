"""What a rule set must say of its cards. It is all that a roster, a ledger and a dock need."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from datetime import date
from typing import Generic, Literal, NewType, get_args

from campaign.core.ledger import HULL, Damage, Part, PartKind
from campaign.rules.cards.columns import Column
from campaign.rules.cards.real_ship import RealShip, Working
from campaign.rules.cards.template import CardTemplate
from campaign.rules.setup import CardT
from campaign.rules.wounds import WoundRules

Card = NewType("Card", object)
"""Some rule set's card, which only that rule set can look into."""
Size = Literal["small", "medium", "large"]
NOTEBOOK = "open"
"""The source of the open campaign that is for any rules."""
SIZES: tuple[Size, ...] = get_args(Size)
ShipKind = Literal[
    "fort", "monitor", "casemate", "ironclad", "masted cruiser", "frigate", "gunboat", "merchant",
    "battleship", "cruiser", "destroyer",
]  # fmt: skip
"""What she looks like. It plays no part in any rule."""


class CardSchema(ABC, Generic[CardT]):
    name: str
    title: str
    credit: str
    editions: Mapping[str, str] = {"standard": "The only edition."}
    """Each edition and a line about it, the default first."""
    options: Mapping[str, str] = {}
    usual_options: tuple[str, ...] = ()
    """Those of a scenario that names none."""
    campaign_options: tuple[str, ...] = ()
    """Those of a campaign's file that names none."""
    table_name: str = ""
    """The die table that it needs from a data file, if any."""
    help_pages: tuple[str, ...]
    notebook = NOTEBOOK
    """The empty campaign that is offered first for these rules."""
    period: date
    """When an open campaign under these rules begins."""
    critical_word: str = "critical"
    hull_words: Mapping[str, int] = {}
    """Any words for a state of her hull, with how much of it is then left."""
    repair_order: tuple[PartKind, ...] = ("engine", "steering", "guns")
    """The kinds of part, as a dock takes them once her hull is seaworthy."""
    wounds: WoundRules | None = None
    """In force in a campaign that has the option `wounds`."""
    improvements: tuple[str, ...] = ()
    """What a refit may add to a card."""
    formula: Callable[[RealShip], Working] | None = None
    """Makes the text of a card from a real ship's figures. Raises `BadCard`."""
    formula_uses: Mapping[str, set[str]] = {}
    """For each column of a card, the real figures from which the formula makes it."""
    columns: tuple[Column, ...]
    """The figures on a card, for forms, content files and rosters alike."""
    import_columns: tuple[Column, ...]
    """Those, and the other ways in which a roster may give the same figures."""
    card_type: type[CardT]
    template: CardTemplate | None = None
    """The campaign's own columns, under rules that leave them to it."""
    batteries_title = "Batteries"

    def with_template(self, template: CardTemplate | None) -> "CardSchema[CardT]":
        """These rules as one campaign has them. Most have columns of their own, and are the same for all."""
        return self

    @property
    def open_options(self) -> tuple[str, ...]:
        """Those with which an open campaign begins."""
        return self.campaign_options

    def hull(self, card: CardT, damage: Damage | None = None) -> int:
        """What she has left, or what she has when sound."""
        return self.parts(card)[0].size - (damage or {}).get(HULL, 0)

    def seaworthy(self, card: CardT) -> int:
        """The hull that a dock restores before it turns to anything else."""
        return self.critical_point(card) + 1

    def warning(self, card: CardT) -> str:
        """Such as "critical at 3", if there is such a point."""
        point = self.critical_point(card)
        return f"{self.critical_word} at {point}" if point else ""

    @abstractmethod
    def read_card(self, cells: Mapping[str, str]) -> CardT:
        """A card from the text in each column. Raises `BadCard` with every problem."""

    @abstractmethod
    def write_card(self, card: CardT) -> dict[str, str]:
        """Text for each column, which `read_card` turns back into the same card."""

    @abstractmethod
    def parts(self, card: CardT) -> tuple[Part, ...]:
        """Her parts, the hull first."""

    def text_in(self, card: CardT, column: str) -> str:
        return self.write_card(card).get(column, "")

    def part_in(self, card: CardT, column: str) -> Part | None:
        """Her track in one of a club's columns, if she has it."""
        return next((part for part in self.parts(card) if part.column == column), None)

    def parts_hurt(self, card: CardT, damage: Damage) -> list[Part]:
        return [part for part in self.parts(card) if part.name in damage]

    def up_to_date(self, card: CardT) -> CardT:
        """One from the campaign's file, for a ship that joins after a club has chosen another column for the hull."""
        return card

    def recall_card(self, cells: Mapping[str, str]) -> CardT:
        """One that `write_card` wrote, though the columns may have changed since."""
        return self.read_card(cells)

    def parts_to_keep(self, card: CardT) -> tuple[Part, ...]:
        """Those that a refit records of the card that she gives up."""
        return self.parts(card)

    def guns_to_draw(self, card: CardT) -> list[Part]:
        return [part for part in self.parts(card) if part.kind == "guns"]

    def improve(self, card: CardT, what: str, by: int) -> CardT:
        """With so much more of one of the `improvements`. It is the same card if she can take no more."""
        return card

    def critical_point(self, card: CardT) -> int:
        """The hull at or below which she is unfit to fight."""
        return 0

    def speed(self, card: CardT, damage: Damage) -> int:
        return 1

    def size(self, card: CardT) -> Size:
        """For the depth of water that she needs."""
        return "medium"

    def kind(self, card: CardT) -> ShipKind:
        return "cruiser"

    def firepower(self, card: CardT, damage: Damage) -> float:
        """Roughly what she can do in a turn, for an admiral weighing a fight."""
        return 1

    def batteries(self, card: CardT, damage: Damage) -> list[str]:
        """Each battery as it is now. Damage changes one word of it."""
        return []

    def particulars(self, card: CardT, damage: Damage) -> list[str]:
        """The rest of her card as it is now, in short phrases."""
        return []
