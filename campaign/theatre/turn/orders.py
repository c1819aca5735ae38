"""Judging an order, and what it will cost. It needs only the view of whoever commands the fleet."""

from dataclasses import replace
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.names import listed
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.influences import coal_to_move, coal_to_steam
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import Order, Task
from campaign.theatre.model.view import View, view_for
from campaign.theatre.roster.fleets import require_orders_phase, split
from campaign.theatre.turn.order_kinds.registry import NO_TASK, OFFERED, kind_of, stays_in_harbour


class Passage(NamedTuple):
    turns: int
    coal: int
    """The most that any one ship will burn on the way."""
    warnings: list[str]


def cripples(view: View, fleet: Fleet) -> list[Ship]:
    """Its prizes and critical ships, which can only make for a harbour."""
    return [ship for ship in view.squadrons[fleet.id] if ship.prize_crew or view.is_critical(ship)]


def order_to(view: View, fleet: Fleet, area: str, task: Task, harbour: str | None = None, steam: bool = False) -> Order:
    """An order by a shortest route. Raises `Illegal` if there is none."""
    routes, place = view.routes(fleet), view.chart.areas[area]
    if area not in routes:
        raise Illegal(f"The way to {place.name} is too shallow for {fleet.name}.", "Send a smaller ship.")
    return Order(task, routes[area], harbour, steam and len(routes[area]) > 1)


def tasks_at(view: View, fleet: Fleet, area: str) -> list[tuple[Task, str | None]]:
    """Everything that this side could be ordered to do in an area."""
    return [(kind.name, harbour) for kind in OFFERED for harbour in kind.targets(view, fleet, area)]


def judge(view: View, fleet: Fleet, order: Order) -> Passage:
    """Raises `Illegal`, with the reason, for an order that cannot be carried out."""
    if fleet.id not in view.squadrons:
        raise Illegal(f"{fleet.name} has no ship that can sail.")
    chart, kind, end = view.chart, kind_of(order), fleet.area
    for area in order.route:
        if area not in chart.areas[end].links or area not in view.routes(fleet):
            raise Illegal(f"{fleet.name} cannot pass from {chart.areas[end].name} to {chart.areas[area].name}.")
        end = area
    if kind is not NO_TASK and order.harbour not in kind.targets(view, fleet, end):
        raise Illegal(kind.why_not(view, fleet, order, end))
    resting = fleet.harbour and stays_in_harbour(replace(fleet, order=order))
    if (hurt := cripples(view, fleet)) and not (kind.seeks_harbour or resting):
        state = "a prize" if hurt[0].prize_crew else view.rules.critical_word
        raise Illegal(f"{hurt[0].name} is {state}, and can only make for a harbour.")
    if kind.needs_a_warship and not any(ship.role == "warship" for ship in view.squadrons[fleet.id]):
        raise Illegal(f"{fleet.name} has no warship, so it cannot {kind.name}.")
    kind.check(view, fleet)
    return _passage(view, fleet, order)


def coal_for(view: View, ship: Ship, legs: int, steam: bool) -> int:
    """What she burns on a passage of so many areas."""
    fast_turns = legs // 2 if steam else 0
    return (legs - fast_turns) * coal_to_move(view, ship) + fast_turns * coal_to_steam(view, ship)


def _passage(view: View, fleet: Fleet, order: Order) -> Passage:
    ships, legs = view.squadrons[fleet.id], len(order.route)
    fast_turns = legs // 2 if order.steam else 0
    turns = legs - fast_turns
    burn = {ship.id: coal_for(view, ship, legs, order.steam) for ship in ships}
    dry = [ship for ship in ships if ship.coal < burn[ship.id]]
    if dry and fast_turns:
        raise Illegal(
            f"{dry[0].name} needs {burn[dry[0].id]} coal to steam there, and has {dry[0].coal}.", "Sail instead."
        )
    warnings = []
    if dry:
        names = listed(view.names[ship.id] for ship in dry)
        warnings.append(f"{names} will run out of coal on the way, and be towed or move every second turn.")
    warnings += kind_of(order).warnings(view, fleet, order, turns, min(ship.coal - burn[ship.id] for ship in ships))
    return Passage(turns, max(burn.values()), warnings)


def nearest_harbour(view: View, fleet: Fleet) -> Order:
    """An order to put in at the nearest harbour open to it, the best kind first. No order, if there is none."""
    chart, ranking = view.chart, ("yard", "station", "port", "anchorage")
    for area, route in view.routes(fleet).items():
        if open_to_it := [harbour for harbour in chart.harbours_in(area) if view.may_enter(fleet.side, harbour)]:
            return Order("put in", route, min(open_to_it, key=lambda harbour: ranking.index(harbour.kind)).id)
    return Order()


def give_order(draft: Draft, fleet_id: str, order: Order) -> None:
    world, fleet = draft.world, draft.world.fleets[fleet_id]
    require_orders_phase(world)
    judge(view_for(world, world.commander_of(fleet)), fleet, order)
    if order != fleet.order:
        draft.put(replace(fleet, order=order))


def detach_cripples(draft: Draft) -> None:
    """Each prize and critical ship becomes a fleet of her own, bound for a harbour."""
    world = draft.world
    for ship in [s for s in world.ships.values() if s.fate == "afloat" and (s.prize_crew or world.is_critical(s))]:
        fleet = draft.world.fleets[ship.fleet]
        if ship.role == "fort" or kind_of(fleet.order).seeks_harbour or (fleet.harbour and fleet.order == Order()):
            continue
        if len(draft.world.squadron(fleet.id)) > 1:
            fleet = split(draft, [ship.id])
        draft.put(replace(fleet, order=nearest_harbour(view_for(draft.world, world.commander_of(fleet)), fleet)))
