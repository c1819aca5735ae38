"""A ship's hull over time, as columns."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from campaign.core.figures import show_date
from campaign.tui.toolkit.styled_text import Canvas, Line

EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS = 3
WIDEST_COLUMN = 7


class Reading(NamedTuple):
    day: date
    hull: int
    planned: bool = False


def hull_chart(
    readings: Sequence[Reading], chosen: int | None, full: int, critical: int, width: int, height: int
) -> list[Line]:
    """One column for each change. If there are too many to fit, those around the chosen one."""
    canvas, rows = Canvas(width, height), max(1, height - 2)
    step = max(3, min(WIDEST_COLUMN, (width - AXIS) // len(readings)))
    fitting = max(1, (width - AXIS) // step)
    first = max(0, min(len(readings) - fitting, len(readings) if chosen is None else chosen - fitting // 2))
    for row in range(rows):
        canvas.write(0, row, ("  │", "faint"))
    for level, roles in ((full, "muted"), (critical, "bad")):
        row = rows - -(-level * rows // full)
        if level:
            canvas.write(0, row, [(f"{level:>2}", roles), ("┤" + "╌" * width if level == critical else "┤", "faint")])
    dated_until = 0
    for index, reading in list(enumerate(readings))[first : first + fitting]:
        x = AXIS + (index - first) * step
        colour = "accent" if index == chosen else "bad" if reading.hull <= critical else "good"
        for row in range(rows):
            if eighths := max(0, min(8, -(-reading.hull * rows * 8 // full) - (rows - 1 - row) * 8)):
                canvas.write(x, row, (("░" if reading.planned else EIGHTHS[eighths]) * (step - 1), colour))
        change = f"{reading.hull - readings[index - 1].hull:+d}" if index else str(reading.hull)
        canvas.write(x, rows, (change.center(step - 1), "accent bold reverse" if index == chosen else ""))
        label = show_date(reading.day, year=False)
        if dated_until <= x <= width - len(label) and (index == first or reading.day != readings[index - 1].day):
            canvas.write(x, rows + 1, (label, "muted"))
            dated_until = x + len(label) + 1
    return canvas.lines()
