"""An attack by gun or ram: one die against another."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Literal

from campaign.core.dice import Dice, Roll
from campaign.core.odds import Odds, any_of
from campaign.rules.games.postcard.card import CRIPPLED, DAMAGED, SOUND, STATES, SUNK, Figures
from campaign.rules.ruleset import Shot
from campaign.rules.shared.fleet.attack import OUT_OF_RANGE, Attack
from campaign.rules.shared.fleet.position import UNIT

Band = Literal["close", "normal", "long"]

RANGES = (16 * UNIT, 40 * UNIT, 60 * UNIT)
SITTING_TARGET = 2

# What a sound, a damaged and a crippled ship become.
BEATEN = (DAMAGED, CRIPPLED, CRIPPLED)
DOUBLED: dict[Band, tuple[int, int, int]] = {
    "close": (SUNK, SUNK, SUNK),
    "normal": (CRIPPLED, SUNK, SUNK),
    "long": (DAMAGED, CRIPPLED, SUNK),
}
LONG_AS_PRINTED = (DAMAGED, DAMAGED, SUNK)


@dataclass(frozen=True)
class Blow(Attack):
    attack: int
    defence: int
    band: Band
    state: int
    """The target's, before it."""
    as_printed: bool = False

    def __str__(self) -> str:
        return f"{self.attack:+d} against {self.defence:+d}"

    def steps(self, attack_die: int, defence_die: int) -> int:
        """How many steps she goes down."""
        attack, defence = attack_die + self.attack, defence_die + self.defence
        if defence >= attack:
            return 0
        doubled = LONG_AS_PRINTED if self.as_printed and self.band == "long" else DOUBLED[self.band]
        return (BEATEN if 2 * defence > attack else doubled)[self.state] - self.state

    def work_out(self) -> Odds:
        return any_of(self.steps(*faces) for faces in product(range(1, 7), repeat=2))

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        (attack,), (defence,) = dice.roll(1, "to attack"), dice.roll(1, "for the target's defence")
        rolls = (
            Roll("attack", (attack,), modifier=self.attack),
            Roll("defence", (defence,), modifier=self.defence, defending=True),
        )
        return self.steps(attack, defence), rolls


def blow(
    firer: Figures,
    target: Figures,
    distance: float | None,
    firer_state: int = SOUND,
    target_state: int = SOUND,
    stationary: bool = False,
    second: bool = False,
    as_printed: bool = False,
) -> Blow | str:
    """With no distance, it is a ram."""
    band = 0 if distance is None or distance < RANGES[0] else 1 + sum(distance > limit for limit in RANGES[1:])
    if distance is not None and band >= len(firer.guns):
        return OUT_OF_RANGE if firer.guns else "she has no guns"
    # She is at -1 when damaged and -2 when crippled, which are the numbers of those states.
    modifier = (SITTING_TARGET if stationary or target_state == CRIPPLED else 0) - firer_state - second
    factor = firer.ram if distance is None else firer.guns[band]
    return Blow(factor + modifier, target.defence, list(DOUBLED)[band], target_state, as_printed)


class StateShot(Shot):
    """A blow whose outcome is told as the target's state afterwards."""

    def __init__(self, attack: Blow) -> None:
        self._attack = attack

    def odds(self) -> Mapping[int | str, float]:
        return {STATES[self._attack.state + int(steps)]: chance for steps, chance in self._attack.odds().items()}

    def roll(self, dice: Dice) -> tuple[str, tuple[Roll, ...]]:
        steps, rolls = self._attack.roll(dice)
        return STATES[self._attack.state + steps], rolls
