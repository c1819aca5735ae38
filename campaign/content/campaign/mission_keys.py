"""The keys of a campaign file that deal with missions, lay-outs and a war on land."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from campaign.content.fields import Count, Degrees, Name, Prose
from campaign.content.ships import ShipKeys
from campaign.theatre.model.definition.mission_rules import LandWar, Layouts, OfferRules

Turns = Annotated[int, Field(ge=1, le=1000)]


def _not_a_switch(value: object) -> object:
    if value is True:
        raise ValueError("Give a number: 6 is one battle in six, and 0 is none.")
    return value


OneIn = Annotated[Count, BeforeValidator(_not_a_switch)]
Steps = Annotated[int, Field(ge=-20, le=20)]


@dataclass(frozen=True, kw_only=True)
class MissionKeys:
    title: Name
    kind: str
    deadline: Turns
    reward: Count
    text: Prose = ""
    at: str = ""
    turns: Turns = 1
    to: str = ""
    by: Literal["warship", "transport"] = "warship"
    ship: str = ""
    heard: bool = False
    charge: ShipKeys | None = None
    against: Annotated[Sequence[ShipKeys], Field(max_length=3)] = ()
    offered: Literal["again", "once", "never"] = "again"
    push: Annotated[int, Field(ge=0, le=20)] = 0
    front: tuple[Steps, Steps] | None = None


@dataclass(frozen=True, kw_only=True)
class OfferKeys:
    choices: Annotated[int, Field(ge=1, le=5)] = OfferRules.choices
    first: Turns = OfferRules.first
    every: Turns = OfferRules.every
    stands: Turns = OfferRules.stands
    again_after: Count = OfferRules.again_after
    forfeit: Count = OfferRules.forfeit


@dataclass(frozen=True, kw_only=True)
class LayoutKeys:
    without: Sequence[str] = ()
    open_sea: Sequence[str] = ()
    fog_in: OneIn = Layouts.fog_in
    dusk_in: OneIn = Layouts.dusk_in


@dataclass(frozen=True, kw_only=True)
class PostKeys:
    name: Name
    at: tuple[Degrees, Degrees]


@dataclass(frozen=True, kw_only=True)
class LandWarKeys:
    line: Annotated[Sequence[PostKeys], Field(min_length=3, max_length=21)]
    start: Name
    points: Count = LandWar.points
    support: Mapping[str, Sequence[Name]] = field(default_factory=dict)
    guns_a_step: Turns = LandWar.guns_a_step
    fire_on: Annotated[int, Field(ge=1, le=7)] = LandWar.fire_on
