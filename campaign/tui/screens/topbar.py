"""The top line: the tabs, and where the game stands."""

from collections.abc import Callable

from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, fit, styled, width_of


class TopBar(Panel):
    ALLOW_SELECT = False

    def __init__(self, tabs: list[str], choose: Callable[[int], None]) -> None:
        super().__init__()
        self._tabs, self._choose = tabs, choose
        self._tab, self._status, self._numbered = 0, "", True

    def show(self, tab: int, status: str, numbered: bool) -> None:
        """The tabs go without their numbers while a page wants those keys for itself."""
        self._tab, self._status, self._numbered = tab, status, numbered

    def _label(self, tab: int) -> Line:
        name, number = self._tabs[tab], f"{tab + 1} " if self._numbered else ""
        if tab == self._tab:
            return [(f"[{number}{name}]", "accent bold")]
        return [(f" {number}", "muted"), (f"{name} ", "")]

    def _labels(self) -> list[Line]:
        return [self._label(tab) for tab in range(len(self._tabs))]

    def draw(self, width: int, height: int) -> list[Line]:
        tabs, saved = styled(*self._labels()), (" · saved ", "muted")
        if width_of(tabs) + width_of(self._status) + width_of(saved) >= width:
            saved = (" ", "")
        return [styled(tabs, " ", fit(self._status, width - width_of(tabs) - width_of(saved) - 1, right=True), saved)]

    def clicked(self, x: int, y: int, twice: bool) -> None:
        for tab, label in enumerate(self._labels()):
            if (x := x - width_of(label)) < 0:
                self._choose(tab)
                return
