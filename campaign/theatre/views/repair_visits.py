"""Where a ship could be put right, and how soon."""

from dataclasses import replace
from typing import NamedTuple

from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import Berth, Job, Shift, berth_in, open_dock, stay_at
from campaign.theatre.turn.orders import cripples


class Visit(NamedTuple):
    berth: Berth
    order: Order
    """The one that takes her there. In an open campaign it means nothing."""
    shifts: list[Shift]

    @property
    def passage(self) -> int:
        """The turns that pass before work begins. That of her arrival counts as work."""
        return max(0, len(self.order.route) - 1)

    @property
    def turns(self) -> int:
        return self.passage + len(self.shifts)

    @property
    def cost(self) -> int:
        return sum(done.cost for done in self.shifts)

    @property
    def finished(self) -> list[Job]:
        return [job for done in self.shifts for job in done.finished]


def berths_for(view: View, fleet: Fleet) -> list[tuple[Berth, Order]]:
    """Every place where work could be done for it, the nearest first."""
    if not view.is_charted:
        return [(open_dock(view.dock_rate), Order())]
    at_sea = [] if cripples(view, fleet) else [(Berth(view.chart.areas[fleet.area].name), Order("lie low"))]
    return at_sea + [
        (berth_in(view, harbour, fleet.side), Order("put in", route, harbour.id))
        for area, route in view.routes(fleet).items()
        for harbour in view.chart.harbours_in(area)
        if view.may_enter(fleet.side, harbour)
    ]


def visit(view: View, ship: Ship, berth: Berth, order: Order) -> Visit:
    fleet = view.fleets[ship.fleet]
    if view.is_charted and order.harbour != fleet.harbour:
        ship = replace(ship, in_hand="", turns_spent=0)
    return Visit(berth, order, stay_at(view, ship, berth, 0 if order.route else fleet.port_turns))


def visits(view: View, ship: Ship) -> list[Visit]:
    """Those at which anything would be done for her, under the orders that she has."""
    found = (visit(view, ship, *place) for place in berths_for(view, view.fleets[ship.fleet]))
    return [one for one in found if any(done.entries for done in one.shifts)]
