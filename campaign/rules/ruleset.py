"""What a rule set adds to its cards if its battles can be fought on screen."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from campaign.core.dice import Dice, Roll
from campaign.core.errors import Illegal
from campaign.core.modifiers import Effect
from campaign.rules.battle import Battle
from campaign.rules.card_schema import CardSchema
from campaign.rules.die_table import DieTable
from campaign.rules.setup import CardT, GroundT, Setup, Situation, StartT
from campaign.rules.table_battle import NOT_FOUGHT, TYPE_IT, TableBattle


class Flag(NamedTuple):
    """One thing that `campaign shot` must be told. With no default it is required."""

    name: str
    help: str
    default: str | None = None
    switch: bool = False
    """It takes no value, and is blank unless it is given."""


class Shot(ABC):
    """One attack away from any board, for use at a table."""

    uses_the_table = False
    """It reads the rule set's die table."""

    @abstractmethod
    def odds(self) -> Mapping[int | str, float]: ...

    @abstractmethod
    def roll(self, dice: Dice) -> tuple[int | str, tuple[Roll, ...]]: ...


class RuleSet(CardSchema[CardT], Generic[CardT, StartT, GroundT]):
    """Cards, and battles that the program can fight with them."""

    shot_flags: tuple[Flag, ...]
    battle_effects: tuple[Effect, ...] = ()
    """The modifiers that its battles heed."""
    has_layouts = False
    """It heeds a situation's terrain, light and stage."""

    start_type: type[StartT]
    ground_type: type[GroundT]
    position_type: type[Any]

    @abstractmethod
    def arrange(self, setup: Setup[CardT, Any, Any], situation: Situation) -> Setup[CardT, StartT, GroundT]:
        """Give starts, exits and ground to a set-up that has only its sides and ships."""

    @abstractmethod
    def begin(self, setup: Setup[CardT, StartT, GroundT]) -> Battle[Any, Any]:
        """Raises `Illegal` if the ships cannot start as the set-up says."""

    @abstractmethod
    def shot(self, flags: Mapping[str, str], table: DieTable | None = None) -> Shot: ...

    def takes_prizes(self, options: Sequence[str]) -> bool:
        """A ship may surrender in its battles."""
        return False

    def die_scores(self, rolls: Sequence[Roll], number: int, edition: str) -> Sequence[int] | None:
        """The damage from each die of one of an event's rolls. None if its dice do no damage themselves."""
        return None


Rules = CardSchema[Any]
"""Any rule set, whether or not it has battles."""
AnySetup = Setup[Any, Any, Any]
AnyBattle = Battle[Any, Any]


def has_battles(rules: Rules) -> bool:
    return isinstance(rules, RuleSet)


def has_layouts(rules: Rules) -> bool:
    return isinstance(rules, RuleSet) and rules.has_layouts


def arranged(rules: Rules, setup: AnySetup, situation: Situation) -> AnySetup:
    """Under rules that we do not know, the players lay out their own table."""
    return rules.arrange(setup, situation) if isinstance(rules, RuleSet) else setup


def battle_for(rules: Rules, setup: AnySetup) -> AnyBattle:
    """Under rules that we do not know, one that only waits for its result."""
    return rules.begin(setup) if isinstance(rules, RuleSet) else TableBattle(setup)


def battle_rules(rules: Rules) -> RuleSet[Any, Any, Any]:
    if not isinstance(rules, RuleSet):
        raise Illegal(NOT_FOUGHT, TYPE_IT)
    return rules
