"""The optional rules for missions: offers, lay-outs and a war on land. All of them are ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.rules.layout import Stage, Terrain
from campaign.theatre.model.definition.chart import Point


@dataclass(frozen=True)
class OfferRules:
    """With these a side picks its missions, and may decline."""

    choices: int = 3
    first: int = 1
    every: int = 4
    """The fewest turns from one offer to the next."""
    stands: int = 2
    """Turns for which an offer is open."""
    again_after: int = 8
    """Turns before a mission that is over can be offered again."""
    forfeit: int = 1
    """Points lost for a mission that is taken and not done."""


@dataclass(frozen=True)
class Extra:
    """A ship or a battery that is there for one mission's battle, and is in nobody's fleet."""

    name: str
    cells: Mapping[str, str]
    """Her card, written out."""
    sails: bool = False


@dataclass(frozen=True)
class Layouts:
    waters: Mapping[str, Terrain]
    choices: Mapping[str, tuple[str, ...]]
    """The waters that may be dealt for each kind of battle or mission, and for a river."""
    stages: Mapping[str, Stage]
    """By kind of mission."""
    open_sea: tuple[str, ...] = ()
    """Areas whose ordinary battles are out of sight of land."""
    fog_in: int = 8
    dusk_in: int = 8
    """One battle in so many. 0 is none."""


class Post(NamedTuple):
    """A place where the front can stand."""

    name: str
    at: Point
    station: str = ""
    """It falls when the enemy's column gets here."""


@dataclass(frozen=True)
class LandWar:
    """The front is a number of steps from where it began. The first side pushes it up, towards the end of the line."""

    sides: tuple[str, str]
    line: tuple[Post, ...]
    start: int
    points: int = 2
    """For each step gained."""
    support: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each side, the areas from which a ship can lend its column her guns."""
    guns_a_step: int = 20
    """The lead in guns lent that moves the front."""
    fire_on: int = 6
    """The roll on which fire from the bank wounds a ship that lends them."""

    def post(self, front: int) -> Post:
        return self.line[self.start + front]

    def lead(self, side: str, front: int) -> int:
        """The steps that a side has gained."""
        return front if side == self.sides[0] else -front

    def pushed(self, front: int, side: str, steps: int) -> int:
        return max(-self.start, min(len(self.line) - 1 - self.start, front + self.lead(side, steps)))


class Interest(NamedTuple):
    """What an area pays a ship that ends a turn there."""

    alone: int
    in_company: int
    """If a warship that is no ally's is in sight."""


@dataclass(frozen=True)
class Interests:
    """A side's standing business, which scores turn by turn."""

    title: str
    areas: Mapping[str, Interest]
    again_after: int
    """The turns for which an area that has paid pays nothing."""
