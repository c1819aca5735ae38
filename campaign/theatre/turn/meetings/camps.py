"""Drawing up the two camps of a contact, from however many sides and commanders have met."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.records import PERSON, Fleet
from campaign.theatre.model.turn_state import Contact
from campaign.theatre.model.world import World
from campaign.theatre.turn.intelligence import sight
from campaign.theatre.turn.signals import tell_of


def draw_up(draft: Draft, found: Iterable[Contact]) -> tuple[Contact, ...]:
    """Among several sides a fleet may have met two enemies in a turn. It is only in the first contact where it is."""
    world, contacts, busy = draft.world, list[Contact](), set[str]()
    for met in found:
        contact = met
        if not world.is_a_duel:
            met = replace(
                met, fleets=tuple(f for f in met.fleets if f not in busy and world.fleets[f].area == met.area)
            )
            if not (met.stances or _hostile_pairs(world, met)):
                continue
            contact = _in_two_camps(world, met)
            busy.update(contact.fleets)
        _come_into_sight(draft, met, contact)
        contacts.append(contact)
    return tuple(contacts)


def _come_into_sight(draft: Draft, found: Contact, contact: Contact) -> None:
    """All who have met see each other. A fleet that belongs in neither camp stands off, and goes about its orders."""
    world = draft.world
    ships = [ship for fleet in found.fleets for ship in world.squadron(fleet)]
    watchers = [*map(contact.leader_of, contact.stances), *world.commanders_in(found.fleets)]
    sight(draft, found.area, ships, closely=False, by=dict.fromkeys(watchers))
    for camp in world.camps_in(contact):
        fleets = [fleet for fleet in contact.fleets if contact.camp_of(world.fleets[fleet].side) == camp]
        if len(comrades := world.commanders_in(fleets)) > 1:
            sight(draft, found.area, [ship for ship in ships if ship.fleet in fleets], closely=True, by=comrades)
    for fleet in [world.fleets[key] for key in found.fleets if key not in contact.fleets]:
        tell_of(draft, fleet, FleetEvent("stood off", fleet.name, found.area))


def _in_two_camps(world: World, found: Contact) -> Contact:
    fleets = [world.fleets[fleet] for fleet in found.fleets]
    camps = [[side] for side in _principals(world, found, fleets)]
    for side in [side for side in world.sides_in(found.fleets) if [side] not in camps]:
        for camp, other in (camps, camps[::-1]):
            is_for = world.are_allied(side, camp[0]) and not any(world.are_hostile(side, one) for one in camp)
            if is_for and all(world.are_hostile(side, one) for one in other):
                camp.append(side)
    allies, leaders = dict[str, str](), dict[str, str]()
    for camp in camps:
        # The side that attacks a station, holds it or has the mission leads its camp, whoever else is there.
        eligible = [fleet for fleet in fleets if fleet.side in (camp[:1] if found.stances else camp)]
        leader = _leader(world, eligible) if eligible else camp[0]
        lead = world.side_of(leader)
        allies |= {side: lead for side in camp if side != lead}
        leaders |= {lead: leader} if leader != lead else {}
    engaged = [fleet for fleet in fleets if any(fleet.side in camp for camp in camps)]
    harbour = found.harbour if found.stances else next((fleet.harbour for fleet in engaged if fleet.harbour), None)
    return replace(found, fleets=tuple(fleet.id for fleet in engaged), harbour=harbour, allies=allies, leaders=leaders)


def _principals(world: World, found: Contact, fleets: Sequence[Fleet]) -> Sequence[str]:
    """Those of a contact that was forced, or else the two hostile sides that have most hull there between them."""
    if found.stances:
        return world.sides_in(found.fleets) if found.mission is not None else list(found.stances)
    pairs = _hostile_pairs(world, found)
    return max(pairs, key=lambda pair: _hull(world, [fleet for fleet in fleets if fleet.side in pair]))


def _hostile_pairs(world: World, contact: Contact) -> list[tuple[str, str]]:
    return [pair for pair in combinations(world.sides_in(contact.fleets), 2) if world.are_hostile(*pair)]


def _leader(world: World, fleets: Sequence[Fleet]) -> str:
    """A person before the computer, and then whoever has most hull there."""

    def claim(player: str) -> tuple[bool, int]:
        his = [fleet for fleet in fleets if world.commander_of(fleet) == player]
        return world.played_by(his[0]) == PERSON, _hull(world, his)

    return max(world.commanders_in(fleet.id for fleet in fleets), key=claim)


def _hull(world: World, fleets: Sequence[Fleet]) -> int:
    ships = (ship for fleet in fleets for ship in world.squadron(fleet.id) if ship.role != "transport")
    return sum(world.rules.hull(ship.card, ship.damage) for ship in ships)
