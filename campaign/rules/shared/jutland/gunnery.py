"""The gunnery table, and torpedoes. Both are our house rules: the original game's tables are not ours to give."""

from dataclasses import dataclass
from functools import lru_cache

from campaign.core.dice import Dice, Roll, count_dice
from campaign.core.odds import NOTHING, Odds, any_of, one_of, together
from campaign.rules.die_table import DieTable
from campaign.rules.shared.fleet.attack import OUT_OF_RANGE, Attack

FACES = range(1, 7)


@lru_cache(maxsize=256)
def _house_row(factors: int) -> tuple[int, ...]:
    return tuple((factors * face + 6) // 12 for face in FACES)


def hits_by_face(table: DieTable | None, factors: int, added: int = 0) -> tuple[int, ...]:
    """With so much added to the die. A set-up that was given no table uses the formula that ours was made from."""
    row = table.row(factors) if table else _house_row(factors)
    return tuple(row[min(face + added, 6) - 1] if face + added > 0 else 0 for face in FACES) if added else row


def roll_gunnery(dice: Dice, hits: tuple[int, ...]) -> tuple[int, Roll]:
    (face,) = dice.roll(1, "on the gunnery table")
    return hits[face - 1], Roll("gunnery", (face,))


@dataclass(frozen=True)
class Torpedoes(Attack):
    boxes: int
    need: int

    def __str__(self) -> str:
        return f"{count_dice(self.boxes)}, need {self.need}"

    @property
    def wasteful(self) -> bool:
        return self.need == 6

    def work_out(self) -> Odds:
        return together([one_of([any_of(FACES) if face >= self.need else NOTHING for face in FACES])] * self.boxes)

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        aim = Roll("to hit", tuple(dice.roll(self.boxes, "to hit")), need=self.need)
        hits = sum(face >= self.need for face in aim.dice)
        damage = tuple(dice.roll(hits, "for damage")) if hits else ()
        return sum(damage), (aim, Roll("damage", damage)) if hits else (aim,)


def torpedoes(boxes: int, distance: float, reach: int) -> Torpedoes | str:
    if not boxes:
        return "she has none left"
    if distance > reach:
        return OUT_OF_RANGE
    return Torpedoes(boxes, 4 + (3 * distance > reach) + (3 * distance > 2 * reach))
