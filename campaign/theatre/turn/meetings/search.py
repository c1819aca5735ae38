"""Step 3 of a turn: looking for the enemy, and the contacts that come of it."""

from collections.abc import Collection, Mapping, Sequence

from campaign.theatre.model.definition.chart_rules import Numbers
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Passing
from campaign.theatre.model.records import UMPIRE, DatedEvent, Fleet
from campaign.theatre.model.turn_state import Contact
from campaign.theatre.model.world import World
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.order_kinds.registry import task_in_hand

Pairs = Collection[tuple[str, str]]


def search(
    draft: Draft, met_on_the_way: Mapping[str, set[str]], gales: Collection[str], apart: Pairs = ()
) -> list[Contact]:
    for fleet in draft.world.sailing_fleets():
        task_in_hand(fleet).before_the_search(draft, fleet)
    world, met = draft.world, dict(met_on_the_way)
    truces = world.chart_rules.truces(world.state.turn)
    for area in dict.fromkeys(fleet.area for fleet in world.sailing_fleets() if fleet.area not in truces):
        here = _open_to_an_enemy(world, area)
        if found := _found_among(draft, here, area in gales, apart):
            met[area] = met.get(area, set()) | found
        elif here and area not in met:
            _note_a_near_miss(draft, area, here)
    # An order can force a contact, one in an area and one for each mission.
    free = (fleet for fleet in world.sailing_fleets() if fleet.area not in truces)
    sought = filter(None, (task_in_hand(fleet).contact(world, fleet) for fleet in free))
    forced = {(c.area, c.mission): c for c in sought if not _is_forestalled(c, met.get(c.area, set()))}
    return [*(_contact(world, area, met[area]) for area in world.chart.areas if area in met), *forced.values()]


def _is_forestalled(contact: Contact, met: set[str]) -> bool:
    """Any meeting at sea puts off an attack on a harbour there, but only one of its own fleets' puts off a mission."""
    return bool(met if contact.mission is None else met.intersection(contact.fleets))


def _open_to_an_enemy(world: World, area: str) -> list[Fleet]:
    here = (fleet for fleet in world.sailing_fleets() if fleet.area == area)
    exposed = [fleet for fleet in here if not fleet.harbour or world.chart.harbours[fleet.harbour].kind == "anchorage"]
    return [fleet for fleet in exposed if world.enemies_among(exposed, fleet)]


def _found_among(draft: Draft, here: Sequence[Fleet], in_a_gale: bool, apart: Pairs) -> set[str]:
    world, found = draft.world, set[str]()
    for quarry in here:
        enemies = [fleet for fleet in world.enemies_among(here, quarry) if (fleet.id, quarry.id) not in apart]
        searchers = [fleet for fleet in enemies if task_in_hand(fleet).searches]
        if enemies and world.chart.areas[quarry.area].river:
            found.add(quarry.id)
        elif searchers and _finds(draft, searchers, quarry, in_a_gale):
            found.update(fleet.id for fleet in (quarry, *searchers))
    return found


def _finds(draft: Draft, searchers: Sequence[Fleet], quarry: Fleet, in_a_gale: bool) -> bool:
    modifier = sum(value for _, value in modifiers.to_a_search(draft.world, searchers, quarry, in_a_gale))
    return draft.roll("search", quarry.id) >= _lowest_face(draft.world.chart_rules.numbers, modifier)


def _lowest_face(numbers: Numbers, modifier: int) -> int:
    return max(2, numbers.search_on - modifier)


def chance_to_find(numbers: Numbers, modifier: int) -> float:
    return max(0, 7 - _lowest_face(numbers, modifier)) / 6


def _note_a_near_miss(draft: Draft, area: str, here: Sequence[Fleet]) -> None:
    world = draft.world
    sides = world.sides_in(fleet.id for fleet in here)
    ships = (tuple(ship.id for f in here if f.side == side for ship in world.squadron(f.id)) for side in sides)
    draft.written.append(DatedEvent(world.state.date, Passing("missed", area, tuple(ships)), "near miss", UMPIRE))


def _contact(world: World, area: str, met: set[str]) -> Contact:
    """A fleet at sea draws the enemy off a friend at anchor, unless a card has sent him in after her."""
    fleets = [fleet for fleet in world.sailing_fleets() if fleet.id in met]
    cutters = (world.ships[ambush.ship] for ambush in world.turn_state.ambushes if ambush.in_harbour)
    is_screened = world.chart_rules.contact and not any(ship.fleet in met for ship in cutters)
    at_sea = {fleet.side for fleet in fleets if not fleet.harbour} if is_screened else set()
    fleets = [fleet for fleet in fleets if not (fleet.harbour and fleet.side in at_sea)]
    return Contact(area, tuple(fleet.id for fleet in fleets), next((f.harbour for f in fleets if f.harbour), None))
