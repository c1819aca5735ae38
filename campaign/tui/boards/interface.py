"""What a rule set's board supplies: a drawing of the board, and a pane for each kind of decision."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from campaign.rules.battle import PositionT
from campaign.rules.card_schema import ShipKind
from campaign.rules.ruleset import AnyBattle
from campaign.tui.boards.show.script import Moment
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line, Span


class DecisionPane(ABC):
    """Fills the box beside the board. While a person is deciding, it holds the choice as it stands."""

    verb = ""
    """What Enter does."""
    topic = ""
    choice: Any = None
    suggestion: Any = None
    """The choice that was preselected."""
    ship: int | None = None
    """The ship in hand."""
    has_more = False
    """More decisions of this kind follow, which one key can leave to the computer."""

    @abstractmethod
    def titles(self) -> tuple[str, str]: ...

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Line]: ...

    def status(self) -> str:
        return ""

    def keys(self) -> list[Key]:
        return []

    def propose(self, choice: Any) -> None:
        self.choice = choice

    def suggest(self, choice: Any) -> None:
        self.suggestion = choice
        self.propose(choice)


class RulesBoard(ABC, Generic[PositionT]):
    first_words: str
    """What someone who has read no rules must know before the first turn."""
    last_turn: int
    crowded = False
    """The board needs the screen's whole height, and there may be more ships than a list has room for."""
    inspected: int | None = None
    """A ship that the player has picked from that list."""

    def __init__(self, battle: AnyBattle, letters: Sequence[str], kinds: Sequence[ShipKind]) -> None:
        self.battle = battle
        self.letters = letters
        self.kinds = kinds

    @abstractmethod
    def pane(self, position: PositionT) -> DecisionPane:
        """For the person who must decide, with a sensible choice preselected."""

    @abstractmethod
    def draw(
        self, moment: Moment, final: PositionT, pane: DecisionPane, size: tuple[int, int], paints: Paintbox
    ) -> list[Line]:
        """`final` is where the show will end. The pane's choice is drawn only then."""

    def keys(self) -> list[Key]:
        """Those that change how the board is shown."""
        return []

    def states(self, position: PositionT, ship: int) -> list[Span]:
        """What is the matter with a ship that is still in the battle, such as "on fire"."""
        return []

    def lesson(self, position: PositionT) -> str:
        """What a guide would say here."""
        return ""

    def clicked(self, position: PositionT, pane: DecisionPane, x: int, y: int) -> None:
        """The mouse, on the board as it was last drawn."""


AnyBoard = RulesBoard[Any]
"""For a screen, which only hands a battle's positions back to that battle's board."""
