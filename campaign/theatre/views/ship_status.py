"""Where a ship is and what she is doing, in a few words, and when she will be mended."""

from datetime import date

from campaign.core.figures import show_date
from campaign.core.ledger import HULL
from campaign.core.names import counted, listed
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.influences import bunker
from campaign.theatre.model.standing.wounds import carried, harms_of
from campaign.theatre.model.turn_state import IfMet, Order
from campaign.theatre.model.view import Known, Stranger, View
from campaign.theatre.roster.repair import Berth, Shift, berth_in, open_dock, stay_at
from campaign.theatre.turn.order_kinds.registry import kind_of, stays_in_harbour, task_in_hand
from campaign.theatre.turn.supply.prizes import rules_of, takes_prizes
from campaign.theatre.views.players import whose

IF_MET: dict[IfMet | None, tuple[str, str]] = {
    None: ("ask", "the turn waits for your word"),
    "fight": ("fight", "and chase them if they run"),
    "run": ("run", "for 1 coal"),
    "judge": ("judge", "fight if the odds are good, or else run"),
    "aim high": ("aim high", "fight, and in a chase fire to lame them"),
    "lighten": ("gun overboard", "run, and throw a gun over to run faster"),
}
"""Each standing order for a contact: its name, and what it means."""


def if_met_choices(view: View) -> dict[IfMet | None, tuple[str, str]]:
    """Those that this campaign's rules have."""
    contact, wounds = view.chart_rules.contact, view.wound_rules
    has: dict[IfMet | None, object] = {
        "aim high": contact and wounds and wounds.can_aim_high,
        "lighten": contact and contact.overboard,
    }
    return {stance: words for stance, words in IF_MET.items() if has.get(stance, True)}


def place_of(view: View, fleet: Fleet) -> str:
    chart = view.chart
    return chart.harbours[fleet.harbour].name if fleet.harbour else chart.areas[fleet.area].name


def whereabouts(view: View, ship: Known) -> str:
    if not view.is_charted:
        return ""
    if isinstance(ship, Stranger):
        return view.chart.areas[ship.area].name if ship.area else "unknown"
    # Her fleet may have sailed on without her. Her story says where she sank.
    return "" if ship.fate == "sunk" and ship.role != "fort" else place_of(view, view.fleets[ship.fleet])


def order_words(view: View, order: Order) -> str:
    """Such as "sail to Azores, patrol for 2 turns; then sail to Cadiz"."""
    if order.then and order == order.done():
        return f"wait; then {order_words(view, order.then)}"
    term = f" for {counted(order.turns, 'turn')}" if order.turns else ""
    return kind_of(order).words(view, order) + term + (f"; then {order_words(view, order.then)}" if order.then else "")


def if_met_words(fleet: Fleet) -> str:
    return f"if met, {IF_MET[fleet.if_met][0]}" if fleet.if_met else ""


def berth_of(view: View, ship: Ship) -> Berth | None:
    """Where work will go on this turn, if anywhere."""
    if not view.is_charted:
        return open_dock(view.dock_rate) if ship.docked else None
    fleet = view.fleets[ship.fleet]
    if fleet.harbour and stays_in_harbour(fleet):
        return berth_in(view, view.chart.harbours[fleet.harbour], fleet.side)
    return Berth(place_of(view, fleet)) if task_in_hand(fleet).hides else None


def coming_repairs(view: View, ship: Known) -> list[Shift]:
    """The work of each coming turn, if she stays as long as she may."""
    if isinstance(ship, Stranger) or ship.fate != "afloat" or not ship.damage or not (berth := berth_of(view, ship)):
        return []
    return stay_at(view, ship, berth, view.fleets[ship.fleet].port_turns)


def ready_date(view: View, ship: Known) -> date | None:
    return view.date_in(len(turns)) if (turns := coming_repairs(view, ship)) else None


def planned_hull(view: View, ship: Known) -> list[tuple[date, int]]:
    turns = enumerate(coming_repairs(view, ship), 1)
    return [(view.date_in(n), view.hull(done.ship)) for n, done in turns if any(e.part == HULL for e in done.entries)]


