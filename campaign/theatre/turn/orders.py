"""Judging an order, and what it will cost. It needs only the view of whoever commands the fleet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.names import listed, short_name
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.records import PERSON, Fleet, Ship
from campaign.theatre.model.standing.influences import coal_to_move, coal_to_steam, port_stay
from campaign.theatre.model.turn_state import IfMet, Order, Task
from campaign.theatre.model.view import View, view_for
from campaign.theatre.roster.fleets import require_orders_phase, split
from campaign.theatre.roster.repair import berth_in, needs_the_dock
from campaign.theatre.turn.order_kinds.registry import NO_TASK, OFFERED, kind_of, stays_in_harbour

MOST_STEPS = 6
MOST_TURNS = 99
BEST_HARBOURS = ("yard", "station", "port", "anchorage")


class Passage(NamedTuple):
    turns: int
    coal: int
    """The most that any one ship will burn on the way."""
    warnings: list[str]


def cripples(view: View, fleet: Fleet) -> list[Ship]:
    """Its prizes and critical ships, which can only make for a harbour."""
    return [ship for ship in view.squadrons[fleet.id] if ship.prize_crew or view.is_critical(ship)]


def must_leave(view: View, fleet: Fleet) -> bool:
    """Another turn in this area's neutral ports would see her interned."""
    if not fleet.port_turns >= port_stay(view, fleet) - 1 > 0:
        return False
    berth = berth_in(view, view.chart.harbours[fleet.harbour], fleet.side) if fleet.harbour else None
    return not (berth and any(needs_the_dock(view, ship, berth) for ship in view.squadrons[fleet.id]))


def order_to(view: View, fleet: Fleet, area: str, task: Task, harbour: str | None = None, steam: bool = False) -> Order:
    """An order by a shortest route. Raises `Illegal` if there is none."""
    routes, place = view.routes(fleet), view.chart.areas[area]
    if area not in routes:
        raise Illegal(f"The way to {place.name} is too shallow for {fleet.name}.", "Send a smaller ship.")
    return Order(task, routes[area], harbour, steam and len(routes[area]) > 1)


def tasks_at(view: View, fleet: Fleet, area: str) -> list[tuple[Task, str | None]]:
    """Everything that this side could be ordered to do in an area."""
    return [(kind.name, harbour) for kind in OFFERED for harbour in kind.targets(view, fleet, area)]


def can_be_timed(order: Order) -> bool:
    return kind_of(order) is not NO_TASK and not kind_of(order).ends


def chain(steps: Sequence[Order]) -> Order:
    """One after another. A task that would never end is given a turn, unless it has been given more."""
    if len(steps) > MOST_STEPS:
        raise Illegal(f"A fleet can be given {MOST_STEPS} orders in a row at most.")
    first, *rest = steps
    return replace(first, turns=first.turns or int(can_be_timed(first)), then=chain(rest)) if rest else first


def after(fleet: Fleet, steps: Sequence[Order]) -> Fleet:
    """The fleet where these orders will leave it."""
    for step in steps:
        resting = fleet.harbour if stays_in_harbour(replace(fleet, order=step)) else None
        harbour = step.harbour if kind_of(step).seeks_harbour else resting
        fleet = replace(fleet, area=(fleet.area, *step.route)[-1], harbour=harbour, order=Order(), port_turns=0)
    return fleet


def later_route(fleet: Fleet) -> tuple[str, ...]:
    """From where its present order ends, through those that follow."""
    first, *rest = fleet.order.steps
    return ((fleet.area, *first.route)[-1], *(area for step in rest for area in step.route))


