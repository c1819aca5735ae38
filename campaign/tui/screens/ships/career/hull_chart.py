"""Her hull against real time, with her actions and repairs beneath it."""

from rich.cells import cell_len

from campaign.theatre.views.career.episodes import Episode
from campaign.theatre.views.career.timeline import Moment, Step, Timeline
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.styled_text import Canvas, Line

EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS = 3
DATE_WIDTH = 11
SIGNS = {"action": "×", "repair": "▲"}


def hull_chart(timeline: Timeline, chosen: Episode | None, paints: Paintbox, width: int, height: int) -> list[Line]:
    canvas, rows, span = Canvas(width, height), max(1, height - 2), max(1, width - AXIS)

    def column(at: float) -> int:
        return AXIS + min(span - 1, int(at * span))

    here = column(timeline.point_of(chosen)) if chosen else None
    canvas.write(0, rows - 1, (" 0", "muted"))
    canvas.write(0, 0, (f"{timeline.full:>2}", "muted"))
    for x, step in enumerate(_columns(timeline, span), AXIS):
        for row in range(rows):
            eighths = max(0, min(8, -(-step.hull * rows * 8 // timeline.full) - (rows - 1 - row) * 8))
            if eighths:
                canvas.write(x, row, ("░" if step.state == "planned" else EIGHTHS[eighths], paints.hex(step.state)))
            elif x == here:
                canvas.write(x, row, ("┆", "accent"))

    moments = {column(moment.at): moment for moment in sorted(timeline.moments(), key=lambda m: _worth(m, chosen))}
    taken = {*moments, *([] if here is None else [here])}
    for x, moment in sorted(moments.items(), key=lambda item: _worth(item[1], chosen), reverse=True):
        roles = "accent bold" if x == here else "" if moment.kind == "action" else "muted"
        canvas.write(x, rows, (SIGNS[moment.kind], roles))
        # A name goes after its sign or, if there is no room, before it.
        length = cell_len(moment.label)
        for start in (x + 2, x - length - 1):
            cells = set(range(start - 1, start + length + 1))
            if start >= 0 and start + length <= width and not cells & taken:
                canvas.write(start, rows, (moment.label, roles))
                taken |= cells
                break
    free = 0
    for at, label in timeline.dates(max(1, span // DATE_WIDTH)):
        if free <= (x := column(at)) <= width - len(label):
            canvas.write(x, rows + 1, (label, "muted"))
            free = x + len(label) + 1
    if here is not None and here not in moments:
        canvas.write(here, rows, ("^", "accent bold"))
    return canvas.lines()


def _worth(moment: Moment, chosen: Episode | None) -> tuple[bool, bool]:
    """Which of two keeps its column and its name."""
    return moment.episode is chosen, moment.kind == "action"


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
