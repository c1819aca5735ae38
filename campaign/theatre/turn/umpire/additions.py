"""Adding to a charted game. Places and sides are in the gazette at once, and a ship only when word of her comes."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from campaign.core.errors import Illegal
from campaign.core.names import listed, new_id, plain, short_name
from campaign.theatre.model.definition.chart import Area, Harbour
from campaign.theatre.model.definition.chart_rules import Arrival, Recruit, Scores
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
    what = "an anchorage" if harbour.kind == "anchorage" else f"a neutral port ({harbour.power})"
    what = (
        f"a {harbour.kind} of {world.sides[harbour.owner].name}" if harbour.owner else what.replace(" (a neutral)", "")
    )
    draft.tell(f"The umpire adds {harbour.name} to the chart: {what}, {world.chart.areas[harbour.area].name}")
    if fort:
        _, built = arrivals.muster(draft, Arrival(harbour.owner, fort.name, harbour.area, harbour.id, (fort,)))
        sight(draft, harbour.area, built, closely=True)


def add_side(
    draft: Draft, name: str, player: str, scores: Scores, enemies: Collection[str], allies: Collection[str], funds: int
) -> Side:
    """It is neutral to the rest. It knows the forts and the gazette, and nothing else of the war so far."""
    world = draft.world
    taken = [UMPIRE, *(side.name for side in world.sides.values()), *(one.name for one in world.players.values())]
    if plain(name) in map(plain, taken):
        raise Illegal(f"The name {name} is taken.", "Give the side a name of its own.")
    if both := set(enemies) & set(allies):
        raise Illegal(f"{name} and {world.sides[min(both)].name} cannot be both allied and hostile.")
    key = new_id(name, {UMPIRE, *world.players})
    friends = tuple(side for side in world.sides if side in allies)
    at_peace = tuple(side for side in world.sides if side not in enemies)
    for other in [world.sides[side] for side in at_peace]:
        allied = (*other.allied_with, key) if other.id in allies else other.allied_with
        draft.put(replace(other, at_peace_with=(*other.at_peace_with, key), allied_with=allied))
    forts = {s.id: Sighting(area=world.fleets[s.fleet].area) for s in world.ships.values() if s.role == "fort"}
    draft.put(side := Side(key, name, player, at_peace_with=at_peace, allied_with=friends))
    draft.put(SideState(key, sightings=forts, funds=funds if world.chart_rules.funds else 0))
    _amend(draft, scores={**world.state.additions.scores, key: scores})
    foes, partners = (listed(one.name for one in world.sides.values() if one.id in some) for some in (enemies, allies))
    stands = filter(None, [foes and f"at war with {foes}", partners and f"allied to {partners}"])
    draft.tell(f"{name} enters the campaign, {', and '.join(stands) or 'neutral to all'}")
    return side


def add_ship(draft: Draft, arrival: Arrival) -> Ship:
    world = draft.world
    if arrival.harbour and not world.is_open_to(arrival.side, arrival.harbour):
        raise Illegal(
            f"{world.chart.harbours[arrival.harbour].name} is the enemy's, or a neutral's own.", "Choose another place."
        )
    name = short_name(arrival.ships[0].name)
    if arrival.hidden and any(plain(short_name(other.name)) == plain(name) for other in world.ships.values()):
        # The news tells namesakes apart, and would begin to.
        raise Illegal(f"A second {name} could not be kept a secret.", "Give her a name of her own.")
    (ship,) = arrivals.join(draft, arrival)
    hidden = ", hidden" if arrival.hidden else ""
    draft.tell(f"The umpire's change: add {ship.name}{hidden}", UMPIRE)
    return ship
