"""Convoys: merchant fleets whose place and dates are known to all, for one side to raid and another to guard."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Convoy:
    title: str
    area: str
    first: int
    last: int
    """These two are the turns for which it is at sea."""
    ships: int
    burnt: int
    """What each of its ships scores for a raider who takes her."""
    safe: int
    """What each scores for its owner, if she gets home."""
    other_areas: tuple[str, ...] = ()
    """Where the seed may send it instead."""
    text: str = ""
    cargo: str = "general goods"

    def is_at_sea(self, turn: int) -> bool:
        return self.first <= turn <= self.last

    def overlaps(self, other: "Convoy") -> bool:
        """In time."""
        return self.first <= other.last and other.first <= self.last


@dataclass(frozen=True)
class ConvoyRules:
    owner: str
    sailings: tuple[Convoy, ...]
    notice: int = 3
    """Turns from the news of one until it sails."""
    far_behind: int = 0
    """A side that is so many points behind when the news comes scores half as much again. 0 turns that off."""
    guns_price: int = 6
    """0 takes them off sale."""
    guns_count_as: int = 2
    """In escorts."""


class Passage(NamedTuple):
    """How a convoy has fared since the news of it."""

    number: int
    raised: Literal["", "burnt", "safe"] = ""
    lost: int = 0
