"""What a choice leaves for the turn to do: forcing a battle, and holding a fleet."""

from dataclasses import replace

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.standing.influences import port_stay


def spring_ambushes(draft: Draft) -> dict[str, set[str]]:
    """The fleets that are in contact before anyone moves, by area. An ambush that is sprung stands for the turn."""
    met: dict[str, set[str]] = {}
    sprung = []
    for ambush in draft.world.turn_state.ambushes:
        world, ship = draft.world, draft.world.ships.get(ambush.ship)
        if not ship or ship.fate != "afloat":
            continue
        fleet = world.fleets[ship.fleet]
        here = world.enemies_among((other for other in world.sailing_fleets() if other.area == fleet.area), fleet)
        if ambush.in_harbour:
            inside = [f for f in here if f.harbour and world.chart.harbours[f.harbour].kind in ("port", "anchorage")]
            found = [other for other in inside if other.harbour == inside[0].harbour]
        else:
            found = [other for other in here if not other.harbour]
        if found:
            sprung.append(ambush)
            draft.put(replace(fleet, harbour=None))
            met.setdefault(fleet.area, set()).update(one.id for one in (fleet, *found))
        else:
            draft.tell(FleetEvent("found nobody", fleet.name, fleet.area), world.commander_of(fleet))
    if draft.world.turn_state.ambushes:
        draft.amend(ambushes=tuple(sprung))
    return met


def excuse_the_detained(draft: Draft) -> None:
    """A turn for which a fleet is held in a neutral port never counts towards internment."""
    for fleet in [fleet for fleet in draft.world.fleets.values() if fleet.detained and fleet.port_turns]:
        draft.put(replace(fleet, port_turns=min(fleet.port_turns, port_stay(draft.world, fleet) - 1) - 1))


def release_the_detained(draft: Draft) -> None:
    for fleet in [fleet for fleet in draft.world.fleets.values() if fleet.detained]:
        draft.put(replace(fleet, detained=fleet.detained - 1))
