"""Choosing targets for a whole side, and rolling the fire."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from campaign.core.dice import NeedDice
from campaign.core.errors import Illegal
from campaign.core.names import listed, possessive
from campaign.rules.shared.fleet.attack import Attack, Earlier, Sight, mean_of
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.position import Aim, Fire, NotesT, Position, show_distance
from campaign.rules.shared.fleet.working_position import WorkingPosition

OVERKILL = 0.15
"""What fire is worth at a ship that the fire before it should have finished."""
WORTH_A_SUMMARY = 5


class Prospect(NamedTuple):
    aim: Aim
    sight: Sight
    attack: Attack


class Gunnery:
    """One phase's fire as it builds up, since each attack may depend on those before it."""

    def __init__(self, battle: FleetBase[Any], position: Position[object]) -> None:
        self.battle, self.position = battle, position
        self._at: Counter[int] = Counter()
        self._by: Counter[int] = Counter()
        self._expected = [0.0] * len(position.ships)

    def add(self, prospect: Prospect) -> None:
        self._at[prospect.aim.target] += 1
        self._by[prospect.aim.ship] += 1
        self._expected[prospect.aim.target] += mean_of(prospect.attack)

    def in_reach(self, index: int) -> list[tuple[int, Sight]]:
        battle, ships = self.battle, self.position.ships
        ship, reach = ships[index], battle.reach(self.position, index)
        enemies = (enemy for enemy in battle.fleets[1 - battle.sides[index]] if ships[enemy].status == "fighting")
        return [
            (enemy, sight) for enemy in enemies if (sight := battle.waters.sight(ship, ships[enemy])).range <= reach
        ]

    def prospect(self, aim: Aim, sight: Sight | None = None) -> Prospect | str:
        """The attack, or why there is none. Whether the line of fire is clear is asked apart, as it costs more."""
        sight = sight or self.battle.waters.sight(self.position.ships[aim.ship], self.position.ships[aim.target])
        earlier = Earlier(self._at.get(aim.target, 0), self._by.get(aim.ship, 0))
        attack = self.battle.attack(self.position, aim, sight, earlier)
        return attack if isinstance(attack, str) else Prospect(aim, sight, attack)

    def prospects(self, index: int, battery: int, enemies: Sequence[tuple[int, Sight]]) -> Iterator[Prospect]:
        for enemy, sight in enemies:
            if not isinstance(prospect := self.prospect(Aim(index, battery, enemy), sight), str):
                yield prospect

    def is_clear(self, prospect: Prospect) -> bool:
        return self.battle.waters.blocker(self.position.ships, prospect.aim.ship, prospect.aim.target) is None

    def worth(self, prospect: Prospect) -> float:
        """Damage counts for more on a ship that is nearly done for, and for little beyond that."""
        target, damage = prospect.aim.target, mean_of(prospect.attack)
        boxes = self.battle.boxes[target]
        left = boxes - sum(self.position.ships[target].lost) - self._expected[target]
        finishing = 1.5 - 0.5 * max(0.0, left) / boxes
        return self.battle.weights[target] * finishing * min(damage, max(left, OVERKILL * damage))

    def best(self, index: int, battery: int, enemies: Sequence[tuple[int, Sight]]) -> Prospect | None:
        useful = [p for p in self.prospects(index, battery, enemies) if mean_of(p.attack) and not p.attack.wasteful]
        useful.sort(key=lambda prospect: (-self.worth(prospect), prospect.sight.range))
        return next(filter(self.is_clear, useful), None)

    def nearest(self, index: int, battery: int, enemies: Sequence[tuple[int, Sight]]) -> Prospect | None:
        by_range = sorted(enemies, key=lambda enemy: enemy[1].range)
        return next(filter(self.is_clear, self.prospects(index, battery, by_range)), None)

    def threats_to(self, index: int) -> list[Prospect]:
        battle, ships = self.battle, self.position.ships
        sights = (
            (enemy, [(index, battle.waters.sight(ships[enemy], ships[index]))])
            for enemy in battle.fleets[1 - battle.sides[index]]
            if ships[enemy].status == "fighting"
        )
        threats = (
            self.nearest(e, battery, her) for e, her in sights for battery in range(len(battle.cards[e].weapons))
        )
        return [threat for threat in threats if threat]

    def weapons(self) -> Iterator[tuple[int, int, list[tuple[int, Sight]]]]:
        """Each weapon that the side may use in this phase, and the enemies within its ship's reach."""
        for index in self.battle.fleets[self.position.side]:
            if self.position.ships[index].status == "fighting" and (
                batteries := self.battle.weapons(index, self.position.phase)
            ):
                enemies = self.in_reach(index)
                yield from ((index, battery, enemies) for battery in batteries if enemies)


