"""The commander's judgement of a place and a heading for one ship."""

from typing import Any

from campaign.rules.shared.fleet.attack import BEAMS, Earlier, Sight, mean_of
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.position import UNIT, Aim, NotesT, Position, Ship, show_distance

ENEMIES_WATCHED = 4
CLOSING = 0.3
"""What it is worth to close the range by one move, as a share of her best broadside."""
FORBIDDEN = -100.0
OUTGUNNED = 1.5
"""A careful ship gives up her goal if the enemy would sink her side this many times as fast as it would sink them."""


def expected_damage(
    battle: FleetBase[NotesT],
    position: Position[NotesT],
    firer: int,
    target: int,
    sight: Sight,
    earlier: int = 0,
    phase: str = "",
) -> float:
    """The damage that she can expect to do, in one phase or in all. It is kept for each whole unit of range."""
    if sight.range > battle.sight_limit(position, firer):
        return 0
    ship, other, band = position.ships[firer], position.ships[target], (sight.range - 1) // UNIT
    kinds = battle.first_of_kind
    state = battle.state_of_target_counts and (other.lost[0], other.under_way)
    key = kinds[firer], ship.lost, kinds[target], state, band, sight.arc, earlier, phase
    if key not in battle.known_damage:
        sight = Sight((band + 1) * UNIT - 1, sight.arc)
        weapons = battle.weapons(firer, phase) if phase else range(len(battle.cards[firer].weapons))
        attacks = [
            battle.attack_if_seen(position, Aim(firer, weapon, target), sight, Earlier(earlier)) for weapon in weapons
        ]
        battle.known_damage[key] = sum(mean_of(a) for a in attacks if not isinstance(a, str) and not a.wasteful)
    return battle.known_damage[key]


def rate_of_sinking(
    battle: FleetBase[NotesT], position: Position[NotesT], firers: list[int], targets: list[int], phase: str = ""
) -> float:
    """The share of the targets that the firers would sink in a turn, each with her best broadside at close range."""
    close = (
        max(
            expected_damage(battle, position, firer, target, Sight(min(battle.bands(firer)) - 1, beam), phase=phase)
            for target in targets
            for beam in BEAMS
        )
        for firer in firers
        if battle.bands(firer)
    )
    return sum(close) / max(1, sum(battle.staying_power(position, target) for target in targets))


def _is_outgunned(battle: FleetBase[NotesT], position: Position[NotesT], side: int) -> bool:
    """By ships. A fort cannot follow her."""
    ours, theirs = (
        [n for n in battle.fleets[one] if position.ships[n].status == "fighting" and n not in battle.forts]
        for one in (side, 1 - side)
    )
    if not (ours and theirs):
        return False
    return rate_of_sinking(battle, position, theirs, ours) > OUTGUNNED * rate_of_sinking(battle, position, ours, theirs)


