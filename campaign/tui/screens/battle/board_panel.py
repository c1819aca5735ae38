"""The panel that holds the board, and plays the show on it."""

from collections.abc import Sequence

from campaign.theatre.model.records import BattleStep
from campaign.tui.boards.interface import AnyBoard, DecisionPane
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line


class BoardPanel(Panel):
    ALLOW_SELECT = False

    _board: AnyBoard
    _pane: DecisionPane

    def __init__(self) -> None:
        super().__init__(classes="box")

    def present(self, board: AnyBoard, pane: DecisionPane, steps: Sequence[BattleStep], seen: int | None) -> None:
        """Show the battle after these steps. The player has watched the first `seen`, or all if it is None."""
        self._board, self._pane = board, pane
        self._position = steps[-1].position if steps else board.battle.opening()
        fresh = [] if seen is None else [event for step in steps[seen:] for event in step.events]
        board.hit = {e.ship for e in fresh if e.ship is not None and e.attacker is not None and (e.change or e.points)}

    def view_keys(self) -> list[Key]:
        """Those that change how the board is shown."""
        return self._board.keys()

    def draw(self, width: int, height: int) -> list[Line]:
        return self._board.draw(self._position, self._pane, width, height, self.shell.is_ascii)

    def clicked(self, x: int, y: int, twice: bool) -> None:
        self._board.clicked(self._position, self._pane, x, y)
