"""A battle as a pure function: (position, choice, dice) gives a new position and events."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from campaign.core.dice import Dice, Roll
from campaign.core.ledger import Damage, Place
from campaign.rules.drawing import Drawing
from campaign.rules.setup import Setup
from campaign.rules.table_set_up import TableSetUp

PositionT = TypeVar("PositionT")
ChoiceT = TypeVar("ChoiceT")

EventKind = Literal["fire", "ram", "damage", "roll", "initiative", "weather", "move", "fate", "end"]

LEFT = "left"
"""Where a ship is once she has left the battle."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to `ship`. One that names a `part` goes into her ledger."""

    turn: int
    kind: EventKind
    text: str
    ship: int | None = None
    attacker: int | None = None
    battery: str = ""
    range: str = ""
    rolls: tuple[Roll, ...] = ()
    part: str = ""
    change: int = 0
    points: int = 0
    """Damage that her owner is yet to mark."""
    spot: Place | None = None
    """Where on her it landed."""


class Decision(NamedTuple):
    side: int
    turn: int
    kind: str
    routine: bool = False
    """There is only one thing to do, so nobody need be asked."""
    weighty: bool = False
    """Worth the computer's while to search."""


class Standing(NamedTuple):
    """How one ship stands. `struck` becomes `captured` or `afloat` when the battle ends."""

    damage: Damage
    fate: Literal["afloat", "struck", "captured", "sunk"]
    where: str
    present: bool = True
    escaped: bool = False
    """She left by one of her side's exits."""

    @property
    def left(self) -> bool:
        return self.where == LEFT


class Verdict(NamedTuple):
    winner: int | None
    reason: str


class Step(NamedTuple):
    """A position, and the events that led to it from the one before."""

    position: Any
    events: tuple[Event, ...]


class Battle(ABC, Generic[PositionT, ChoiceT]):
    """One rule set, bound to one set-up. It keeps no state of play: all of that is in the position."""

    def __init__(self, setup: Setup[Any, Any, Any]) -> None:
        self.setup = setup

    def apply(self, position: PositionT, choice: ChoiceT, dice: Dice) -> Step:
        self.judge(position, choice)
        events: list[Event] = []
        return Step(self.play(position, choice, dice, events), tuple(events))

    @abstractmethod
    def opening(self) -> PositionT:
        """The position before any die is rolled."""

    @abstractmethod
    def turn(self, position: PositionT) -> int: ...

    @abstractmethod
    def decision(self, position: PositionT) -> Decision | None:
        """Who must decide what, or None when the battle is over."""

    @abstractmethod
    def options(self, position: PositionT) -> Sequence[ChoiceT]:
        """Some legal choices: never none, and not always all. The first is the one that stirs least."""

    @abstractmethod
    def judge(self, position: PositionT, choice: ChoiceT) -> None:
        """Raise `Illegal`, with the reason, unless the choice may be made."""

    @abstractmethod
    def play(self, position: PositionT, choice: ChoiceT, dice: Dice, log: list[Event] | None = None) -> PositionT:
        """Carry out a choice known to be legal. Play-outs pass no log, which is much quicker."""

    @abstractmethod
    def standings(self, position: PositionT) -> list[Standing]: ...

    @abstractmethod
    def verdict(self, position: PositionT) -> Verdict | None: ...

    @abstractmethod
    def drawing(self, position: PositionT) -> Drawing: ...

    def on_the_table(self) -> TableSetUp | None:
        """None where the players lay out their own."""
        return None

    @abstractmethod
    def quick_choice(self, position: PositionT, rng: Random) -> ChoiceT:
        """A sensible choice, made without searching. `rng` only breaks ties."""

    def considered_choice(self, position: PositionT, rng: Random, effort: int) -> ChoiceT:
        """For a decision that is not searched by play-outs: the rule set's own look ahead, if it has one."""
        return self.quick_choice(position, rng)

    def calculated_choice(self, position: PositionT) -> ChoiceT | None:
        """The best choice, if the position is simple enough to be worked out rather than played out."""
        return None

    def promising(self, position: PositionT) -> Sequence[ChoiceT]:
        """The options, in the order in which a search with little time should try them."""
        return self.options(position)

    def estimate(self, position: PositionT, side: int) -> float | None:
        """The side's chance of winning, at a glance. None if only playing on can tell."""
        return None

    def turns_to_win(self, position: PositionT, side: int) -> float | None:
        """Roughly how long the side would need if it came to no harm. None where the rule set cannot guess."""
        return None

    def at_a_glance(self, position: PositionT) -> str:
        """How the sides compare, for a battle that is too slow to play out at once."""
        return ""

    @abstractmethod
    def winner(self, standings: Sequence[Standing]) -> int | None:
        """Who has won a battle that ended so, when nothing else is known of it."""

    @abstractmethod
    def terms(self, side: int) -> str:
        """What a side with no goals of its own must do to win."""

    @property
    def remark(self) -> str:
        """Anything more that the players should know before they begin."""
        return ""

    def score(self, position: PositionT, side: int) -> str:
        """In a battle that is won on points."""
        return ""

    @abstractmethod
    def describe(self, position: PositionT, choice: ChoiceT) -> str:
        """The choice in words."""

    @abstractmethod
    def explain(self, position: PositionT, choice: ChoiceT) -> str:
        """What is to be said for the choice, in a line."""
