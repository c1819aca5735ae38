"""A ship's portrait, and her hull against time."""

from math import ceil

from campaign.core.figures import show_date
from campaign.exchange.documents.blocks import Picture
from campaign.exchange.documents.figures.canvas import Canvas, text_width
from campaign.pictures.portrait.picture import portrait_of
from campaign.pictures.shapes import ROW, Label, Polygon
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.timeline import Timeline
from campaign.theatre.views.career.words.voice import Voice

KEY_TO_HITS = (
    "Her hits are numbered in order. "
    "A plain number is still open, one in brackets is patched, and one after a dot is mended."
)
LEFT, ACROSS, FOOT, HIGH = 20, 535, 80, 70

NARROW, LARGER = 80, 1.5
"""A picture of fewer columns is printed small, so its numbers are drawn so many times the size."""
LONGEST_BAR = 99


def portrait(record: ServiceRecord, width: int, rows: int, with_key: bool = True) -> Picture:
    """Its size is in a terminal's columns and rows."""
    canvas = Canvas(width, ROW * rows, f"{record.ship.name}, seen from abeam", "sky")
    lettering = LARGER if width < NARROW else 1
    for shape in portrait_of(record, len(record.history.lines), width, rows, fine=True, lettering=lettering):
        if isinstance(shape, Label):
            _label(canvas, shape, lettering)
        elif isinstance(shape, Polygon):
            canvas.polygon(shape.points, shape.paint, opacity=shape.opacity if shape.opacity < 1 else None)
        else:
            canvas.line(shape.points, shape.paint, 0.5 if shape.opacity == 1 else 0.08, stroke_linecap="round")
    return Picture(record.ship.name, canvas.svg(), KEY_TO_HITS if with_key and record.hit_numbers else "")


def _label(canvas: Canvas, label: Label, size: float) -> None:
    x, y, width = label.x * size, label.y * size, len(label.text) * size
    if label.ground:
        canvas.add("rect", x=x, y=y, width=width, height=ROW * size, rx=0.6, fill=label.ground)
    fit = {} if label.ground else {"textLength": str(width), "lengthAdjust": "spacingAndGlyphs"}
    at = (x + width / 2, y + 1.65 * size)
    canvas.text(at, label.text, 1.9 * size, label.paint, text_anchor="middle", font_weight="bold", **fit)


def hull_chart(voice: Voice) -> Picture:
    timeline, canvas = Timeline(voice), Canvas(LEFT + ACROSS + 5, FOOT + 40, "Hull over time")
    unit = HIGH / timeline.full
    canvas.text((0, FOOT - HIGH + 6), str(timeline.full), 11, "muted")
    canvas.text((0, FOOT), "0", 11, "muted")
    for step, until in zip(timeline.steps, [*(step.at for step in timeline.steps[1:]), 1], strict=True):
        width, height = max(ACROSS * (until - step.at), 0) + 0.5, step.hull * unit
        canvas.add("rect", x=LEFT + ACROSS * step.at, y=FOOT - height, width=width, height=height, fill=step.state)
    if timeline.critical:
        y = FOOT - timeline.critical * unit
        canvas.line([(LEFT, y), (LEFT + ACROSS, y)], "text", 1, stroke_dasharray="4 3")
    moments = timeline.moments()
    for moment, until in zip(moments, [*(moment.at for moment in moments[1:]), 1], strict=False):
        sign = "×" if moment.kind == "action" else "▲"
        words = f"{sign} {timeline.label(moment)}"
        fits = text_width(words, 12) < ACROSS * (until - moment.at)
        canvas.text((LEFT - 4 + ACROSS * moment.at, FOOT + 16), words if fits else sign, 12)
    for at, label in timeline.dates(7):
        if at < 0.9:
            canvas.text((LEFT + ACROSS * at, FOOT + 34), label, 11, "muted")
    limit = " The dashed line is her critical point." if timeline.critical else ""
    readings = [(show_date(e.date), *voice.hull_after(e)) for e in voice.record.episodes if e.hull_change]
    a_mark = ceil(max((full for _, _, full in readings), default=1) / LONGEST_BAR)
    bars = [
        f"{day:>11} {('#' * ceil(hull / a_mark)).ljust(ceil(full / a_mark), '.')} {hull}"
        for day, hull, full in readings
    ]
    return Picture("hull", canvas.svg(), f"Her hull, with each action (×) and repair (▲).{limit}", bars)
