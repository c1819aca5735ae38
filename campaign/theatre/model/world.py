"""A whole campaign at one moment."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from campaign.rules.registry import rule_set
from campaign.rules.ruleset import Rules
from campaign.rules.wounds import OPTION, WoundRules
from campaign.theatre.model.captain import Captain
from campaign.theatre.model.chart import Chart
from campaign.theatre.model.chart_rules import SAILING, ChartRules
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import (
    CampaignDefinition,
    CampaignState,
    Engagement,
    Fleet,
    Player,
    Record,
    Ship,
    Side,
    SideState,
)
from campaign.theatre.model.turn_state import TurnState

COLLECTIONS: dict[type[Record], str] = {
    Side: "sides",
    SideState: "side_states",
    Fleet: "fleets",
    Ship: "ships",
    Captain: "captains",
    Engagement: "engagements",
}
"""Where a world keeps each kind of record."""


class Public:
    """What everyone knows, and so what a world and a view of it answer alike."""

    definition: CampaignDefinition
    sides: Mapping[str, Side]
    captains: Mapping[str, Captain]

    @cached_property
    def rules(self) -> Rules:
        return rule_set(self.definition.rules)

    @cached_property
    def wound_rules(self) -> WoundRules | None:
        """None in a campaign that is played without them."""
        return self.rules.wounds if OPTION in self.definition.options else None

    @cached_property
    def chart_rules(self) -> ChartRules:
        assert self.definition.chart_rules, "an open campaign has no chart"
        return self.definition.chart_rules

    @property
    def is_charted(self) -> bool:
        return self.definition.chart_rules is not None

    @cached_property
    def chart(self) -> Chart:
        return self.chart_rules.chart

    def captain_of(self, ship: str) -> Captain | None:
        return next((c for c in self.captains.values() if c.ship == ship and c.status == "in command"), None)

    def are_hostile(self, one: str, other: str) -> bool:
        """A neutral's harbour has no side, and nobody is hostile to it."""
        if one == other or one not in self.sides or other not in self.sides:
            return False
        return other not in self.sides[one].at_peace_with and one not in self.sides[other].at_peace_with


@dataclass(frozen=True)
class World(Public):
    """The present only. The ledger, the news and finished engagements grow without end, so they stay in the save."""

    definition: CampaignDefinition
    seed: int
    state: CampaignState
    sides: Mapping[str, Side] = field(default_factory=dict)
    side_states: Mapping[str, SideState] = field(default_factory=dict)
    fleets: Mapping[str, Fleet] = field(default_factory=dict)
    ships: Mapping[str, Ship] = field(default_factory=dict)
    engagements: Mapping[int, Engagement] = field(default_factory=dict)
    captains: Mapping[str, Captain] = field(default_factory=dict)
    retired: frozenset[tuple[str, str]] = frozenset()
    """The collection and id of each side, fleet and ship that has been removed. Ids are never used again."""

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def turn_state(self) -> TurnState:
        return self.state.turn_state

    @property
    def front(self) -> int:
        return self.turn_state.front

    @property
    def players(self) -> dict[str, Player]:
        return {side.id: Player(side.id, side.id, side.player) for side in self.sides.values()}

    def commander_of(self, fleet: Fleet) -> str:
        return fleet.side

    def enemies_among(self, fleets: Iterable[Fleet], fleet: Fleet) -> list[Fleet]:
        return [other for other in fleets if self.are_hostile(fleet.side, other.side)]

    def sides_in(self, fleets: Iterable[str]) -> list[str]:
        present = {self.fleets[fleet].side for fleet in fleets if fleet in self.fleets}
        return [side for side in self.sides if side in present]

    def squadron(self, fleet: str) -> list[Ship]:
        """The ships of a fleet that are afloat. Lost ships stay on its books."""
        return [ship for ship in self.ships.values() if ship.fleet == fleet and ship.fate == "afloat"]

    def sailing_fleets(self) -> list[Fleet]:
        """Those with a ship afloat, which leaves out forts and extras."""
        manned = {ship.fleet for ship in self.ships.values() if ship.fate == "afloat" and ship.role in SAILING}
        return [fleet for fleet in self.fleets.values() if fleet.id in manned]

    def is_stripping(self, fleet: Fleet) -> bool:
        """It lies alongside a prize for this turn, and can neither move nor raid."""
        return bool(self.chart_rules.prizes) and any(ship.stripping == self.turn for ship in self.squadron(fleet.id))

    def is_critical(self, ship: Ship) -> bool:
        return self.rules.hull(ship.card, ship.damage) <= self.rules.critical_point(ship.card)

    def holder(self, harbour: str) -> str:
        return self.turn_state.stations.get(harbour, self.chart.harbours[harbour].owner)

    def naming(self, former: Callable[[str, str], str] = lambda kind, key: key) -> Naming:
        ships = ((ship.id, ship.name, ship.side) for ship in self.ships.values())
        sides = {side.id: side.name for side in self.sides.values()}
        return Naming(ships, sides, self.definition.chart_rules, former, self.captains)

    def ships_of(self, fleet: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.fleet == fleet]

    def engagement_of(self, ship: str) -> Engagement | None:
        return next((e for e in self.engagements.values() if any(s.id == ship for s in e.setup.ships)), None)
