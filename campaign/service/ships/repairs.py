"""Choosing what to patch and what to mend, and sending a ship to have it done."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import NamedTuple

from campaign.ai.beliefs import enemy_presence
from campaign.ai.upkeep import HORIZON, upkeep
from campaign.core.errors import Illegal
from campaign.core.ledger import HULL
from campaign.core.names import counted
from campaign.service.session import Session
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, Mending, Remedy, Ship
from campaign.theatre.model.view import View, view_for
from campaign.theatre.roster import mending, open_campaign
from campaign.theatre.roster.repair import Berth, open_wounds
from campaign.theatre.turn.orders import give_order
from campaign.theatre.views.repair_visits import Visit, visits
from campaign.theatre.views.repair_words import kind_of_place

MOST_OF_A_KIND = 3
HULL_WEIGHT = 0.5
"""The share of her worth that the loss of her whole hull counts for, beside the weights of her wounds."""


class Plan(NamedTuple):
    visit: Visit | None
    """None if she had better carry on."""
    remedies: Mapping[str, Remedy]


def _as_her_captain_would(ship: Ship) -> Ship:
    return replace(ship, mending="captain") if ship.mending == "ask" else ship


def places_for(view: View, ship: Ship) -> list[Visit]:
    """Where work would be done for her, the best first. A wound with no order is treated as her captain would."""

    def turns_lost(visit: Visit) -> float:
        after = visit.shifts[-1].ship
        wounds = sum(harm.wound.weight * after.damage[harm.part] for harm in open_wounds(view, after))
        return visit.turns + HORIZON * (wounds + HULL_WEIGHT * after.damage.get(HULL, 0) / view.hull_max(ship))

    return (
        sorted(visits(view, _as_her_captain_would(ship)), key=turns_lost)
        if ship.fate == "afloat" and ship.role != "fort"
        else []
    )


def short_list(view: View, ship: Ship, plan: Plan) -> list[Visit]:
    """The best few of each kind of place, and the plan's."""
    listed, found = Counter[str](), []
    for visit in places_for(view, ship):
        listed[kind := kind_of_place(view, visit)] += 1
        if listed[kind] <= MOST_OF_A_KIND or (plan.visit and visit.order == plan.visit.order):
            found.append(visit)
    return found


def plan_at(view: View, ship: Ship, visit: Visit | None) -> Plan:
    return Plan(visit, mending.sensible_remedies(view, ship, visit.berth if visit else Berth("")))


def sensible_plan(session: Session, ship_id: str) -> Plan:
    """On a chart it is what the computer would do, knowing only what her side knows."""
    ship = session.world.ships[ship_id]
    view = view_for(session.world, session.world.commander_over(ship))
    places = places_for(view, ship)
    if view.is_charted and places:
        trial = replace(view, ships={**view.ships, ship.id: _as_her_captain_would(ship)})
        advice = upkeep(trial, view.fleets[ship.fleet], enemy_presence(view))
        places = [visit for visit in places if advice and visit.order == advice[0]]
    return plan_at(view, ship, next(iter(places), None))


def _own(session: Session, ship_id: str) -> Ship:
    if not (ship := session.view().ships.get(ship_id)):
        raise Illegal("That is not one of your ships.")
    if ship.fate != "afloat":
        raise Illegal(f"{ship.name} is {ship.fate}.")
    return ship


def order_remedy(session: Session, ship_id: str, part: str, remedy: Remedy) -> None:
    with session.act(f"order {_own(session, ship_id).name} to {remedy} a wound") as draft:
        mending.order_remedies(draft, ship_id, {part: remedy})


def set_standing_order(session: Session, ships: list[str], order: Mending) -> None:
    names = [_own(session, ship).name for ship in ships]
    with session.act(
        f"give a standing order to {names[0] if len(names) == 1 else counted(len(names), 'ship')}"
    ) as draft:
        for ship in ships:
            mending.set_standing_order(draft, ship, order)


def _follow(draft: Draft, ship: Ship, plan: Plan) -> None:
    mending.order_remedies(draft, ship.id, plan.remedies)
    if plan.visit and draft.world.is_charted:
        give_order(draft, ship.fleet, plan.visit.order)
    elif plan.visit and not ship.docked:
        open_campaign.dock(draft, ship.id)


def follow(session: Session, ship_id: str, plan: Plan) -> None:
    ship = _own(session, ship_id)
    with session.act(f"plan repairs to {ship.name}") as draft:
        _follow(draft, ship, plan)


def wanting_repair(view: View) -> list[Ship]:
    """The damaged ships that are free to go, and are not on their way already."""
    fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}
    hurt = [s for s in view.ships.values() if s.damage and s.fate == "afloat" and s.id not in fighting]
    if not view.is_charted:
        return [ship for ship in hurt if not ship.docked and open_campaign.has_dock_work(view, ship)]
    commanded = (ship for ship in hurt if ship.role != "fort" and view.played_by(view.fleets[ship.fleet]) == PERSON)
    return [ship for ship in commanded if view.fleets[ship.fleet].order.task != "put in"]


def send_all(session: Session, among: Container[str] | None = None) -> list[Ship]:
    """Send every damaged ship to dock. On a chart a fleet goes where suits its worst. Returns those that go."""
    view, sent = session.view(), list[Ship]()
    chosen: dict[str, Visit | None] = {}
    wanting = [ship for ship in wanting_repair(view) if among is None or ship.id in among]
    with session.act(f"send {'every damaged ship' if among is None else 'the marked ships'} to dock") as draft:
        for ship in sorted(wanting, key=lambda ship: -sum(ship.damage.values())):
            if not view.is_charted:
                open_campaign.dock(draft, ship.id)
                sent.append(ship)
                continue
            harbours = (visit for visit in places_for(view, ship) if visit.order.harbour)
            chosen[ship.fleet] = chosen.get(ship.fleet) or next(harbours, None)
            if chosen[ship.fleet]:
                _follow(draft, ship, plan_at(view, ship, chosen[ship.fleet]))
                sent.append(ship)
        if not sent:
            raise Illegal(f"No {'' if among is None else 'marked '}ship is waiting for repairs.")
    return sent
