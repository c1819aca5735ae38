"""The three strengths of admiral. Each sees only his own side's view, and none rolls better than another."""

from typing import NamedTuple

from campaign.theatre.model.view import View
from campaign.theatre.model.world import World


class Skill(NamedTuple):
    whim: float = 0.15
    """How far he may misjudge what an area is worth, as a share of it."""
    plans_every: int = 1
    """Turns between his looks at the whole chart. Between them he sees only to the fleets that call for him."""
    caution: float = 1
    """What a raider's risk weighs with him. Above 1, he is counting the prizes that she would have gone on to take."""
    reads_the_enemy: bool = False
    """He asks what he would do in the enemy's place, weighs who may be where, and plans a turn further."""

    def plans_in(self, turn: int) -> bool:
        return (turn - 1) % self.plans_every == 0


SKILLS = {
    "easy": Skill(whim=0.4, plans_every=3),
    "normal": Skill(caution=1.5),
    "hard": Skill(whim=0.05, caution=2, reads_the_enemy=True),
}
ADMIRALS = {
    "easy": "Its admiral looks at the chart every third turn, and misjudges it.",
    "normal": "Its admiral plans afresh each turn, from his reports.",
    "hard": "Its admiral works out what you will do next, and picks his fights.",
}


def skill_of(known: World | View, level: str) -> Skill:
    """A campaign that does not ask for three has one admiral at every level."""
    return SKILLS.get(level, Skill()) if known.chart_rules.three_admirals else Skill()
