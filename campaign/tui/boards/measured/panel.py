"""Any game on the measured table."""

from collections.abc import Mapping

from campaign.rules.shared.fleet.sequence import MOVE
from campaign.tui.boards.fleet.panel import FleetPanel
from campaign.tui.boards.fleet.panes import FleetDesk
from campaign.tui.boards.measured.plot import Plot
from campaign.tui.boards.measured.steering import SteerDesk


class TablePanel(FleetPanel):
    picture_type = Plot
    desks: Mapping[str, type[FleetDesk]] = {MOVE: SteerDesk}