class Outlook:
    def __init__(self, battle: FleetBase[Any], position: Position[object], index: int) -> None:
        self.battle, self.position, self.index = battle, position, index
        waters, ships, side = battle.waters, position.ships, battle.sides[index]
        ship, self.pace = ships[index], max(UNIT, battle.speed(position, index))
        enemies = [enemy for enemy in battle.fleets[1 - side] if ships[enemy].status == "fighting"]
        enemies.sort(key=lambda enemy: waters.sight(ship, ships[enemy]).range / battle.weights[enemy] ** 0.5)
        lead = 0.7 if battle.enemy_moves_before_fire(position) else 0
        self.enemies = {
            enemy: waters.ahead(ships[enemy], int(lead * battle.speed(position, enemy)))
            for enemy in enemies[:ENEMIES_WATCHED]
        }
        """As they should lie when she fires."""
        threats = self.enemies
        if not battle.enemy_moves_before_fire(position, theirs=True):
            threats = {enemy: ships[enemy] for enemy in enemies[: 2 * ENEMIES_WATCHED]}
        self._threats = {
            n: at for n, at in threats.items() if waters.sight(at, ship).range <= battle.reach(position, n) + self.pace
        }
        reach, limit = battle.reach(position, index) + self.pace, battle.sight_limit(position, index)
        self._targets = {n: at for n, at in self.enemies.items() if waters.sight(ship, at).range <= reach}
        self._close = min(limit, min(battle.bands(index), default=UNIT))
        self._wanted = min(0.8 * limit, battle.wanted_range(index))
        self._best = {
            enemy: max(expected_damage(battle, position, index, enemy, Sight(self._close - 1, beam)) for beam in BEAMS)
            for enemy in self.enemies
        }
        self.strength = max((best * battle.weights[enemy] for enemy, best in self._best.items()), default=0) or 1
        """The worth of her best broadside, of which a score is a share."""
        friends = sum(ships[friend].status == "fighting" for friend in battle.fleets[side])
        self._caution = battle.caution(friends)
        errand, card = battle.setup.ships[index].errand, battle.cards[index]
        hurt = errand == "careful" and 2 * ship.lost[0] >= card.parts[0].size
        self._outgunned = errand == "careful" and battle.has_goals and _is_outgunned(battle, position, side)
        self.running = errand == "run" or hurt or self._outgunned or not card.firepower(ship.lost)
        self._exits = battle.exits[side]

    def shots(self, ship: Ship) -> dict[int, float]:
        """What her fire would be worth at each enemy that she might reach."""
        battle, sight = self.battle, self.battle.waters.sight
        return {
            enemy: battle.weights[enemy] * expected_damage(battle, self.position, self.index, enemy, sight(ship, other))
            for enemy, other in self._targets.items()
        }

    def danger(self, ship: Ship) -> float:
        battle, sight = self.battle, self.battle.waters.sight
        return battle.worth(self.index) * sum(
            expected_damage(battle, self.position, enemy, self.index, sight(other, ship))
            for enemy, other in self._threats.items()
        )

    def exchange(self, ship: Ship, masked: int | None = None) -> float:
        """Her fire less the enemy's, as a share of her best broadside."""
        own = max((shot for enemy, shot in self.shots(ship).items() if enemy != masked), default=0)
        return (own - self._caution * self.danger(ship)) / self.strength

    def score(self, ship: Ship, masked: int | None = None) -> float:
        """`masked` is an enemy that she could not see from there."""
        waters = self.battle.waters
        if edge := waters.edge_crossed(ship):
            return -FORBIDDEN if self.running and edge in self._exits else FORBIDDEN
        fight = self.exchange(ship, masked)
        coming = waters.ahead(ship, self.pace)
        if self.running:
            room = waters.sea_room(ship), waters.sea_room(coming)
            way_out = min(room[0][edge] + room[1][edge] / 4 for edge in self._exits)
            shore = min((gap for edge, gap in room[1].items() if edge not in self._exits), default=0)
            return 0.3 * fight - way_out / self.pace + min(0, shore) / self.pace
        prey = [other for enemy, other in self.enemies.items() if self._best[enemy]] or list(self.enemies.values())
        gap = (3 * waters.sight(ship, prey[0]).range + waters.sight(coming, prey[0]).range) / 4
        wanted = self._wanted
        shore = min(0, *waters.sea_room(coming).values())
        return fight - CLOSING * max(gap - wanted, (wanted / 2 - gap) / 2, 0) / self.pace + shore / self.pace

    def reason(self, ship: Ship) -> str:
        """What is to be said for ending there."""
        if self.running:
            return f"she {'is outgunned, and ' * self._outgunned}makes for the edge of the table"
        waters, shots = self.battle.waters, self.shots(ship)
        target = max(self.enemies, key=lambda enemy: shots.get(enemy, 0))
        sight, name = waters.sight(ship, self.enemies[target]), self.battle.names[target]
        if not shots.get(target):
            return f"it closes on {name}"
        guns = "her broadside" if sight.arc in BEAMS else "her end-on guns"
        distance = show_distance(round(sight.range, -2))
        return f"it should bring {guns} to bear on {name}, at about {distance} {waters.unit}"
