"""Keys are declared once, by whatever they act on. The key bar, the command list and the help all read them."""

from collections.abc import Callable
from typing import NamedTuple

UP, DOWN, LEFT, RIGHT = "up k", "down j", "left h", "right l"
BACK = "escape backspace"

_CAPTIONS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "tab": "Tab",
    "delete": "Del",
}


class Key(NamedTuple):
    keys: str
    """The keys that do it, the usual one first. A command with none is reached through `:`."""
    label: str
    """For the key bar. A key with no label is left off it."""
    run: Callable[[], object]
    title: str = ""
    """For the command list and the help. A key with no title is left out of them."""

    repeats: bool = True
    """False for an Enter that must be a fresh press, so that holding it never runs past a result unseen."""

    @property
    def caption(self) -> str:
        first = self.keys.partition(" ")[0]
        return _CAPTIONS.get(first, first)
