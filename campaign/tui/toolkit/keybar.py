"""The bottom line, which shows the keys that work now."""

from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, spread, styled, width_of

ALWAYS_SHOWN = (":", "?")


def _caption(keys: list[Key]) -> str:
    captions = [key.caption for key in keys]
    return ("" if all(len(caption) == 1 for caption in captions) else "/").join(captions)


class KeyBar(Panel):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Key] = []
        self._ends: list[tuple[int, str]] = []

    def draw(self, width: int, height: int) -> list[Line]:
        # Keys with one label, such as the two that turn her, share an entry.
        entries: dict[str, list[Key]] = {}
        for key in self.shown:
            entries.setdefault(key.label, []).append(key)
        drawn = [
            (keys[0].keys.split()[0], styled(" ", (_caption(keys), "accent bold"), f" {label} "))
            for label, keys in entries.items()
        ]
        right = [entry for entry in drawn if entry[0] in ALWAYS_SHOWN]
        room = width - sum(width_of(text) for _, text in right) - 1
        line: Line = []
        self._ends = []
        for name, text in drawn:
            if name not in ALWAYS_SHOWN and width_of(line) + width_of(text) <= room:
                line += text
                self._ends.append((width_of(line), name))
        self._ends.append((room + 1, ""))
        for name, text in right:
            self._ends.append((self._ends[-1][0] + width_of(text), name))
        return [spread(line, styled(*(text for _, text in right)), width)]

    def clicked(self, x: int, y: int, twice: bool) -> None:
        if name := next((name for end, name in self._ends if x < end), ""):
            self.shell.press_soon(name)
