"""Keys are declared once, by whatever they act on. The key bar, the command list and the help all read them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

UP, DOWN, LEFT, RIGHT = "up k", "down j", "left h", "right l"
BACK = "escape backspace"
TO_THE_END = 10**9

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


def moving_keys(step: Callable[[int], object], label: str = "", page: int = 10, ends: bool = False) -> list[Key]:
    """Up and down a list, by a line or a page. Home and End are left free unless `ends`."""
    far = {"pageup": -page, "pagedown": page} | ({"home": -TO_THE_END, "end": TO_THE_END} if ends else {})
    near = [Key(UP, label, partial(step, -1)), Key(DOWN, label, partial(step, 1))]
    return near + [Key(keys, "", partial(step, by)) for keys, by in far.items()]
