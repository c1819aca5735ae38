"""What a kind of mission must say."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from campaign.theatre.model.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.model.world import World


class Objective(NamedTuple):
    """What is to be done next, as far as its side knows."""

    area: str
    turns: int
    """Roughly how many it will take there."""
    doing: str = "mission"
    quarry: str = ""
    """A ship that must be beaten."""
    carrier: str | None = None
    """The only ship that can do it."""


class MissionKind(ABC):
    name: str
    keys: tuple[str, ...]
    """Those that a campaign's file must give."""
    needs_its_station = False
    """If its place is a station, that must be in its side's hands."""

    def is_pointless(self, world: World, card: MissionCard) -> bool:
        return False

    @abstractmethod
    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        """It is done when its progress reaches the card's turns, and failed when it is due."""

    @abstractmethod
    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None: ...


def fit_ships_in(world: World, card: MissionCard, area: str) -> list[Ship]:
    fleets = [fleet for fleet in world.sailing_fleets() if (fleet.side, fleet.area) == (card.side, area)]
    ships = (ship for fleet in fleets for ship in world.squadron(fleet.id))
    return [ship for ship in ships if ship.role == card.by and not ship.prize_crew and not world.is_critical(ship)]
