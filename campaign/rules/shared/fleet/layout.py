"""Laying out two forces that have met, on any waters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaign.rules.card_schema import SIZES
from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.waters import FleetSetup, Ground, Start

LONGEST_DIVISION = 4


def divisions_of(setup: Setup[Any, Any, Any], side: int) -> Iterator[list[int]]:
    """Ships of one fleet, size and speed go together, the heaviest first."""
    groups: dict[tuple[object, ...], list[int]] = {}
    for index, ship in enumerate(setup.ships):
        if ship.side == side:
            speed = ship.card.speed_after(ship.card.lost(ship.damage))
            groups.setdefault((ship.card.size, ship.fleet, speed, ship.errand == "run"), []).append(index)
    for ships in sorted(groups.values(), key=lambda ships: -SIZES.index(setup.ships[ships[0]].card.size)):
        count = -(-len(ships) // LONGEST_DIVISION)
        yield from (ships[n * len(ships) // count : (n + 1) * len(ships) // count] for n in range(count))


def laid_out(
    setup: Setup[Any, Any, Any], situation: Situation, starts: dict[int, Start], ground: Ground, homes: Sequence[str]
) -> FleetSetup:
    """A side leaves by its own edge, unless it is breaking out past the enemy. One at anchor is not under way."""
    sides = list(setup.sides)
    for side in (0, 1):
        breaking_out = situation.kind == "break-out" and side == situation.quarry
        sides[side] = replace(sides[side], exits=(homes[side ^ breaking_out],))
    ships = tuple(
        replace(
            ship,
            start=replace(starts[index], under_way=(situation.kind, situation.quarry) != ("at anchor", ship.side)),
        )
        for index, ship in enumerate(setup.ships)
    )
    return replace(setup, sides=(sides[0], sides[1]), ships=ships, ground=ground)
