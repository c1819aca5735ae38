"""What a campaign's file settles about funds, neutrals and prizes. Each is off unless the file names it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MOST_GOODWILL = 2
BUNKER = "bunker"
PrizeFate = Literal["burnt", "sunk"]


@dataclass(frozen=True)
class Prices:
    """0 takes a thing off sale, but makes dock work free."""

    yard: int = 3
    """To mend one wound in her own yard."""
    dock: int = 8
    """The same in a neutral's dock."""
    collier: int = 4
    agent: int = 4
    false_report: int = 2


@dataclass(frozen=True)
class ColliersRules:
    coal: int = 12
    delay: int = 2
    """Turns from her charter until she is at her anchorage."""
    waits: int = 10
    found_on: int = 6
    """By each enemy fleet that searches her area."""
    prize_money: int = 3


@dataclass(frozen=True)
class RefitOffer:
    name: str
    price: int
    adds: Mapping[str, int]
    """To her bunker, or to whatever on her card the rule set can improve."""


@dataclass(frozen=True)
class ShipOffer:
    arrival: int
    """Which of the campaign's arrivals she is."""
    price: int
    delay: int
    hire: int = 0
    """What a chartered ship costs in each turn that she serves."""


@dataclass(frozen=True)
class FundsRules:
    start: Mapping[str, int] = field(default_factory=dict)
    a_turn: Mapping[str, float] = field(default_factory=dict)
    """Each government's grant. Fractions are carried over."""
    mission: int = 1
    """For each point that a mission scores."""
    prices: Prices = field(default_factory=Prices)
    colliers: ColliersRules = field(default_factory=ColliersRules)
    refits: tuple[RefitOffer, ...] = ()
    ships: tuple[ShipOffer, ...] = ()


@dataclass(frozen=True)
class NeutralsRules:
    goodwill: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """At the start, by side and then by power."""
    coal_from: int = -1
    dock_from: int = 0
    """These two are the least goodwill that will do."""


@dataclass(frozen=True)
class PrizeRules:
    room: int = 15
    """The crews that a ship can hold as prisoners."""
    dollars_a_fund: int = 30_000
    """A bond brings 1, and 1 more for each time that her value holds this."""
    rich_from: int = 84_000
    """A prize of this value is notable, and counts double."""
    neutral_on: int = 11
    """On two dice, her cargo is a neutral's, and she is notable."""
    coal: tuple[str, ...] = ("coal",)
    timber: tuple[str, ...] = ()
    guns: tuple[str, ...] = ()
    """These three are the cargoes that give each thing to a ship that strips her."""
    stripped_coal: int = 8
    stripped_hull: int = 3
    currency: str = "$"
    fate: PrizeFate = "burnt"
    """These two change only the words."""


class PrizeWords(NamedTuple):
    """How a period speaks of prizes."""

    currency: str = PrizeRules.currency
    fate: PrizeFate = PrizeRules.fate

    def money(self, amount: int) -> str:
        return f"{self.currency}{amount:,}"

    def verb(self, policy: str) -> str:
        return "sink" if (policy, self.fate) == ("burn", "sunk") else policy
