"""Themes, the colour of each role, and ASCII mode."""

from functools import lru_cache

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
    variables={
        "text-primary": "#f0c060",
        "text-success": "#86d08a",
        "text-warning": "#f2a65a",
        "text-error": "#ff7b72",
        "muted": "#8f9dad",
        "faint": "#4a5a6e",
        "cursor": "#27384d",
    },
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
    variables={
        "text-primary": "#8a5a00",
        "text-success": "#1e7030",
        "text-warning": "#a85000",
        "text-error": "#b3261e",
        "muted": "#5c6875",
        "faint": "#9aa5b1",
        "cursor": "#e4dcc4",
    },
)

# The roles that follow the theme, by its variables.
THEMED_ROLES = {
    "bold": "bold",
    "reverse": "reverse",
    "muted": "{muted}",
    "faint": "{faint}",
    "accent": "{text-primary}",
    "good": "{text-success}",
    "warn": "{text-warning}",
    "bad": "{text-error}",
    "cursor": "on {cursor}",
}

# Each of these has a colour for dark themes and one for light.
ROLES = {
    "side0": ("#79b8ff", "#1556b0"),
    "side1": ("#f39ac0", "#a02c6a"),
    "side2": ("#7fd8c8", "#0b6e62"),
    "side3": ("#c8a8f8", "#6a3cb0"),
    "side4": ("#d6c58c", "#6f5f14"),
    "side5": ("#b8dc6e", "#4c6e08"),
}

# Rounded to 256 colours, the cursor would come out like the background.
ROLES_IN_256 = {
    "cursor": ("on color(238)", "on color(187)"),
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
        **dict.fromkeys("↓▼▾", "v"),
        **dict.fromkeys("↗↙◥◣╱", "/"),
        **dict.fromkeys("↖↘◤◢╲", "\\"),
        **dict.fromkeys("•●", "*"),
        "×": "x",
        "±": "~",
        "≈": "~",
        "○": "o",
        "◎": "@",
        "◆": "&",
        "◇": "%",
        "□": "0",
        "▽": "v",
        "°": "'",
    }
)


def own_variables(theme: Theme) -> dict[str, str]:
    """The variables that Textual's themes lack, mixed from their text and background."""
    colours = theme.to_color_system().generate()
    paper, ink = Color.parse(colours["background"]), Color.parse(colours["foreground"])
    shares = {"muted": 0.68, "faint": 0.35, "cursor": 0.16}
    return {name: paper.blend(ink, share, 1).hex6 for name, share in shares.items()}


class Colours:
    """The style of each role, in one theme."""

    def __init__(self, theme: Theme, few_colours: bool) -> None:
        variables = {**theme.to_color_system().generate(), **own_variables(theme), **theme.variables}
        # A variable may end in an opacity, which a terminal has not.
        opaque = {name: value[: len("#rrggbb")] for name, value in variables.items()}
        pairs = {**ROLES, **ROLES_IN_256} if few_colours else ROLES
        self._roles = {role: style.format_map(opaque) for role, style in THEMED_ROLES.items()}
        self._roles |= {role: dark if theme.dark else light for role, (dark, light) in pairs.items()}
        self.style = lru_cache(maxsize=4096)(self._style)

    def _style(self, roles: str, base: Style | None = None) -> Style:
        """A picture's roles are colours, such as `#f0c060 on#173a58`."""
        styles = (role.replace("on#", "on #") if "#" in role else self._roles[role] for role in roles.split())
        return Style.combine([base or Style(), *map(Style.parse, styles)])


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
