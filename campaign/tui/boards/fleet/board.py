"""A fleet action on screen: a picture, and a pane for each phase."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.rules.card_schema import ShipKind
from campaign.rules.ruleset import AnyBattle
from campaign.rules.shared.fleet.battle import FleetBattle
from campaign.rules.shared.fleet.position import Position
from campaign.tui.boards.fleet.firing import FirePane
from campaign.tui.boards.fleet.panes import FleetPane
from campaign.tui.boards.fleet.picture import Highlights, Picture
from campaign.tui.boards.fleet.states import states
from campaign.tui.boards.interface import DecisionPane, RulesBoard
from campaign.tui.boards.show.script import Moment
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line, Span


class FleetBoard(RulesBoard[Position[Any]]):
    crowded = True
    picture_type: type[Picture]
    panes: Mapping[str, type[FleetPane]]
    """By phase. Any other is one of firing."""

    def __init__(self, battle: AnyBattle, letters: Sequence[str], kinds: Sequence[ShipKind]) -> None:
        super().__init__(battle, letters, kinds)
        assert isinstance(battle, FleetBattle)
        self._battle, self._picture = battle, self.picture_type(battle, letters, kinds)
        self.first_words, self.last_turn = battle.primer, battle.last_turn

    def pane(self, position: Position[Any]) -> DecisionPane:
        return self.panes.get(position.phase, FirePane)(self._battle, position, self.letters)

    def draw(
        self, moment: Moment, final: Position[Any], pane: DecisionPane, size: tuple[int, int], paints: Paintbox
    ) -> list[Line]:
        shown = pane.highlights() if isinstance(pane, FleetPane) else Highlights()
        if self.inspected is not None:
            shown = Highlights(self.inspected)
        if shown.ship is not None and final.ships[shown.ship].status != "fighting":
            shown = Highlights()
        return self._picture.draw(moment, final, shown, size, paints)

    def states(self, position: Position[Any], ship: int) -> list[Span]:
        return states(self._battle, position, ship)

    def keys(self) -> list[Key]:
        return self._picture.view.keys()

    def clicked(self, position: Position[Any], pane: DecisionPane, x: int, y: int) -> None:
        if isinstance(pane, FleetPane):
            pane.point_at(self._picture.view.point(x, y), self._picture.ship_at(position.ships, x, y))
