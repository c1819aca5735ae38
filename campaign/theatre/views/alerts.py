"""Which fleets need their admiral, and why."""

from dataclasses import replace
from typing import NamedTuple

from campaign.core.names import counted
from campaign.theatre.model.records import PERSON, Fleet
from campaign.theatre.model.standing.convoys import in_area
from campaign.theatre.model.standing.influences import can_sail
from campaign.theatre.model.standing.score import points_for_losing
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.turn.order_kinds import support
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.turn.order_kinds.registry import kind_of, stays_in_harbour
from campaign.theatre.turn.orders import later_route, must_leave
from campaign.theatre.turn.supply.prizes import room_in
from campaign.theatre.views.ship_status import place_of


class Alert(NamedTuple):
    fleet: Fleet
    text: str
    dire: bool = False


def is_full_of_prisoners(view: View, fleet: Fleet) -> bool:
    """And has orders that would take more."""
    ships = view.squadrons[fleet.id]
    takes_more = view.chart_rules.prizes and fleet.order.task == "raid" and ships[0].policy != "bond"
    return bool(takes_more) and not room_in(view, ships)


def would_be_interned(view: View, fleet: Fleet, order: Order) -> bool:
    """At the end of this turn, under that order."""
    fleet, harbours = replace(fleet, order=order), view.chart.harbours
    changes_port = not order.route and kind_of(order).seeks_harbour and harbours[order.harbour or ""].kind == "port"
    # A dock's grace holds only in its own port.
    overstays = must_leave(view, fleet if stays_in_harbour(fleet) else replace(fleet, harbour=order.harbour))
    return bool(fleet.harbour and (stays_in_harbour(fleet) or changes_port) and overstays)


def cost_of_internment(view: View, fleet: Fleet) -> str:
    """A clause to end a sentence with, or nothing."""
    points = points_for_losing(view, view.squadrons[fleet.id])
    return f", which gives the enemy {counted(points, 'point')}" if points else ""


def has_nothing_to_raid(view: View, fleet: Fleet) -> bool:
    if in_area(view, fleet.area):
        return False
    alarm = view.side_states[fleet.side].alarm_in(fleet.area, view.turn, view.chart_rules.numbers)
    return fleet.order.task == "raid" and not fleet.order.route and alarm >= view.chart.areas[fleet.area].trade


def is_raiding_among_hunters(view: View, fleet: Fleet) -> bool:
    """She saw an enemy here last turn, and has orders to stay."""
    if fleet.order.task != "raid" or fleet.order.route or not view.chart_rules.contact:
        return False
    reports = view.side_states[fleet.side].reports
    seen = (r for r in reports if r.first_hand and (r.area, r.turn) == (fleet.area, view.turn - 1))
    ships = filter(None, (view.known(ship) for report in seen for ship in report.ships))
    return any((s.role, s.fate) == ("warship", "afloat") and view.are_hostile(fleet.side, s.side) for s in ships)


def alert_for(view: View, fleet: Fleet) -> Alert | None:
    order, kind = fleet.order, kind_of(fleet.order)
    if would_be_interned(view, fleet, order):
        doom = f"{view.fleet_title(fleet)} must leave {place_of(view, fleet)} or be interned"
        return Alert(fleet, doom + cost_of_internment(view, fleet), dire=True)
    if order == Order():
        if fleet.harbour and not any(ship.role == "warship" for ship in view.squadrons[fleet.id]):
            # A transport with no escort is best left where she is, and would otherwise ask again in every turn.
            return None
        hurt = not fleet.harbour and any(ship.damage for ship in view.squadrons[fleet.id])
        return Alert(fleet, f"{view.fleet_title(fleet)} {'needs orders (hurt)' if hurt else 'has no orders'}")
    if is_full_of_prisoners(view, fleet):
        return Alert(fleet, f"{view.fleet_title(fleet)} is full of prisoners")
    if has_nothing_to_raid(view, fleet):
        return Alert(fleet, f"{view.fleet_title(fleet)} has scared off the trade")
    if is_raiding_among_hunters(view, fleet):
        return Alert(fleet, f"{view.fleet_title(fleet)} has hunters about her")
    if order.task == support.TASK and not support.best_of(view, view.squadrons[fleet.id])[0]:
        return Alert(fleet, f"{view.fleet_title(fleet)} is too hurt to help the column")
    aboard = {ship.id for ship in view.squadrons[fleet.id]}
    for mission in [mission for mission in view.side_states[fleet.side].missions if mission.carrier in aboard]:
        if (goal := view.chart_rules.missions[mission.card].to) not in (
            *order.route,
            *later_route(fleet)[1:],
        ) and not kind.seeks_harbour:
            return Alert(fleet, f"{view.fleet_title(fleet)} is loaded for {view.chart.areas[goal].name}")
    burning = [s for s in view.squadrons[fleet.id] if kind.burns_coal or (order.route and not can_sail(view, s))]
    if burning and not kind.seeks_harbour and (coal := min(ship.coal for ship in burning)) <= LOW_COAL:
        return Alert(
            fleet,
            f"{view.fleet_title(fleet)} has only {coal} coal" if coal else f"{view.fleet_title(fleet)} has no coal",
        )
    return None


def alerts(view: View) -> list[Alert]:
    """The gravest first."""
    fleets = [view.fleets[key] for key in view.squadrons if view.phase == "orders" and not view.fleets[key].detained]
    found = filter(None, (alert_for(view, fleet) for fleet in fleets if view.played_by(fleet) == PERSON))
    return sorted(found, key=lambda call: not call.dire)
