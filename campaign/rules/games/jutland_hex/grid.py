"""The hex grid, as the waters of a fleet action."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from campaign.core.compass import compass
from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.rules.drawing import Drawing
from campaign.rules.games.jutland_hex import hexes
from campaign.rules.games.jutland_hex.battle import HexBattle
from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.rules.shared.fleet.position import UNIT, Position, Ship
from campaign.rules.shared.fleet.waters import Waters
from campaign.rules.shared.fleet.working_position import WorkingPosition

AHEAD, PORT, STARBOARD = "A", "P", "S"
TURNS = {PORT: -60, STARBOARD: 60}
COLUMNS, ROWS = 28, 24
ROOM = 4
BULK = {"large": 4, "medium": 2, "small": 1}
STACKING = "A hex holds one capital ship, two cruisers or four destroyers"


@dataclass(frozen=True)
class Sail:
    ship: int
    path: str = ""
    """A letter for each point of speed that she spends."""


class Occupants(NamedTuple):
    """Who else is in each hex, as one ship sees it."""

    enemies: set[tuple[int, int]]
    bulk: dict[tuple[int, int], int]


class Grid(Waters[Sail]):
    unit = "hexes"
    compass_step = 60
    place_headings = "Column", "Row"
    berth = 1
    land = 0.7 * UNIT

    def __init__(self, battle: HexBattle) -> None:
        self.battle, ground = battle, battle.setup.ground
        self.width, self.depth = (ground.width or COLUMNS) - 1, 2 * (ground.depth or ROWS) - 1
        self.shore = ground.shore

    def ground_in_words(self) -> str:
        size = f"{self.width + 1} columns and {(self.depth + 1) // 2} rows of flat-topped hexes"
        return f"A mat of {size}, counted from 1 in the south-west. Even columns stand half a hex further north."

    def place_of(self, ship: Ship) -> tuple[str, str]:
        return str(ship.x + 1), str(ship.y // 2 + 1)

    def start_at(self, east: float, north: float) -> tuple[float, float]:
        return int(east), int(north)

    def point(self, x: int, y: int) -> tuple[float, float]:
        return x * hexes.COLUMN * UNIT, y * UNIT / 2

    def occupants(self, ships: Sequence[Ship], index: int) -> Occupants:
        occupants, sides = Occupants(set(), {}), self.battle.sides
        for other, ship in enumerate(ships):
            if ship.status == "fighting" and sides[other] != sides[index]:
                occupants.enemies.add(ship[:2])
            elif ship.status == "fighting" and other != index:
                occupants.bulk[ship[:2]] = occupants.bulk.get(ship[:2], 0) + BULK[self.battle.cards[other].size]
        return occupants

    def has_room(self, occupants: Occupants, index: int, ship: Ship) -> bool:
        return occupants.bulk.get(ship[:2], 0) + BULK[self.battle.cards[index].size] <= ROOM

    def deploy(self, ships: Sequence[Ship]) -> tuple[tuple[Ship, ...], tuple[tuple[int, ...], ...]]:
        placed: list[Ship] = []
        rears: dict[object, Ship] = {}
        for index, (ship, combatant) in enumerate(zip(ships, self.battle.setup.ships, strict=True)):
            start, name = combatant.start, combatant.name
            line = combatant.side, start.division or combatant.fleet or index
            if self.heading_of(combatant) % self.compass_step:
                raise Illegal(f"{name} cannot head {start.heading} on hexes.", "Give a multiple of 60 degrees.")
            if start.at and not any(along % 1 for along in start.at):
                x, y = hexes.hex_at(int(start.at[0]), int(start.at[1]))
                ship = ship._replace(x=x, y=y, heading=self.heading_of(combatant))
            elif line in rears and not start.at:
                ship = Ship(*hexes.stepped(rears[line], -1)[:3], *ship[3:])
            else:
                raise Illegal(f"{name} has nowhere to start.", "Give at = [column, row], in whole numbers.")
            if self.edge_crossed(ship):
                raise Illegal(f"{name} would start off the grid.", "Move her in.")
            occupants = self.occupants(placed, index)
            if ship[:2] in occupants.enemies or not self.has_room(occupants, index, ship):
                raise Illegal(f"There is no room for {name} in her hex.", f"{STACKING}, of one side.")
            placed.append(ship)
            rears[line] = ship
        return tuple(placed), tuple((index,) for index in range(len(placed)))

    def sight(self, ship: Ship, other: Ship) -> Sight:
        return hexes.sight(ship, other)

    def ahead(self, ship: Ship, distance: int) -> Ship:
        return hexes.stepped(ship, distance // UNIT)

    def track(self, position: Position[Any], order: Sail) -> list[Ship]:
        """Where she lies before her move, and after each point of it."""
        track = [position.ships[order.ship]]
        for letter in order.path:
            ship = track[-1]
            turned = (ship.heading + TURNS.get(letter, 0)) % 360
            track.append(hexes.stepped(ship) if letter == AHEAD else ship._replace(heading=turned))
        return track

    def end_of(self, position: Position[Any], order: Sail) -> Ship:
        return self.track(position, order)[-1]

    def judge_so_far(self, position: Position[Any], order: Sail) -> None:
        """What no more steering can put right."""
        name, path = self.battle.names[order.ship], order.path
        if len(path) > (speed := self.battle.speed(position, order.ship) // UNIT):
            raise Illegal(f"{name} has {counted(speed, 'point')} of speed now.", "A hex costs one, and so does a turn.")
        if path.strip(AHEAD) and not self.battle.may_turn(position, order.ship):
            raise Illegal(f"{name} cannot turn in this move: her helm is jammed.")
        if re.search(f"[^{AHEAD}]{{2}}", path):
            raise Illegal("She must enter a hex between turns.")
        track, occupants = self.track(position, order), self.occupants(position.ships, order.ship)
        if any(ship[:2] in occupants.enemies for ship in track):
            raise Illegal("She cannot enter a hex that the enemy holds.")
        if any(map(self.is_ashore, track)):
            raise Illegal("That hex is land.")
        if any(map(self.edge_crossed, track[:-1])):
            raise Illegal("She has left the grid, and her move ends there.")

    def judge(self, position: Position[Any], order: object) -> None:
        if not isinstance(order, Sail) or set(order.path) - {AHEAD, *TURNS}:
            raise Illegal("That cannot be done in the move step.")
        if order.ship not in position.waiting:
            raise Illegal("It is not that ship's turn to move.")
        self.judge_so_far(position, order)
        entered = order.path.count(AHEAD)
        if len(order.path) - entered > max(1, entered):
            raise Illegal("She may turn only once for each hex that she enters.")
        if not self.has_room(self.occupants(position.ships, order.ship), order.ship, self.end_of(position, order)):
            raise Illegal("There is no room for her in that hex.", f"{STACKING}.")

    def moves(self, position: Position[Any], index: int) -> Iterator[tuple[Sail, Ship]]:
        """A cheapest legal way to each place and heading that she can reach, lying still first."""
        occupants, turns = self.occupants(position.ships, index), TURNS if self.battle.may_turn(position, index) else {}
        ways, seen = [("", position.ships[index])], set()
        for _ in range(self.battle.speed(position, index) // UNIT + 1):
            further = []
            for path, ship in ways:
                entered = path.count(AHEAD)
                may_stop = len(path) - entered <= max(1, entered)
                if may_stop and ship[:3] not in seen and self.has_room(occupants, index, ship):
                    seen.add(ship[:3])
                    yield Sail(index, path), ship
                if not self.edge_crossed(ship):
                    if (beyond := hexes.stepped(ship))[:2] not in occupants.enemies and not self.is_ashore(beyond):
                        further.append((path + AHEAD, beyond))
                    for letter, degrees in turns.items() if path[-1:] not in TURNS else ():
                        further.append((path + letter, Ship(ship.x, ship.y, (ship.heading + degrees) % 360, *ship[3:])))
            ways = further

    def options(self, position: Position[Any]) -> Sequence[Sail]:
        return [order for order, _ in self.moves(position, position.waiting[0])]

    def best_order(self, position: Position[Any], ship: int, rng: Random) -> Sail:
        outlook = Outlook(self.battle, position, ship)
        return max(self.moves(position, ship), key=lambda move: outlook.score(move[1]) + rng.random() / 500)[0]

    def rough_order(self, position: Position[Any], leader: int) -> Sail:
        """She goes at full speed or lies still, and takes no notice of who is in the way."""
        speed, outlook = self.battle.speed(position, leader) // UNIT, Outlook(self.battle, position, leader)
        paths = ["", AHEAD * speed]
        for turn in TURNS if self.battle.may_turn(position, leader) else ():
            paths += [turn + AHEAD * (speed - 1), AHEAD * (speed - 1) + turn]
            paths += [(turn + AHEAD) * 2 + AHEAD * (speed - 4)] if speed >= 4 else []
        ends = {order: self.end_of(position, order) for order in (Sail(leader, path) for path in paths)}
        afloat = (order for order, end in ends.items() if not self.is_ashore(end))
        return max(afloat, key=lambda order: outlook.score(ends[order]), default=Sail(leader))

    def likely_orders(self, position: Position[Any], best: Sail, outlook: Outlook) -> Sequence[Sail]:
        moves = sorted(self.moves(position, best.ship), key=lambda move: -outlook.score(move[1]))
        return [order for order, _ in moves]

    def sail(self, working: WorkingPosition[Any], order: Sail) -> None:
        working.tell("move", self.account(working.now, order), order.ship)
        self.battle.spend(working, order.ship, len(order.path))
        self.arrive(working, order.ship, self.end_of(working.now, order)._replace(under_way=AHEAD in order.path))

    def account(self, position: Position[Any], order: Sail) -> str:
        entered, heading = order.path.count(AHEAD), compass(self.end_of(position, order).heading)
        if not entered:
            return f"turns to {heading}" if order.path else "stops"
        return f"steams {counted(entered, 'hex', 'hexes')}, {'turning ' if entered < len(order.path) else ''}{heading}"

    def describe(self, position: Position[Any], order: Sail) -> str:
        return f"{self.battle.names[order.ship]} {self.account(position, order)}"

    def backdrop(self) -> Drawing:
        east, north = self.point(self.width, self.depth)
        return Drawing(
            east / UNIT, north / UNIT, 0.9, patches=self.land_patches(), counters=(), sea="hexes", unit=self.unit
        )
