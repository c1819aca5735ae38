"""Both games, each with the damage card in place of the sea while hits are marked."""

from typing import Any

from campaign.rules.shared.fleet.position import Position
from campaign.rules.shared.fleet.sequence import MOVE
from campaign.rules.shared.jutland.battle import MARK
from campaign.tui.boards.fleet.panel import FleetPanel
from campaign.tui.boards.interface import Desk
from campaign.tui.boards.jutland.hex_map import HexMap
from campaign.tui.boards.jutland.hex_steering import HexDesk
from campaign.tui.boards.jutland.marking import MarkDesk
from campaign.tui.boards.measured.panel import TablePanel
from campaign.tui.toolkit.styled_text import Line


class _Marking(FleetPanel):
    def board(self, position: Position[Any], desk: Desk, width: int, height: int, ascii_only: bool) -> list[Line]:
        card = desk.draw_card(width) if isinstance(desk, MarkDesk) else []
        return card + super().board(position, desk, width, max(4, height - len(card)), ascii_only)

    def clicked(self, position: Position[Any], desk: Desk, x: int, y: int) -> None:
        if isinstance(desk, MarkDesk):
            desk.clicked(x, y)
        else:
            super().clicked(position, desk, x, y)


class HexPanel(_Marking):
    picture_type = HexMap
    desks = {MOVE: HexDesk, MARK: MarkDesk}


class CardPanel(_Marking, TablePanel):
    desks = {**TablePanel.desks, MARK: MarkDesk}