def has_a_shot(battle: FleetBase[NotesT], position: Position[NotesT]) -> bool:
    gunnery = Gunnery(battle, position)
    return any(gunnery.nearest(*weapon) for weapon in gunnery.weapons())


def fire_plan(gunnery: Gunnery, at_the_nearest: bool = False) -> Fire:
    aims = []
    for weapon in gunnery.weapons():
        if prospect := (gunnery.nearest if at_the_nearest else gunnery.best)(*weapon):
            gunnery.add(prospect)
            aims.append(prospect.aim)
    return Fire(tuple(aims))


def judge_fire(battle: FleetBase[NotesT], position: Position[NotesT], fire: Fire) -> None:
    gunnery, ships, names = Gunnery(battle, position), position.ships, battle.names
    used = set()
    for aim in fire.aims:
        index, battery, target = aim
        for ship, side, cause in ((index, position.side, "fire now"), (target, 1 - position.side, "be fired at")):
            if ship not in battle.fleets[side] or ships[ship].status != "fighting":
                raise Illegal(f"That ship cannot {cause}.")
        if battery not in battle.weapons(index, position.phase):
            raise Illegal(f"{names[index]} has no such weapon to use now.")
        weapon = f"{names[index]}'s {battle.cards[index].weapons[battery]}"
        if (index, battery) in used:
            raise Illegal(f"{weapon} can have only one target.")
        used.add((index, battery))
        if isinstance(why := gunnery.prospect(aim), str):
            raise Illegal(f"{weapon} cannot fire at {names[target]}: {why}.")
        if (blocker := battle.waters.blocker(ships, index, target)) is not None:
            raise Illegal(f"{weapon} cannot fire at {names[target]}: {names[blocker]} is in the line of fire.")


def _roll(working: WorkingPosition[NotesT], gunnery: Gunnery, prospect: Prospect) -> None:
    battle, (index, battery, target) = gunnery.battle, prospect.aim
    weapon = battle.cards[index].weapons[battery]
    try:
        points, rolls = prospect.attack.roll(working.dice(index, weapon))
    except NeedDice as need:
        need.about = f"at {battle.names[target]} ({prospect.attack})"
        raise
    gunnery.add(prospect)
    event = working.event("fire", "gunfire", target, rolls)
    shot = replace(event, attacker=index, battery=weapon, range=show_distance(prospect.sight.range))
    battle.apply_damage(working, prospect.aim, prospect.sight, points, shot)


def _fire(battle: FleetBase[NotesT], working: WorkingPosition[NotesT], together: bool) -> None:
    before = working.now
    gunnery = Gunnery(battle, before)
    for aim in before.aims:
        gunnery.position = before if together else working.now
        prospect: Prospect | str | None
        if gunnery.position.ships[aim.target].status == "fighting":
            prospect = gunnery.prospect(aim)
        else:
            prospect = gunnery.best(aim.ship, aim.battery, gunnery.in_reach(aim.ship))
        if isinstance(prospect, Prospect):
            _roll(working, gunnery, prospect)
    working.change(aims=())


def fire_in_turn(battle: FleetBase[NotesT], working: WorkingPosition[NotesT]) -> None:
    """Each attack meets what the last has left, and one whose target has gone takes the best of the others."""
    before = working.now
    _fire(battle, working, together=False)
    if working.log is not None and len(before.aims) >= WORTH_A_SUMMARY:
        changes = list(zip(battle.names, before.ships, working.now.ships, strict=True))
        damage = sum(now.lost[0] - was.lost[0] for _, was, now in changes)
        lost = [name for name, was, now in changes if now.status != was.status]
        side = battle.setup.sides[battle.sides[before.aims[0].ship]].name
        summary = f"{possessive(side)} fire does {damage or 'no'} damage"
        working.tell("roll", f"{summary}: {listed(lost)} lost" if lost else summary)


def fire_together(battle: FleetBase[NotesT], working: WorkingPosition[NotesT]) -> None:
    """Every attack is made as the ships stood before the first, so that one that is sunk still fires."""
    _fire(battle, working, together=True)
