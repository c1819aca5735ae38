"""What a campaign's file settles about how it begins and ends. Each is off unless the file names it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

AimKind = Literal["raid", "guard", "keep", "beat", "hold", "finish"]


@dataclass(frozen=True)
class Aim:
    """Something that one side may be told in secret to do. It scores when the game ends."""

    side: str
    title: str
    kind: AimKind
    points: int
    places: tuple[str, ...] = ()
    """Areas or, to hold, stations."""
    ship: str = ""
    """By name, since she may have yet to join."""
    prizes: int = 0


@dataclass(frozen=True)
class Variety:
    """What the seed may change at the start."""

    starts: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """Arrivals by number, each with the other areas and harbours where it may be."""
    arrivals: int = 0
    """The most turns by which a fleet may be early or late."""
    trade: int = 0
    """The dice of trade that move from one area to another."""
    aims: tuple[Aim, ...] = ()


@dataclass(frozen=True)
class RealCareer:
    """What a ship really did, to set beside what she does in the game."""

    ship: str
    prizes: int
    months: int
    fate: str = ""


@dataclass(frozen=True)
class EndingRules:
    clear: int = 10
    decisive: int = 30
    """These two are the least leads that earn those words."""
    verdicts: Mapping[str, tuple[str, str, str]] = field(default_factory=dict)
    """What follows from each side's narrow, clear and decisive victory."""
    draw: str = ""
    history: tuple[RealCareer, ...] = ()
    early_lead: int = 0
    """A side that ends a turn so far ahead wins at once. 0 turns that off."""
    early_from: int = 1
    """The first turn in which it can."""
