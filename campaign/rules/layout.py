"""A lay-out as data: what lies on a board of squares, and where each side starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Light = Literal["day", "fog", "dusk"]


@dataclass(frozen=True)
class Terrain:
    note: str = ""
    """For the briefing."""
    land: tuple[str, ...] = ()
    shoals: Mapping[str, str] = field(default_factory=dict)
    """The largest size that each will float."""
    booms: tuple[str, ...] = ()
    mines: tuple[str, ...] = ()
    wind: str = ""
    fort: str = ""
    """Where a station's fort stands, if not in the middle."""

    def __add__(self, other: "Terrain") -> "Terrain":
        return Terrain(
            " ".join(filter(None, (self.note, other.note))),
            self.land + other.land,
            {**self.shoals, **other.shoals},
            self.booms + other.booms,
            self.mines + other.mines,
            self.wind or other.wind,
            self.fort or other.fort,
        )


@dataclass(frozen=True)
class Spot:
    at: str
    heading: str = "N"
    turn: int = 1
    stranded: bool = False


@dataclass(frozen=True)
class Posting:
    """One side's exits, and its ships' starts in order. Any more ships take the last, which is a zone."""

    exits: tuple[str, ...]
    starts: tuple[Spot, ...]


@dataclass(frozen=True)
class Stage:
    """The starts of a fight that is about one ship or fort, the charge."""

    charge: Spot
    keepers: Posting
    """The charge's own side."""
    comers: Posting
    terrain: Terrain = field(default_factory=Terrain)
