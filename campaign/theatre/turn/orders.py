"""Judging an order, and what it will cost. It needs only the fleet's own side's view."""

from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.names import counted, listed
from campaign.theatre.model.chart import Harbour
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import Order, Task
from campaign.theatre.views.view import View

LOW_COAL = 2
AT_SEA: tuple[Task, ...] = ("raid", "patrol", "lie low")


class Passage(NamedTuple):
    turns: int
    coal: int
    """The most that any one ship will burn on the way."""
    warnings: list[str]


def may_enter(view: View, side: str, harbour: Harbour) -> bool:
    return harbour.kind in ("port", "anchorage") or view.holder(harbour.id) == side


def cripples(view: View, fleet: Fleet) -> list[Ship]:
    """Her prizes and critical ships, which can only make for a harbour."""
    return [ship for ship in view.squadrons[fleet.id] if ship.prize_crew or view.is_critical(ship)]


def coal_on_offer(view: View, ship: Ship, harbour: Harbour, in_turns: int = 0) -> int:
    if harbour.kind == "anchorage":
        return harbour.coal - view.side_states[ship.side].coal_drawn.get(harbour.id, 0)
    last = ship.coaled.get(harbour.power) if harbour.kind == "port" else None
    return ship.bunker if last is None or view.turn + in_turns - last > view.chart_rules.numbers.coal_ban else 0


def order_to(view: View, fleet: Fleet, area: str, task: Task, harbour: str | None = None, steam: bool = False) -> Order:
    """An order by a shortest route. Raises `Illegal` if there is none."""
    routes, place = view.routes(fleet), view.chart.areas[area]
    if area not in routes:
        raise Illegal(f"The way to {place.name} is too shallow for {fleet.name}.", "Send a smaller ship.")
    return Order(task, routes[area], harbour, steam and len(routes[area]) > 1)


def tasks_at(view: View, fleet: Fleet, area: str) -> list[tuple[Task, str | None]]:
    """Everything that this side could be ordered to do in an area."""
    harbours = view.chart.harbours_in(area)
    raids = view.chart_rules.scores[fleet.side].prize and view.chart.areas[area].trade
    tasks: list[tuple[Task, str | None]] = [("raid", None)] if raids else []
    tasks += [("patrol", None), *(("put in", h.id) for h in harbours if may_enter(view, fleet.side, h))]
    tasks += [("attack", h.id) for h in harbours if h.kind == "station" and view.holder(h.id) != fleet.side]
    tasks += [("watch", h.id) for h in harbours if view.holder(h.id) != fleet.side]
    return [*tasks, ("lie low", None), ("hold", None)]


def judge(view: View, fleet: Fleet, order: Order) -> Passage:
    """Raises `Illegal`, with the reason, for an order that cannot be carried out."""
    if fleet.id not in view.squadrons:
        raise Illegal(f"{fleet.name} has no ship that can sail.")
    chart, ships, end = view.chart, view.squadrons[fleet.id], fleet.area
    for area in order.route:
        if area not in chart.areas[end].links or area not in view.routes(fleet):
            raise Illegal(f"{fleet.name} cannot pass from {chart.areas[end].name} to {chart.areas[area].name}.")
        end = area
    if order.task != "none" and (order.task, order.harbour) not in tasks_at(view, fleet, end):
        raise Illegal(_why_not(view, fleet, order, end))
    resting = fleet.harbour and not order.route and order.task in ("none", "hold")
    if (hurt := cripples(view, fleet)) and order.task != "put in" and not resting:
        state = "a prize" if hurt[0].prize_crew else view.rules.critical_word
        raise Illegal(f"{hurt[0].name} is {state}, and can only make for a harbour.")
    if order.task in ("raid", "patrol", "watch", "attack") and not any(ship.role == "warship" for ship in ships):
        raise Illegal(f"{fleet.name} has no warship, so it cannot {order.task}.")
    if order.task == "patrol" and not any(ship.coal for ship in ships):
        raise Illegal(f"{fleet.name} has no coal to patrol with.", "Put in to a harbour first.")
    return _passage(view, fleet, order)


def _why_not(view: View, fleet: Fleet, order: Order, area: str) -> str:
    chart = view.chart
    if order.task == "raid":
        return f"{view.side_name(fleet.side)} has no trade to raid in {chart.areas[area].name}."
    harbour = chart.harbours.get(order.harbour or "")
    if not harbour or harbour.area != area:
        return f"That order needs a harbour in {chart.areas[area].name}."
    if order.task == "put in":
        return f"{harbour.name} is the enemy's."
    return f"{harbour.name} is not an enemy's {'station' if order.task == 'attack' else 'harbour'}."


def _passage(view: View, fleet: Fleet, order: Order) -> Passage:
    ships, legs = view.squadrons[fleet.id], len(order.route)
    fast_turns = legs // 2 if order.steam else 0
    turns = legs - fast_turns
    burn = {ship.id: fast_turns + (0 if ship.sails else turns) for ship in ships}
    if fast_turns and (short := [ship for ship in ships if ship.coal < burn[ship.id]]):
        needs = f"{short[0].name} needs {burn[short[0].id]} coal to steam there, and has {short[0].coal}."
        raise Illegal(needs, "Sail instead.")
    warnings = []
    if dry := [view.names[ship.id] for ship in ships if ship.coal < burn[ship.id]]:
        warnings.append(f"{listed(dry)} will run out of coal on the way, and be towed or move every second turn.")
    left = min(ship.coal - burn[ship.id] for ship in ships)
    if order.task == "patrol" and not dry and left <= LOW_COAL:
        warnings.append(f"It will have {left} coal left: enough to patrol for {counted(2 * left, 'turn')}.")
    if order.task == "put in" and order.harbour:
        harbour = view.chart.harbours[order.harbour]
        if not any(coal_on_offer(view, ship, harbour, max(0, turns - 1)) for ship in ships):
            warnings.append(f"There will be no coal for it at {harbour.name}.")
    if order.task == "attack" and not any(ship.troops for ship in ships):
        warnings.append("With no troops it can silence the fort, but not take the station.")
    return Passage(turns, max(burn.values()), warnings)


def nearest_harbour(view: View, fleet: Fleet) -> Order:
    """An order to put in at the nearest harbour open to it, the best kind first. No order, if there is none."""
    chart, ranking = view.chart, ("yard", "station", "port", "anchorage")
    for area, route in view.routes(fleet).items():
        if open_to_it := [harbour for harbour in chart.harbours_in(area) if may_enter(view, fleet.side, harbour)]:
            return Order("put in", route, min(open_to_it, key=lambda harbour: ranking.index(harbour.kind)).id)
    return Order()
