"""Mending ships, a point at a time."""

from collections.abc import Collection, Sequence
from typing import get_args

from campaign.core.ledger import HULL, Entry, Part, PartKind
from campaign.rules.ruleset import Rules
from campaign.theatre.model.chart import Harbour, HarbourKind
from campaign.theatre.model.chart_rules import Numbers
from campaign.theatre.model.records import Ship
from campaign.theatre.model.world import Draft

EVERYTHING: tuple[PartKind, ...] = get_args(PartKind)


def kinds_in(parts: Sequence[Part]) -> list[PartKind]:
    return [kind for kind in EVERYTHING if any(part.kind == kind for part in parts)]


def work_list(rules: Rules, ship: Ship, kinds: Collection[PartKind] = EVERYTHING) -> list[str]:
    """The part that each point of work would mend, in order.

    Hull until she is seaworthy, then engine, steering, guns and the rest of the hull, unless she has an order.
    """
    hull, *others = rules.parts(ship.card)
    lost = ship.damage.get(HULL, 0)
    urgent = min(lost, max(0, rules.seaworthy(ship.card) - (hull.size - lost)))
    work = [hull] * urgent
    for kind in ("engine", "steering", "guns"):
        work += [part for part in others if part.kind == kind for _ in range(ship.damage.get(part.name, 0))]
    work += [hull] * (lost - urgent)
    work.sort(key=lambda part: part.kind != ship.mend_first)
    return [part.name for part in work if part.kind in kinds]


def mend(draft: Draft, ship: Ship, points: int, kinds: Collection[PartKind], cause: str, place: str) -> None:
    work = work_list(draft.world.rules, ship, kinds)[:points]
    for part in dict.fromkeys(work):
        draft.enter(Entry(ship.id, draft.world.state.date, part, work.count(part), cause, place))


def facilities(numbers: Numbers, harbour: Harbour) -> tuple[int, tuple[PartKind, ...]]:
    """How many points a harbour mends for each ship in a turn, and of what."""
    offered: dict[HarbourKind, tuple[int, tuple[PartKind, ...]]] = {
        "yard": (numbers.yard_repair, EVERYTHING),
        "station": (numbers.station_repair, ("hull",)),
        "port": (numbers.port_repair, ("hull", "engine", "steering")),
        "anchorage": (numbers.anchorage_repair, ("hull",)),
    }
    return offered[harbour.kind]
