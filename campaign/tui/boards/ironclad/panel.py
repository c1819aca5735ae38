"""The 3 x 3 game on screen."""

from collections.abc import Sequence

from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.ending import NIGHTFALL
from campaign.rules.games.ironclad.position import Position
from campaign.rules.ruleset import AnyBattle
from campaign.tui.boards.interface import Desk, RulesPanel
from campaign.tui.boards.ironclad.board import BoardPicture
from campaign.tui.boards.ironclad.firing import FireDesk
from campaign.tui.boards.ironclad.lessons import lesson
from campaign.tui.boards.ironclad.panes import ListDesk
from campaign.tui.boards.ironclad.steering import MoveDesk
from campaign.tui.toolkit.styled_text import Line


class IroncladPanel(RulesPanel):
    first_words = (
        "Guns fire before ships move, so steer for next turn's shot. A battery of 2/3 rolls 2 dice, with "
        "penetration 3 against armour. A good move is always preselected: Enter takes it."
    )
    last_turn = NIGHTFALL

    def __init__(self, battle: AnyBattle, letters: Sequence[str]) -> None:
        super().__init__(battle, letters)
        assert isinstance(battle, IroncladBattle)
        self._battle = battle
        self._picture: BoardPicture | None = None

    def desk(self, position: Position) -> Desk:
        return {"move": MoveDesk, "fire": FireDesk}.get(position.phase, ListDesk)(self._battle, position)

    def board(self, position: Position, desk: Desk, width: int, height: int, ascii_only: bool) -> list[Line]:
        if not self._picture or self._picture.size != (width, height):
            self._picture = BoardPicture(self._battle.scene, self.letters, width, height)
        plan = desk.plan if isinstance(desk, MoveDesk) else None
        targets = desk.choice.targets if isinstance(desk, FireDesk) else ()
        return self._picture.draw(position, desk.ship, plan, targets, ascii_only)

    def lesson(self, position: Position) -> str:
        return lesson(self._battle.scene, position)

    def clicked(self, position: Position, desk: Desk, x: int, y: int) -> None:
        if self._picture and isinstance(desk, MoveDesk | FireDesk) and (place := self._picture.place_at(x, y)):
            desk.point_at(place)
