"""Open water, on which ships move and measure freely."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from campaign.core.compass import compass
from campaign.core.errors import Illegal
from campaign.rules.drawing import Drawing, Patch
from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.rules.shared.fleet.position import UNIT, NotesT, Position, Ship, line_of, show_distance
from campaign.rules.shared.fleet.waters import Waters
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.measured import commander, geometry
from campaign.rules.shared.measured.geometry import POINT, Base
from campaign.rules.shared.measured.sailing import SHARPEST_TURN, Join, Mover, Passage, Steer, spacing


class Scale(NamedTuple):
    """One rule set's sea and bases, in its own unit."""

    unit: str
    width: int
    depth: int
    base: Base
    opening_range: int
    """Between two forces that have just met."""
    ships_block_fire: bool = True
    arcs_from_corners: bool = False
    margin: tuple[int, int] = (0, 0)
    """Sea-room that is added all round a scenario's ground."""


class MeasuredWaters(Waters[Steer | Join]):
    sharpest_turn = SHARPEST_TURN
    half_broadside = 45
    """In degrees, either side of the beam."""
    has_lines = True

    def __init__(self, battle: FleetBase[Any], scale: Scale) -> None:
        self.battle, self.scale, self.unit, self.base = battle, scale, scale.unit, scale.base
        ground = battle.setup.ground
        self.width = ((ground.width or scale.width) + 2 * scale.margin[0]) * UNIT
        self.depth = ((ground.depth or scale.depth) + 2 * scale.margin[1]) * UNIT
        self.corners = scale.base if scale.arcs_from_corners else POINT
        self.berth, self.shore = spacing(self.base) / UNIT, ground.shore
        self.land = spacing(self.base) + scale.margin[self.shore in ("N", "S")] * UNIT

    def point(self, x: int, y: int) -> tuple[float, float]:
        return x, y

    def deploy(self, ships: Sequence[Ship]) -> tuple[tuple[Ship, ...], tuple[tuple[int, ...], ...]]:
        placed: list[Ship] = []
        lines: dict[object, list[int]] = {}
        for index, (ship, combatant) in enumerate(zip(ships, self.battle.setup.ships, strict=True)):
            start, name = combatant.start, combatant.name
            line = lines.setdefault((combatant.side, start.division or combatant.fleet or index), [])
            if start.at and all(abs(along) < 10**6 for along in start.at):
                x, y = (
                    round((along + margin) * UNIT) for along, margin in zip(start.at, self.scale.margin, strict=True)
                )
                ship = ship._replace(x=x, y=y, heading=self.heading_of(combatant))
            elif line and not start.at:
                ship = Ship(*geometry.advanced(placed[line[-1]], -spacing(self.base))[:3], *ship[3:])
            else:
                raise Illegal(f"{name} has nowhere to start.", "The first ship of a fleet needs at = [east, north].")
            if self.edge_crossed(ship):
                ground = self.battle.setup.ground
                size = f"{ground.width or self.scale.width} by {ground.depth or self.scale.depth}"
                raise Illegal(f"{name} would start off the table, which a scenario lays out as {size}.", "Move her in.")
            for other, there in enumerate(placed):
                if geometry.overlap(ship, there, self.base):
                    raise Illegal(f"{name} would start on top of {self.battle.names[other]}.", "Move one of them.")
            placed.append(ship)
            line.append(index)
        return tuple(placed), tuple(map(tuple, lines.values()))

    def sight(self, ship: Ship, other: Ship) -> Sight:
        return geometry.sight(ship, other, self.corners)

    def ahead(self, ship: Ship, distance: int) -> Ship:
        return geometry.advanced(ship, distance)

    def blocker(self, ships: Sequence[Ship], firer: int, target: int) -> int | None:
        if not self.scale.ships_block_fire:
            return None
        ship, far = ships[firer], max(1, geometry.distance(ships[firer], ships[target]))
        east, north = way = (ships[target].x - ship.x) / far, (ships[target].y - ship.y) / far
        corner = self.base.corner
        for index, other in enumerate(ships):
            if -corner < (other.x - ship.x) * north - (other.y - ship.y) * east < corner and (
                index not in (firer, target) and other.status in ("fighting", "burning")
            ):
                span = geometry.crossing(ship, POINT, way, other, self.base)
                if span and span[0] < far and span[1] > 0:
                    return index
        return None

    def plot(self, position: Position[object], order: Steer) -> list[Passage]:
        return Mover(self.battle, self.base, position).plot(order)

    def longest_run(self, position: Position[object], index: int, turn: int) -> int:
        return self.battle.speed(position, index)

    def fitted(self, position: Position[object], order: Steer, turn: int) -> Steer:
        """The same order with another turn."""
        return replace(order, turn=turn)

    def options(self, position: Position[object]) -> Sequence[Steer]:
        leader = position.waiting[0]
        speed = self.battle.speed(position, leader)
        turns = (0, -45, 45, -90, 90) if self.battle.may_turn(position, leader) else (0,)
        return [Steer(leader), *(Steer(leader, run, turn) for run in (speed, speed // 2) for turn in turns)]

    def judge(self, position: Position[object], order: object) -> None:
        battle = self.battle
        if not isinstance(order, Steer | Join):
            raise Illegal("That cannot be done in the move step.")
        for ship in (order.ship, order.leader) if isinstance(order, Join) else (order.ship,):
            if ship not in position.waiting:
                raise Illegal("It is not that ship's turn to move.")
            if (leader := line_of(position, ship)[0]) != ship and not (isinstance(order, Steer) and order.alone):
                raise Illegal(f"{battle.names[ship]} follows {battle.names[leader]}.", "Detach her first.")
        name, speed = battle.names[order.ship], battle.speed(position, order.ship)
        if isinstance(order, Join):
            if order.ship == order.leader:
                raise Illegal(f"{name} cannot follow herself.")
        elif not 0 <= order.run <= speed:
            raise Illegal(f"{name} can move from 0 to {show_distance(speed)} {self.unit}.")
        elif abs(order.turn) > self.sharpest_turn:
            raise Illegal(f"A ship may turn {self.sharpest_turn} degrees at most in a move.")
        elif order.turn and not battle.may_turn(position, order.ship):
            raise Illegal(f"{name} cannot turn in this move: her helm is jammed.")
        elif not 0 <= order.after <= order.run:
            raise Illegal("She must turn at some point of her move.")
        elif order.ram and not battle.has_rams:
            raise Illegal("There is no ramming under these rules.")

    def sail(self, working: WorkingPosition[NotesT], order: Steer | Join) -> None:
        before = working.now
        own = line_of(before, order.ship)
        if isinstance(order, Join):
            working.tell("move", self._joining(before, order), order.ship)
            working.regroup(
                [line + own if line[0] == order.leader else line for line in before.divisions if line != own]
            )
            working.change(waiting=tuple(n for line in working.now.divisions for n in line if n in before.waiting))
            return
        passages = self.plot(before, order)
        if working.log is not None:
            working.tell("move", self.account(before, order, passages), order.ship)
        if order.alone and len(own) > 1:
            working.regroup([*([n for n in line if n != order.ship] for line in before.divisions), [order.ship]])
        for passage in passages:
            self.arrive(working, passage.ship, passage.end._replace(under_way=passage.run > 0))
        if (target := self.rammed(order, passages[0])) is not None:
            self.battle.ram_arrived(working, order.ship, target)

    def rammed(self, order: Steer, passage: Passage) -> int | None:
        """The enemy that she runs into."""
        target, sides = passage.stopped_by, self.battle.sides
        reached = order.ram and target is not None and passage.run and not self.edge_crossed(passage.end)
        return target if reached and target is not None and sides[target] != sides[order.ship] else None

    def best_order(self, position: Position[object], ship: int, rng: Random) -> Steer:
        return commander.best_order(self.battle, self.base, position, ship, rng)

    def rough_order(self, position: Position[object], leader: int) -> Steer:
        return commander.rough_order(self.battle, self.base, position, leader)

    def likely_orders(self, position: Position[object], best: Steer | Join, outlook: Outlook) -> Sequence[Steer]:
        assert isinstance(best, Steer)
        return commander.likely_orders(self.battle, position, best, outlook)

    def end_of(self, position: Position[object], order: Steer | Join) -> Ship:
        if isinstance(order, Join):
            return position.ships[order.ship]
        return Mover(self.battle, self.base, position).passage(order.ship, order.run, order.turn, order.after).end

    def _joining(self, position: Position[object], order: Join) -> str:
        return f"falls in astern of {self.battle.names[line_of(position, order.leader)[-1]]}"

    def account(self, position: Position[object], order: Steer, passages: Sequence[Passage]) -> str:
        """Such as "leads her line 6 in, 45° to port"."""
        passage, names = passages[0], self.battle.names
        turn = geometry.turn_between(position.ships[order.ship].heading, passage.end.heading)
        words = ["leaves the line"] if order.alone and len(line_of(position, order.ship)) > 1 else []
        verb = "leads" if len(passages) > 1 else "steams"
        words += [f"{verb} {self.measure(passage.run)}" if passage.run else "stops"]
        late = f" after {show_distance(order.after)}" if order.after else ""
        words += [f"{abs(turn)}° {'port' if turn < 0 else 'stbd'}{late}" if turn else compass(passage.end.heading)]
        if passage.stopped_by is not None:
            words += [f"{'short of' if self.rammed(order, passage) is None else 'into'} {names[passage.stopped_by]}"]
        elif passage.run < order.run:
            words += ["short of the shore"]
        return ", ".join(words)

    def describe(self, position: Position[object], order: Steer | Join) -> str:
        if isinstance(order, Join):
            return f"{self.battle.names[order.ship]} {self._joining(position, order)}"
        return f"{self.battle.names[order.ship]} {self.account(position, order, self.plot(position, order))}"

    def backdrop(self) -> Drawing:
        width, depth = self.width / UNIT, self.depth / UNIT
        patches = Patch("water", "", 0, 0, width, depth), *self.land_patches()
        return Drawing(width, depth, 2 * self.base.bow / UNIT, patches=patches, counters=(), sea="open", unit=self.unit)
