"""Both games, each with the damage card in place of the sea while hits are marked."""

from typing import Any

from campaign.rules.shared.fleet.position import Position
from campaign.rules.shared.fleet.sequence import MOVE
from campaign.rules.shared.jutland.battle import MARK
from campaign.tui.boards.fleet.board import FleetBoard
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.boards.jutland.free_hex_plot import FreeHexPlot
from campaign.tui.boards.jutland.hex_map import HexMap
from campaign.tui.boards.jutland.hex_steering import HexPane
from campaign.tui.boards.jutland.marking import MarkPane
from campaign.tui.boards.measured.board import MeasuredBoard
from campaign.tui.boards.show.script import Moment
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.styled_text import Line


class _Marking(FleetBoard):
    def draw(
        self, moment: Moment, final: Position[Any], pane: DecisionPane, size: tuple[int, int], paints: Paintbox
    ) -> list[Line]:
        width, height = size
        card = pane.draw_card(width) if isinstance(pane, MarkPane) and moment.is_at_rest else []
        return card + super().draw(moment, final, pane, (width, max(4, height - len(card))), paints)

    def clicked(self, position: Position[Any], pane: DecisionPane, x: int, y: int) -> None:
        if isinstance(pane, MarkPane):
            pane.clicked(x, y)
        else:
            super().clicked(position, pane, x, y)


class HexBoard(_Marking):
    picture_type = HexMap
    panes = {MOVE: HexPane, MARK: MarkPane}


class CardBoard(_Marking, MeasuredBoard):
    panes = {**MeasuredBoard.panes, MARK: MarkPane}


class FreeHexBoard(CardBoard):
    picture_type = FreeHexPlot