def _employment(view: View, ship: Ship, order: Order) -> str:
    if ship.stripping == view.turn:
        return "stripping a prize"
    is_raiding = order == Order("raid")
    if is_raiding and ship.policy == "bond":
        return "raid, and bond"
    if is_raiding and ship.prisoners and (rules := view.chart_rules.prizes):
        return f"raid, prisoners {ship.prisoners}/{rules.room}"
    return "no orders" if order == Order() else order_words(view, order)


def date_of_damage(ship: Known) -> str:
    """If that is older than the last word of where she is."""
    if not isinstance(ship, Stranger) or not ship.damage or not ship.inspected or ship.inspected == ship.seen:
        return ""
    return f"damage seen {show_date(ship.inspected, year=False)}"


def state_of(view: View, ship: Known) -> str:
    if ship.fate != "afloat":
        day = ship.seen if isinstance(ship, Stranger) else ship.last_entry
        return ", ".join(["destroyed" if ship.role == "fort" else ship.fate, *([show_date(day)] if day else ())])
    if any(other.id == ship.id for battle in view.engagements.values() for other in battle.setup.ships):
        return "in battle"
    if isinstance(ship, Stranger):
        seen = f"as of {show_date(ship.seen, year=False)}" if ship.seen else "not yet reported"
        return ", ".join(filter(None, [whose(view, ship), seen, date_of_damage(ship)]))
    if held := view.fleets[ship.fleet].detained:
        return f"held here {counted(held, 'turn')}"
    if shifts := coming_repairs(view, ship):
        # She is not ready if the work that can be done here leaves her hurt.
        until = " until" if shifts[-1].ship.damage and view.is_charted else ", ready"
        return f"{'in dock' if ship.docked else 'repairing'}{until} {show_date(view.date_in(len(shifts)), year=False)}"
    if view.is_charted and ship.role != "fort":
        fleet = view.fleets[ship.fleet]
        return "; ".join(filter(None, [_employment(view, ship, fleet.order), if_met_words(fleet)]))
    if view.rules.template:
        return _state_of_tracks(view, ship)
    harm = {part.kind for part in view.rules.parts(ship.card)[1:] if part.name in ship.damage}
    if view.wound_rules:
        harm = {harm.word for part, harm in harms_of(view, ship.card).items() if part in ship.damage}
    words = [
        "prize" if ship.side != ship.first_side else "",
        view.rules.critical_word if view.is_critical(ship) else "",
        f"{listed(sorted(harm))} hit" if harm else "",
    ]
    return ", ".join(filter(None, words)) or ("damaged" if ship.damage else "ready")


def stores(view: View, ship: Known) -> list[str]:
    if not isinstance(ship, Ship) or not view.is_charted or ship.fate != "afloat":
        return []
    words = [f"coal {ship.coal}/{bunker(view, ship)}", "sails" if ship.sails else ""] if ship.bunker else []
    if ship.role == "warship" and takes_prizes(view, ship.side):
        words += [
            f"{view.naming.prizes.verb(ship.policy)}s prizes",
            f"prisoners {ship.prisoners}/{rules_of(view).room}",
        ]
    return list(filter(None, [*words, "foul" if view.is_foul(ship) else "", "troops aboard" if ship.troops else ""]))


def _state_of_tracks(view: View, ship: Ship) -> str:
    """There may be dozens, so only the counts are named."""
    if not ship.damage:
        return "ready" if ship.side == ship.first_side else "prize"
    hurt = view.rules.parts_hurt(ship.card, ship.damage)
    is_damaged, is_short = (any(part.nature == nature for part in hurt) for nature in ("", "stores"))
    words = [
        "prize" if ship.side != ship.first_side else "",
        view.rules.critical_word if view.is_critical(ship) else "damaged" if is_damaged else "",
        *(f"{part.spoken} {ship.damage[part.name]}" for part in hurt if part.counts_up),
        "short of stores" if is_short and not is_damaged else "",
    ]
    return ", ".join(filter(None, words)) or "ready"


def wounds_in_brief(view: View, ship: Known) -> str:
    """Such as "funnel, rigging scar"."""
    return ", ".join(one.harm.word + (" scar" if one.state == "scar" else "") for one in carried(view, ship))


def busy_with(view: View, fleet: Fleet) -> str:
    """To follow its name in a list of fleets that could be sent elsewhere."""
    return "" if fleet.order == Order() else f" · now: {order_words(view, fleet.order)}"
