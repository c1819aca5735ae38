"""A battle in the Adriatic: a side moves, the enemy fires, and then its rams go home."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.core.ledger import HULL
from campaign.rules.battle import Standing
from campaign.rules.games.postcard import combat
from campaign.rules.games.postcard.card import CRIPPLED, SUNK, Card
from campaign.rules.shared.fleet.attack import NOT_BEARING, Attack, Earlier, Sight
from campaign.rules.shared.fleet.battle import FleetBattle
from campaign.rules.shared.fleet.firing import fire_in_turn
from campaign.rules.shared.fleet.position import Aim, Position
from campaign.rules.shared.fleet.sequence import FIRE, MOVE, Ask
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.measured.geometry import Base, angle_to_side
from campaign.rules.shared.measured.waters import MeasuredWaters, Scale

Rams = tuple[tuple[int, int], ...]
"""Each ship that has reached an enemy in this move, and that enemy."""

SCALE = Scale("cm", 180, 120, Base(150, 50), 50)
OPTIONS = {"as-printed": "at long range the best rolls leave a damaged ship as she is, as David Spender has it"}
FINEST_RAM = 45
IRON_RAM = 5
POINTS = {CRIPPLED: 1, SUNK: 2}


class PostcardBattle(FleetBattle[Card, Rams]):
    primer = (
        "You move, the enemy fires, then your rams go home. An attack is one die against another, and is deadly under "
        "16 cm. Enter takes the suggestion."
    )
    scoring = (
        "2 for an enemy sunk or struck and 1 for a cripple, doubled for an ironclad or a ship of the line. One that "
        "began as a cripple is worth only the difference. On equal points, a side that alone is left wins."
    )
    turn_limit = 20
    has_rams = True
    state_of_target_counts = True
    ties_go_to_the_holder = True

    def __init__(self, setup: FleetSetup) -> None:
        super().__init__(setup)
        self.waters = MeasuredWaters(self, SCALE)
        resolve = partial(fire_in_turn, self), self._ram_home, self._strike
        self.stages = Ask(MOVE), Ask(FIRE, True), *resolve, Ask(MOVE, True), Ask(FIRE), *resolve

    def blank_notes(self) -> Rams:
        return ()

    def worth(self, index: int) -> int:
        return 2 if self.cards[index].size == "large" else 1

    def bands(self, index: int) -> Sequence[int]:
        return combat.RANGES[: len(self.cards[index].figures.guns)]

    def is_a_rammer(self, index: int) -> bool:
        return self.cards[index].figures.ram >= IRON_RAM

    def wanted_range(self, index: int) -> float:
        return super().wanted_range(index) / (2 if self.is_a_rammer(index) else 1)

    def caution(self, friends: int) -> float:
        """The enemy fires first, from where it lies, and one close broadside can sink her."""
        return 1

    def _blow(
        self, position: Position[Rams], index: int, target: int, distance: float | None, second: bool = False
    ) -> combat.Blow | str:
        ship, other = position.ships[index], position.ships[target]
        figures = self.cards[index].figures, self.cards[target].figures
        as_printed = "as-printed" in self.setup.options
        return combat.blow(*figures, distance, ship.lost[0], other.lost[0], not other.under_way, second, as_printed)

    def attack_in_sight(self, position: Position[Rams], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        if sight.arc != self.cards[aim.ship].weapons[aim.battery]:
            return NOT_BEARING
        return self._blow(position, aim.ship, aim.target, sight.range, earlier.by_firer > 0)

    def ramming(self, position: Position[Rams], index: int, target: int) -> Attack | None:
        """None if she comes in too finely, which is a harmless collision."""
        square = angle_to_side(position.ships[index], position.ships[target]) >= FINEST_RAM
        attack = self._blow(position, index, target, None)
        return attack if square and target not in self.forts and isinstance(attack, Attack) else None

    def rams(self, position: Position[Rams]) -> Rams:
        return position.notes

    def ram_arrived(self, working: WorkingPosition[Rams], index: int, target: int) -> None:
        working.change(notes=(*working.now.notes, (index, target)))

    def _ram_home(self, working: WorkingPosition[Rams]) -> None:
        for index, target in working.now.notes:
            ship, other = working.now.ships[index], working.now.ships[target]
            if ship.status != "fighting" or other.status != "fighting":
                continue
            if ship.lost[0] >= CRIPPLED:
                working.tell("roll", f"crippled before she can strike {self.names[target]}", index)
                continue
            if attack := self.ramming(working.now, index, target):
                steps, rolls = attack.roll(working.dice(index, "ram"))
                working.hurt(
                    replace(working.event("ram", "rammed", target, rolls), attacker=index, battery="ram"), steps
                )
            else:
                working.tell("roll", f"only collides with {self.names[target]}, at too fine an angle", index)
            for halted in (index, target):
                working.place(halted, working.now.ships[halted]._replace(under_way=False))
            working.sink_if_holed(target)
        working.change(notes=())

    def _strike(self, working: WorkingPosition[Rams]) -> None:
        """Cripples strike when no friend is fit to fight, so long as there is an enemy that can come and take them."""
        afloat = [[n for n in fleet if working.now.ships[n].status == "fighting"] for fleet in self.fleets]
        fit = [[n for n in fleet if working.now.ships[n].lost[0] < CRIPPLED] for fleet in afloat]
        beaten = [side for side in (0, 1) if not fit[side] and set(fit[1 - side]) - self.forts]
        for index in afloat[beaten[0]] if beaten else ():
            working.place(index, working.now.ships[index]._replace(status="struck"))
            working.tell("fate", "strikes her colours", index)

    def conceded(self, index: int, end: Standing) -> float:
        before, after = (damage.get(HULL, 0) for damage in (self.setup.ships[index].damage, end.damage))
        return self.worth(index) * (POINTS.get(SUNK if end.fate != "afloat" else after, 0) - POINTS.get(before, 0))
