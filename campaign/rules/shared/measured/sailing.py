"""An order to a division, and where it takes each ship."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.position import Position, Ship, line_of
from campaign.rules.shared.fleet.waters import EDGES
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.geometry import EAST, NORTH, Base

SHARPEST_TURN = 90
SLACK = 12
"""How far out of station a ship may be, and still count as in it."""
SHEERS = (-20, 20, -45, 45, -70, 70, -90, 90)


@dataclass(frozen=True)
class Steer:
    """She runs so far in all, and turns once on the way. Those astern follow, unless she goes `alone`."""

    ship: int
    run: int = 0
    turn: int = 0
    """Degrees to starboard."""
    after: int = 0
    """How far she has run when she turns."""
    alone: bool = False
    ram: bool = False

    def end_for(self, ship: Ship) -> Ship:
        """With nothing in her way."""
        corner = geometry.turned(geometry.advanced(ship, self.after), self.turn)
        return geometry.advanced(corner, self.run - self.after)


@dataclass(frozen=True)
class Join:
    """Her line falls in astern of another, and moves with it."""

    ship: int
    leader: int


class Passage(NamedTuple):
    ship: int
    corner: Ship
    """Where she turned."""
    end: Ship
    run: int
    stopped_by: int | None = None


def spacing(base: Base) -> int:
    """From centre to centre in a line."""
    return 3 * base.bow


class Mover:
    """Moves ships one after another, each among the others as they then lie."""

    def __init__(self, battle: FleetBase[Any], base: Base, position: Position[object]) -> None:
        self._battle, self._base, self._position = battle, base, position
        self.ships = list(position.ships)
        # A ship stops this far short, which leaves her room to turn away.
        self._room = base.corner - base.bow + 2

    def _near(self, index: int, within: float) -> list[int]:
        x, y = self.ships[index][:2]
        west, east = x - within, x + within
        near = [n for n, other in enumerate(self.ships) if west < other[0] < east and abs(other[1] - y) < within]
        return [n for n in near if n != index and self.ships[n].status in ("fighting", "burning")]

    def _short_of_the_shore(self, ship: Ship, run: int) -> int:
        waters = self._battle.waters
        if not waters.shore or (closing := NORTH[(ship.heading - 90 * EDGES.index(waters.shore)) % 360]) <= 0:
            return run
        return max(0, min(run, int((waters.sea_room(ship)[waters.shore] - waters.land - 1) / closing)))

    def _leg(self, ship: Ship, run: int, near: Sequence[int]) -> tuple[int, int | None]:
        """How far she gets straight ahead, and what stops her."""
        base, way, width, obstacle = self._base, (EAST[ship.heading], NORTH[ship.heading]), 2 * self._base.corner, None
        wanted = run = self._short_of_the_shore(ship, run)
        for index in near if run else ():
            other = self.ships[index]
            ahead, abeam = geometry.offset(ship, other.x, other.y)
            if ahead > 0 and abs(abeam) < width:
                # A shade wider than she is, so that rounding never leaves two bases overlapping.
                span = geometry.crossing(ship, Base(base.bow, base.beam + 1), way, other, base)
                if span and span[1] > 0 and span[0] < wanted + 1 and span[0] - self._room < run:
                    run, obstacle = max(0, int(span[0] - self._room)), index
        return run, obstacle

    def passage(self, index: int, run: int, turn: int, after: int) -> Passage:
        ship, near = self.ships[index], self._near(index, run + 2 * self._base.corner + 2)
        first, obstacle = self._leg(ship, after if turn else run, near)
        corner = geometry.advanced(ship, first)
        if turn and obstacle is None:
            swung = geometry.turned(corner, turn)
            obstacle = next((n for n in near if geometry.overlap(swung, self.ships[n], self._base)), None)
            if obstacle is None:
                second, obstacle = self._leg(swung, run - after, near)
                return Passage(index, corner, geometry.advanced(swung, second), first + second, obstacle)
        return Passage(index, corner, corner, first, obstacle)

    def follow(self, index: int, ahead: Passage) -> Passage:
        """She turns where she meets the wake of the next ahead, or else makes straight for her station."""
        ship, guide, speed = self.ships[index], ahead.end, self._battle.speed(self._position, index)
        gap, limit = spacing(self._base), SHARPEST_TURN if self._battle.may_turn(self._position, index) else 0
        station, turn = geometry.advanced(guide, -gap), geometry.turn_between(ship.heading, guide.heading)
        along, across = geometry.offset(ship, guide.x, guide.y)
        beyond = across / EAST[turn % 360] if 0 < abs(turn) <= limit else -gap
        after = along - beyond * NORTH[turn % 360]
        if not turn and abs(across) <= SLACK:
            run, after = along - gap, 0
        elif beyond >= -SLACK and after >= -SLACK:
            run = after + beyond - gap
        else:
            turn = max(-limit, min(limit, geometry.turn_towards(ship, station.x, station.y)))
            run, after = min(geometry.distance(ship, station), 2 * (geometry.distance(ship, guide) - gap)), 0
        run, after = max(0, min(speed, round(run))), max(0, round(after))
        passage = self.passage(index, run, turn if after < run + bool(run) else 0, min(after, run))
        if passage.stopped_by in (None, ahead.ship):
            return passage
        edge_crossed = self._battle.waters.edge_crossed
        ways = [passage, *(self.passage(index, run, sheer, 0) for sheer in SHEERS if limit)]
        return min(ways, key=lambda way: (bool(edge_crossed(way.end)), geometry.distance(way.end, station) - way.run))

    def plot(self, order: Steer) -> list[Passage]:
        passages = [self.passage(order.ship, order.run, order.turn, order.after)]
        for index in () if order.alone else line_of(self._position, order.ship)[1:]:
            self.ships[passages[-1].ship] = passages[-1].end
            passages.append(self.follow(index, passages[-1]))
        self.ships[passages[-1].ship] = passages[-1].end
        return passages
