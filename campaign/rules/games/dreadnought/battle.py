"""A battle of dreadnoughts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.core.dice import Roll
from campaign.core.ledger import HULL
from campaign.rules.battle import Event, Standing
from campaign.rules.games.dreadnought import gunnery
from campaign.rules.games.dreadnought.card import Card
from campaign.rules.shared.fleet.attack import BEAMS, Attack, Earlier, Sight
from campaign.rules.shared.fleet.battle import FleetBattle
from campaign.rules.shared.fleet.firing import fire_in_turn, fire_together
from campaign.rules.shared.fleet.position import Aim, Position
from campaign.rules.shared.fleet.sequence import FIRE, MOVE, Ask
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.measured.geometry import Base
from campaign.rules.shared.measured.waters import MeasuredWaters, Scale

SCALE = Scale("in", 180, 90, Base(100, 50), 38, arcs_from_corners=True)
OPTIONS = {
    "sixteen-turns": "the battle ends after 16 turns, not 50 (by John Palomino)",
    "most-hits": "the side that scored more hits wins, not the last on the table (by John Palomino)",
    "simultaneous-fire": "both sides move, then both fire at once (a house rule)",
}
BURNS_FROM = 4


class DreadnoughtBattle(FleetBattle[Card, None]):
    primer = (
        "Steer each leader, and her line follows. Then fire: broadsides roll the most dice, and hit on 5+ under 18 in, "
        "6 out to 36. Enter takes the suggestion."
    )
    scoring = (
        "Each hit, but none beyond a ship's last. A ship that leaves concedes half of the hull that she has left, and "
        "one that is taken all of it. A tie is a draw."
    )
    fire_crowds = True

    def __init__(self, setup: FleetSetup) -> None:
        super().__init__(setup)
        self.waters = MeasuredWaters(self, SCALE)
        if "simultaneous-fire" in setup.options:
            self.stages = Ask(MOVE), Ask(MOVE, True), Ask(FIRE), Ask(FIRE, True), partial(fire_together, self)
        else:
            roll_fire = partial(fire_in_turn, self)
            self.stages = Ask(MOVE), Ask(FIRE), roll_fire, Ask(MOVE, True), Ask(FIRE, True), roll_fire
        self.turn_limit = 16 if "sixteen-turns" in setup.options else 50
        self.scores_in = "hit" if "most-hits" in setup.options else ""

    def blank_notes(self) -> None:
        return None

    def bands(self, index: int) -> Sequence[int]:
        return gunnery.SHORT_RANGE, gunnery.LONG_RANGE

    def attack_in_sight(self, position: Position[None], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        return gunnery.salvo(self.cards[aim.ship].figures, sight.range, sight.arc not in BEAMS, earlier.at_target)

    def apply_damage(self, working: WorkingPosition[None], aim: Aim, sight: Sight, points: int, shot: Event) -> None:
        target = aim.target
        working.hurt(replace(shot, battery="broadside" if sight.arc in BEAMS else "end-on"), points)
        if working.is_holed(target):
            (face,) = working.dice(target).roll(1, "to see if she sinks or burns")
            rolls = (Roll("fate", (face,)),)
            if face >= BURNS_FROM:
                working.lose(target, "burning", "a burning wreck", rolls)
            else:
                working.lose(target, rolls=rolls)

    def conceded(self, index: int, end: Standing) -> float:
        lost = end.damage.get(HULL, 0)
        left = self.cards[index].figures.hits - lost
        forfeit = left if end.fate == "captured" else left / 2 if end.left else 0
        return lost - self.setup.ships[index].damage.get(HULL, 0) + forfeit
