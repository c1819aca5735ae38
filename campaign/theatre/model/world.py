"""A whole campaign at one moment."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from campaign.rules.cards.template import CardTemplate
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import Rules
from campaign.rules.wounds import OPTION, WoundRules
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.definition.chart import Chart
from campaign.theatre.model.definition.chart_rules import SAILING, ChartRules
from campaign.theatre.model.definition.convoy_rules import Passage
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import (
    CampaignDefinition,
    CampaignState,
    Engagement,
    Fleet,
    JuniorState,
    Player,
    Record,
    Relation,
    Ship,
    Side,
    SideState,
)
from campaign.theatre.model.turn_state import Contact, TurnState

COLLECTIONS: dict[type[Record], str] = {
    Side: "sides",
    SideState: "side_states",
    JuniorState: "junior_states",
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

    @property
    def template(self) -> CardTemplate | None:
        raise NotImplementedError

    @cached_property
    def rules(self) -> Rules:
        return rule_set(self.definition.rules).with_template(self.template)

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
        # A plain loop, since a simulated game asks this thousands of times.
        for captain in self.captains.values():
            if captain.ship == ship and captain.status == "in command":
                return captain
        return None

    def are_hostile(self, one: str, other: str) -> bool:
        """A neutral's harbour has no side, and nobody is hostile to it."""
        if one == other or one not in self.sides or other not in self.sides:
            return False
        return other not in self.sides[one].at_peace_with and one not in self.sides[other].at_peace_with

    def are_allied(self, one: str, other: str) -> bool:
        """A side is its own ally."""
        return one == other or (one in self.sides and other in self.sides[one].allied_with)

    def relation(self, one: str, other: str) -> Relation:
        return "allied" if self.are_allied(one, other) else "hostile" if self.are_hostile(one, other) else "neutral"

    def enemies_of(self, side: str) -> list[str]:
        return [other for other in self.sides if self.are_hostile(side, other)]

    def holder(self, harbour: str) -> str:
        raise NotImplementedError

    def is_open_to(self, side: str, harbour: str) -> bool:
        """A yard or a station is open only to its own side and to allies."""
        return not (holder := self.holder(harbour)) or self.are_allied(holder, side)

    @property
    def players(self) -> dict[str, Player]:
        return {player.id: player for side in self.sides.values() for player in side.players}

    @property
    def player_ids(self) -> list[str]:
        return [key for side in self.sides.values() for key in (side.id, *(junior.id for junior in side.juniors))]

    @property
    def is_a_duel(self) -> bool:
        """There are just two players, so whatever both have seen is no secret."""
        return len(self.sides) == 2 and not any(side.juniors for side in self.sides.values())

    def side_of(self, player: str) -> str:
        """Blank for the umpire."""
        if player in self.sides:
            return player
        return next((side.id for side in self.sides.values() for junior in side.juniors if junior.id == player), "")

    def commander_of(self, fleet: Fleet) -> str:
        """One that has changed sides, or whose commander has gone, falls to the senior."""
        return fleet.commander if fleet.commander and self.side_of(fleet.commander) == fleet.side else fleet.side

    def played_by(self, fleet: Fleet) -> str:
        return self.players[self.commander_of(fleet)].played_by if fleet.commander else self.sides[fleet.side].player

    def friends_of(self, player: str) -> list[str]:
        """His partners, and his allies' commanders."""
        side = self.side_of(player)
        if not (self.sides[side].juniors or self.sides[side].allied_with):
            return []
        return [other.id for other in self.players.values() if other.id != player and self.are_allied(side, other.side)]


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
    junior_states: Mapping[str, JuniorState] = field(default_factory=dict)

    @property
    def template(self) -> CardTemplate | None:
        return self.state.template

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
    def phase(self) -> str:
        return self.turn_state.phase

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self.turn_state.passages

    def state_of(self, player: str) -> SideState | JuniorState:
        """Whether he is ready, and what he has seen and heard."""
        return self.side_states.get(player) or self.junior_states[player]

    def unready(self) -> list[str]:
        """The players whose orders for this turn are not yet in."""
        return [player for player in self.player_ids if not self.state_of(player).ready]

    def commander_over(self, ship: Ship) -> str:
        return self.commander_of(self.fleets[ship.fleet]) if self.junior_states else ship.side

    def commander_above(self, captain: Captain) -> str:
        """That of his ship, or of his last."""
        ship = self.ships.get(captain.ship)
        return self.commander_over(ship) if ship and ship.side == captain.side else captain.side

    def commanders_in(self, fleets: Iterable[str]) -> list[str]:
        present = {self.commander_of(self.fleets[fleet]) for fleet in fleets if fleet in self.fleets}
        return [player for player in self.player_ids if player in present]

    def camps_in(self, contact: Contact) -> list[str]:
        present = {contact.camp_of(self.fleets[fleet].side) for fleet in contact.fleets if fleet in self.fleets}
        return [side for side in self.sides if side in present]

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
