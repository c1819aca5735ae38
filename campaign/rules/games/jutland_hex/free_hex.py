"""Hex moves, turns and arcs with no grid: each ship is the centre of her own hexagon, on the measured table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.rules.games.jutland_hex.battle import HexBattle
from campaign.rules.games.jutland_hex.grid import Grid
from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.rules.shared.fleet.position import UNIT, Position, Ship
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.geometry import EAST, HAIR, NORTH, Base
from campaign.rules.shared.measured.sailing import Join, Mover, Steer
from campaign.rules.shared.measured.waters import MeasuredWaters, Scale

FACE = 60
"""The degrees in one side of her hexagon."""
BASE = Base(38, 10)
ABREAST = 24
"""Between ships that a scenario starts in one hex."""
MARGIN = UNIT // 2
TURNS = (0, -30, 30, -60, 60, -120, 120)
TRIED_AMONG_SHIPS = 6


def faces_in(turn: int) -> int:
    return -(-abs(turn) // FACE)


class FreeHexes(MeasuredWaters):
    sharpest_turn = 2 * FACE
    half_broadside = FACE
    has_lines = False

    def __init__(self, battle: HexBattle) -> None:
        self.grid = grid = Grid(battle)
        super().__init__(battle, Scale(grid.unit, 0, 0, BASE, 0, ships_block_fire=False))
        self.width, self.depth = (round(along) + 2 * MARGIN for along in grid.point(grid.width, grid.depth))
        self.land = grid.land + MARGIN
        self.berth = grid.berth

    def start_at(self, east: float, north: float) -> tuple[float, float]:
        return self.grid.start_at(east, north)

    def deploy(self, ships: Sequence[Ship]) -> tuple[tuple[Ship, ...], tuple[tuple[int, ...], ...]]:
        """Where they would start on the grid."""
        on_hexes, divisions = self.grid.deploy(ships)
        placed = []
        for index, ship in enumerate(on_hexes):
            stack = [n for n, other in enumerate(on_hexes) if other[:2] == ship[:2]]
            beam, aside = (on_hexes[stack[0]].heading + 90) % 360, (stack.index(index) - (len(stack) - 1) / 2) * ABREAST
            x, y = self.grid.point(ship.x, ship.y)
            placed.append(
                ship._replace(x=round(x + MARGIN + aside * EAST[beam]), y=round(y + MARGIN + aside * NORTH[beam]))
            )
        return tuple(placed), divisions

    def sight(self, ship: Ship, other: Ship) -> Sight:
        """One side of her hexagon faces ahead and one astern. A centre on the line through a corner is abeam."""
        ahead, abeam = geometry.offset(ship, other.x, other.y)
        far = geometry.distance(ship, other)
        if abs(abeam) + HAIR >= abs(ahead) * EAST[FACE // 2] / NORTH[FACE // 2]:
            return Sight(far, "starboard" if abeam > 0 else "port")
        return Sight(far, "ahead" if ahead > 0 else "astern")

    def longest_run(self, position: Position[object], index: int, turn: int) -> int:
        return self.battle.speed(position, index) - faces_in(turn) * UNIT

    def judge(self, position: Position[object], order: object) -> None:
        if isinstance(order, Join):
            raise Illegal("Each ship takes her own orders in this game.")
        super().judge(position, order)
        assert isinstance(order, Steer)
        if order.run > self.longest_run(position, order.ship, order.turn):
            points = counted(self.battle.speed(position, order.ship) // UNIT, "point")
            name = self.battle.names[order.ship]
            raise Illegal(f"{name} has {points} of speed now.", f"A hex costs one, and so does each {FACE} degrees.")
        if faces_in(order.turn) > max(1, order.run // UNIT):
            raise Illegal(f"She must run two hexes to turn more than {FACE} degrees.")

    def sail(self, working: WorkingPosition[Any], order: Steer | Join) -> None:
        assert isinstance(order, Steer)
        points = -(-order.run // UNIT) + faces_in(order.turn)
        super().sail(working, order)
        self.grid.battle.spend(working, order.ship, points)

    def _orders(self, position: Position[object], index: int, late_turns: bool = True) -> Iterator[Steer]:
        """Lying still first."""
        for turn in TURNS if self.battle.may_turn(position, index) else (0,):
            longest = self.longest_run(position, index, turn)
            for run in sorted({0, longest // (2 * UNIT) * UNIT, longest}) if longest >= 0 else ():
                if faces_in(turn) <= max(1, run // UNIT):
                    yield Steer(index, run, turn)
                    if late_turns and run == longest > 0 and abs(turn) >= FACE:
                        yield Steer(index, run, turn, run)

    def options(self, position: Position[object]) -> Sequence[Steer]:
        return list(self._orders(position, position.waiting[0]))

    def likely_orders(self, position: Position[object], best: Steer | Join, outlook: Outlook) -> Sequence[Steer]:
        ship = position.ships[best.ship]
        return sorted(self._orders(position, best.ship), key=lambda order: -outlook.score(order.end_for(ship)))

    def best_order(self, position: Position[object], ship: int, rng: Random) -> Steer:
        outlook, mover = Outlook(self.battle, position, ship), Mover(self.battle, self.base, position)

        def among_ships(order: Steer) -> float:
            passage = mover.passage(ship, order.run, order.turn, order.after)
            return outlook.score(passage.end) - (passage.stopped_by is not None) / 10 + rng.random() / 500

        return max(self.likely_orders(position, Steer(ship), outlook)[:TRIED_AMONG_SHIPS], key=among_ships)

    def rough_order(self, position: Position[object], leader: int) -> Steer:
        outlook, ship = Outlook(self.battle, position, leader), position.ships[leader]
        return max(self._orders(position, leader, False), key=lambda order: outlook.score(order.end_for(ship)))

    def fitted(self, position: Position[object], order: Steer, turn: int) -> Steer:
        """Her run gives up what the turn costs, and takes it back if she was going as far as she could."""
        was, longest = (max(0, self.longest_run(position, order.ship, degrees)) for degrees in (order.turn, turn))
        run = longest if order.run == was else min(order.run, longest)
        return replace(order, run=run, turn=turn, after=min(run, order.after))
