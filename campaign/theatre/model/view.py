"""What one player knows. Screens, exports and the computer are given this, and never the world."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from campaign.core.ledger import Damage, Fate
from campaign.core.names import plain
from campaign.rules.card_schema import SIZES, Card
from campaign.rules.cards.template import CardTemplate
from campaign.rules.ruleset import Rules
from campaign.theatre.model.books import books_of
from campaign.theatre.model.calendar import date_after
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.chart_rules import SAILING, Role
from campaign.theatre.model.definition.convoy_rules import Passage
from campaign.theatre.model.finding import ShipFinder
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import (
    PERSON,
    SHARED,
    UMPIRE,
    CampaignDefinition,
    Engagement,
    Fleet,
    Ship,
    Side,
    SideState,
)
from campaign.theatre.model.turn_state import Contact, Report, Sighting
from campaign.theatre.model.world import Public, World


@dataclass(frozen=True, slots=True)
class Stranger:
    """Another player's ship as she was last seen or reported. It has no field for her fleet, coal or orders."""

    id: str
    name: str
    side: str
    first_side: str
    card: Card
    role: Role
    damage: Damage
    fate: Fate
    area: str
    seen: datetime.date | None
    captain: str = ""
    """Known only from a battle."""
    scars: tuple[str, ...] = ()
    lost_to: tuple[str, ...] = ()
    inspected: datetime.date | None = None


Known = Ship | Stranger


class Encounter(NamedTuple):
    """A contact in which the camp that `side` leads has still to choose."""

    side: str
    area: str
    harbour: str | None
    ours: tuple[str, ...]
    theirs: tuple[str, ...]
    left_by: str = ""
    mission: int | None = None
    """The card of the enemy's mission, whose guns a patrol has heard."""
    player: str = ""
    """Who chooses. Those of our ships that are not his are strangers to him."""
    at_anchor: bool = False
    must_fight: bool = False
    """We have brought this battle on by a card."""


