"""When an admiral sends a fleet to coal or repair, and where."""

from collections.abc import Mapping

from campaign.theatre.model.chart import Harbour
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import facilities, work_list
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.views.alerts import must_leave

WORN = 0.5
"""The share of her hull above the critical point that a ship may lose before she goes home."""


def _is_worn(view: View, ship: Ship) -> bool:
    critical = view.rules.critical_point(ship.card)
    return view.hull(ship) - critical <= WORN * (view.hull_max(ship) - critical)


def _mendable(view: View, ships: list[Ship], harbour: Harbour) -> int:
    rate, kinds = facilities(view.chart_rules.numbers, harbour)
    return max(len(work_list(view.rules, ship, kinds)) for ship in ships) if rate else 0


def upkeep(view: View, fleet: Fleet, presence: Mapping[str, float]) -> tuple[Order, str] | None:
    """An order and its reason, if the fleet should be in harbour."""
    ships, chart, routes = view.squadrons[fleet.id], view.chart, view.routes(fleet)
    crippled, worn = bool(orders.cripples(view, fleet)), any(_is_worn(view, ship) for ship in ships)
    if fleet.harbour and not must_leave(view, fleet):
        here = chart.harbours[fleet.harbour]
        rate, _ = facilities(view.chart_rules.numbers, here)
        if _mendable(view, ships, here) and (worn or rate > 1):
            return Order("put in", (), here.id), "to finish her repairs"
    # A ship that raids under sail needs coal only to run with.
    reserve = 0 if view.chart_rules.scores[fleet.side].prize else 1
    thirsty = [ship for ship in ships if ship.coal <= reserve + (0 if ship.sails else LOW_COAL)]
    if not (crippled or worn or thirsty):
        return None

    def turns_lost(harbour: Harbour) -> float:
        rate, _ = facilities(view.chart_rules.numbers, harbour)
        mending = min(4, _mendable(view, ships, harbour)) / rate if rate and (worn or crippled) else 0
        danger = 3 * presence[harbour.area] * (2 if harbour.kind == "anchorage" else 1)
        return len(routes[harbour.area]) + mending + danger - (harbour.kind == "yard")

    def will_do(harbour: Harbour) -> bool:
        if harbour.area not in routes or not view.may_enter(fleet.side, harbour):
            return False
        if harbour.kind == "port" and harbour.area == fleet.area and must_leave(view, fleet):
            return False
        away = max(0, len(routes[harbour.area]) - 1)
        return worn or crippled or all(view.coal_on_offer(ship, harbour, away) > 1 for ship in thirsty)

    if harbour := min(filter(will_do, chart.harbours.values()), key=turns_lost, default=None):
        return Order("put in", routes[harbour.area], harbour.id), "to repair" if worn or crippled else "to coal"
    return (Order(), "there is no harbour to make for") if crippled else None
