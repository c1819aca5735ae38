"""A battle's board, or its stretch of open sea, with the ships and their tracks."""

from collections.abc import Callable

from campaign.exchange.documents.blocks import Board, Picture
from campaign.exchange.documents.figures.canvas import Canvas, side_paint
from campaign.pictures.shapes import Point
from campaign.rules.drawing import Counter

HULL = "M0-50C16-32 21-12 21 8L17 46H-17L-21 8C-21-12-16-32 0-50Z"
HEXES = "M-.289 .5H.289L.577 0L.866 0H1.155L1.443 .5H2.021M.289 .5L.577 1H1.155L1.443 .5"
GROUND = {
    "water": "#dcebf5",
    "margin": "#f3f0e6",
    "land": "#d3cba2",
    "shoal": "#efe6bd",
    "boom": "#e8d0b0",
    "mines": "#f3d3cf",
}


def board_picture(board: Board) -> Picture:
    is_squared = board.drawing.sea == "squares"
    canvas = _squares(board) if is_squared else _open_sea(board)
    return Picture("battle", canvas.svg(), board.caption, is_small=is_squared)


def _tracks(canvas: Canvas, board: Board, at: Callable[[float, float], Point], width: float, apart: float) -> None:
    for track in board.tracks:
        points = [(x + apart * track.side, y + apart * track.side) for x, y in (at(*point) for point in track.points)]
        dash = "7 3" if track.side else None
        canvas.line(points, side_paint(track.side), width, opacity=0.6, stroke_dasharray=dash, **{"class": "track"})


def _hull(canvas: Canvas, counter: Counter, at: Point, length: float, paint: str) -> None:
    place = f"translate({at[0]:.1f} {at[1]:.1f}) rotate({counter.heading or 0:g}) scale({length / 100:.3f})"
    canvas.add("path", d=HULL, fill=paint, transform=place, opacity=0.35 if counter.wreck else None)


def _squares(board: Board) -> Canvas:
    drawing = board.drawing
    scale = 400 / drawing.width
    canvas = Canvas(400, drawing.height * scale, board.caption)

    def at(x: float, y: float) -> Point:
        return x * scale, canvas.height - y * scale

    for patch in drawing.patches:
        x, y = at(patch.x, patch.y + patch.height)
        width, height = patch.width * scale, patch.height * scale
        canvas.add("rect", x=x, y=y, width=width, height=height, fill=GROUND[patch.kind], stroke="#8fa3b5")
        if words := f"{patch.label} {'' if patch.kind in ('water', 'margin') else patch.kind}".strip():
            canvas.text((x + 4, y + 16), words, 15, "#6b7a89")
    _tracks(canvas, board, at, 3, apart=6)
    for counter in drawing.counters:
        mark, (x, y) = board.marks[counter.ship], at(counter.x, counter.y)
        if counter.heading is None:
            canvas.disc((x, y), 15, side_paint(mark.side))
        else:
            _hull(canvas, counter, (x, y), drawing.ship_length * scale, side_paint(mark.side))
        ink = "text" if counter.wreck else "paper"
        canvas.text((x, y + 7), mark.letter, 20, ink, text_anchor="middle", font_weight="bold")
    return canvas


def _open_sea(board: Board) -> Canvas:
    drawing, (west, south, width, height) = board.drawing, board.window
    scale = 560 / width
    canvas = Canvas(560, height * scale, board.caption, GROUND["margin"])

    def at(x: float, y: float) -> Point:
        return (x - west) * scale, (south + height - y) * scale

    left, foot = at(0, 0)
    sea = canvas.add("g", transform=f"translate({left:.1f} {foot:.1f}) scale({scale:.4f} {-scale:.4f})")
    fills = [GROUND["water"]]
    if drawing.sea == "hexes":
        pattern = canvas.add("pattern", id="hexes", width="1.73205", height=1, patternUnits="userSpaceOnUse")
        canvas.add("path", pattern, d=HEXES, fill="none", stroke="#a9bccb", stroke_width=0.03)
        fills.append("url(#hexes)")
    for fill in fills:
        canvas.add("rect", sea, x=-0.5, y=-0.5, width=drawing.width + 1, height=drawing.height + 1, fill=fill)
    _tracks(canvas, board, at, 1.3, apart=0)
    length = max(drawing.ship_length * scale, 16)
    for counter in drawing.counters:
        mark, (x, y) = board.marks[counter.ship], at(counter.x, counter.y)
        _hull(canvas, counter, (x, y), length, side_paint(mark.side))
        canvas.text((x + 0.3 * length, y - 0.3 * length), mark.letter, 13, side_paint(mark.side), font_weight="bold")
    canvas.text((6, 14), f"{width:.0f} {drawing.unit} across", 11, "muted")
    return canvas
