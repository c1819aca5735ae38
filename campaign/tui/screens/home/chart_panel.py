"""A panel that shows the chart."""

from collections.abc import Callable, Mapping, Sequence

from campaign.theatre.model.chart import Chart
from campaign.tui.screens.home.chart_picture import ChartPicture, Track
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line


class ChartPanel(Panel):
    ALLOW_SELECT = False

    def __init__(self, chart: Chart, picked: Callable[[str], object] = lambda area: None) -> None:
        super().__init__(classes="box column")
        self._chart, self._picked = chart, picked
        self._picture: ChartPicture | None = None
        self._shown: tuple[Mapping[str, Line], Sequence[Track], str] = ({}, (), "")
        self._drawn: list[Line] | None = None

    def show(self, marks: Mapping[str, Line], tracks: Sequence[Track] = (), chosen: str = "") -> None:
        if (marks, tracks, chosen) != self._shown:
            self._shown, self._drawn = (marks, tracks, chosen), None

    def draw(self, width: int, height: int) -> list[Line]:
        key = width, height, self.shell.is_ascii
        if not self._picture or self._picture.key != key:
            self._picture, self._drawn = ChartPicture(self._chart, *key), None
        self._drawn = self._drawn or self._picture.draw(*self._shown)
        return self._drawn

    def clicked(self, x: int, y: int, twice: bool) -> None:
        if self._picture:
            self._picked(self._picture.area_at(x, y))
