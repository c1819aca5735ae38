"""His fleets and ships in full, and other ships as he last heard of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from campaign.core.figures import show_date
from campaign.core.modifiers import describe
from campaign.core.names import counted
from campaign.exchange.documents.blocks import Block, Fact, Facts, Heading, Paragraph
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import Known, Stranger, View
from campaign.theatre.turn.orders import coal_for
from campaign.theatre.views.captains import caption
from campaign.theatre.views.players import standing_of
from campaign.theatre.views.ship_status import (
    date_of_damage,
    if_met_words,
    order_words,
    place_of,
    ready_date,
    state_of,
    stores,
    whereabouts,
)

A_TURNS_STEAMING = 2
"""In areas."""


def _joined(phrases: Iterable[str]) -> str:
    return " · ".join(filter(None, phrases))


def hull_of(view: View, ship: Known) -> str:
    is_unfit = ship.fate == "afloat" and view.is_critical(ship)
    return f"hull {view.hull(ship)} of {view.hull_max(ship)}" + (f", {view.rules.critical_word}" if is_unfit else "")


def card_of(view: View, ship: Known) -> list[str]:
    """Her guns and the rest of her card as they are now, and all that is wrong with her."""
    rules = view.rules
    lines = [
        _joined([*rules.particulars(ship.card, ship.damage), *(rules.batteries(ship.card, ship.damage) or ["no guns"])])
    ]
    for wound in carried(view, ship):
        name = f"{wound.name}{f' ×{wound.points}' if wound.points > 1 else ''}"
        lines.append(
            f"Patched: {wound.harm.word}"
            if wound.state == "scar"
            else f"{'Wound' if view.wound_rules else 'Damage'}: {name}"
        )
        lines[-1] += f" ({wound.cost})" if wound.cost else ""
    return lines


def _captain(view: View, ship: Known) -> str:
    if not ship.captain:
        return ""
    captain = view.captain_of(ship.id)
    effects = "; ".join(filter(None, map(describe, captain.traits.values()))) if captain else ""
    return f"Captain {caption(view, ship)}" + (f" ({effects})" if effects else "")


def _own(view: View, ship: Ship) -> Fact:
    if ship.fate != "afloat":
        return Fact(view.full_name(ship), state_of(view, ship))
    ready = ready_date(view, ship)
    state = [
        ship.role if ship.role != "warship" else "",
        "a prize" if ship.prize_crew else "",
        "veteran crew" if view.is_veteran(ship) else "",
        f"repairs done by {show_date(ready, year=False)}" if ready else "",
    ]
    brief = _joined([hull_of(view, ship), *stores(view, ship), *state])
    return Fact(view.full_name(ship), brief, [line for line in (*card_of(view, ship), _captain(view, ship)) if line])


def own_ships(view: View) -> Iterator[Block]:
    """When the game is over the view has everyone's."""
    ours = [ship for ship in view.ships.values() if ship.side == view.side]
    fleets = [view.fleets[key] for key, ships in view.squadrons.items() if ships[0].side == view.side]
    yield from [Heading("Your fleets")] if ours else ()
    for fleet in fleets:
        yield Heading(f"{fleet.name} is {_place(view, fleet)}" if view.is_charted else fleet.name, 3)
        yield from [Paragraph(_orders(view, fleet))] if view.is_charted and view.phase != "over" else ()
        reach = [_reach(view, fleet)] if view.is_charted and view.phase == "orders" else []
        yield Facts([*(_own(view, ship) for ship in view.squadrons[fleet.id]), *reach])
    sailing = {ship.id for fleet in fleets for ship in view.squadrons[fleet.id]}
    for title, is_afloat in (("Forts and other craft", True), ("Lost", False)):
        if rest := [ship for ship in ours if ship.id not in sailing and (ship.fate == "afloat") == is_afloat]:
            yield from (Heading(title, 3), Facts([_own(view, ship) for ship in rest]))


def _place(view: View, fleet: Fleet) -> str:
    area = view.chart.areas[fleet.area].name
    return f"in {place_of(view, fleet)} ({area})" if fleet.harbour else f"at sea ({area})"


def _orders(view: View, fleet: Fleet) -> str:
    orders = "It has no orders" if fleet.order == Order() else f"Its orders are to {order_words(view, fleet.order)}"
    held = f" It is held where it is for {counted(fleet.detained, 'turn')}." if fleet.detained else ""
    return "; ".join(filter(None, [orders, if_met_words(fleet)])) + f".{held}"


def _reach(view: View, fleet: Fleet) -> Fact:
    """By the number of turns that it takes without steaming."""
    ships, routes, areas = view.squadrons[fleet.id], view.routes(fleet), view.chart.areas
    by_distance = defaultdict(list)
    for area, route in routes.items():
        by_distance[len(route)].append(areas[area].name)
    lines = []
    for legs, names in list(by_distance.items())[1:]:
        coal = max(coal_for(view, ship, legs, steam=False) for ship in ships)
        cost = f", {coal} coal" if coal else ""
        if legs == A_TURNS_STEAMING:
            cost += f" (steam 1 turn, {max(coal_for(view, ship, legs, steam=True) for ship in ships)} coal)"
        lines.append(f"{counted(legs, 'turn')}{cost} — {', '.join(names)}")
    if barred := [area.name for key, area in areas.items() if key not in routes]:
        lines.append(f"Too shallow — {', '.join(barred)}")
    return Fact("Where it can go", "" if lines else "nowhere", lines)


def other_ships(view: View, abridged: bool = False) -> Iterator[Block]:
    others = [ship for ship in view.roster() if ship.id in view.strangers or ship.side != view.side]
    sides = list(view.sides)
    if others:
        yield Heading("Other ships" if view.phase == "over" else "Other ships, as last heard of", folds=view.is_charted)
    for side, ships in groupby(sorted(others, key=lambda ship: sides.index(ship.side)), lambda ship: ship.side):
        is_plain = view.is_a_duel or not view.is_charted
        yield Heading(view.side_name(side) + ("" if is_plain else f" ({standing_of(view, side)})"), 3)
        facts = (other(view, ship) for ship in ships)
        yield Facts([fact._replace(more=()) if abridged else fact for fact in facts])


def other(view: View, ship: Known) -> Fact:
    if ship.fate != "afloat":
        return Fact(view.full_name(ship), state_of(view, ship))
    where = whereabouts(view, ship).replace("unknown", "")
    seen = ship.seen if isinstance(ship, Stranger) else view.today
    hull = ", ".join(filter(None, [hull_of(view, ship), date_of_damage(ship)]))
    brief = _joined([hull, where, f"as of {show_date(seen, year=False)}" if seen else "not yet reported"])
    return Fact(view.full_name(ship), brief, [line for line in (*card_of(view, ship), _captain(view, ship)) if line])
