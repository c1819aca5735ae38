"""Any game on the measured table."""

from collections.abc import Mapping

from campaign.rules.shared.fleet.sequence import MOVE
from campaign.tui.boards.fleet.board import FleetBoard
from campaign.tui.boards.fleet.panes import FleetPane
from campaign.tui.boards.measured.plot import Plot
from campaign.tui.boards.measured.steering import SteerPane


class MeasuredBoard(FleetBoard):
    picture_type = Plot
    panes: Mapping[str, type[FleetPane]] = {MOVE: SteerPane}
