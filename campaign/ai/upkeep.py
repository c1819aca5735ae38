"""When an admiral sends a fleet to coal, repair, patch or mend, and where."""

from collections.abc import Mapping

from campaign.theatre.model.chart import Harbour
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import Berth, berth_in, has_work, jobs, open_wounds, work_list
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.views.alerts import must_leave
from campaign.theatre.views.repair_visits import berths_for, visit

WORN = 0.5
"""The share of her hull above the critical point that a ship may lose before she goes home."""
HORIZON = 16
"""The turns of sound service that an admiral counts on, when he weighs a wound against the time to put it right."""
WAY_BACK = 0.5
"""The share of the passage to a harbour that is lost again in returning."""


def _is_worn(view: View, ship: Ship) -> bool:
    critical = view.rules.critical_point(ship.card)
    return view.hull(ship) - critical <= WORN * (view.hull_max(ship) - critical)


def _mendable(view: View, ships: list[Ship], harbour: Harbour) -> int:
    berth = berth_in(view, harbour)
    return max(len(work_list(view, ship, berth.kinds)) for ship in ships) if berth.rate else 0


def _danger(view: View, order: Order, presence: Mapping[str, float]) -> float:
    """In turns. A fleet that lies low where it is runs no new risk."""
    if not order.harbour:
        return 0
    harbour = view.chart.harbours[order.harbour]
    return 3 * presence[harbour.area] * (2 if harbour.kind == "anchorage" else 1)


def _worth_of_visit(view: View, fleet: Fleet, berth: Berth, order: Order) -> tuple[float, int]:
    """The turns of service that it would win back from the fleet's wounds, and the turns of work."""
    ships = view.squadrons[fleet.id]
    stays = [visit(view, ship, berth, order) for ship in ships if open_wounds(view, ship)]
    work = max((n for stay in stays for n, done in enumerate(stay.shifts, 1) if done.finished), default=0)
    left = min(HORIZON, view.chart_rules.turns - view.turn - len(order.route) - work)
    return max(0, left) * sum(job.harm.wound.weight for stay in stays for job in stay.finished) / len(ships), work


def for_its_wounds(view: View, fleet: Fleet, presence: Mapping[str, float]) -> tuple[Order, str] | None:
    """Where to patch or mend, if anywhere is worth the time."""
    if not any(open_wounds(view, ship) for ship in view.squadrons[fleet.id]):
        return None

    def profit(place: tuple[Berth, Order]) -> float:
        gain, work = _worth_of_visit(view, fleet, *place)
        return gain - work - (1 + WAY_BACK) * max(0, len(place[1].route) - 0.5) - _danger(view, place[1], presence)

    best = max(berths_for(view, fleet), key=profit, default=None)
    if not best or profit(best) <= 0:
        return None
    work = (job for ship in view.squadrons[fleet.id] for job in jobs(view, ship, best[0]))
    gravest = max(work, key=lambda job: job.harm.wound.weight)
    return best[1], f"to have her {gravest.harm.word} {gravest.work}"


def upkeep(view: View, fleet: Fleet, presence: Mapping[str, float]) -> tuple[Order, str] | None:
    """An order and its reason, if the fleet should be in harbour."""
    ships, chart, routes = view.squadrons[fleet.id], view.chart, view.routes(fleet)
    crippled, worn = bool(orders.cripples(view, fleet)), [ship for ship in ships if _is_worn(view, ship)]
    if fleet.harbour and not must_leave(view, fleet):
        here = chart.harbours[fleet.harbour]
        berth = berth_in(view, here)
        if any(jobs(view, ship, berth) for ship in ships) or (
            _mendable(view, ships, here) and (worn or berth.rate > 1)
        ):
            return Order("put in", (), here.id), "to finish her repairs"
    # A ship that raids under sail needs coal only to run with.
    reserve = 0 if view.chart_rules.scores[fleet.side].prize else 1
    thirsty = [ship for ship in ships if ship.coal <= reserve + (0 if ship.sails else LOW_COAL)]
    # A hull that a wound holds back is no reason to go in, unless something will be done about the wound.
    worn = [ship for ship in worn if any(has_work(view, ship, berth) for berth, _ in berths_for(view, fleet))]
    if not (crippled or worn or thirsty):
        return for_its_wounds(view, fleet, presence)

    def turns_lost(harbour: Harbour) -> float:
        berth, order = berth_in(view, harbour), Order("put in", routes[harbour.area], harbour.id)
        mending = min(4, _mendable(view, ships, harbour)) / berth.rate if berth.rate and (worn or crippled) else 0
        gain, work = _worth_of_visit(view, fleet, berth, order)
        return len(order.route) + max(mending, work) - gain + _danger(view, order, presence) - (harbour.kind == "yard")

    def will_do(harbour: Harbour) -> bool:
        if harbour.area not in routes or not view.may_enter(fleet.side, harbour):
            return False
        if harbour.kind == "port" and harbour.area == fleet.area and must_leave(view, fleet):
            return False
        if worn and not crippled and not any(has_work(view, ship, berth_in(view, harbour)) for ship in worn):
            return False
        away = max(0, len(routes[harbour.area]) - 1)
        return bool(worn or crippled) or all(view.coal_on_offer(ship, harbour, away) > 1 for ship in thirsty)

    if harbour := min(filter(will_do, chart.harbours.values()), key=turns_lost, default=None):
        return Order("put in", routes[harbour.area], harbour.id), "to repair" if worn or crippled else "to coal"
    return (Order(), "there is no harbour to make for") if crippled else None
