"""What a side has bought or taken, apart from its ships."""

from dataclasses import dataclass
from typing import Literal

from campaign.theatre.model.events import Prize

Policy = Literal["burn", "bond", "strip"]


@dataclass(frozen=True, slots=True)
class Collier:
    harbour: str
    first_turn: int
    last_turn: int
    coal: int
    has_a_gun: bool = True


@dataclass(frozen=True, slots=True)
class HeldPrize:
    """A notable one, which waits for a word from the admiral."""

    prize: Prize
    captor: str
    area: str
    power: str = ""
    """The neutral whose cargo she carries."""


@dataclass(frozen=True, slots=True)
class Holdings:
    colliers: tuple[Collier, ...] = ()
    followed: tuple[str, ...] = ()
    """The anchorages at which it has found an enemy's collier."""
    agents: tuple[str, ...] = ()
    """Their harbours."""
    refits: tuple[tuple[str, str], ...] = ()
    """Each that is paid for and not yet fitted: the ship, and its name."""
    ships: tuple[tuple[int, int], ...] = ()
    """Each that it has bought: which arrival she is, and the turn in which she joins."""
    chartered: tuple[tuple[str, int], ...] = ()
    """Each such ship that has joined, and her hire."""
    prizes: tuple[HeldPrize, ...] = ()
    half_point: bool = False
    """Left over from a bond."""
    armed_convoys: tuple[int, ...] = ()

    def collier_at(self, harbour: str, turn: int) -> Collier | None:
        return next((c for c in self.colliers if c.harbour == harbour and c.first_turn <= turn <= c.last_turn), None)
