"""A turn's work on a ship whose tracks are a club's own. The rules are in the help, under Repairs."""

from math import ceil
from typing import NamedTuple

from campaign.core.ledger import HULL, Part
from campaign.rules.cards.template import MOST_TRACKS, CardTemplate, ClubColumn
from campaign.rules.ruleset import Rules
from campaign.theatre.model.records import Ship

MOST_WORK = 100
"""No track takes more points of a dock's work than this, however long it is."""


class Means(NamedTuple):
    """What a place has to work with."""

    rate: int
    is_a_yard: bool
    has_stores: bool


def place_in_the_work(template: CardTemplate, column: ClubColumn) -> tuple[int, bool]:
    """Those with an order, then the hull, then the rest."""
    return column.order or MOST_TRACKS + 1, column.key != template.hull


def is_done_at_once(column: ClubColumn) -> bool:
    """No dock leaves a fire burning, unless the club has given it a rate or a place in the work."""
    return not column.rate and (
        column.restored in ("stores", "clears") or (column.kind == "count" and not column.order)
    )


def _wanting(rules: Rules, ship: Ship) -> list[tuple[Part, int]]:
    """What is to be made good, in order: hull until she is not crippled, and then as the columns say."""
    template, (hull, *others) = rules.template, rules.parts(ship.card)
    assert template
    lost = ship.damage.get(HULL, 0)
    urgent = min(lost, max(0, rules.seaworthy(ship.card) - (hull.size - lost)))
    rest = [*((part, ship.damage[part.name]) for part in others if part.name in ship.damage), (hull, lost - urgent)]
    rest.sort(key=lambda job: place_in_the_work(template, template.by_key[job[0].column]))
    jobs = sorted([(hull, urgent), *rest], key=lambda job: job[0].kind != ship.mend_first)
    return [(part, points) for part, points in jobs if points]


def restored_in_a_turn(rules: Rules, ship: Ship, means: Means) -> dict[str, int]:
    """The points of each part."""
    assert rules.template
    can_restore = {"harbour": True, "yard": means.is_a_yard, "stores": means.has_stores, "clears": True}
    done, work = dict[str, int](), means.rate
    for part, lost in _wanting(rules, ship) if means.rate else ():
        column, so_far = rules.template.by_key[part.column], done.get(part.name, 0)
        if not can_restore.get(column.restored):
            continue
        step = ceil((lost if part.counts_up else part.size) / MOST_WORK)
        if column.rate:
            points = min(lost, max(column.rate, step) - so_far)
        elif is_done_at_once(column):
            points = lost
        else:
            points = min(lost, work * step)
            work -= ceil(points / step)
        done[part.name] = so_far + points
    return {part: points for part, points in done.items() if points}
