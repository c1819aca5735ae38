"""Whether the records of a world fit together. Only a save that was changed from outside can fail this."""

from collections.abc import Iterator

from campaign.theatre.model.records import SHARED, UMPIRE, Ship
from campaign.theatre.model.world import World


def inconsistencies(world: World) -> Iterator[str]:
    if world.state.seat not in (UMPIRE, SHARED, *world.players):
        yield "It belongs to a side that is not there."
    if min(world.state.turn, world.state.days_a_turn, world.state.dock_rate) < 1:
        yield "Its calendar is impossible."
    for fleet in world.fleets.values():
        if fleet.side not in world.sides:
            yield f"The side of {fleet.name} is not there."
    for ship in world.ships.values():
        if ship.side not in world.sides or ship.fleet not in world.fleets or world.fleets[ship.fleet].side != ship.side:
            yield f"{ship.name} is in no fleet of her own side."
        if not _damage_fits(world, ship):
            yield f"The damage of {ship.name} does not fit her card."
    for captain in world.captains.values():
        if captain.side not in world.sides or (captain.status == "in command" and captain.ship not in world.ships):
            yield f"The side or the ship of {captain.name} is not there."
    for engagement in world.engagements.values():
        if any(ship.id not in world.ships for ship in engagement.setup.ships):
            yield f"A ship of {engagement.title} is not there."
    if world.is_charted:
        # A save with no chart opens without the kinds of card, mission and order.
        from campaign.theatre.turn.chart_consistency import chart_inconsistencies

        yield from chart_inconsistencies(world)


def _damage_fits(world: World, ship: Ship) -> bool:
    sizes = {part.name: part.size for part in world.rules.parts(ship.card)} if ship.damage else {}
    sizes |= {wound.key: 1 for wound in (world.rules.wounds.open_in(ship.damage) if world.rules.wounds else ())}
    return all(0 < lost <= sizes.get(part, 0) for part, lost in ship.damage.items())
