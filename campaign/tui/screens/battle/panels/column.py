"""The column beside the board, and how its rows are shared out among its panels."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size

from campaign.rules.narration.reports import Narrator, Report
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.screens.battle.panels.forces import Forces, ForcesPanel
from campaign.tui.screens.battle.panels.latest import latest
from campaign.tui.screens.battle.panels.story import StoryPanel
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, width_of, wrap

NARROWEST, WIDEST, SHARE = 34, 72, 0.385
ROOMY = Size(110, 32)
"""In less than this, the panels have a rule above them in place of a box."""
BARS = 2
"""The lines that the top bar and the key bar take."""
FEWEST_SHIP_LINES, FEWEST_NEWS_LINES = 4, 2
FEW_ENOUGH_TO_LIST = 8
ROOM_FOR_ALL = 18


class Column(Vertical):
    def __init__(self) -> None:
        super().__init__(id="battle-column")
        self.forces = ForcesPanel(self._draw_forces)
        self.decision = Panel(self._draw_decision, id="decision", classes="box")
        self._guide = Panel(lambda width, _: wrap((self._lesson, "accent"), width), id="guide", classes="box")
        self._latest = Panel(lambda width, height: self._latest_lines, id="latest", classes="box")
        self.story = StoryPanel()
        self.panels = self.forces, self.decision, self._guide, self._latest, self.story
        self._latest_lines: list[Line] = []
        self.refusal = ""
        """Why the last key did nothing to the decision."""
        self._arranged_for: tuple[Size, Panel] | None = None

    def compose(self) -> ComposeResult:
        yield from self.panels

    def show(
        self, pane: DecisionPane, forces: Forces, narrator: Narrator, news: Sequence[Report], heading: str, lesson: str
    ) -> None:
        self._pane, self._sides, self._heading, self._lesson = pane, forces, heading, lesson
        self._tell: Callable[[int, int], list[Line]] = partial(latest, narrator, news)
        self._list = lru_cache(maxsize=4)(forces.draw)
        self.forces.count, self._arranged_for, self.refusal = len(forces.ships), None, ""

    def hush_guide(self) -> None:
        self._lesson, self._arranged_for = "", None

    def _draw_decision(self, width: int, height: int) -> list[Line]:
        refusal = wrap((self.refusal, "bad bold"), width) if self.refusal else []
        return self._pane.draw(width, height - len(refusal))[: height - len(refusal)] + refusal

    def _draw_forces(self, width: int, height: int) -> list[Line]:
        if self._active is self.forces:
            return self._sides.inspect(self.forces.cursor, width, height)
        return self._list(self._pane.ship, width, height)

    def arrange_for(self, screen: Size, active: Panel, begun: bool) -> None:
        self._active, self._compact = active, screen.width < ROOMY.width or screen.height < ROOMY.height
        if self._arranged_for != (screen, active):
            self._arranged_for = screen, active
            self.set_class(self._compact, "-compact")
            self.styles.width = self._width = width = max(NARROWEST, min(WIDEST, round(screen.width * SHARE)))
            self._share_out(width - (1 if self._compact else 4), screen.height - BARS, begun)
        if active is not self.forces:
            self.forces.cursor = self._pane.ship or 0
        self._entitle(self.forces, "Ships", "" if active is self.forces else "Tab shows more")
        self._entitle(self.decision, *self._pane.titles())
        self._entitle(self._guide, "Guide", "g turns it off")
        self._entitle(self._latest, self._heading, "" if self._compact else "d shows every die")
        self._entitle(self.story, "The action so far" if begun else "Briefing", "")

    @property
    def shows_the_guide(self) -> bool:
        return not self._guide.has_class("-aside")

    def _entitle(self, panel: Panel, title: str, note: str) -> None:
        if not self._compact:
            panel.entitle(title, note)
        else:
            both = f" {title} · {note} "
            panel.entitle(both if note and width_of(both) < self._width - 1 else f" {title} ")

    def _share_out(self, width: int, rows: int, begun: bool) -> None:
        """Rows go first to the decision and the losses, and last to the story. Heights here include the frame."""
        frame, count = 1 if self._compact else 2, len(self._sides.ships)
        decision = frame + self._decision_lines(width, rows)
        rows -= decision
        fewest = frame + min(count, FEWEST_SHIP_LINES)
        guide = frame + len(wrap(self._lesson, width)) if self._lesson else 0
        vital = frame + max(FEWEST_NEWS_LINES, len(self._tell(width, 1))) if begun else 0
        if self._active is not self.decision or fewest + guide + vital > rows:
            guide = 0
        rows -= guide
        ships = max(fewest, min(rows - vital, round(rows * (0.43 if self._compact or count <= 4 else 0.55))))
        if count <= FEW_ENOUGH_TO_LIST and rows - frame - count >= max(vital, frame + 4):
            ships = max(ships, frame + count)
        # It grows by several lines at a time, or all below it would jump about.
        needed = -(-len(self._list(self._pane.ship, width, ships - frame)) // 3) * 3
        ships = min(ships, frame + needed, max(frame + 2, rows - vital))
        if self._active is not self.decision:
            ships = rows if self._active is self.forces else 0 if self._compact else ships
        rows -= ships
        # The story shrinks to its title on a small screen, and gives way to the guide.
        story = 0 if guide and rows < ROOM_FOR_ALL else frame if self._compact else frame + max(1, rows // 5)
        told = begun and self._active is self.decision
        self._latest_lines = self._tell(width, max(1, rows - frame - story)) if told else []
        news = min(rows, frame + len(self._latest_lines)) if self._latest_lines else 0
        crowded_out = rows - news < 2 * frame - 1
        news = rows if news and crowded_out else news
        for panel, height in zip(self.panels, (ships, decision, guide, news), strict=False):
            panel.styles.height = height
            panel.set_class(not height, "-aside")
        self.story.set_class(crowded_out, "-aside")

    def _decision_lines(self, width: int, rows: int) -> int:
        """A pane whose lines change from key to key has a fixed height, and any other what it needs."""
        most = min(rows // 3 if rows < 30 else rows // 4, 3 + 2 * len(self._sides.ships))
        return most if self._pane.verb in ("move", "fire", "mark") else min(most + 1, len(self._pane.draw(width, most)))
