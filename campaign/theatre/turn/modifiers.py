"""Everything that adds to a search, a chase or a battle's initiative, each under the name that explains it.

Those of the situation are here. Those that a ship brings with her are data, and come from her `influences`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from campaign.core.modifiers import values_of
from campaign.theatre.model.influences import in_company, modifiers_of
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.model.world import World
from campaign.theatre.turn.order_kinds.registry import task_in_hand

T = TypeVar("T")


class Search(NamedTuple):
    world: World
    searchers: Sequence[Fleet]
    quarry: Fleet
    in_a_gale: bool


class InAChase(NamedTuple):
    view: View
    ship: Ship


class InABattle(NamedTuple):
    """One side's ships."""

    view: View
    ships: Sequence[Ship]


def _lookouts(search: Search) -> int:
    return 1 if sum(len(search.world.squadron(fleet.id)) for fleet in search.searchers) > 1 else 0


def _inshore(search: Search) -> int:
    """Otherwise watching, which burns no coal, would always beat patrolling."""
    elsewhere = (task_in_hand(f).blockades and f.order.harbour != search.quarry.harbour for f in search.searchers)
    return -1 if all(elsewhere) else 0


SEARCH: dict[str, Callable[[Search], int]] = {
    "two or more ships": _lookouts,
    "a fresh raid": lambda search: 1 if 0 < search.quarry.raided == search.world.state.turn - 1 else 0,
    "gale": lambda search: -1 if search.in_a_gale else 0,
    "hiding": lambda search: -1 if search.quarry.harbour or task_in_hand(search.quarry).hides else 0,
    "these waters": lambda search: search.world.chart.areas[search.quarry.area].search,
    "watching inshore": _inshore,
}
CHASE: dict[str, Callable[[InAChase], int]] = {
    "foul bottom": lambda chase: -1 if chase.view.is_foul(chase.ship) else 0,
    "no coal": lambda chase: 0 if chase.ship.coal else -1,
}
INITIATIVE: dict[str, Callable[[InABattle], int]] = {
    "veteran crew": lambda side: 1 if any(s.role != "fort" and side.view.is_veteran(s) for s in side.ships) else 0,
}


def in_force(modifiers: Mapping[str, Callable[[T], int]], situation: T) -> dict[str, int]:
    """The name and value of each that applies."""
    return {name: value for name, modifier in modifiers.items() if (value := modifier(situation))}


def to_a_search(search: Search) -> dict[str, int]:
    world = search.world
    searchers = [ship for fleet in search.searchers for ship in world.squadron(fleet.id)]
    quarry = world.squadron(search.quarry.id)
    return in_force(SEARCH, search) | in_company(world, searchers, "search") | in_company(world, quarry, "found")


def in_a_chase(view: View, ship: Known) -> dict[str, int]:
    """An enemy's coal and the state of her bottom are not known."""
    own = in_force(CHASE, InAChase(view, ship)) if isinstance(ship, Ship) else {}
    return values_of(modifiers_of(view, ship), "chase") | own


def to_initiative(view: View, ships: Sequence[Ship]) -> dict[str, int]:
    return in_force(INITIATIVE, InABattle(view, ships)) | in_company(view, ships, "initiative")
