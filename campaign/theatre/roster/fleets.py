"""Splitting and joining fleets, and their coal."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.names import clean_name, plain, short_name
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, Fleet, Ship
from campaign.theatre.model.standing.influences import bunker
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.world import World


def require_orders_phase(world: World) -> None:
    if world.turn_state.phase == "over":
        raise Illegal("The campaign is over.")
    if world.turn_state.phase != "orders":
        raise Illegal("The turn is waiting for a contact or a battle.", "Settle that first.")


def split(draft: Draft, ships: Sequence[str], name: str = "") -> Fleet:
    """Form a new fleet, with no orders, where these ships are."""
    first = draft.world.ships[ships[0]]
    old = draft.world.fleets[first.fleet]
    name = clean_name(name or short_name(first.name), "A fleet's name")
    formed = draft.add_fleet(old.side, name)
    fleet = replace(old, id=formed.id, name=formed.name, order=Order())
    draft.put(fleet)
    for ship in ships:
        draft.put(replace(draft.world.ships[ship], fleet=fleet.id))
    _tidy(draft, old.id)
    # The old fleet may just have given the name up. The computer's keep their numbers, as ids and dice follow names.
    if draft.world.played_by(fleet) == PERSON and is_free(draft.world, fleet, name):
        draft.put(fleet := replace(fleet, name=name))
    return fleet


def is_free(world: World, fleet: Fleet, name: str) -> bool:
    """No other fleet of its commander's has that name. A partner's do not count, since they may be hidden from him."""
    his = (other for other in world.fleets.values() if world.commander_of(other) == world.commander_of(fleet))
    return not any(plain(other.name) == plain(name) for other in his if other.id != fleet.id)


def join(draft: Draft, ships: Sequence[str], fleet_id: str) -> None:
    """Move ships into another fleet in the same place, whose orders they then follow."""
    for ship in [draft.world.ships[key] for key in ships]:
        old, fleet = draft.world.fleets[ship.fleet], draft.world.fleets[fleet_id]
        if ship.fate != "afloat" or ship.role == "fort" or fleet not in draft.world.sailing_fleets():
            raise Illegal("Only ships that can sail may change fleets.")
        if old.side == fleet.side and draft.world.commander_of(old) != draft.world.commander_of(fleet):
            raise Illegal(f"{ship.name} and {fleet.name} are not under the same commander.")
        if (old.side, old.area, old.harbour) != (fleet.side, fleet.area, fleet.harbour):
            raise Illegal(f"{ship.name} and {fleet.name} are not in the same place.")
        if old.detained != fleet.detained:
            raise Illegal(f"{max(old, fleet, key=lambda one: one.detained).name} is held where it is for now.")
        if ship.prize_crew or draft.world.is_critical(ship):
            raise Illegal(f"{ship.name} can only make for a harbour, so she stays detached.")
        draft.put(replace(ship, fleet=fleet_id))
        draft.put(
            replace(fleet, port_turns=max(fleet.port_turns, old.port_turns), raided=max(fleet.raided, old.raided))
        )
        _tidy(draft, old.id)
    share_coal(draft, fleet_id)


def _tidy(draft: Draft, fleet_id: str) -> None:
    if draft.world.ships_of(fleet_id):
        keep_name_true(draft, fleet_id)
    else:
        draft.remove(draft.world.fleets[fleet_id])


def keep_name_true(draft: Draft, fleet_id: str) -> None:
    """A fleet is renamed when the ship that it was named for has left it, or been lost."""
    fleet = draft.world.fleets[fleet_id]
    if (name := true_name(draft.world, fleet)) != fleet.name:
        draft.put(replace(fleet, name=name))


def true_name(world: World, fleet: Fleet) -> str:
    left = world.squadron(fleet.id)
    ours = (ship for ship in world.ships.values() if fleet.side in (ship.side, ship.first_side))
    # A partner's ship may be hidden from him, and a change of name would tell him of her.
    ours = (s for s in ours if s.side != fleet.side or world.commander_over(s) == world.commander_of(fleet))
    if left and not any(_is_named_for(fleet, s) for s in left) and any(_is_named_for(fleet, s) for s in ours):
        return short_name(left[0].name)
    return fleet.name


def _is_named_for(fleet: Fleet, ship: Ship) -> bool:
    return fleet.name == short_name(ship.name)


def burn_coal(draft: Draft, fleet: str, cost: Callable[[World, Ship], int] = lambda world, ship: 1) -> None:
    for ship in draft.world.squadron(fleet):
        if burnt := min(ship.coal, cost(draft.world, ship)):
            draft.put(replace(ship, coal=ship.coal - burnt))


def take_in_coal(draft: Draft, fleet: str, on_offer: int) -> int:
    """The emptiest ships have it first. Returns how much they had room for."""
    world, ships = draft.world, draft.world.squadron(fleet)
    coal, room = {ship.id: ship.coal for ship in ships}, {ship.id: bunker(world, ship) for ship in ships}
    taken = min(on_offer, sum(max(0, room[key] - coal[key]) for key in coal))
    for _ in range(taken):
        coal[min((key for key in coal if coal[key] < room[key]), key=coal.__getitem__)] += 1
    for ship in [ship for ship in ships if ship.coal != coal[ship.id]]:
        draft.put(replace(ship, coal=coal[ship.id]))
    return taken


def share_coal(draft: Draft, fleet: str) -> None:
    """As evenly as their bunkers allow, in a campaign that has funds."""
    world = draft.world
    ships = world.squadron(fleet) if world.is_charted and world.chart_rules.funds else []
    while len(ships) > 1 and (with_room := [ship for ship in ships if ship.coal < bunker(world, ship)]):
        giver, taker = max(ships, key=lambda ship: ship.coal), min(with_room, key=lambda ship: ship.coal)
        if giver.coal - taker.coal < 2:
            return
        draft.put(replace(giver, coal=giver.coal - 1))
        draft.put(replace(taker, coal=taker.coal + 1))
        ships = draft.world.squadron(fleet)
