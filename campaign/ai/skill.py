"""The three strengths of admiral. Each sees only his own side's view, and none rolls better than another."""

from random import Random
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
    turns_ahead: int = 0
    """For which he works out a raider's cruise, leg by leg. With none he makes straight for the best trade."""
    slips: float = 0
    """How often he answers a card, an offer or a contact without weighing it, or overlooks his ships' wounds."""
    concentrates: bool = False
    """He brings several fleets together to take a station that his aim or a mission calls for, or that was his."""
    is_enterprising: bool = False
    """And any other."""
    reads_the_enemy: bool = False
    """He asks what he would do in the enemy's place, and weighs who may be where."""

    def slips_up(self, rng: Random) -> bool:
        return bool(self.slips) and rng.random() < self.slips

    def plans_in(self, turn: int) -> bool:
        return (turn - 1) % self.plans_every == 0


SKILLS = {
    "easy": Skill(whim=0.5, plans_every=4, slips=0.75),
    "normal": Skill(caution=1.5, turns_ahead=2, concentrates=True),
    "hard": Skill(whim=0.05, caution=2, turns_ahead=3, concentrates=True, is_enterprising=True, reads_the_enemy=True),
}
ADMIRALS = {
    "easy": "Its admiral looks at the chart every fourth turn, misjudges it, and is often careless.",
    "normal": "Its admiral plans afresh each turn, from his reports.",
    "hard": "Its admiral works out what you will do next, and picks his fights.",
}


def skill_of(known: World | View, level: str) -> Skill:
    """A campaign that does not ask for three has one admiral at every level."""
    return SKILLS.get(level, Skill()) if known.chart_rules.three_admirals else Skill()
