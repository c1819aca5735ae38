"""The measured table, with a hexagon round the ship in hand."""

from campaign.pictures.shapes import Polygon, Shape, towards
from campaign.rules.games.jutland_hex import hexes
from campaign.rules.shared.fleet.position import UNIT, Ship
from campaign.tui.boards.measured.plot import Plot


class FreeHexPlot(Plot):
    zooms = tuple((5 * 1.1**step, 10 * 1.1**step) for step in range(62))

    def arcs(self, index: int, ship: Ship, reach: int, paint: str) -> list[Shape]:
        centre, corner = self.view.spot(*ship[:2]), UNIT / 2 / hexes.COLUMN / self.view.zoom[0]
        hexagon = Polygon([towards(centre, ship.heading + way, corner) for way in range(30, 360, 60)], paint, 0.2)
        return [*super().arcs(index, ship, reach, paint), hexagon]
