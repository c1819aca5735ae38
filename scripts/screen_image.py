"""A running app's screen as an image. It needs the font DejaVu Sans Mono."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual.app import App

from campaign.tui.toolkit.drawing.paintbox import QUADRANTS

WIDTH, HEIGHT = 8, 16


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
