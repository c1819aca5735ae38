"""Convoys, in words, and the fleets that could be sent to one."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.core.names import counted
from campaign.theatre.model.events import convoy_name
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.convoys import Sailing
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.turn import orders
from campaign.theatre.turn.convoys import wounds_of

MARK = "#"


class Errand(NamedTuple):
    """A fleet that could reach a convoy in time."""

    fleet: Fleet
    order: Order
    arrives: int
    """A turn."""


def dates(view: View, sailing: Sailing) -> str:
    convoy = sailing.convoy
    if convoy.first == convoy.last:
        return f"turn {convoy.last}"
    return f"turns {convoy.first}-{convoy.last}" if view.turn < convoy.first else f"to turn {convoy.last}"


def state(view: View, sailing: Sailing) -> str:
    if not sailing.left:
        return "all taken"
    if view.turn > sailing.convoy.last or (view.phase, view.turn) == ("over", sailing.convoy.last):
        return f"{sailing.left} of {sailing.convoy.ships} home"
    if view.phase == "over":
        return "too late to count"
    ships = counted(sailing.left, "ship")
    return f"at sea, {ships}" if sailing.convoy.is_at_sea(view.turn) else f"sails in turn {sailing.convoy.first}"


def pay(view: View, sailing: Sailing) -> str:
    owner, raised = view.side_name(convoys.rules_of(view).owner), sailing.passage.raised
    terms = f"{sailing.burnt} for a ship taken, {sailing.safe} for one home"
    whose = "the raiders" if raised == "burnt" else owner
    return f"{terms} (raised for {whose}, being far behind)" if raised else terms


def rule(view: View) -> str:
    face = view.chart_rules.numbers.prize_on
    return f"A raider rolls a die for each ship, less one for each escort and each wound. A {face}+ takes one."


def _is_bound_for(fleet: Fleet, area: str) -> bool:
    return (fleet.area, *fleet.order.route, *orders.later_route(fleet)[1:])[-1] == area and fleet.order.task != "put in"


def sent_to(view: View, sailing: Sailing) -> list[Fleet]:
    fleets = (view.fleets[key] for key in view.squadrons)
    return [fleet for fleet in fleets if _is_bound_for(fleet, sailing.convoy.area) and fleet.order != Order()]


def errands(view: View, sailing: Sailing) -> list[Errand]:
    """The soonest first. A raider who would be early lies low until it sails."""
    convoy, found = sailing.convoy, []
    for fleet, ships in ((view.fleets[key], ships) for key, ships in view.squadrons.items()):
        route, guards = view.routes(fleet).get(convoy.area), convoys.may_guard(view, fleet.side)
        is_fit = any(ship.role == "warship" for ship in ships) and not orders.cripples(view, fleet)
        if route is None or not is_fit or not (guards or convoys.may_raid(view, fleet.side)):
            continue
        start = view.turn + fleet.detained
        has_coal = all(ship.coal > orders.coal_for(view, ship, len(route), steam=True) for ship in ships)
        steam = has_coal and len(route) > 1 and convoys.arrival(start, route) > convoy.first
        arrives = convoys.arrival(start, route, steam)
        if guards:
            order = Order("patrol" if any(ship.coal for ship in ships) else "hold", route, steam=steam)
        elif arrives < convoy.first:
            order = Order("lie low", route, steam=steam, turns=convoy.first - arrives, then=Order("raid"))
        else:
            order = Order("raid", route, steam=steam)
        found += [Errand(fleet, order, arrives)] if arrives <= convoy.last else []
    return sorted(found, key=lambda one: one.arrives)


def prospect(view: View, sailing: Sailing, errand: Errand) -> str:
    late = errand.arrives - max(view.turn, sailing.convoy.first)
    when = f"{counted(late, 'turn')} late" if late > 0 else "in time" if errand.order.route else "here"
    wounds = 0 if convoys.may_guard(view, errand.fleet.side) else wounds_of(view, view.squadrons[errand.fleet.id])
    return when + ", under steam" * errand.order.steam + (f", {counted(wounds, 'wound')}" if wounds else "")


def unattended(view: View) -> Iterator[Sailing]:
    """Those for which no fleet of ours is bound, though one could be."""
    is_his = view.phase == "orders" and view.side in view.own_sides
    return (one for one in convoys.in_play(view) if is_his and not sent_to(view, one) and errands(view, one))


def meaning_of(view: View, fleet: Fleet, order: Order, is_next: bool = True) -> str:
    """What an order has to do with a convoy in the area where it ends. One that is not next has no date."""
    if not (sailing := convoys.in_area(view, (fleet.area, *order.route)[-1])):
        return ""
    arrives = convoys.arrival(view.turn, order.route, order.steam)
    if arrives > sailing.convoy.last:
        return ""
    name = f"{convoy_name(sailing.convoy.title)} ({dates(view, sailing)})"
    if convoys.may_guard(view, fleet.side):
        if order.task == "put in":
            return f"A ship in harbour is no escort for {name}."
        drawn = " A chase draws her off; Hold does not chase." if order.task != "hold" else ""
        return f"Escorts {name}: a die off each raid.{drawn}"
    if order.task != "raid" or not convoys.may_raid(view, fleet.side):
        return ""
    dice = counted(convoys.dice_against(sailing.left, 0, wounds_of(view, view.squadrons[fleet.id])), "die", "dice")
    terms = f"{name}: {dice}, less 1 an escort. Each {view.chart_rules.numbers.prize_on}+ scores {sailing.burnt}."
    return f"Raids the trade, and then {terms}" if is_next and arrives < sailing.convoy.first else f"Attacks {terms}"
