"""Looking ahead: each likely order is sailed on for some turns, with every shot doing its average."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from campaign.core.dice import SeededDice
from campaign.rules.shared.fleet.attack import mean_of
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.outlook import Outlook, expected_damage
from campaign.rules.shared.fleet.position import Aim, Position, line_of
from campaign.rules.shared.fleet.sequence import FIRE, MOVE, TORPEDO, Ask, Stage
from campaign.rules.shared.fleet.stakes import Stakes
from campaign.rules.shared.fleet.working_position import WorkingPosition

BOLDNESS = 1.05
"""What damage done is worth against damage taken. Above 1, so that two such commanders come to grips."""
FADING = 0.5
"""What the next turn's fire is worth against this turn's, since it is less sure."""
TRUST_IN_THE_GLANCE = 0.2
"""How much an order's look at a glance counts, which knows of goals and edges beyond the horizon."""
NEAR = 12
"""The ships of each side that a forecast takes in."""
FEWEST_TRIED, FOLLOWED = 6, 5
"""Of one division's orders."""
NO_DICE = SeededDice()


class Depth(NamedTuple):
    orders: int
    """How many are tried for one turn, by a whole side. Its divisions share them."""
    turns: int
    """How far the best of those are followed."""
    repliers: int
    """The nearest enemy divisions, which answer her."""
    consorts: int
    """The nearest friendly divisions that have yet to move. All other ships stand on."""


def depth_for(effort: int) -> Depth:
    return Depth(160, 2, 2, 1) if effort >= 1000 else Depth(48, 1, 1, 0)


