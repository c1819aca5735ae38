"""The action so far, a line or two for each turn."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import dropwhile

from campaign.play.fights import Fight
from campaign.rules.narration.ending import aim_of, unusual_options
from campaign.rules.narration.summary import Turn
from campaign.rules.ruleset import Rules
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.scrolling import ScrollPanel
from campaign.tui.toolkit.styled_text import Line, side_role, styled, wrap

ROOM_FOR_A_BRIEFING = 10


def briefing(rules: Rules, fight: Fight, width: int) -> list[Line]:
    """What each side must do comes first, since a small screen may cut the rest."""
    battle, lines = fight.battle, list[Line]()
    terms = [aim_of(rules, battle, side) for side in (0, 1)]
    if terms[0] == terms[1]:
        lines += wrap(f"To win, {terms[0]}.", width)
    for number, side in enumerate(battle.setup.sides if terms[0] != terms[1] else ()):
        lines += wrap(styled((side.name, side_role(number)), f" must {terms[number]}."), width, 1)
    lines += wrap((fight.engagement.briefing, "muted"), width) if fight.engagement.briefing else []
    for name, about in unusual_options(rules, battle).items():
        lines += wrap(styled(f"{name}: ", (f"{about}.", "muted")), width, 1)
    return lines + (wrap((battle.remark, "muted"), width) if battle.remark else [])


def turn_lines(turn: Turn, width: int, digits: int = 1) -> list[Line]:
    first, *rest = wrap(turn.gist, width - digits - 1)
    return [styled((f"{turn.number:>{digits}} ", "muted"), first), *(styled(" " * (digits + 1), line) for line in rest)]


class StoryPanel(ScrollPanel):
    """The briefing, and under it the turns. It shows its end, unless it has been scrolled back."""

    def __init__(self) -> None:
        super().__init__(id="story", classes="box")
        self._turns: Sequence[Turn] = ()
        self._preface: Callable[[int], list[Line]] = lambda width: []
        self._jump = False

    def show(self, turns: Sequence[Turn], preface: Callable[[int], list[Line]]) -> None:
        self._turns, self._preface, self._jump = turns, cache(preface), True
        self._told = cache(lambda index, width: turn_lines(turns[index], width, len(str(turns[-1].number))))

    def _opening(self, width: int) -> list[Line]:
        return [] if self._turns and self.size.height < ROOM_FOR_A_BRIEFING else self._preface(width - 1)

    def count(self, width: int) -> int:
        return len(self._opening(width)) + len(self._turns)

    def item(self, index: int, width: int) -> list[Line]:
        preface = self._opening(width)
        return [preface[index]] if index < len(preface) else self._told(index - len(preface), width - 1)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """It never starts in the middle of a turn."""
        if self._turns and len(last := self._told(len(self._turns) - 1, width - 1)) > height:
            return last[:height]
        return list(dropwhile(lambda line: self._turns and line and line[0][0].isspace(), super().draw(width, height)))

    def wanted_top(self, height: int) -> int:
        jump, self._jump = self._jump, False
        return self.top if not jump else self.count(self.size.width) if self._turns else 0

    def on_resize(self) -> None:
        self._jump = True

    def keys(self, label: str = "scroll") -> list[Key]:
        return super().keys(label)
