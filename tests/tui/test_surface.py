"""Shapes, as the cells of a terminal."""

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem

from campaign.pictures.shapes import Label, Polygon, Stroke, box, disc, placed
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.drawing.surface import Surface

PAINTS = Paintbox(dark=True, few_colours=False, ascii_only=False)


def text_of(*shapes, paints=PAINTS, size=(4, 2)):
    return ["".join(text for text, _ in line) for line in Surface(*size, paints, "sea").draw(shapes).lines()]


def test_a_cell_is_two_dots_across_and_two_down():
    assert text_of(box(0.5, 1, 2, 2, "side0")) == ["▗▄▖ ", "▝▀▘ "]
    assert text_of(box(1, 0, 2, 2, "side0")) == [" ██ ", "    "]
    assert text_of(Stroke([(0, 0), (1.5, 3)], "side0")) == ["▚   ", " ▚  "]


def test_what_falls_outside_is_dropped():
    far = 10**6
    assert text_of(box(-far, -far, far + 1, far + 2, "side0"), Label(3, 2, "abc", "text")) == ["█   ", "   a"]


def test_a_shape_is_turned_to_its_bearing():
    nose = Polygon([(0, -0.25), (1, -0.25), (1, 0.25), (0, 0.25)], "side0")
    assert text_of(*placed([nose], (2.5, 2), 0, 2)) == ["  █ ", "    "]
    assert text_of(*placed([nose], (2.5, 2), 180, 2)) == ["    ", "  █ "]


@pytest.mark.parametrize("x", [0, 1, 2, 3])
def test_wide_letters_never_change_the_width_of_a_line(x):
    (line,) = text_of(Label(0, 0, "三笠", "text"), Label(x, 0, "敷", "text"), Label(x, 0, "a", "text"), size=(4, 1))
    assert cell_len(line) == 4
    assert "a" in line


def test_in_ascii_a_ship_is_drawn_in_letters():
    plain = Paintbox(dark=True, few_colours=False, ascii_only=True)
    lines = text_of(disc((4, 4), 3.5, "side0"), paints=plain, size=(8, 4))
    assert all(line.isascii() for line in lines)
    assert "####" in lines[1]


@pytest.mark.parametrize("dark", [True, False])
def test_in_256_colours_the_waters_and_a_faint_tint_all_differ(dark):
    paints = Paintbox(dark, few_colours=True, ascii_only=False)
    grounds = ["sea-dark", "sea-light", "offing", "shallows", "land"]
    surface = Surface(7, 1, paints, "sea").draw([*(box(n, 0, 1, 2, paint) for n, paint in enumerate(grounds))])
    (line,) = surface.lines()
    assert len({Color.parse(roles[-7:]).downgrade(ColorSystem.EIGHT_BIT).number for _, roles in line}) == 6
    assert surface.draw([box(6, 0, 1, 2, "side1", 0.05)]).lines()[0][-1] != line[-1]
