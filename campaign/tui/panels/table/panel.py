"""Any game on the measured table."""

from collections.abc import Mapping

from campaign.rules.fleet.sequence import MOVE
from campaign.tui.panels.fleet.desk import FleetDesk
from campaign.tui.panels.fleet.panel import FleetPanel
from campaign.tui.panels.table.plot import Plot
from campaign.tui.panels.table.steering import SteerDesk


class TablePanel(FleetPanel):
    picture_type = Plot
    desks: Mapping[str, type[FleetDesk]] = {MOVE: SteerDesk}
