"""What a kind of mission must say."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from campaign.rules.card_schema import SIZES
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public, World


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
    task: str = ""
    """The order that it takes, if being there is not enough."""
    opposition: float = 0
    """The strength of the mission's own ships: their guns times the hull that they can lose."""


class MissionKind(ABC):
    name: str
    keys: tuple[str, ...]
    """Those that a campaign's file must give."""
    needs_its_station = False
    """If its place is a station, that must be in its side's hands."""

    def is_open(self, known: Public, card: MissionCard) -> bool:
        """The campaign has the rules that it needs."""
        return True

    def least_turns(self, card: MissionCard) -> int:
        """For a ship that is on the spot."""
        return card.turns

    def turns_needed(self, view: View, ship: Ship, card: MissionCard, due: int) -> int | None:
        """Counting this one. None if she cannot do it at all."""
        passage = turns_between(view, ship, view.fleets[ship.fleet].area, card.area, due)
        return passage and passage + card.turns - 1

    def terms(self, known: Public, card: MissionCard) -> str:
        return ""

    def progress(self, view: View, mission: Mission, card: MissionCard) -> str:
        return f"{mission.progress} of {card.turns}"

    def is_pointless(self, world: World, card: MissionCard) -> bool:
        return False

    @abstractmethod
    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        """It is done when its progress reaches the card's turns, and failed when it is due."""

    @abstractmethod
    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None: ...


def turns_between(view: View, ship: Ship, origin: str, area: str, due: int) -> int | None:
    """At least 1, by steam if she has the coal. She does not count on rains that will end before `due`."""
    rains = view.chart_rules.is_raining(view.turn) and view.chart_rules.is_raining(due)
    route = view.chart.routes(origin, SIZES.index(view.rules.size(ship.card)), rains).get(area)
    if route is None:
        return None
    return max(1, (len(route) + 1) // 2 if ship.coal >= 1.5 * len(route) else len(route))


def fit_ships_in(world: World, card: MissionCard, area: str) -> list[Ship]:
    fleets = [fleet for fleet in world.sailing_fleets() if (fleet.side, fleet.area) == (card.side, area)]
    ships = (ship for fleet in fleets for ship in world.squadron(fleet.id))
    return [ship for ship in ships if ship.role == card.by and not ship.prize_crew and not world.is_critical(ship)]
