"""Her hull against real time, with her actions and repairs beneath it."""

from rich.cells import cell_len

from campaign.theatre.views.career.episodes import Episode
from campaign.theatre.views.career.timeline import Step, Timeline
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.styled_text import Canvas, Line

EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS = 3
DATE_WIDTH = 11
SIGNS = {"action": "×", "repair": "▲"}


class HullChart:
    """Laid out once for a width, since the cursor changes only what is picked out."""

    def __init__(self, timeline: Timeline, width: int) -> None:
        self._timeline, self.width, self._span = timeline, width, max(1, width - AXIS)
        self._steps = _columns(timeline, self._span)
        # An action is worth more than a repair that falls in the same column.
        ranked = sorted(timeline.moments(), key=lambda moment: moment.kind == "action")
        self._moments = {self._column(moment.at): moment for moment in ranked}

    def _column(self, at: float) -> int:
        return AXIS + min(self._span - 1, int(at * self._span))

    def lines(self, chosen: Episode | None, paints: Paintbox, height: int) -> list[Line]:
        canvas, rows, timeline = Canvas(self.width, height), max(1, height - 2), self._timeline
        here = self._column(timeline.point_of(chosen)) if chosen else None
        canvas.write(0, rows - 1, (" 0", "muted"))
        canvas.write(0, 0, (f"{timeline.full:>2}", "muted"))
        for x, step in enumerate(self._steps, AXIS):
            for row in range(rows):
                if eighths := max(0, min(8, -(-step.hull * rows * 8 // timeline.full) - (rows - 1 - row) * 8)):
                    canvas.write(x, row, ("░" if step.state == "planned" else EIGHTHS[eighths], paints.hex(step.state)))
                elif x == here:
                    canvas.write(x, row, ("┆", "accent"))
        self._write_moments(canvas, rows, here)
        free = 0
        for at, label in timeline.dates(max(1, self._span // DATE_WIDTH)):
            if free <= (x := self._column(at)) <= self.width - len(label):
                canvas.write(x, rows + 1, (label, "muted"))
                free = x + len(label) + 1
        return canvas.lines()

    def _write_moments(self, canvas: Canvas, y: int, here: int | None) -> None:
        taken = set(self._moments)
        if here is not None:
            canvas.write(here, y, ("^", "accent bold"))
            taken.add(here)
        for x, moment in sorted(self._moments.items(), key=lambda item: (item[0] != here, item[1].kind)):
            roles = "accent bold" if x == here else "" if moment.kind == "action" else "muted"
            canvas.write(x, y, (SIGNS[moment.kind], roles))
            # A name goes after its sign or, if there is no room, before it.
            length = cell_len(label := self._timeline.label(moment))
            for start in (x + 2, x - length - 1):
                cells = set(range(start - 1, start + length + 1))
                if start >= 0 and start + length <= self.width and not cells & taken:
                    canvas.write(start, y, (label, roles))
                    taken |= cells
                    break


def _columns(timeline: Timeline, span: int) -> list[Step]:
    """Where several changes fall in one column it shows the worst, so that no wound is too brief to see."""
    within: dict[int, list[Step]] = {}
    for step in timeline.steps:
        within.setdefault(min(span - 1, int(step.at * span)), []).append(step)
    columns, now = [], timeline.steps[0]
    for x in range(span):
        steps = within.get(x, [now])
        columns.append(min(steps, key=lambda step: step.hull))
        now = steps[-1]
    return columns