class Forecast:
    """One line of play. Nothing is rolled: a ship's fire weakens with the damage that she can expect to have had."""

    def __init__(self, stakes: Stakes, steered: Collection[int]) -> None:
        self.battle, self.stakes, self.steered = stakes.battle, stakes, steered
        self.working = WorkingPosition(self.battle.cards, self.battle.ids, stakes.position, NO_DICE, None)
        self.left = [1.0] * len(stakes.prizes)
        """The share of each ship that the fire so far should leave."""
        self.fitness = list(self.left)
        """The same, as of the last fire that has taken effect."""
        self.gains, self.weight = [0.0, 0.0], 1.0
        self.launched: set[int] = set()
        self.rams_seen = len(self.battle.rams(stakes.position))

    def fighting(self, side: int) -> list[int]:
        return [index for index in self.battle.fleets[side] if self.working.now.ships[index].status == "fighting"]

    def call_up(self, side: int, stage: int) -> None:
        battle, now = self.battle, self.working.now
        self.working.close_up(lambda index: now.ships[index].status == "fighting" and battle.speed(now, index))
        waiting = tuple(n for line in self.working.now.divisions for n in line if battle.sides[n] == side)
        self.working.change(side=side, stage=stage, waiting=waiting)

    def move(self) -> None:
        """Every division that is still waiting."""
        battle, working, waters = self.battle, self.working, self.battle.waters
        for line in [line for line in working.now.divisions if line[0] in working.now.waiting]:
            if line[0] in self.steered:
                waters.sail(working, waters.rough_order(working.now, line[0]))
                continue
            ships, pace = list(working.now.ships), min(battle.speed(working.now, index) for index in line)
            for index in line:
                ships[index] = waters.ahead(ships[index], pace)
            working.change(ships=tuple(ships))

    def fire(self, side: int, phase: str) -> None:
        battle, now, prizes = self.battle, self.working.now, self.stakes.prizes
        ships, sight, earlier = now.ships, battle.waters.sight, dict.fromkeys(self.fighting(1 - side), 0)
        for index in self.fighting(side):
            weapons = battle.weapons(index, phase)
            if not (weapons and self.fitness[index]) or (phase == TORPEDO and index in self.launched):
                continue
            ship, reach, shots = ships[index], battle.reach(now, index), []
            on_the_hull = battle.hits_the_hull(Aim(index, weapons[0], index))
            for enemy, before in earlier.items():
                if (seen := sight(ship, ships[enemy])).range <= reach and (
                    damage := expected_damage(battle, now, index, enemy, seen, before, phase)
                ):
                    share = min(self.left[enemy], self.stakes.share(enemy, damage * self.fitness[index], on_the_hull))
                    shots.append((share * prizes[enemy], share, enemy))
            for _, share, enemy in sorted(shots, reverse=True):
                if battle.waters.blocker(ships, index, enemy) is None:
                    earlier[enemy] += battle.fire_crowds
                    self.launched |= {index} if phase == TORPEDO else set()
                    self.strike(side, enemy, share)
                    break

    def strike(self, side: int, target: int, share: float) -> None:
        self.left[target] -= share
        self.gains[side] += self.weight * share * self.stakes.prizes[target]

    def settle(self) -> None:
        """The fire so far takes effect, and then any rams go home."""
        battle, now = self.battle, self.working.now
        self.fitness, rams = list(self.left), battle.rams(now)
        for index, target in rams[self.rams_seen :]:
            if attack := battle.ramming(now, index, target):
                share = self.stakes.share(target, mean_of(attack) * self.fitness[index], True)
                self.strike(battle.sides[index], target, min(self.left[target], share))
        self.rams_seen = len(rams)

    def worth(self, order: object, stages: Sequence[Stage[Any]], turns: int) -> float:
        """To the side that gives the order, once both sides have fired so many times."""
        start, volleys = self.working.now, 0
        self.battle.waters.sail(self.working, order)
        self.move()
        for number, stage in islice(cycle(enumerate(stages)), start.stage + 1, None):
            if not isinstance(stage, Ask):
                self.settle()
            elif stage.phase != MOVE:
                self.fire(start.first ^ stage.second, stage.phase)
                volleys += stage.phase == FIRE
            elif volleys < 2 * turns and self.fighting(0) and self.fighting(1):
                self.weight = FADING ** (volleys // 2)
                self.call_up(start.first ^ stage.second, number)
                self.move()
            else:
                break
        return BOLDNESS * self.gains[start.side] - self.gains[1 - start.side]


def _neighbourhood(
    battle: FleetBase[Any], position: Position[Any], index: int, gaps: Mapping[int, float]
) -> Position[Any]:
    """With only the nearest ships of each side, so that a forecast costs no more in a great battle."""
    near = {n for fleet in battle.fleets for n in sorted(filter(gaps.__contains__, fleet), key=gaps.__getitem__)[:NEAR]}
    near.update(line_of(position, index))
    far = gaps.keys() - near
    return position._replace(
        ships=tuple(s._replace(status="left") if n in far else s for n, s in enumerate(position.ships)),
        divisions=tuple(kept for line in position.divisions if (kept := tuple(n for n in line if n in near))),
        waiting=tuple(n for n in position.waiting if n in near),
    )


def _steered(
    position: Position[Any], index: int, enemies: Collection[int], gaps: Mapping[int, float], depth: Depth
) -> set[int]:
    """The leaders that choose their own moves in a forecast."""
    hostile = [line for line in position.divisions if line[0] in enemies]
    hostile.sort(key=lambda line: min(gaps[n] for n in line))
    friends = [line[0] for line in position.divisions if line[0] in position.waiting and index not in line]
    friends.sort(key=gaps.__getitem__)
    return {index, *friends[: depth.consorts], *(line[0] for line in hostile[: depth.repliers])}


def considered_order(
    battle: FleetBase[Any], stages: Sequence[Stage[Any]], position: Position[Any], rng: Random, effort: int
) -> object:
    waters, ships, depth = battle.waters, position.ships, depth_for(effort)
    quick = waters.best_order(position, position.waiting[0], rng)
    index, outlook = quick.ship, Outlook(battle, position, quick.ship)
    turns = min(depth.turns, battle.last_turn - position.turn + 1)
    gaps = {n: waters.sight(ships[index], ship).range for n, ship in enumerate(ships) if ship.status == "fighting"}
    enemies = [enemy for enemy in battle.fleets[1 - position.side] if enemy in gaps]

    def could_meet(enemy: int) -> bool:
        reach = max(battle.reach(position, index), battle.reach(position, enemy))
        return gaps[enemy] <= reach + turns * (battle.speed(position, index) + battle.speed(position, enemy))

    if outlook.running or not any(map(could_meet, enemies)):
        return quick
    stakes = Stakes(battle, _neighbourhood(battle, position, index, gaps))
    steered = _steered(stakes.position, index, enemies, gaps, depth)
    divisions = sum(battle.sides[line[0]] == position.side for line in position.divisions)
    orders = list(dict.fromkeys([quick, *waters.likely_orders(position, quick, outlook)]))

    def worth(order: Any, turns: int) -> float:
        glance = outlook.strength * outlook.score(waters.end_of(position, order))
        return Forecast(stakes, steered).worth(order, stages, turns) + TRUST_IN_THE_GLANCE * glance

    tried = sorted(orders[: max(FEWEST_TRIED, depth.orders // divisions)], key=lambda order: -worth(order, 1))
    return max(tried[:FOLLOWED], key=lambda order: worth(order, turns)) if turns > 1 else tried[0]
