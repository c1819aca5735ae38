"""Adding to a charted game. Places and sides are in the gazette at once, and a ship only when word of her comes."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from campaign.core.errors import Illegal
from campaign.core.names import listed, new_id, plain
from campaign.theatre.model.chart import Area, Harbour
from campaign.theatre.model.chart_rules import Arrival, Recruit, Scores
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import UMPIRE, Ship, Side, SideState
from campaign.theatre.model.turn_state import Sighting
from campaign.theatre.turn import arrivals
from campaign.theatre.turn.intelligence import sight


def _amend(draft: Draft, **changes: Any) -> None:
    state = draft.world.state
    draft.put(replace(state, additions=replace(state.additions, **changes)))


def add_area(draft: Draft, area: Area) -> None:
    _amend(draft, areas=(*draft.world.state.additions.areas, area))
    links = listed(draft.world.chart.areas[link].name for link in area.links)
    draft.tell(f"The umpire adds {area.name} to the chart, next to {links}")


def add_harbour(draft: Draft, harbour: Harbour, fort: Recruit | None = None) -> None:
    _amend(draft, harbours=(*draft.world.state.additions.harbours, harbour))
    world = draft.world
    whose = world.sides[harbour.owner].name if harbour.owner else harbour.power if harbour.kind == "port" else ""
    what = f"a {harbour.kind} of {whose}" if whose else "an anchorage"
    draft.tell(f"The umpire adds {harbour.name} to the chart: {what}, {world.chart.areas[harbour.area].name}")
    if fort:
        _, built = arrivals.muster(draft, Arrival(harbour.owner, fort.name, harbour.area, harbour.id, (fort,)))
        sight(draft, harbour.area, built, closely=True)


def add_side(
    draft: Draft, name: str, player: str, scores: Scores, enemies: Collection[str], allies: Collection[str], funds: int
) -> Side:
    """It is neutral to the rest. It knows the forts and the gazette, and nothing else of the war so far."""
    world = draft.world
    if plain(name) in {plain(known) for one in world.players.values() for known in (one.name, one.title)} | {
        plain(known) for known in (UMPIRE, *(side.name for side in world.sides.values()))
    }:
        raise Illegal(f"The name {name} is taken.", "Give the side a name of its own.")
    if both := set(enemies) & set(allies):
        raise Illegal(f"{name} and {world.sides[min(both)].name} cannot be both allied and hostile.")
    key = new_id(name, {UMPIRE, *world.players})
    friends, neutrals = (
        tuple(s for s in world.sides if test(s)) for test in (allies.__contains__, lambda s: s not in enemies)
    )
    for other in [world.sides[side] for side in neutrals]:
        allied = (*other.allied_with, key) if other.id in allies else other.allied_with
        draft.put(replace(other, at_peace_with=(*other.at_peace_with, key), allied_with=allied))
    forts = {s.id: Sighting(area=world.fleets[s.fleet].area) for s in world.ships.values() if s.role == "fort"}
    draft.put(side := Side(key, name, player, at_peace_with=neutrals, allied_with=friends))
    draft.put(SideState(key, sightings=forts, funds=funds if world.chart_rules.funds else 0))
    _amend(draft, scores={**world.state.additions.scores, key: scores})
    stands = [
        f"{how} {listed(world.sides[s].name for s in world.sides if s in sides)}"
        for how, sides in (("at war with", enemies), ("allied to", allies))
        if sides
    ]
    draft.tell(f"{name} enters the campaign, {listed(stands) or 'neutral to all'}")
    return side


def add_ship(draft: Draft, arrival: Arrival) -> Ship:
    world = draft.world
    if arrival.harbour and not world.is_open_to(arrival.side, arrival.harbour):
        raise Illegal(
            f"{world.chart.harbours[arrival.harbour].name} is the enemy's, or a neutral's own.", "Choose another place."
        )
    (ship,) = arrivals.join(draft, arrival)
    hidden = ", hidden" if arrival.hidden else ""
    draft.tell(f"The umpire's change: add {ship.name}{hidden}", UMPIRE)
    return ship
