"""A running app's screen as an image. It needs the font DejaVu Sans Mono."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual.app import App

from campaign.service.preferences import Preferences
from campaign.tui.toolkit import shell
from campaign.tui.toolkit.drawing.paintbox import QUADRANTS

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDTH, HEIGHT = 8, 16


@contextmanager
def studio() -> Iterator[None]:
    """Full colour, no guide, saves that are thrown away, and keys taken however fast they come."""
    shell.HELD_KEY_GAP = shell.FIRST_REPEAT = 0
    with TemporaryDirectory() as folder:
        os.environ.update(COLORTERM="truecolor", CAMPAIGN_SAVES=folder)
        Preferences(guide=False).store()
        yield


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 13.4)


@cache
def _cell(character: str, style: Style) -> Image.Image:
    ink = style.color.get_truecolor() if style.color else (220, 220, 220)
    paper = style.bgcolor.get_truecolor(foreground=False) if style.bgcolor else (0, 0, 0)
    if style.reverse:
        ink, paper = paper, ink
    image = Image.new("RGB", (WIDTH * max(1, cell_len(character)), HEIGHT), tuple(paper))
    if character not in QUADRANTS:
        ImageDraw.Draw(image).text((0, 0), character, fill=tuple(ink), font=_font(bool(style.bold)))
        return image
    # A terminal makes blocks meet, which a font's own do not.
    for dot in range(4):
        if QUADRANTS.index(character) >> dot & 1:
            x, y = dot % 2 * WIDTH // 2, dot // 2 * HEIGHT // 2
            image.paste(tuple(ink), (x, y, x + WIDTH // 2, y + HEIGHT // 2))
    return image


def image_of(app: App[None]) -> Image.Image:
    image = Image.new("RGB", (WIDTH * app.size.width, HEIGHT * app.size.height))
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        column = 0
        for text, style, _ in strip:
            for character in text:
                image.paste(_cell(character, style or Style()), (WIDTH * column, HEIGHT * row))
                column += cell_len(character)
    return image
