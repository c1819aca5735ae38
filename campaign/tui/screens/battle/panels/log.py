"""Reports with their dice drawn beneath, and the dialog that has every one of them."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from campaign.rules.narration.dice import Die, Reading
from campaign.rules.narration.reports import Narrator, Report, Weight
from campaign.rules.narration.summary import Turn
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, LEFT, RIGHT, Key
from campaign.tui.toolkit.scrolling import Scroll
from campaign.tui.toolkit.styled_text import NO_BREAK, Line, StyledText, fit, rule, styled, tinted, width_of, wrap

WIDE = 46
LABEL, SHORT_LABEL = 21, 10


def _die(die: Die) -> Line:
    """One that failed is dim, and in brackets for a screen with no colour."""
    tile = (f"({die.face})", "muted") if die.failed else (f"{NO_BREAK}{die.face}{NO_BREAK}", "accent reverse bold")
    return styled(("+" if die.extra else "", "muted"), tile, " ")


def dice_lines(readings: Iterable[Reading], width: int) -> list[Line]:
    lines: list[Line] = []
    for reading in readings:
        label, column = (reading.label, LABEL) if width >= WIDE else (reading.short_label, SHORT_LABEL)
        head = fit((label, "muted"), min(width // 2 + 2, max(column, width_of(label) + 1)))
        result = (reading.result.replace(" ", NO_BREAK), "bold" if reading.score else "")
        first, *rest = wrap(styled(*map(_die, reading.dice), result), width - width_of(head))
        lines += [styled(head, first), *(styled(" " * width_of(head), line) for line in rest)]
    return lines


def sentence_lines(words: StyledText, width: int, bold: bool = False) -> list[Line]:
    return wrap(tinted(words, "bold") if bold else words, width, 1)


def report_lines(report: Report, width: int) -> list[Line]:
    return sentence_lines(report.sentence, width, report.weight <= Weight.HIT)


def workings(narrator: Narrator, report: Report, width: int, in_full: bool = True) -> list[Line]:
    """What goes under a report's sentence. In full, it goes battery by battery."""
    lines = [] if in_full else dice_lines(narrator.dice_together(report), width - 1)
    lines += wrap((report.particulars, "muted"), width - 1) if in_full and report.particulars else []
    for event in report.events if in_full else ():
        if source := narrator.source(event):
            lines += wrap((source, "muted"), width - 1)
        lines += dice_lines(narrator.dice(event), width - 1)
    return [styled(" ", line) for line in lines]


class _Turns(Scroll):
    def __init__(self, narrator: Narrator, turns: Sequence[Turn], first: int) -> None:
        super().__init__(self._lay_out)
        self._narrator, self._turns = narrator, turns
        self._starts: dict[int, int] = {}
        self._jump: int | None = first

    def _lay_out(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for turn in self._turns:
            self._starts[turn.number] = len(lines)
            lines.append(rule((f"Turn {turn.number}", "accent"), width))
            for report in turn.reports:
                lines += report_lines(report, width) + workings(self._narrator, report, width)
        return lines or [[("No die has been rolled yet.", "muted")]]

    def wanted_top(self, height: int) -> int:
        jump, self._jump = self._jump, None
        return self.top if jump is None else self._starts.get(jump, 0)

    def step_a_turn(self, way: int) -> None:
        starts = list(self._starts.values())[::way]
        self.step(next((start - self.top for start in starts if (start - self.top) * way > 0), 0))


class EveryDie(Dialog[None]):
    """The whole log. It opens at the last turn in which there was an attack."""

    def __init__(self, narrator: Narrator, turns: Sequence[Turn]) -> None:
        super().__init__("Every die: those in brackets failed, and + marks one that a six earned")
        fought = (turn.number for turn in reversed(turns) if any(report.is_an_attack for report in turn.reports))
        self._log = _Turns(narrator, turns, next(fought, turns[-1].number if turns else 0))

    def body(self) -> Iterable[Widget]:
        yield self._log

    def buttons(self) -> dict[str, str]:
        return {"escape": "close"}

    def keys(self) -> list[Key]:
        return [
            Key(f"{BACK} enter d D q", "close", self.close),
            *self._log.keys("scroll"),
            Key(LEFT, "turn", lambda: self._log.step_a_turn(-1)),
            Key(RIGHT, "turn", lambda: self._log.step_a_turn(1)),
        ]
