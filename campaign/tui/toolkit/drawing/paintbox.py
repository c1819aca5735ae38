"""The colours that a surface can hold, and the glyph that best shows four dots of them.

A dot is one character, which stands for its colour. A row of dots is then a string, and Python can fill, tint,
copy and compare it without a loop.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rich.color import Color, ColorSystem, blend_rgb
from rich.color_triplet import ColorTriplet

from campaign.pictures.paints import PAINTS, PAINTS_IN_256

# By the dots that are set: top left 1, top right 2, bottom left 4, bottom right 8.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
ASCII_QUADRANTS = " `'\",[/P.\\]Y_bd#"
SOLID = "#"
BRIGHT = (SOLID, "*", "o", "%", ".")
GROUNDS = " .:^"
"""The textures of paints that lie behind other things."""
TINTS = 20
"""Opacity is rounded to so many steps, or a fading cloud would mix new colours without end."""


class Colour(NamedTuple):
    rgb: ColorTriplet
    texture: str


class Cell(NamedTuple):
    glyph: str
    roles: str
    ground: str
    """The role of its commonest quiet colour, for text that is written over it."""


class _Tint(dict[int, str]):
    """A table for `str.translate` that mixes each colour when it is first met."""

    def __init__(self, mix: Callable[[str], str]) -> None:
        self._mix = mix

    def __missing__(self, code: int) -> str:
        self[code] = self._mix(chr(code))
        return self[code]


class Paintbox:
    def __init__(self, dark: bool, few_colours: bool, ascii_only: bool) -> None:
        self.few_colours, self.ascii_only = few_colours, ascii_only
        self.can_blend = not (few_colours or ascii_only)
        self._dots: dict[Colour, str] = {}
        self._colours: dict[str, Colour] = {}
        self._named = {
            name: self._dot_for(Color.parse(paint.dark if dark else paint.light).get_truecolor(), paint.texture)
            for name, paint in (PAINTS_IN_256 if few_colours else PAINTS).items()
        }
        self._tint = cache(self._new_tint)
        self.cell = cache(self._ascii_cell if ascii_only else self._cell)

    def dot(self, paint: str) -> str:
        return self._named[paint]

    def hex(self, paint: str) -> str:
        return self._colours[self._named[paint]].rgb.hex

    def tint(self, paint: str, opacity: float) -> dict[int, str]:
        return self._tint(paint, round(opacity * TINTS))

    def _dot_for(self, rgb: ColorTriplet, texture: str) -> str:
        if self.few_colours:
            rgb = Color.from_triplet(rgb).downgrade(ColorSystem.EIGHT_BIT).get_truecolor()
        dot = self._dots.setdefault(Colour(rgb, texture), chr(len(self._dots)))
        self._colours[dot] = Colour(rgb, texture)
        return dot

    def _new_tint(self, paint: str, steps: int) -> _Tint:
        over = self._colours[self._named[paint]]

        def mix(dot: str) -> str:
            under = self._colours[dot]
            texture = over.texture if 2 * steps > TINTS else under.texture
            # Among few colours a faint tint would round to nothing, so it is deepened until it shows.
            mixes = (self._dot_for(blend_rgb(under.rgb, over.rgb, n / TINTS), texture) for n in range(steps, TINTS + 1))
            return next((mixed for mixed in mixes if mixed != dot or not steps), dot)

        return _Tint(mix)

    def _gap(self, one: str, other: str) -> int:
        return sum((a - b) ** 2 for a, b in zip(self._colours[one].rgb, self._colours[other].rgb, strict=True))

    def _drawn(self, glyph: str, front: str, back: str, dots: str) -> Cell:
        # Text could not be read on a hull, a flame or sand.
        quiet = [dot for dot in dots if self._colours[dot].texture not in BRIGHT] or [self._named["offing"]]
        ground, behind = (f"on{self._colours[dot].rgb.hex}" for dot in (max(quiet, key=quiet.count), back))
        return Cell(glyph, behind if glyph == " " else f"{self._colours[front].rgb.hex} {behind}", ground)

    def _cell(self, dots: str) -> Cell:
        """The two of its colours that come nearest to all four. A ship is in front, and so survives being copied."""
        colours = sorted(set(dots), key=lambda dot: (self._colours[dot].texture == SOLID, -dots.count(dot), dot))
        back, front = min(
            combinations(colours, 2),
            key=lambda pair: sum(min(self._gap(dot, pair[0]), self._gap(dot, pair[1])) for dot in dots),
            default=(dots[0], dots[0]),
        )
        mask = sum(1 << n for n, dot in enumerate(dots) if self._gap(dot, front) < self._gap(dot, back))
        solid = back == front and self._colours[back].texture == SOLID
        return self._drawn(QUADRANTS[-1 if solid else mask], front, back, dots)

    def _ascii_cell(self, dots: str) -> Cell:
        """What stands out most is drawn in letters, so that its shape is there with no colour at all."""
        textures = [self._colours[dot].texture for dot in dots]
        texture = SOLID if SOLID in textures else max(textures, key=lambda mark: (mark != " ", textures.count(mark)))
        front = [dot for dot, its in zip(dots, textures, strict=True) if its == texture]
        # Letters are hard to read on anything but water, land or sky.
        grounds = [dot for dot, its in zip(dots, textures, strict=True) if its in GROUNDS]
        behind = [dot for dot in grounds if dot not in front] or grounds or [self._named["offing"]]
        mask = sum(1 << n for n, dot in enumerate(dots) if dot in front)
        back, ink = max(behind, key=behind.count), max(front, key=lambda dot: self._gap(dot, behind[0]))
        if ink == back:
            ink = self.tint("text", 0.4)[ord(back)]
        return self._drawn(ASCII_QUADRANTS[mask] if texture == SOLID else texture, ink, back, 4 * back)
