"""A panel that shows the chart."""

import math
from collections.abc import Callable, Collection, Sequence

from campaign.pictures.chart.ground import ground
from campaign.pictures.chart.lanes import Lanes
from campaign.pictures.chart.picture import Overlay, Writer, hatching
from campaign.pictures.chart.projection import Projection
from campaign.pictures.shapes import ROW
from campaign.theatre.model.definition.chart import Chart
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, width_of

BORDER_TRIM = 4
FEWEST_FRAMED = 8
WORTH_ZOOMING = 0.75
"""If more of the areas than this would be in sight, all are."""


class ChartPanel(Panel):
    ALLOW_SELECT = False

    def __init__(self, picked: Callable[[str], object] = lambda area: None) -> None:
        super().__init__(classes="box column")
        self._picked, self._whole = picked, False
        self._lanes: Lanes | None = None
        self._shown: tuple[Chart, Overlay, Collection[str]] | None = None
        self._ground: tuple[object, Projection, Surface] | None = None
        self._drawn: list[Line] | None = None
        self._captions: tuple[Sequence[str], Sequence[str]] | None = None

    def caption(self, titles: Sequence[str], legends: Sequence[str]) -> None:
        """Of each, it shows the first that fits, whatever its size comes to be."""
        self._captions = titles, legends
        self._fit_captions()

    def on_resize(self) -> None:
        self._fit_captions()

    def _fit_captions(self) -> None:
        if self._captions:
            room = self.size.width - BORDER_TRIM
            self.entitle(
                *(next((text for text in texts if width_of(text) <= room), texts[-1]) for texts in self._captions)
            )

    def show(self, chart: Chart, overlay: Overlay, focus: Collection[str] = ()) -> None:
        """It zooms to the areas in focus and those next to them. With none, it shows the whole."""
        if not self._shown or chart is not self._shown[0]:
            self._lanes, self._ground = Lanes(chart), None
        if (chart, overlay, focus) != self._shown:
            self._shown, self._drawn = (chart, overlay, focus), None

    def zoom_key(self) -> Key:
        def switch() -> None:
            self._whole = not self._whole

        return Key("z", "", switch, "Zoom to where the game is" if self._whole else "See the whole chart")

    def _framed(self, chart: Chart, focus: Collection[str]) -> frozenset[str]:
        framed = set(focus)
        while framed and (framed == set(focus) or len(framed) < FEWEST_FRAMED) and len(framed) < len(chart.areas):
            framed.update(*[chart.areas[area].links for area in framed])
        zoomed = framed and not self._whole and len(framed) <= WORTH_ZOOMING * len(chart.areas)
        return frozenset(framed if zoomed else chart.areas)

    def draw(self, width: int, height: int) -> list[Line]:
        if not (self._shown and self._lanes):
            return []
        (chart, overlay, focus), paints = self._shown, self.shell.paints
        key = width, height, paints, self._framed(chart, focus)
        if not self._ground or self._ground[0] != key:
            place = Projection(chart, key[-1], width, ROW * height)
            sea = Surface(width, height, paints, "sea-dark").draw(ground(chart, self._lanes, place))
            self._ground, self._drawn = (key, place, sea), None
        if self._drawn is None:
            _, place, sea = self._ground
            surface = sea.copy().draw(hatching(overlay, place))
            self._drawn = surface.draw(Writer(chart, self._lanes, place, overlay).labels()).lines()
        return self._drawn

    def clicked(self, x: int, y: int, twice: bool) -> None:
        if self._ground:
            spots = self._ground[1].spots
            self._picked(min(spots, key=lambda area: math.dist(spots[area], (x + 0.5, ROW * (y + 0.5)))))