@dataclass(frozen=True)
class View(Public):
    viewer: str
    """A player, the umpire, or people who share the screen."""
    side: str
    """The viewer's, if he has one."""
    definition: CampaignDefinition
    today: datetime.date
    turn: int
    days_a_turn: int
    dock_rate: int
    sides: Mapping[str, Side]
    fleets: Mapping[str, Fleet]
    ships: Mapping[str, Ship]
    engagements: Mapping[int, Engagement]
    strangers: Mapping[str, Stranger] = field(default_factory=dict)
    side_states: Mapping[str, SideState] = field(default_factory=dict)
    stations: Mapping[str, str] = field(default_factory=dict)
    encounters: Sequence[Encounter] = ()
    phase: str = "orders"
    captains: Mapping[str, Captain] = field(default_factory=dict)
    """Our own, and the enemy's as they were last met."""
    front: int = 0
    gun_lead: int = 0
    passages: tuple[Passage, ...] = ()
    template: CardTemplate | None = None
    fleet_numbers: Mapping[str, int] = field(default_factory=dict)

    @property
    def may_edit(self) -> bool:
        return self.viewer == UMPIRE or not self.definition.chart_rules

    def known(self, ship: str) -> Known | None:
        return self.ships.get(ship) or self.strangers.get(ship)

    def roster(self) -> list[Known]:
        """Own ships side by side and fleet by fleet, then the others: a partner's first."""
        sides, fleets = ({key: n for n, key in enumerate(collection)} for collection in (self.sides, self.fleets))
        own = sorted(self.ships.values(), key=lambda ship: (sides[ship.side], ship.role == "fort", fleets[ship.fleet]))
        ranks = {} if self.is_a_duel else {**sides, self.side: -1}
        return [*own, *sorted(self.strangers.values(), key=lambda s: (s.role == "fort", ranks.get(s.side, 0), s.id))]

    @cached_property
    def squadrons(self) -> Mapping[str, list[Ship]]:
        """The ships afloat in each fleet that can take orders."""
        found: dict[str, list[Ship]] = {fleet: [] for fleet in self.fleets}
        for ship in self.ships.values():
            if ship.fate == "afloat" and ship.role in SAILING:
                found[ship.fleet].append(ship)
        return {fleet: ships for fleet, ships in found.items() if ships}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Each ship's short name or, if she has a namesake, what tells them apart."""
        return self.naming.short_names

    @cached_property
    def naming(self) -> Naming:
        ships: list[Known] = [*self.ships.values(), *self.strangers.values()]
        sides = {side.id: side.name for side in self.sides.values()}
        listed = [(ship.id, ship.name, ship.side) for ship in ships]
        return Naming(listed, sides, self.definition.chart_rules, captains=self.captains)

    @cached_property
    def finder(self) -> ShipFinder[Known]:
        return ShipFinder(self.roster(), self.names, {side.id: side.name for side in self.sides.values()})

    def full_name(self, ship: Known) -> str:
        """With her prefix, and anything more that tells her from a namesake."""
        return self.naming.full_name(ship.id)

    @property
    def own_sides(self) -> list[str]:
        """Those whose funds, cards and missions are for the viewer to decide. A junior commander has none."""
        if self.viewer != self.side != "":
            return []
        return [side for side in self.side_states if self.sides[side].player == PERSON]

    @cached_property
    def enemy_reports(self) -> Sequence[Report]:
        """The viewer's, without those of friends and neutrals."""
        reports, enemies = self.side_states[self.side].reports, self.enemies_of(self.side)
        if self.is_a_duel and enemies:
            return reports
        hostile = {ship.id for ship in self.strangers.values() if ship.side in enemies}
        return [report for report in reports if not report.ships or hostile.intersection(report.ships)]

    def player_name(self, player: str) -> str:
        """It may be the umpire, or the people who share the screen."""
        if player == SHARED and not self.is_a_duel:
            return "All players"
        return found.title if (found := self.players.get(player)) else player.capitalize()

    def side_name(self, side: str) -> str:
        return self.sides[side].name if side in self.sides else side.capitalize()

    def fleet_name(self, ship: Known) -> str:
        return self.fleets[ship.fleet].name if isinstance(ship, Ship) else ""

    def fleet_title(self, fleet: Fleet) -> str:
        """Its name, with its side if the other has a fleet of that name in view."""
        shared = any(plain(other.name) == plain(fleet.name) for other in self.fleets.values() if other.id != fleet.id)
        return f"{fleet.name} ({self.side_name(fleet.side)})" if shared else fleet.name

    def hull(self, ship: Known) -> int:
        return self.rules.hull(ship.card, ship.damage)

    def hull_max(self, ship: Known) -> int:
        return self.rules.hull(ship.card)

    def is_critical(self, ship: Known) -> bool:
        return self.hull(ship) <= self.rules.critical_point(ship.card)

    def holder(self, harbour: str) -> str:
        return self.stations.get(harbour, self.chart.harbours[harbour].owner)

    def may_enter(self, side: str, harbour: Harbour) -> bool:
        return self.is_open_to(side, harbour.id)

    def coal_on_offer(self, ship: Ship, harbour: Harbour, in_turns: int = 0) -> int:
        state, neutrals = self.side_states[ship.side], self.chart_rules.neutrals
        if harbour.kind == "anchorage":
            collier = state.holdings.collier_at(harbour.id, self.turn + in_turns)
            return harbour.coal - state.coal_drawn.get(harbour.id, 0) + (collier.coal if collier else 0)
        if neutrals and harbour.kind == "port" and state.goodwill_at(harbour) < neutrals.coal_from:
            return 0
        last = ship.coaled.get(harbour.power) if harbour.kind == "port" else None
        return ship.bunker if last is None or self.turn + in_turns - last > self.chart_rules.numbers.coal_ban else 0

    def is_foul(self, ship: Ship) -> bool:
        at_sea = self.is_charted and ship.fate == "afloat" and ship.role in SAILING
        return at_sea and 0 < self.chart_rules.numbers.foul_after <= self.turn - ship.cleaned

    def is_veteran(self, ship: Ship) -> bool:
        return self.is_charted and ship.fate == "afloat" and 0 < self.chart_rules.numbers.veteran_after <= ship.battles

    def routes(self, fleet: Fleet) -> Mapping[str, tuple[str, ...]]:
        size = max(SIZES.index(self.rules.size(ship.card)) for ship in self.squadrons[fleet.id])
        return self.chart.routes(fleet.area, size, self.chart_rules.is_raining(self.turn))

    def date_in(self, turns: int) -> datetime.date:
        return date_after(self.definition, self.today, self.days_a_turn, turns)


def undecided(world: World, contact: Contact) -> list[str]:
    return [side for side in world.camps_in(contact) if side not in contact.stances]


def at_the_keyboard(world: World) -> str:
    """Whose view the save shows. People who share it take turns, and in a battle see only what all know."""
    if world.state.seat != SHARED:
        return world.state.seat
    phase, contacts = world.turn_state.phase, world.turn_state.contacts
    waiting = world.unready() if phase == "orders" and world.is_charted else []
    if phase == "contact":
        waiting = [contact.leader_of(side) for contact in contacts for side in undecided(world, contact)]
    return next((p.id for p in world.players.values() if p.id in waiting and p.played_by == PERSON), SHARED)


@lru_cache(64)
def card_from(rules: Rules, cells: tuple[tuple[str, str], ...]) -> Card:
    return Card(rules.recall_card(dict(cells)))


