"""The 3 x 3 game on screen."""

from collections.abc import Sequence

from campaign.rules.card_schema import ShipKind
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.ruleset import AnyBattle
from campaign.tui.boards.interface import DecisionPane, RulesBoard
from campaign.tui.boards.ironclad.firing import FirePane
from campaign.tui.boards.ironclad.lessons import lesson
from campaign.tui.boards.ironclad.panes import ListPane
from campaign.tui.boards.ironclad.picture import BoardPicture
from campaign.tui.boards.ironclad.states import states
from campaign.tui.boards.ironclad.steering import MovePane
from campaign.tui.boards.show.script import Moment
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.styled_text import Line, Span


class IroncladBoard(RulesBoard[Position]):
    first_words = (
        "Guns fire before ships move, so steer for next turn's shot. A good move is always preselected: Enter takes it."
    )

    def __init__(self, battle: AnyBattle, letters: Sequence[str], kinds: Sequence[ShipKind]) -> None:
        super().__init__(battle, letters, kinds)
        self.last_turn = battle.setup.ground.nightfall
        assert isinstance(battle, IroncladBattle)
        self._battle = battle
        self._picture: BoardPicture | None = None

    def pane(self, position: Position) -> DecisionPane:
        return {"move": MovePane, "fire": FirePane}.get(position.phase, ListPane)(self._battle, position)

    def draw(
        self, moment: Moment, final: Position, pane: DecisionPane, size: tuple[int, int], paints: Paintbox
    ) -> list[Line]:
        if not self._picture or self._picture.made_for != (size, paints):
            self._picture = BoardPicture(self._battle, self.letters, self.kinds, size, paints)
        plan = pane.plan if isinstance(pane, MovePane) else None
        targets = pane.choice.targets if isinstance(pane, FirePane) else ()
        return self._picture.draw(moment, pane.ship if moment.is_at_rest else None, plan, targets)

    def states(self, position: Position, ship: int) -> list[Span]:
        return states(self._battle.scene, position, ship)

    def lesson(self, position: Position) -> str:
        return lesson(self._battle.scene, position)

    def clicked(self, position: Position, pane: DecisionPane, x: int, y: int) -> None:
        if self._picture and isinstance(pane, MovePane | FirePane) and (place := self._picture.place_at(x, y)):
            pane.point_at(place)
