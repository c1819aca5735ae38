"""What skirmishes are dealt from. It is ours alone, so that a seed means the same to everyone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from campaign.content.reading import Problems, parse_toml
from campaign.rules.setup import Goal

QUARRY = "quarry"
"""In a role's goals, the ship that the fight is about."""
Table = Mapping[str, Any]


@dataclass(frozen=True)
class Navy:
    name: str
    ships: Sequence[str]
    merchants: Sequence[str]
    forts: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Era:
    name: str
    title: str
    from_date: date
    places: Sequence[str]
    navies: tuple[Navy, Navy]
    merchant: Table
    """The card of each of its merchantmen."""
    fort: Table
    under_sail: bool = False
    without: Sequence[str] = ()
    """Waters that do not belong in it."""


@dataclass(frozen=True)
class Waters:
    note: str
    ground: Table = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Role:
    briefing: str
    exits: Sequence[str]
    starts: Sequence[Table]
    wins_by: Sequence[Goal] = ()
    quarry: Literal["flagship", "merchant", "fort"] | None = None
    quarry_start: Table = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Aim:
    name: str
    share: int
    """How often it is dealt, beside the others."""
    titles: Sequence[str]
    waters: Sequence[str]
    roles: tuple[Role, Role]
    lean: float
    land: Sequence[str] = ()


@dataclass(frozen=True)
class Deck:
    edition: str
    options: tuple[str, ...]
    eras: Sequence[Era]
    waters: Mapping[str, Waters]
    aims: Sequence[Aim]


@cache
def deck() -> Deck:
    problems, data = Problems("skirmishes"), dict[str, Any]()
    for name in ("eras", "waters", "aims"):
        data |= parse_toml((files("campaign_data") / "skirmishes" / f"{name}.toml").read_text("utf-8"), problems)
    read = problems.validate(Deck, data)
    problems.stop_if_any()
    assert read
    return read
