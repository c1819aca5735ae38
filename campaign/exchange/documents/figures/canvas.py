"""Drawing in SVG. It is built as a tree, so that a user's words can only ever be text."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from campaign.pictures.paints import PAINTS
from campaign.pictures.shapes import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

NOT_IN_XML = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
LETTER = 0.59
"""How wide a letter is, about, against its size."""
BOLDER = 1.14


def colour(paint: str) -> str:
    """Of one of our paints. Any other name is a colour already."""
    return PAINTS[paint].light if paint in PAINTS else paint


def side_paint(number: int) -> str:
    return f"side{number % sum(name.startswith('side') for name in PAINTS)}"


def text_width(text: str, size: float) -> float:
    return cell_len(text) * size * LETTER


def _value(name: str, value: float | str) -> str:
    if isinstance(value, str):
        return colour(value) if name in ("fill", "stroke") else NOT_IN_XML.sub(" ", value)
    return f"{round(value, 2):g}"


def _attributes(given: dict[str, float | str | None]) -> dict[str, str]:
    return {name.replace("_", "-"): _value(name, value) for name, value in given.items() if value is not None}


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)


class Canvas:
    """x runs right and y down. A keyword is an SVG attribute, with an underscore for each hyphen."""

    def __init__(self, width: float, height: float, description: str, ground: str = "") -> None:
        self.width, self.height = width, height
        attributes = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {round(width, 1):g} {round(height, 1):g}",
            "role": "img",
            "aria-label": _value("", description),
            "font-family": "system-ui, sans-serif",
            "stroke-linejoin": "round",
        }
        self._root = Element("svg", attributes)
        if ground:
            self.add("rect", width=width, height=height, fill=ground)

    def add(self, tag: str, within: Element | None = None, /, **attributes: float | str | None) -> Element:
        return SubElement(self._root if within is None else within, tag, _attributes(attributes))

    def polygon(self, points: Iterable[Point], fill: str, **attributes: float | str | None) -> None:
        self.add("polygon", points=_points(points), fill=fill, **attributes)

    def line(self, points: Iterable[Point], stroke: str, width: float, **attributes: float | str | None) -> None:
        self.add("polyline", points=_points(points), fill="none", stroke=stroke, stroke_width=width, **attributes)

    def disc(self, at: Point, radius: float, fill: str, **attributes: float | str | None) -> None:
        self.add("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **attributes)

    def text(self, at: Point, words: str, size: float, fill: str = "text", **attributes: float | str | None) -> None:
        """`at` is on its baseline."""
        self.add("text", x=at[0], y=at[1], font_size=size, fill=fill, **attributes).text = _value("", words)

    def show_no_wider_than(self, pixels: int) -> None:
        self._root.set("style", f"max-width: {pixels}px; margin: auto")

    def svg(self) -> str:
        return tostring(self._root, encoding="unicode")


class Lettering:
    """Words that find room for themselves. Those that come first have the first claim."""

    def __init__(self, canvas: Canvas, height: float) -> None:
        self._canvas, self._height = canvas, height
        self._taken: list[Box] = []

    def reserve(self, at: Point, radius: float) -> None:
        self._taken.append((at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius))

    def is_clear(self, box: Box) -> bool:
        left, top, right, bottom = box
        inside = left >= 2 and top >= 1 and right <= self._canvas.width - 2 and bottom <= self._height - 1
        return inside and not any(left < r and x < right and top < b and y < bottom for x, y, r, b in self._taken)

    def beside(
        self, at: Point, words: str, size: float, paint: str, gap: float = 6, reach: int = 1, **attributes: str
    ) -> bool:
        """As near as there is room, and at most so many lines off."""
        (x, y), width = at, text_width(words, size) * (BOLDER if "font_weight" in attributes else 1)
        centred = max(2, min(x - width / 2, self._canvas.width - 2 - width))
        for off in (line * (size + 1) for line in range(reach)):
            above, below, level = y - gap - size - off, y + gap + off, y - size / 2
            spots = [(centred, below), (centred, above)]
            spots += [(left, level + up) for up in (off, -off) for left in (x + gap + 1, x - gap - 1 - width)]
            spots += [(left, top) for top in (below, above) for left in (x - gap, x + gap - width)]
            for left, top in spots:
                if self.is_clear(box := (left, top, left + width, top + size)):
                    self._taken.append(box)
                    halo = {"stroke": "white", "stroke_opacity": "0.75", "stroke_width": "3", "paint_order": "stroke"}
                    foot = (left + width / 2, top + 0.85 * size)
                    self._canvas.text(foot, words, size, paint, text_anchor="middle", **halo, **attributes)
                    return True
        return False