def card_as_seen(known: Public, ship: Ship) -> Card:
    """Without the refits that the enemy has yet to see."""
    return card_from(known.rules, tuple(ship.known_as.items())) if ship.known_as else ship.card


def stranger(ship: Ship, seen: Sighting, card: Card | None = None) -> Stranger:
    return Stranger(
        id=ship.id,
        name=ship.name,
        side=ship.side,
        first_side=ship.first_side,
        card=card or ship.card,
        role=ship.role,
        damage=seen.damage,
        fate=seen.fate,
        area=seen.area,
        seen=seen.seen,
        captain=seen.captain.name if seen.captain and seen.captain.side == ship.side else "",
        scars=seen.scars,
        lost_to=ship.lost_to,
        inspected=seen.inspected,
    )


class _Share(NamedTuple):
    """The part of a view that depends on whose it is."""

    fleets: Mapping[str, Fleet]
    ships: Mapping[str, Ship]
    strangers: Mapping[str, Stranger]
    captains: Mapping[str, Captain]
    side_states: Mapping[str, SideState]
    engagements: Mapping[int, Engagement]


def view_for(world: World, viewer: str) -> View:
    """Everything, for the umpire, in an open campaign, and once the game is over. Otherwise one player's share."""
    state, side, encounters = world.state, world.side_of(viewer), _encounters(world)
    if viewer == UMPIRE or not world.is_charted or state.turn_state.phase == "over":
        share = _Share(world.fleets, world.ships, {}, world.captains, world.side_states, world.engagements)
    elif side:
        share, encounters = _share_of(world, viewer, side), [met for met in encounters if met.player == viewer]
    else:
        share, encounters = _Share({}, {}, {}, {}, {}, world.engagements), []
    return View(
        viewer=viewer,
        side=side,
        definition=world.definition,
        today=state.date,
        turn=state.turn,
        days_a_turn=state.days_a_turn,
        dock_rate=state.dock_rate,
        sides=world.sides,
        fleets=share.fleets,
        ships=share.ships,
        engagements=share.engagements,
        strangers=share.strangers,
        side_states=share.side_states,
        stations=state.turn_state.stations,
        encounters=encounters,
        phase=state.turn_state.phase,
        captains=share.captains,
        front=world.front,
        gun_lead=world.turn_state.gun_lead,
        passages=world.passages,
        template=world.template,
        fleet_numbers={key: n for key, n in state.turn_state.fleet_numbers.items() if key in share.fleets},
    )


def _share_of(world: World, player: str, side: str) -> _Share:
    fleets = {key: f for key, f in world.fleets.items() if f.side == side and world.commander_of(f) == player}
    ships = {key: ship for key, ship in world.ships.items() if ship.fleet in fleets}
    books = books_of(world, player, side, fleets.values())
    strangers = {
        key: stranger(world.ships[key], seen, card_as_seen(world, world.ships[key]))
        for key, seen in books.sightings.items()
        if key in world.ships and key not in ships
    }
    met = sorted((ship for ship in strangers.values() if ship.captain), key=lambda ship: ship.seen or world.state.date)
    own = [captain for captain in world.captains.values() if captain.side == side]
    if world.junior_states:
        own = [captain for captain in own if world.commander_above(captain) == player]
    captains = {c.id: c for c in (*(books.sightings[ship.id].captain for ship in met), *own) if c}
    battles = {n: battle for n, battle in world.engagements.items() if any(s.id in ships for s in battle.setup.ships)}
    return _Share(fleets, ships, strangers, captains, {side: books}, battles)


def side_view(world: World, side: str) -> View:
    """The senior's, with all that his juniors command. It is for an umpire who acts for a whole side."""
    fleets = {key: replace(fleet, commander="") if fleet.side == side else fleet for key, fleet in world.fleets.items()}
    return view_for(replace(world, fleets=fleets), side)


def _encounters(world: World) -> list[Encounter]:
    found, challengers = [], {ambush.ship for ambush in world.turn_state.ambushes}
    for contact in world.turn_state.contacts if world.turn_state.phase == "contact" else ():
        ships = [ship for fleet in contact.fleets for ship in world.squadron(fleet)]
        for side in undecided(world, contact):
            ours = [ship for ship in ships if contact.camp_of(ship.side) == side]
            found.append(
                Encounter(
                    side,
                    contact.area,
                    contact.harbour,
                    ours=tuple(ship.id for ship in ours),
                    theirs=tuple(ship.id for ship in ships if contact.camp_of(ship.side) != side),
                    left_by=contact.left_by,
                    mission=contact.mission,
                    player=contact.leader_of(side),
                    at_anchor=any(world.fleets[ship.fleet].harbour for ship in ours),
                    must_fight=not contact.left_by and any(ship.id in challengers for ship in ours),
                )
            )
    return found
