"""Where a ship is and what she is doing, in a few words, and when she will be mended."""

from datetime import date

from campaign.core.figures import show_date
from campaign.core.ledger import HULL
from campaign.core.names import listed
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import Known, Stranger, View
from campaign.theatre.roster.repair import EVERYTHING, facilities, work_list
from campaign.theatre.turn.order_kinds.registry import kind_of, stays_in_harbour


def place_of(view: View, fleet: Fleet) -> str:
    chart = view.chart
    return chart.harbours[fleet.harbour].name if fleet.harbour else chart.areas[fleet.area].name


def whereabouts(view: View, ship: Known) -> str:
    if not view.is_charted:
        return ""
    if isinstance(ship, Stranger):
        return view.chart.areas[ship.area].name if ship.area else "unknown"
    return place_of(view, view.fleets[ship.fleet])


def order_words(view: View, order: Order) -> str:
    return kind_of(order).words(view, order)


def coming_repairs(view: View, ship: Known) -> list[list[str]]:
    """The parts that will be mended in each coming turn, if she stays as long as she may."""
    if isinstance(ship, Stranger) or ship.fate != "afloat":
        return []
    rate, kinds, stay = view.dock_rate if ship.docked else 0, EVERYTHING, None
    if view.is_charted and (fleet := view.fleets[ship.fleet]).harbour and stays_in_harbour(fleet):
        rate, kinds = facilities(view.chart_rules.numbers, view.chart.harbours[fleet.harbour])
        if view.chart.harbours[fleet.harbour].kind == "port":
            stay = max(0, view.chart_rules.numbers.interned_after - 1 - fleet.port_turns)
    work = work_list(view.rules, ship, kinds) if rate else []
    return [work[done : done + rate] for done in range(0, len(work), rate or 1)][:stay]


def ready_date(view: View, ship: Known) -> date | None:
    return view.date_in(len(turns)) if (turns := coming_repairs(view, ship)) else None


def planned_hull(view: View, ship: Known) -> list[tuple[date, int]]:
    planned, hull = [], view.hull(ship)
    for turn, parts in enumerate(coming_repairs(view, ship), 1):
        if HULL in parts:
            planned.append((view.date_in(turn), hull := hull + parts.count(HULL)))
    return planned


def state_of(view: View, ship: Known) -> str:
    if ship.fate != "afloat":
        day = ship.seen if isinstance(ship, Stranger) else ship.last_entry
        return ", ".join(["destroyed" if ship.role == "fort" else ship.fate, *([show_date(day)] if day else ())])
    if any(other.id == ship.id for battle in view.engagements.values() for other in battle.setup.ships):
        return "in battle"
    if isinstance(ship, Stranger):
        return f"as of {show_date(ship.seen, year=False)}" if ship.seen else "not yet reported"
    if ready := ready_date(view, ship):
        return f"{'in dock' if ship.docked else 'repairing'}, ready {show_date(ready, year=False)}"
    if view.is_charted and ship.role != "fort":
        order = view.fleets[ship.fleet].order
        return "no orders" if order == Order() else order_words(view, order)
    harm = {part.kind for part in view.rules.parts(ship.card)[1:] if part.name in ship.damage}
    words = [
        "prize" if ship.side != ship.first_side else "",
        view.rules.critical_word if view.is_critical(ship) else "",
        f"{listed(sorted(harm))} hit" if harm else "",
    ]
    return ", ".join(filter(None, words)) or ("damaged" if ship.damage else "ready")
