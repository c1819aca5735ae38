"""Themes, the colour of each role, and ASCII mode."""

from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

DARK = Theme(
    "naval-dark",
    primary="#f0c060",
    secondary="#4a5a6e",
    foreground="#d8dee6",
    background="#0f1620",
    surface="#1b2736",
    panel="#1b2736",
    accent="#f0c060",
    dark=True,
)
LIGHT = Theme(
    "naval-light",
    primary="#8a5a00",
    secondary="#9aa5b1",
    foreground="#1d2733",
    background="#faf7f0",
    surface="#e9e4d6",
    panel="#e9e4d6",
    accent="#8a5a00",
    dark=False,
)

# Each role, in the dark theme and in the light.
ROLES = {
    "bold": ("bold", "bold"),
    "reverse": ("reverse", "reverse"),
    "muted": ("#8f9dad", "#5c6875"),
    "faint": ("#4a5a6e", "#9aa5b1"),
    "accent": ("#f0c060", "#8a5a00"),
    "good": ("#86d08a", "#1e7030"),
    "warn": ("#f2a65a", "#a85000"),
    "bad": ("#ff7b72", "#b3261e"),
    "side0": ("#79b8ff", "#1556b0"),
    "side1": ("#f39ac0", "#a02c6a"),
    "side2": ("#7fd8c8", "#0b6e62"),
    "side3": ("#c8a8f8", "#6a3cb0"),
    "cursor": ("on #27384d", "on #e4dcc4"),
    "hit": ("underline on #7a1f1f", "underline on #ffc9c2"),
    "sea": ("on #12283d", "on #e2eef6"),
    "arc-half": ("on #1a3a40", "on #dcefd8"),
    "arc-full": ("on #235044", "on #c0e4b8"),
    "land": ("#6f7d55", "#b5ac7c"),
    "ashore": ("on #39452f", "on #ddd5ae"),
    "coast": ("#39452f", "#ddd5ae"),
    "inland": ("#414e35", "#d3cba2"),
    "shoal": ("#c9b57a", "#8a7530"),
}

# Rounded to 256 colours, the shades of water would all come out alike.
ROLES_IN_256 = {
    "cursor": ("on color(238)", "on color(187)"),
    "sea": ("on color(17)", "on color(195)"),
    "arc-half": ("on color(23)", "on color(194)"),
    "arc-full": ("on color(29)", "on color(150)"),
    "ashore": ("on color(58)", "on color(180)"),
    "coast": ("color(58)", "color(180)"),
    "inland": ("color(64)", "color(144)"),
}

_ASCII = str.maketrans(
    {
        **dict.fromkeys("╭╮╰╯┏┓┗┛╔╗╚╝╤╧╟╢┼├┤┬┴┌┐└┘", "+"),
        **dict.fromkeys("─┄–—╌", "-"),
        **dict.fromkeys("━═▄▀▁▂▃", "="),
        **dict.fromkeys("│┃║┆▌▐▊▎▏▕", "|"),
        **dict.fromkeys("■█▅▆▇▉▋▍▖▗▘▝▚▞▙▛▜▟", "#"),
        **dict.fromkeys("·…", "."),
        **dict.fromkeys("░▒", ":"),
        **dict.fromkeys("▸→▶", ">"),
        **dict.fromkeys("◂←◀", "<"),
        **dict.fromkeys("↑▲", "^"),
        **dict.fromkeys("↓▼", "v"),
        **dict.fromkeys("↗↙◥◣╱", "/"),
        **dict.fromkeys("↖↘◤◢╲", "\\"),
        **dict.fromkeys("•●", "*"),
        "×": "x",
        "±": "~",
        "≈": "~",
        "○": "o",
        "°": "'",
    }
)


@cache
def style_of(roles: str, dark: bool, base: Style, few_colours: bool = False) -> Style:
    styles = {**ROLES, **ROLES_IN_256} if few_colours else ROLES
    return Style.combine([base, *(Style.parse(styles[role][not dark]) for role in roles.split())])


class AsciiFilter(LineFilter):
    """Swaps our own symbols. The letters of a name such as Möwe are left as typed, if the terminal has them."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._printable(text.translate(_ASCII)), style, control) for text, style, control in segments]

    def _printable(self, text: str) -> str:
        if text.isascii() or self._encoding == "utf-8":
            return text
        return "".join(c if c.encode(self._encoding, "ignore") else "?" * cell_len(c) for c in text)
