"""Drawing the blows of a round, from the flash to the mark that stays."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.core.ledger import Place
from campaign.pictures.battle import gunfire
from campaign.pictures.battle.hulls import SMALLEST_HULL, Figure
from campaign.pictures.shapes import Point, Shape, bearing_of, between, towards
from campaign.rules.battle import Event
from campaign.rules.narration.reports import harm_of
from campaign.tui.boards.show.script import IMPACT

MOST_FLASHES = 3
ROOM_FOR_SMOKE = 7
SPOTS: dict[Place | None, float] = {"fore": 0.27, "midships": 0, "aft": -0.3}


class Exchange(NamedTuple):
    """All that one ship did to another. A mine or a fire has no attacker."""

    attacker: int | None
    target: int
    harm: int
    guns: int
    """0 for a ram."""
    spot: Place | None
    rang: bool
    """A shot struck her, even if it did no harm."""


def exchanges(blows: Iterable[Event]) -> list[Exchange]:
    found: dict[tuple[int | None, int], Exchange] = {}
    for blow in blows:
        assert blow.ship is not None
        pair = blow.attacker, blow.ship
        known = found.get(pair, Exchange(*pair, harm=0, guns=0, spot=None, rang=False))
        found[pair] = known._replace(
            harm=known.harm + harm_of(blow),
            guns=known.guns + (max(1, len(blow.rolls[0].dice)) if blow.kind == "fire" and blow.rolls else 0),
            spot=known.spot or blow.spot,
            rang=known.rang or any(roll.purpose == "damage" for roll in blow.rolls),
        )
    return list(found.values())


def _size(figure: Figure) -> float:
    return max(0.75, figure.length / 11)


def _rim(figure: Figure, bearing: float) -> float:
    """Roughly how far her side is from her centre, on that bearing."""
    angle = math.radians(bearing - figure.heading)
    return 1 / math.hypot(2 * math.cos(angle) / figure.length, 2 * math.sin(angle) / figure.beam)


def landing(exchange: Exchange, figures: Sequence[Figure]) -> Point:
    """Where the hit bursts, or the miss splashes."""
    target = figures[exchange.target]
    if exchange.attacker is None:
        return target.at
    firer = figures[exchange.attacker]
    bearing = bearing_of(firer.at, target.at)
    if not (exchange.harm or exchange.rang):
        short = min(_rim(target, bearing) + 2 * _size(target) + 0.5, math.dist(firer.at, target.at) / 2)
        return towards(towards(target.at, bearing, -short), bearing + 90, target.length / 4)
    # With no place recorded it is on the firer's right, so that two ships' lines of fire do not cover each other.
    right = math.copysign(0.2, math.cos(math.radians(bearing + 90 - target.heading)))
    return target.along(SPOTS.get(exchange.spot, right))


def flight(exchange: Exchange, figures: Sequence[Figure], age: float, stays: bool, ascii_only: bool) -> list[Shape]:
    """The flash and the shot, and then the line that it took."""
    if exchange.attacker is None or not (stays or age < 1):
        return []
    firer, target, end = figures[exchange.attacker], figures[exchange.target], landing(exchange, figures)
    bearing = bearing_of(firer.at, end)
    start = towards(towards(firer.at, bearing, _rim(firer, bearing)), bearing + 90, firer.length / 10)
    lingers = age < 1 or firer.length >= ROOM_FOR_SMOKE
    shapes = _muzzles(firer, start, bearing, exchange.guns, age) if lingers else []
    if age < IMPACT:
        return [*shapes, *(gunfire.shot(start, end, age / IMPACT) if exchange.guns else ())]
    clear, gap = 1.5 * _size(target) + 0.5, math.dist(start, end)
    if not stays or gap < 2 * clear:
        return shapes
    start, tip = between(start, end, min(clear, gap / 8) / gap), between(start, end, 1 - clear / gap)
    if firer.length < SMALLEST_HULL:
        # Ships are arrows now, so the line has none.
        return [*gunfire.dotted([start, tip], firer.paint), *shapes]
    return [*gunfire.line_of_fire(start, tip, firer.paint, exchange.harm > 0, ascii_only), *shapes]


def fall(exchange: Exchange, figures: Sequence[Figure], age: float, stays: bool) -> list[Shape]:
    """The burst or the splash."""
    if age < IMPACT or not (stays or age < 1):
        return []
    at, size, since = landing(exchange, figures), _size(figures[exchange.target]), (age - IMPACT) / (1 - IMPACT)
    if figures[exchange.target].state == "sunk":
        return []
    if exchange.harm:
        return gunfire.burst(at, size * min(1.5, 1.05 + exchange.harm / 10), since)
    return gunfire.splash(at, size * (0.6 if exchange.rang else 1), since)


def _muzzles(firer: Figure, start: Point, bearing: float, guns: int, age: float) -> list[Shape]:
    abeam = abs(math.sin(math.radians(bearing - firer.heading))) > 0.5
    count = min(guns, MOST_FLASHES if abeam and firer.length > 12 else 1)
    ports = (towards(start, firer.heading, (n - (count - 1) / 2) * firer.length / 5) for n in range(count))
    return [shape for port in ports for shape in gunfire.muzzle(port, bearing, _size(firer) * 0.9, age)]
