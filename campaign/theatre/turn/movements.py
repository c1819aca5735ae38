"""Step 2 of a turn: movement."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from campaign.rules.card_schema import SIZES
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.influences import can_sail, coal_to_move, coal_to_steam
from campaign.theatre.model.turn_state import Order
from campaign.theatre.roster.fleets import burn_coal
from campaign.theatre.turn.order_kinds.registry import stays_in_harbour, task_in_hand
from campaign.theatre.turn.supply.informers import report_sailings


def relocate(draft: Draft, fleet: Fleet, area: str, order: Order) -> None:
    draft.put(replace(fleet, area=area, harbour=None, came_from=fleet.area, order=order, raided=0, port_turns=0))


class Movements:
    """All sides' moves in one turn, and who meets on the way."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.chart, self.numbers = draft.world.chart, draft.world.chart_rules.numbers
        self.turn = draft.world.state.turn
        self.truces = draft.world.chart_rules.truces(self.turn)
        self.met: dict[str, set[str]] = {}
        """The fleets in contact, by area."""
        self.leaving = [fleet for fleet in self.fleets() if fleet.harbour and not stays_in_harbour(fleet)]
        neutrals = draft.world.chart_rules.neutrals
        ports = {
            f.id: f.harbour for f in self.leaving if neutrals and self.chart.harbours[f.harbour or ""].kind == "port"
        }
        self.a_day_apart = {(one, other) for one in ports for other in ports if ports[one] == ports[other]}
        """Fleets that leave the same neutral port, which gives each a day's start, cannot find each other this turn."""

    def make(self, met_already: dict[str, set[str]]) -> dict[str, set[str]]:
        self.met = met_already
        self._leave_harbours()
        self._move()
        report_sailings(self.draft, self.leaving)
        return self.met

    def fleets(self) -> list[Fleet]:
        return self.draft.world.sailing_fleets()

    def _meet(self, area: str, *fleets: Fleet) -> None:
        self.met.setdefault(area, set()).update(fleet.id for fleet in fleets)

    def _is_held(self, fleet: Fleet) -> bool:
        return bool(fleet.detained) or fleet.id in self.met.get(fleet.area, ())

    def _leave_harbours(self) -> None:
        watchers = [f for f in self.fleets() if task_in_hand(f).blockades and not f.harbour]
        for fleet in self.leaving:
            self.draft.put(replace(fleet, harbour=None))
            waiting = [w for w in self.draft.world.enemies_among(watchers, fleet) if w.order.harbour == fleet.harbour]
            if (
                waiting
                and fleet.area not in self.truces
                and self.draft.roll("watch", fleet.id) >= self.numbers.watch_on
            ):
                self._meet(fleet.area, fleet, *waiting)

    def _legs(self, fleet: Fleet) -> int:
        """How many areas it can cross this turn."""
        world = self.draft.world
        ships = world.squadron(fleet.id)
        if world.is_stripping(fleet):
            return 0
        has_the_coal = (s.coal >= coal_to_move(world, s) + coal_to_steam(world, s) for s in ships)
        if fleet.order.steam and len(fleet.order.route) > 1 and all(has_the_coal):
            return 2
        can_tow = any(ship.coal or can_sail(world, ship) for ship in ships)
        return int(bool(fleet.order.route) and (can_tow or self.turn % 2 == 0))

    def _move(self) -> None:
        legs = {fleet.id: self._legs(fleet) for fleet in self.fleets()}
        for leg in (1, 2):
            movers = [f for f in self.fleets() if legs[f.id] >= leg and not self._is_held(f) and self._has_water(f)]
            self._meet_head_on(movers)
            for fleet in [fleet for fleet in movers if not self._is_held(fleet)]:
                burn_coal(self.draft, fleet.id, coal_to_move if leg == 1 else coal_to_steam)
                area, *rest = fleet.order.route
                relocate(
                    self.draft,
                    fleet,
                    area,
                    replace(fleet.order, route=tuple(rest), steam=fleet.order.steam and bool(rest)),
                )
            for fleet in [f for f in self.fleets() if leg == 1 and legs[f.id] == 2 and not self._is_held(f)]:
                enemies = [
                    e
                    for e in self.draft.world.enemies_among(self.fleets(), fleet)
                    if e.area == fleet.area and not e.harbour and (e.id, fleet.id) not in self.a_day_apart
                ]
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
        self.draft.tell(FleetEvent("too shallow", fleet.name, fleet.order.route[0]), world.commander_of(fleet))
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
