"""The panes that are the same under every rule set."""

from collections.abc import Callable

from campaign.play.fights import Fight
from campaign.rules.narration.words import spelled_out
from campaign.rules.registry import rule_set
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, bar, wrap


class Waiting(DecisionPane):
    """Before the battle begins, or while only the computer has anything to decide."""

    def __init__(self, fight: Fight, first_words: str) -> None:
        self._fight, self._first_words = fight, first_words
        self.verb = "let the computer move" if fight.steps else "begin"
        self.topic = "A turn"
        setup = fight.battle.setup
        self._edition = setup.edition if len(rule_set(setup.rules).editions) > 1 else setup.rules

    def titles(self) -> tuple[str, str]:
        return "The computer's move" if self._fight.steps else "Before you begin", self._edition

    def draw(self, width: int, height: int) -> list[Line]:
        watching = "Enter lets the computer play on. Press p to take a side yourself."
        return wrap(watching if self._fight.steps else self._first_words, width)

    def status(self) -> str:
        return "computer to move" if self._fight.steps else "ready"


class Replay(DecisionPane):
    """Steps through a battle that is over. Step 0 is the opening position."""

    topic = "A ship's history"

    def __init__(self, fight: Fight, step: int, moved: Callable[[], None]) -> None:
        self._fight, self._moved = fight, moved
        self._stops = [0, *(s.number for s in fight.steps if s.events)]
        self.step = min(step, len(fight.steps))

    def titles(self) -> tuple[str, str]:
        return "Replay", f"step {sum(stop <= self.step for stop in self._stops) - 1} of {len(self._stops) - 1}"

    def draw(self, width: int, height: int) -> list[Line]:
        steps = self._fight.steps
        lines = [bar(self.step / max(1, len(steps)), width, "accent")]
        lines += wrap(f"{spelled_out(steps[self.step - 1].choice)}." if self.step else "Before the first turn.", width)
        return lines + (wrap(("The end. Press r for the result.", "accent"), width) if self.step == len(steps) else [])

    def status(self) -> str:
        return "replay"

    def keys(self) -> list[Key]:
        turns = [1] + [self._fight.battle.turn(step.position) for step in self._fight.steps]
        starts = [n for n in range(len(turns)) if n in (0, len(turns) - 1) or turns[n] != turns[n - 1]]
        return [
            Key(LEFT, "step", lambda: self._go(self._stops, -1), "Step back"),
            Key(f"{RIGHT} enter space", "step", lambda: self._go(self._stops, 1), "Step on"),
            Key(UP, "turn", lambda: self._go(starts, -1), "Back a turn"),
            Key(DOWN, "turn", lambda: self._go(starts, 1), "On a turn"),
            Key("home", "", lambda: self._go(self._stops[:1], -1), "To the start"),
            Key("end", "", lambda: self._go(self._stops[-1:], 1), "To the end"),
        ]

    def _go(self, stops: list[int], way: int) -> None:
        self.step = next((stop for stop in stops[::way] if (stop - self.step) * way > 0), self.step)
        self._moved()