def judge_ahead(view: View, fleet: Fleet, order: Order) -> Passage:
    """Only what the chart forbids. Her coal and her state are judged when the order's time comes."""
    chart, kind, end = view.chart, kind_of(order), fleet.area
    for area in order.route:
        if area not in chart.areas[end].links or area not in view.routes(fleet):
            raise Illegal(f"{fleet.name} cannot pass from {chart.areas[end].name} to {chart.areas[area].name}.")
        end = area
    if kind is not NO_TASK and order.harbour not in kind.targets(view, fleet, end):
        raise Illegal(kind.why_not(view, fleet, order, end))
    if order.turns and not can_be_timed(order):
        raise Illegal("That order ends when it is done, and takes no number of turns.", "Follow it with one to hold.")
    if order.turns > MOST_TURNS:
        raise Illegal(f"An order can be given for {MOST_TURNS} turns at most.")
    if order.then:
        judge_ahead(view, after(fleet, [order]), order.then)
    legs = len(order.route)
    coal = max(coal_for(view, ship, legs, order.steam) for ship in view.squadrons[fleet.id])
    return Passage(legs - (legs // 2 if order.steam else 0), coal, [])


def judge(view: View, fleet: Fleet, order: Order) -> Passage:
    """Raises `Illegal`, with the reason, for an order that cannot be carried out."""
    if fleet.id not in view.squadrons:
        raise Illegal(f"{fleet.name} has no ship that can sail.")
    kind, passage = kind_of(order), judge_ahead(view, fleet, order)
    resting = fleet.harbour and stays_in_harbour(replace(fleet, order=order))
    if (hurt := cripples(view, fleet)) and not (kind.seeks_harbour or resting):
        state = "a prize" if hurt[0].prize_crew else view.rules.critical_word
        raise Illegal(f"{hurt[0].name} is {state}, and can only make for a harbour.")
    if kind.needs_a_warship and not any(ship.role == "warship" for ship in view.squadrons[fleet.id]):
        raise Illegal(f"{fleet.name} has no warship, so it cannot {kind.name}.")
    kind.check(view, fleet)
    return passage._replace(warnings=_warnings(view, fleet, order, passage.turns))


def coal_for(view: View, ship: Ship, legs: int, steam: bool) -> int:
    """What she burns on a passage of so many areas."""
    fast_turns = legs // 2 if steam else 0
    return (legs - fast_turns) * coal_to_move(view, ship) + fast_turns * coal_to_steam(view, ship)


def _warnings(view: View, fleet: Fleet, order: Order, turns: int) -> list[str]:
    ships, legs = view.squadrons[fleet.id], len(order.route)
    burn = {ship.id: coal_for(view, ship, legs, order.steam) for ship in ships}
    dry = [ship for ship in ships if ship.coal < burn[ship.id]]
    if dry and turns < legs:
        raise Illegal(
            f"{dry[0].name} needs {burn[dry[0].id]} coal to steam there, and has {dry[0].coal}.", "Sail instead."
        )
    warnings = []
    if dry:
        names = listed(view.names[ship.id] for ship in dry)
        warnings.append(f"{names} will run out of coal on the way, and be towed or move every second turn.")
    warnings += kind_of(order).warnings(view, fleet, order, turns, min(ship.coal - burn[ship.id] for ship in ships))
    return warnings


def ways_to_harbour(view: View, fleet: Fleet) -> Iterator[Order]:
    """An order to put in at each harbour that is open to it: the nearest first, and then the best kind."""
    for area, route in view.routes(fleet).items():
        open_to_it = [harbour for harbour in view.chart.harbours_in(area) if view.may_enter(fleet.side, harbour)]
        for harbour in sorted(open_to_it, key=lambda harbour: BEST_HARBOURS.index(harbour.kind)):
            yield Order("put in", route, harbour.id)


def nearest_harbour(view: View, fleet: Fleet) -> Order:
    """No order, if there is none."""
    return next(ways_to_harbour(view, fleet), Order())


def give_order(draft: Draft, fleet_id: str, order: Order) -> None:
    world, fleet = draft.world, draft.world.fleets[fleet_id]
    require_orders_phase(world)
    judge(view_for(world, world.commander_of(fleet)), fleet, order)
    if order != fleet.order:
        draft.put(replace(fleet, order=order))


def set_if_met(draft: Draft, fleet_id: str, if_met: IfMet | None) -> None:
    if if_met != (fleet := draft.world.fleets[fleet_id]).if_met:
        draft.put(replace(fleet, if_met=if_met))


def detach_cripples(draft: Draft) -> None:
    """Each prize and critical ship becomes a fleet of her own, bound for a harbour. She seeks no fight."""
    world = draft.world
    for ship in [s for s in world.ships.values() if s.fate == "afloat" and (s.prize_crew or world.is_critical(s))]:
        fleet = draft.world.fleets[ship.fleet]
        if ship.role == "fort" or kind_of(fleet.order).seeks_harbour or (fleet.harbour and fleet.order == Order()):
            continue
        if len(draft.world.squadron(fleet.id)) > 1:
            fleet = split(draft, [ship.id])
        order = nearest_harbour(view_for(draft.world, world.commander_of(fleet)), fleet)
        draft.put(replace(fleet, order=order, if_met="run" if fleet.if_met else None))
        if order.harbour and world.played_by(fleet) == PERSON:
            event = FleetEvent("sent in" if ship.prize_crew else "limps in", short_name(ship.name), order.harbour)
            draft.tell(event, world.commander_of(fleet))
