"""A station changing hands."""

from dataclasses import replace

from campaign.core.ledger import FLAG, Entry
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import StationFell
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.turn import orders
from campaign.theatre.turn.intelligence import sight
from campaign.theatre.turn.order_kinds.registry import kind_of


def yard_of(world: World, side: str) -> Harbour | None:
    return next((h for h in world.chart.harbours.values() if h.kind == "yard" and h.owner == side), None)


def hand_over(draft: Draft, station: str, captor: str) -> None:
    """Its fort, and the captor's enemies that are still in it, go with it. Neutrals must leave."""
    world, harbour = draft.world, draft.world.chart.harbours[station]
    name = world.sides[captor].name
    draft.amend(stations={**world.turn_state.stations, station: captor})
    ships = [s for s in world.ships.values() if world.fleets[s.fleet].harbour == station and s.side != captor]
    taken = [s for s in ships if s.role == "fort" or (s.fate == "afloat" and world.are_hostile(captor, s.side))]
    inside = {ship.fleet for ship in ships if ship.role == "fort" or not world.are_allied(captor, ship.side)}
    for ship in taken:
        draft.enter(
            Entry.of_kind(FLAG, ship.id, world.state.date, f"taken by {name} with the station", harbour.name, captor)
        )
        prize = draft.world.ships[ship.id]
        draft.put(replace(prize, prize_crew=False))
        draft.put(replace(draft.world.fleets[prize.fleet], harbour=station))
    for fleet in [draft.world.fleets[key] for key in sorted(inside)]:
        if draft.world.ships_of(fleet.id):
            draft.put(replace(fleet, harbour=None))
        else:
            draft.remove(fleet)
    sight(draft, harbour.area, [draft.world.ships[ship.id] for ship in taken], closely=True)
    draft.tell(StationFell(station, captor))
    for fleet in [fleet for fleet in draft.world.sailing_fleets() if fleet.order.harbour == station]:
        draft.put(
            replace(fleet, order=_to_the_yard(draft.world, fleet) if kind_of(fleet.order).seeks_harbour else Order())
        )


def _to_the_yard(world: World, fleet: Fleet) -> Order:
    view, yard = view_for(world, world.commander_of(fleet)), yard_of(world, fleet.side)
    if yard and yard.area in view.routes(fleet):
        return orders.order_to(view, fleet, yard.area, "put in", yard.id)
    return orders.nearest_harbour(view, fleet)
