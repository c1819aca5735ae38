"""The author's five ways of firing, as data."""

from dataclasses import dataclass

from campaign.rules.games.ironclad.cards.card import RIFLE_PENETRATION
from campaign.rules.games.ironclad.model.board import range_between


@dataclass(frozen=True, eq=False)
class Edition:
    name: str
    summary: str
    pooled: bool = False
    """A ship's dice at one target are rolled together, and armour is taken from the hits."""
    to_hit: tuple[int, int, int] | None = None
    """What hits at each range, where hitting and damage are separate rolls."""
    range_modifier: tuple[int, int, int] = (0, 0, 0)
    one_fails: bool = False
    revised: bool = False
    """Longer ranges, 2 damage from 6, excess dice, and extra dice for damage instead of to hit."""

    def range(self, origin: str, target: str) -> int:
        if self.revised and origin != target:
            return min(3, range_between(origin, target) + 1)
        return range_between(origin, target)

    def reaches(self, penetration: int, distance: int) -> bool:
        return not self.pooled or distance < 3 or penetration >= RIFLE_PENETRATION

    def damage(self, face: int, modifier: int) -> int:
        """What one damage die does, leaving aside any die that it earns."""
        if face == 1 and self.one_fails:
            return 0
        total = face + modifier
        if total >= (6 if self.revised else 7):
            return 2
        return int(total >= 4 or face == 6)


EDITIONS = {
    edition.name: edition
    for edition in (
        Edition("two-roll", "roll to hit, then for damage: the last that the author played", to_hit=(4, 5, 6)),
        Edition("first-draft", "pool the dice; damage is hits less armour", pooled=True),
        Edition("single-roll", "one roll: each die plus penetration less armour"),
        Edition("ranged-roll", "one roll, better at close range", range_modifier=(1, 0, -1), one_fails=True),
        Edition("revised", "the author's last word: harder to hit, heavier blows", to_hit=(4, 5, 6), revised=True),
    )
}
