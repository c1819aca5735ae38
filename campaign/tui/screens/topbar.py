"""The top line: the tabs, and where the game stands."""

from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, fit, styled, width_of


class TopBar(Panel):
    ALLOW_SELECT = False

    def __init__(self, tabs: list[str]) -> None:
        super().__init__()
        self._tabs = tabs
        self._tab, self._status = 0, ""

    def show(self, tab: int, status: str) -> None:
        self._tab, self._status = tab, status

    def _labels(self) -> list[Line]:
        return [
            [(f"[{n} {name}]", "accent bold")] if n - 1 == self._tab else [(f" {n} ", "muted"), (f"{name} ", "")]
            for n, name in enumerate(self._tabs, 1)
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        tabs, saved = styled(*self._labels()), (" · saved ", "muted")
        if width_of(tabs) + width_of(self._status) + width_of(saved) >= width:
            saved = (" ", "")
        return [styled(tabs, " ", fit(self._status, width - width_of(tabs) - width_of(saved) - 1, right=True), saved)]

    def clicked(self, x: int, y: int, twice: bool) -> None:
        for number, label in enumerate(self._labels(), 1):
            if (x := x - width_of(label)) < 0:
                self.shell.press_soon(str(number))
                return
