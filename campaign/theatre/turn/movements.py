"""Steps 1 to 3 of a turn: weather, movement and search."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product

from campaign.core.dice import Roll
from campaign.core.ledger import HULL, Entry
from campaign.rules.ruleset import SIZES
from campaign.theatre.model.events import FleetEvent, Passing, ShipEvent
from campaign.theatre.model.records import UMPIRE, DatedEvent, Fleet
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.model.world import Draft
from campaign.theatre.roster.fleets import burn_coal
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.order_kinds.registry import stays_in_harbour, task_in_hand


def relocate(draft: Draft, fleet: Fleet, area: str, order: Order) -> None:
    draft.put(replace(fleet, area=area, harbour=None, came_from=fleet.area, order=order, raided=0, port_turns=0))


class Movements:
    """All sides' moves in one turn, and the contacts that come of them."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.chart, self.numbers = draft.world.chart, draft.world.chart_rules.numbers
        self.turn = draft.world.state.turn
        self.truces = draft.world.chart_rules.truces(self.turn)
        self.gales: set[str] = set()
        self.met: dict[str, set[str]] = {}
        """The fleets in contact, by area."""

    def make(self) -> list[Contact]:
        self._weather()
        self._leave_harbours()
        self._move()
        for fleet in self.fleets():
            task_in_hand(fleet).before_the_search(self.draft, fleet)
        for area in dict.fromkeys(fleet.area for fleet in self.fleets()):
            self._search(area)
        return [*(self._contact(area) for area in self.chart.areas if area in self.met), *self._forced_contacts()]

    def fleets(self) -> list[Fleet]:
        return self.draft.world.sailing_fleets()

    def _enemies(self, fleet: Fleet, among: Sequence[Fleet]) -> list[Fleet]:
        return [other for other in among if self.draft.world.are_hostile(fleet.side, other.side)]

    def _meet(self, area: str, *fleets: Fleet) -> None:
        self.met.setdefault(area, set()).update(fleet.id for fleet in fleets)

    def _is_held(self, fleet: Fleet) -> bool:
        return fleet.id in self.met.get(fleet.area, ())

    def _weather(self) -> None:
        draft, world = self.draft, self.draft.world
        stormy = (area.id for area in self.chart.areas.values() if area.stormy)
        self.gales = {area for area in stormy if draft.roll("gale", area) >= self.numbers.gale_on}
        for fleet in [fleet for fleet in self.fleets() if fleet.area in self.gales and not fleet.harbour]:
            place = self.chart.areas[fleet.area].name
            for ship in world.squadron(fleet.id):
                spare = world.rules.hull(ship.card, ship.damage) - world.rules.critical_point(ship.card)
                if spare > 1 and draft.roll("gale damage", ship.id) == 1:
                    draft.enter(Entry(ship.id, world.state.date, HULL, -1, "gale", place, rolls=(Roll("gale", (1,)),)))
                    draft.tell(ShipEvent("gale", (ship.id,), fleet.area), ship.side, ship.id)

    def _leave_harbours(self) -> None:
        watchers = [f for f in self.fleets() if task_in_hand(f).blockades and not f.harbour]
        for fleet in [fleet for fleet in self.fleets() if fleet.harbour and not stays_in_harbour(fleet)]:
            self.draft.put(replace(fleet, harbour=None))
            waiting = [w for w in self._enemies(fleet, watchers) if w.order.harbour == fleet.harbour]
            if (
                waiting
                and fleet.area not in self.truces
                and self.draft.roll("watch", fleet.id) >= self.numbers.watch_on
            ):
                self._meet(fleet.area, fleet, *waiting)

    def _legs(self, fleet: Fleet) -> int:
        """How many areas it can cross this turn."""
        ships = self.draft.world.squadron(fleet.id)
        if fleet.order.steam and len(fleet.order.route) > 1 and all(s.coal >= 2 - s.sails for s in ships):
            return 2
        can_tow = any(ship.sails or ship.coal for ship in ships)
        return int(bool(fleet.order.route) and (can_tow or self.turn % 2 == 0))

    def _move(self) -> None:
        legs = {fleet.id: self._legs(fleet) for fleet in self.fleets()}
        for leg in (1, 2):
            movers = [f for f in self.fleets() if legs[f.id] >= leg and not self._is_held(f) and self._has_water(f)]
            self._meet_head_on(movers)
            for fleet in [fleet for fleet in movers if not self._is_held(fleet)]:
                burn_coal(self.draft, fleet.id, 1, leg - 1)
                area, *rest = fleet.order.route
                relocate(
                    self.draft,
                    fleet,
                    area,
                    replace(fleet.order, route=tuple(rest), steam=fleet.order.steam and bool(rest)),
                )
            for fleet in [f for f in self.fleets() if leg == 1 and legs[f.id] == 2 and not self._is_held(f)]:
                enemies = [e for e in self._enemies(fleet, self.fleets()) if e.area == fleet.area and not e.harbour]
                if enemies and self._is_seen_passing(fleet, fleet.area):
                    self._meet(fleet.area, fleet, *enemies)

    def _has_water(self, fleet: Fleet) -> bool:
        """A fleet that finds the river has fallen stops, and asks for orders."""
        world = self.draft.world
        if not fleet.order.route:
            return False
        size = max(SIZES.index(world.rules.size(ship.card)) for ship in world.squadron(fleet.id))
        if self.chart.is_passable(fleet.area, fleet.order.route[0], size, world.chart_rules.is_raining(self.turn)):
            return True
        self.draft.put(replace(fleet, order=Order()))
        self.draft.tell(FleetEvent("too shallow", fleet.name, fleet.order.route[0]), fleet.side)
        return False

    def _is_seen_passing(self, fleet: Fleet, area: str) -> bool:
        seen = self.chart.areas[area].river or self.draft.roll("passing", fleet.id, area) >= self.numbers.passing_on
        return seen and area not in self.truces

    def _meet_head_on(self, movers: Sequence[Fleet]) -> None:
        """Fleets that would swap areas meet in one of the two: the river, if one is."""
        for one, other in product(movers, movers):
            swapping = (one.area, other.area) == (other.order.route[0], one.order.route[0])
            if swapping and one.side < other.side and self.draft.world.are_hostile(one.side, other.side):
                stayer, comer = (other, one) if self.chart.areas[other.area].river else (one, other)
                if not self._is_held(comer) and self._is_seen_passing(stayer, stayer.area):
                    self._meet(stayer.area, stayer, comer)

    def _is_exposed(self, fleet: Fleet) -> bool:
        return not fleet.harbour or self.chart.harbours[fleet.harbour].kind == "anchorage"

    def _search(self, area: str) -> None:
        world = self.draft.world
        exposed = [fleet for fleet in self.fleets() if fleet.area == area and self._is_exposed(fleet)]
        here = [fleet for fleet in exposed if self._enemies(fleet, exposed)]
        if not here or area in self.truces:
            return
        for quarry in here:
            searchers = [fleet for fleet in self._enemies(quarry, here) if task_in_hand(fleet).searches]
            if self.chart.areas[area].river:
                self._meet(area, quarry)
            elif searchers and self._finds(searchers, quarry):
                self._meet(area, quarry, *searchers)
        if area not in self.met:
            sides = world.sides_in(fleet.id for fleet in here)
            ships = (tuple(s.id for f in here if f.side == side for s in world.squadron(f.id)) for side in sides)
            missed = Passing("missed", area, tuple(ships))
            self.draft.written.append(DatedEvent(world.state.date, missed, "near miss", UMPIRE))

    def _finds(self, searchers: Sequence[Fleet], quarry: Fleet) -> bool:
        search = modifiers.Search(self.draft.world, searchers, quarry, quarry.area in self.gales)
        face = self.draft.roll("search", quarry.id)
        return face > 1 and face + modifiers.total(modifiers.SEARCH, search) >= self.numbers.search_on

    def _contact(self, area: str) -> Contact:
        """A battle has two sides, so where more have met it is between the first two that are hostile."""
        world = self.draft.world
        pair = next(pair for pair in combinations(world.sides_in(self.met[area]), 2) if world.are_hostile(*pair))
        fleets = [fleet for fleet in self.fleets() if fleet.id in self.met[area] and fleet.side in pair]
        return Contact(area, tuple(fleet.id for fleet in fleets), next((f.harbour for f in fleets if f.harbour), None))

    def _forced_contacts(self) -> list[Contact]:
        """One in an area, and only where no fleets have met at sea."""
        free = (fleet for fleet in self.fleets() if fleet.area not in {*self.met, *self.truces})
        forced = (task_in_hand(fleet).contact(self.draft.world, fleet) for fleet in free)
        return list({contact.area: contact for contact in forced if contact}.values())
