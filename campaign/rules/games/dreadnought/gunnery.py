"""A ship's dice, and what they need."""

from dataclasses import dataclass

from campaign.core.dice import Dice, Roll, count_dice
from campaign.core.odds import Odds, any_of, together
from campaign.rules.games.dreadnought.card import Figures
from campaign.rules.shared.fleet.attack import OUT_OF_RANGE, Attack
from campaign.rules.shared.fleet.position import UNIT

SHORT_RANGE, LONG_RANGE = 18 * UNIT, 36 * UNIT


@dataclass(frozen=True)
class Salvo(Attack):
    dice: int
    need: int

    def __str__(self) -> str:
        return f"{count_dice(self.dice)}, need {self.need}"

    def work_out(self) -> Odds:
        return together([any_of(face >= self.need for face in range(1, 7))] * self.dice)

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        faces = tuple(dice.roll(self.dice, "to hit"))
        return sum(face >= self.need for face in faces), (Roll("to hit", faces, need=self.need),)


def salvo(firer: Figures, distance: float, end_on: bool, earlier: int) -> Salvo | str:
    """`earlier` ships have fired at the same target in this turn, and each costs her a die."""
    if distance > LONG_RANGE:
        return OUT_OF_RANGE
    dice = firer.end_on if end_on else firer.broadside
    return Salvo(max(0, dice - earlier), 5 if distance < SHORT_RANGE else 6)
