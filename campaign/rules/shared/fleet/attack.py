"""One weapon's attack on one ship."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from campaign.core.dice import Dice, Roll
from campaign.core.odds import Odds, mean
from campaign.rules.ruleset import Shot

Arc = Literal["ahead", "astern", "port", "starboard"]
BEAMS: tuple[Literal["port"], Literal["starboard"]] = ("port", "starboard")
OUT_OF_RANGE = "the target is out of range"
NOT_BEARING = "it does not bear"


class Sight(NamedTuple):
    """Where one ship lies, as another sees her."""

    range: float
    arc: Arc


class Earlier(NamedTuple):
    """How many attacks have been made before this one, in the same phase."""

    at_target: int = 0
    by_firer: int = 0


class Attack(Shot):
    """Each kind is a frozen dataclass, so that its odds are worked out once. Its text gives the dice."""

    @property
    def wasteful(self) -> bool:
        """Legal, but better kept for a better chance."""
        return False

    @abstractmethod
    def work_out(self) -> Odds: ...

    @abstractmethod
    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]: ...

    def odds(self) -> Mapping[int | str, float]:
        return {damage: chance for damage, chance in enumerate(odds_of(self)) if chance > 1e-10}


@lru_cache(maxsize=4096)
def odds_of(attack: Attack) -> Odds:
    return attack.work_out()


@lru_cache(maxsize=4096)
def mean_of(attack: Attack) -> float:
    return mean(odds_of(attack))
