"""Step 5 of a turn, once a battle is over: where the fleets go, and whether a station falls."""

from collections import Counter
from dataclasses import replace

from campaign.core.ledger import HULL, Damage
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.records import PERSON, Engagement, Fleet
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster.fleets import true_name
from campaign.theatre.turn import orders
from campaign.theatre.turn.intelligence import sight
from campaign.theatre.turn.meetings import stations
from campaign.theatre.turn.meetings.contacts import is_station, ships_in
from campaign.theatre.turn.movements import relocate
from campaign.theatre.turn.order_kinds.registry import kind_of
from campaign.theatre.turn.signals import tell_of

A_SCRATCH = 1
"""In hull."""


def after_battle(draft: Draft, engagement: Engagement) -> None:
    """The gazette tells everyone of the ships. A fleet that left the field falls back, unless it was breaking out."""
    world = draft.world
    contact = next(contact for contact in world.turn_state.contacts if contact.engagement == engagement.id)
    leaver = _left_unbeaten(world, contact, engagement)
    decided = replace(contact, victor=engagement.winner, left_by=leaver or contact.left_by)
    draft.amend(contacts=tuple(decided if other is contact else other for other in world.turn_state.contacts))
    ends = {ship.id: end for ship, end in zip(engagement.setup.ships, engagement.standings, strict=True)}
    sight(draft, contact.area, [world.ships[ship] for ship in ends], closely=True)
    for fleet in [fleet for fleet in world.sailing_fleets() if fleet.id in contact.fleets and not leaver]:
        ships = world.squadron(fleet.id)
        fought = [ends[ship.id] for ship in ships if ship.id in ends]
        broke_out = contact.camp_of(fleet.side) == contact.runner != contact.left_by and all(
            end.escaped for end in fought
        )
        broke_out |= contact.mission is not None and fleet.side == engagement.winner
        withdrew = all(end.left for end in fought) if fought else not fleet.harbour
        if withdrew and not broke_out:
            _fall_back(draft, fleet)
        elif withdrew:
            draft.put(replace(fleet, harbour=None))
    _ask_for_orders(draft, engagement)


def _ask_for_orders(draft: Draft, engagement: Engagement) -> None:
    """A person's fleet that has been hurt does not simply carry on, unless it was making for harbour."""
    world = draft.world
    ends = zip(engagement.setup.ships, engagement.standings, strict=True)
    hurt = {world.ships[ship.id].fleet for ship, end in ends if _is_more_than_a_scratch(ship.damage, end.damage)}
    for fleet in world.sailing_fleets() if world.chart_rules.contact else ():
        if fleet.id in hurt and world.played_by(fleet) == PERSON and not kind_of(fleet.order).seeks_harbour:
            draft.put(replace(fleet, order=Order()))


def _is_more_than_a_scratch(before: Damage, after: Damage) -> bool:
    suffered = Counter(after) - Counter(before)
    return suffered.pop(HULL, 0) > A_SCRATCH or bool(suffered)


def _left_unbeaten(world: World, contact: Contact, engagement: Engagement) -> str:
    """The side that has left a meeting with no ship critical, struck or sunk, while the enemy is fit to follow."""
    if not world.chart_rules.contact or contact.runner is not None or contact.harbour or contact.mission is not None:
        return ""
    setup = engagement.setup
    ends = [
        (s.side, end, world.is_critical(world.ships[s.id]))
        for s, end in zip(setup.ships, engagement.standings, strict=True)
    ]
    for number, force in enumerate(setup.sides):
        has_left = all(end.left and not critical for side, end, critical in ends if side == number)
        if has_left and any(end.present and not critical for side, end, critical in ends if side != number):
            return force.id
    return ""


def after_pursuit(draft: Draft, contact: Contact) -> None:
    """A side that left a meeting, and then got clear or was let go, has still lost the field."""
    if contact.left_by and contact.engagement is None:
        present = (fleet for fleet in draft.world.sailing_fleets() if fleet.id in contact.fleets)
        for fleet in [fleet for fleet in present if contact.camp_of(fleet.side) == contact.left_by]:
            _fall_back(draft, fleet)


def _fall_back(draft: Draft, fleet: Fleet) -> None:
    view = view_for(draft.world, draft.world.commander_of(fleet))
    behind = view.routes(fleet).get(fleet.came_from, ())
    route = behind if len(behind) == 1 else orders.nearest_harbour(view, fleet).route
    if route:
        relocate(draft, fleet, route[0], Order())
        tell_of(draft, draft.world.fleets[fleet.id], FleetEvent("fell back", true_name(draft.world, fleet), route[0]))
    else:
        draft.put(replace(fleet, harbour=None, order=Order()))


def land_troops(draft: Draft, contact: Contact) -> None:
    """After an attack on a station: unless the defenders won, it falls to troops once its fort is silent."""
    world = draft.world
    if not (contact.harbour and is_station(world, contact)):
        return
    defender = world.holder(contact.harbour)
    present = (fleet for fleet in world.sailing_fleets() if fleet.id in contact.fleets and fleet.area == contact.area)
    attackers = [fleet for fleet in present if contact.camp_of(fleet.side) != defender]
    ships = [ship for fleet in attackers for ship in world.squadron(fleet.id)]
    guns_ashore = any(s.role == "fort" and not world.is_critical(s) for s in ships_in(world, contact))
    covered = any(ship.role == "warship" and not world.is_critical(ship) for ship in ships)
    for fleet in attackers:
        draft.put(replace(fleet, order=fleet.order.done()))
    if (
        covered
        and not guns_ashore
        and contact.victor != defender
        and (carrier := next((ship for ship in ships if ship.troops), None))
    ):
        draft.put(replace(carrier, troops=False))
        stations.hand_over(draft, contact.harbour, carrier.side)


def foresee_landing(world: World, ended: Engagement) -> list[str]:
    """What a result that is not yet entered would mean for a station, and for the ships in it."""
    trial = Draft(world)
    after_battle(trial, ended)
    contact = next(contact for contact in trial.world.turn_state.contacts if contact.engagement == ended.id)
    land_troops(trial, contact)
    if not contact.harbour or trial.world.holder(contact.harbour) == world.holder(contact.harbour):
        return []
    taken = [ship for ship in trial.world.ships.values() if ship.side != world.ships[ship.id].side]
    return [
        f"{world.chart.harbours[contact.harbour].name} falls"
        + (f", with {world.naming().ships(ship.id for ship in taken)}." if taken else ".")
    ]
