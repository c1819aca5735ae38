"""Mending ships, a point at a time."""

from collections.abc import Container, Sequence

from campaign.core.ledger import HULL, Entry, Part, PartKind
from campaign.rules.ruleset import Rules
from campaign.theatre.model.chart import Harbour, HarbourKind
from campaign.theatre.model.chart_rules import Numbers
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship


class _AnyKind:
    def __contains__(self, kind: object) -> bool:
        return True


EVERYTHING: Container[PartKind] = _AnyKind()


def kinds_in(parts: Sequence[Part]) -> list[PartKind]:
    return list(dict.fromkeys(part.kind for part in parts))


def work_list(rules: Rules, ship: Ship, kinds: Container[PartKind] = EVERYTHING) -> list[str]:
    """The part that each point of work would mend, in order.

    Hull until she is seaworthy, then the rule set's other kinds and the rest of the hull, unless she has an order.
    """
    hull, *others = rules.parts(ship.card)
    lost = ship.damage.get(HULL, 0)
    urgent = min(lost, max(0, rules.seaworthy(ship.card) - (hull.size - lost)))
    work = [hull] * urgent
    for kind in rules.repair_order:
        work += [part for part in others if part.kind == kind for _ in range(ship.damage.get(part.name, 0))]
    work += [hull] * (lost - urgent)
    work.sort(key=lambda part: part.kind != ship.mend_first)
    return [part.name for part in work if part.kind in kinds]


def mend(draft: Draft, ship: Ship, points: int, kinds: Container[PartKind], cause: str, place: str) -> None:
    work = work_list(draft.world.rules, ship, kinds)[:points]
    for part in dict.fromkeys(work):
        draft.enter(Entry(ship.id, draft.world.state.date, part, work.count(part), cause, place))


def facilities(numbers: Numbers, harbour: Harbour) -> tuple[int, Container[PartKind]]:
    """How many points a harbour mends for each ship in a turn, and of what."""
    offered: dict[HarbourKind, tuple[int, Container[PartKind]]] = {
        "yard": (numbers.yard_repair, EVERYTHING),
        "station": (numbers.station_repair, ("hull",)),
        "port": (numbers.port_repair, ("hull", "engine", "steering")),
        "anchorage": (numbers.anchorage_repair, ("hull",)),
    }
    return offered[harbour.kind]
