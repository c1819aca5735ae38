"""The computer's order to a division: keep the line, bring broadsides to bear, and ram where it pays."""

from functools import lru_cache
from random import Random

from campaign.rules.shared.fleet.attack import mean_of
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.rules.shared.fleet.position import NotesT, Position, Ship, line_of, replaced
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.geometry import Base
from campaign.rules.shared.measured.sailing import SHARPEST_TURN, Mover, Steer

TURNS = (0, -15, 15, -30, 30, -45, 45, -65, 65, -90, 90)
ROUGH_TURNS = (0, -30, 30, -60, 60, -90, 90)
TRIED_AMONG_SHIPS = 4
LAME = 0.6
"""A ship that has less than this share of her consorts' speed is left to herself. Runners wait for nobody."""
STEADINESS = 0.12
"""What a right-angle turn costs a line, whose ships mask each other as they come round."""
COMPANY = 0.1
"""What it is worth to steer as the nearest division that has already moved."""


def best_order(battle: FleetBase[NotesT], base: Base, position: Position[NotesT], index: int, rng: Random) -> Steer:
    line = line_of(position, index)
    if index != line[0]:
        return _ram(battle, base, position, index, True) or _course(battle, base, position, (index,), True, rng)
    speeds = {ship: battle.speed(position, ship) for ship in line}
    for ship in line:
        if ram := _ram(battle, base, position, ship, len(line) > 1):
            return ram
        running = battle.setup.ships[ship].errand == "run"
        if speeds[ship] < (1 if running else LAME) * max(speeds.values()):
            return _course(battle, base, position, (ship,), True, rng)
    return _course(battle, base, position, line, False, rng)


