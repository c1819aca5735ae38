"""Everything that adds to a search, a chase or a battle's initiative, each under the name that explains it.

Those of the situation are here. Those that a ship brings with her are data, and come from her `influences`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from campaign.core.modifiers import values_of
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.influences import Knowledge, in_company, modifiers_of
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.order_kinds import support
from campaign.theatre.turn.order_kinds.registry import task_in_hand

T = TypeVar("T")

HIDING = -1


class Searchers(NamedTuple):
    fleets: Sequence[Fleet]
    ships: Sequence[Ship]
    harbour: str | None
    """Where their quarry lies."""


class Quarry(NamedTuple):
    fleet: Fleet
    turn: int


class InAChase(NamedTuple):
    view: View
    ship: Ship


class InABattle(NamedTuple):
    """One side's ships."""

    view: View
    ships: Sequence[Ship]


def _inshore(search: Searchers) -> int:
    """Otherwise watching, which burns no coal, would always beat patrolling."""
    return -1 if all(task_in_hand(f).blockades and f.order.harbour != search.harbour for f in search.fleets) else 0


SEARCH: dict[str, Callable[[Searchers], int]] = {
    "two or more ships": lambda search: 1 if len(search.ships) > 1 else 0,
    "watching inshore": _inshore,
}
FOUND: dict[str, Callable[[Quarry], int]] = {
    "a fresh raid": lambda quarry: 1 if 0 < quarry.fleet.raided == quarry.turn - 1 else 0,
    "her gunfire": lambda quarry: 1 if task_in_hand(quarry.fleet).name == support.TASK else 0,
    "hiding": lambda quarry: HIDING if quarry.fleet.harbour or task_in_hand(quarry.fleet).hides else 0,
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


def _afloat_in(known: Knowledge, fleets: Sequence[Fleet]) -> list[Ship]:
    return [
        ship for fleet in fleets for ship in known.ships.values() if ship.fleet == fleet.id and ship.fate == "afloat"
    ]


# A search is in three parts, so that each side can be shown those that it knows.


def of_the_waters(known: Knowledge, area: str, in_a_gale: bool = False) -> dict[str, int]:
    values = {"these waters": known.chart.areas[area].search, "gale": -1 if in_a_gale else 0}
    return {name: value for name, value in values.items() if value}


def of_the_searchers(known: Knowledge, fleets: Sequence[Fleet], harbour: str | None) -> dict[str, int]:
    ships = _afloat_in(known, fleets)
    return in_company(known, ships, "search") | in_force(SEARCH, Searchers(fleets, ships, harbour))


def of_the_quarry(known: Knowledge, fleet: Fleet) -> dict[str, int]:
    return in_company(known, _afloat_in(known, [fleet]), "found") | in_force(FOUND, Quarry(fleet, known.turn))


def to_a_search(known: Knowledge, searchers: Sequence[Fleet], quarry: Fleet, in_a_gale: bool) -> list[tuple[str, int]]:
    """A list, since two enemies may share a name."""
    return [
        *of_the_waters(known, quarry.area, in_a_gale).items(),
        *of_the_searchers(known, searchers, quarry.harbour).items(),
        *of_the_quarry(known, quarry).items(),
    ]


def in_a_chase(view: View, ship: Known) -> dict[str, int]:
    """An enemy's coal and the state of her bottom are not known."""
    own = in_force(CHASE, InAChase(view, ship)) if isinstance(ship, Ship) else {}
    return values_of(modifiers_of(view, ship), "chase") | own


def to_initiative(view: View, ships: Sequence[Known]) -> dict[str, int]:
    own = [ship for ship in ships if isinstance(ship, Ship)]
    return in_force(INITIATIVE, InABattle(view, own)) | in_company(view, ships, "initiative")
