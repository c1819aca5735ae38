"""Potential hits, and the effect die that each earns."""

from dataclasses import dataclass

from campaign.core.dice import Dice, Roll
from campaign.core.names import counted
from campaign.core.odds import Odds, any_of, one_of, together
from campaign.rules.die_table import DieTable
from campaign.rules.games.jutland_table.card import Gun
from campaign.rules.shared.fleet.attack import NOT_BEARING, OUT_OF_RANGE, Attack
from campaign.rules.shared.fleet.position import UNIT
from campaign.rules.shared.jutland.card import STEPS, Class
from campaign.rules.shared.jutland.gunnery import FACES, hits_by_face, roll_gunnery

REACHES: dict[Class, int] = {"BB": 48 * UNIT, "PB": 40 * UNIT, "CA": 32 * UNIT, "CL": 24 * UNIT, "DD": 16 * UNIT}
POINTS = (0, 0, 0, 1, 1, 2)


@dataclass(frozen=True)
class Effect(Attack):
    hits: int
    bonus: int

    def points(self, face: int) -> int:
        return POINTS[face - 1] and max(0, POINTS[face - 1] + self.bonus)

    def work_out(self) -> Odds:
        return together([any_of(map(self.points, FACES))] * self.hits)

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        if not self.hits:
            return 0, ()
        faces = tuple(dice.roll(self.hits, "for effect"))
        return sum(map(self.points, faces)), (Roll("effect", faces, modifier=self.bonus or None),)


@dataclass(frozen=True)
class Salvo(Attack):
    barrels: int
    hits: tuple[int, ...]
    """The potential hits on each face of the die, at this range."""
    bonus: int

    def __str__(self) -> str:
        return counted(self.barrels, "gun") + (f" {self.bonus:+d}" if self.bonus else "")

    def work_out(self) -> Odds:
        return one_of([Effect(hits, self.bonus).work_out() for hits in self.hits])

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        hits, roll = roll_gunnery(dice, self.hits)
        points, rolls = Effect(hits, self.bonus).roll(dice)
        return points, (roll, *rolls)


def bonus(gun: Gun, target: Class) -> int | str:
    """What is added to each die that scores, or why such a gun does not fire at such a ship."""
    steps = STEPS[target] - STEPS[gun.gun_class]
    if abs(steps) == STEPS["DD"]:
        return "BB and PB guns do not fire at destroyers" if steps > 0 else "DD guns do not fire at BB or PB"
    return gun.modifier + steps


def weight_of(gun: Gun) -> float:
    """What it does to a light cruiser, against a light cruiser's own gun. Even the least counts for a little."""
    effect = Effect(1, gun.modifier + STEPS["CL"] - STEPS[gun.gun_class])
    return max(0.1, sum(map(effect.points, FACES)) / sum(POINTS))


def salvo(
    gun: Gun, barrels: int, target: Class, distance: float, table: DieTable | None, skill: int = 0
) -> Salvo | str:
    if distance > (reach := REACHES[gun.gun_class]):
        return OUT_OF_RANGE
    if not barrels:
        return NOT_BEARING
    if isinstance(added := bonus(gun, target), str):
        return added
    halves = 4 if 4 * distance <= reach else 1 if 4 * distance > 3 * reach else 2
    return Salvo(barrels, tuple(-(-hits * halves // 2) for hits in hits_by_face(table, barrels, skill)), added)