@lru_cache(maxsize=1024)
def _few_orders(leader: int, pace: int, may_turn: bool) -> tuple[Steer, ...]:
    turns = ROUGH_TURNS if may_turn else (0,)
    return (
        *(Steer(leader, pace, turn) for turn in turns),
        *(Steer(leader, pace // 2, turn) for turn in turns if abs(turn) != 60),
        *(Steer(leader, pace, turn, pace) for turn in turns if abs(turn) == 90),
    )


def rough_order(battle: FleetBase[NotesT], base: Base, position: Position[NotesT], leader: int) -> Steer:
    line = line_of(position, leader)
    if ram := _ram(battle, base, position, leader, len(line) > 1):
        return ram
    ship, outlook = position.ships[leader], Outlook(battle, position, leader)
    pace = min(battle.speed(position, index) for index in line)
    orders = _few_orders(leader, pace, battle.may_turn(position, leader))
    return max(orders, key=lambda order: outlook.score(order.end_for(ship)) - STEADINESS * abs(order.turn) / 90)


def likely_orders(battle: FleetBase[NotesT], position: Position[NotesT], best: Steer, outlook: Outlook) -> list[Steer]:
    """Many, since an inch may put a whole line within short range of one enemy, and outside that of the rest."""
    leader, ship = best.ship, position.ships[best.ship]
    pace = min(battle.speed(position, index) for index in ((leader,) if best.alone else line_of(position, leader)))
    turns = ROUGH_TURNS if battle.may_turn(position, leader) else (0,)
    moves = [(run, turn, 0) for run in (pace, 2 * pace // 3, pace // 3) for turn in turns]
    moves += [(pace, turn, pace // 2) for turn in turns if abs(turn) >= 60]
    moves += [(run, turn, run) for run in (pace, pace // 2, 0) for turn in turns if abs(turn) == 90]
    orders = (Steer(leader, *move, best.alone) for move in (*moves, (0, 0, 0)))
    return sorted(orders, key=lambda order: -outlook.score(order.end_for(ship)))


def _ram(battle: FleetBase[NotesT], base: Base, position: Position[NotesT], index: int, alone: bool) -> Steer | None:
    ship, speed = position.ships[index], battle.speed(position, index)
    if not battle.is_a_rammer(index) or battle.setup.ships[index].errand == "run":
        return None
    mover, rams = Mover(battle, base, position), {}
    for enemy in battle.fleets[1 - battle.sides[index]]:
        other = position.ships[enemy]
        if other.status != "fighting" or geometry.distance(ship, other) > speed + 2 * base.bow:
            continue
        for after in (0, speed // 4, speed // 2):
            turn = geometry.turn_towards(geometry.advanced(ship, after), other.x, other.y)
            passage = mover.passage(index, speed, turn, after) if abs(turn) <= SHARPEST_TURN else None
            if passage and passage.stopped_by == enemy and passage.run:
                there = position._replace(ships=replaced(position.ships, index, passage.end))
                if attack := battle.ramming(there, index, enemy):
                    rams[Steer(index, speed, turn, after, alone, True)] = mean_of(attack) * battle.weights[enemy]
                    break
    return max(rams, key=rams.__getitem__, default=None)


def _consort(battle: FleetBase[NotesT], position: Position[NotesT], leader: int) -> Ship | None:
    """The rear ship of the nearest division that has moved, if it is close enough to be part of one line."""
    ship = position.ships[leader]
    moved = [line for line in position.divisions if len(line) > 1 and line[0] not in position.waiting]
    rears = [position.ships[line[-1]] for line in moved if battle.sides[line[0]] == position.side]
    near = [rear for rear in rears if geometry.distance(ship, rear) < 3 * battle.speed(position, leader)]
    return min(near, key=lambda rear: geometry.distance(ship, rear), default=None)


def _course(
    battle: FleetBase[NotesT], base: Base, position: Position[NotesT], line: tuple[int, ...], alone: bool, rng: Random
) -> Steer:
    leader, ship = line[0], position.ships[line[0]]
    outlook, consort = Outlook(battle, position, leader), _consort(battle, position, leader)
    pace = min(battle.speed(position, index) for index in line)

    def steady_course(order: Steer) -> float:
        apart = abs(geometry.turn_between((ship.heading + order.turn) % 360, consort.heading)) if consort else 0
        steadiness = STEADINESS if len(line) > 1 else STEADINESS / 6
        return 0.03 * order.run / pace - (steadiness * abs(order.turn) + COMPANY * min(apart, 90)) / 90

    def in_open_water(order: Steer) -> float:
        return outlook.score(order.end_for(ship)) + steady_course(order)

    def among_ships(order: Steer) -> float:
        passage, *astern = Mover(battle, base, position).plot(order)
        ships = replaced(position.ships, leader, passage.end)
        shots = outlook.shots(passage.end)
        target = max(filter(shots.get, shots), key=shots.__getitem__, default=None)
        masked = target if target is not None and battle.waters.blocker(ships, leader, target) is not None else None
        stopped = 0.4 * (order.run - passage.run + pace / 4) / pace if passage.stopped_by is not None else 0
        hers = outlook.exchange(passage.end) if astern else 0
        consorts = sum(outlook.exchange(one.end) - hers for one in astern) / len(line)
        if not outlook.running:
            consorts -= sum(bool(battle.waters.edge_crossed(one.end)) for one in astern)
        return outlook.score(passage.end, masked) + consorts + steady_course(order) - stopped + rng.random() / 500

    turns = TURNS if battle.may_turn(position, leader) else (0,)
    orders = [Steer(leader, run, turn, 0, alone) for run in (pace, pace // 2) for turn in turns]
    # She can also run in first, and show her broadside at the last moment.
    orders += [Steer(leader, pace, turn, pace, alone) for turn in turns if abs(turn) in (45, 90)]
    mover = Mover(battle, base, position)
    orders.sort(key=in_open_water, reverse=True)
    best = max(orders[:TRIED_AMONG_SHIPS], key=among_ships)
    if mover.passage(leader, best.run, best.turn, best.after).stopped_by is None:
        return best
    return max((order for order in orders if order.run == pace and not order.after), key=among_ships)
