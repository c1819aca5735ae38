"""The panel that holds the board, and plays the show on it."""

from collections.abc import Sequence
from time import monotonic

from textual.timer import Timer

from campaign.rules.battle import Step
from campaign.theatre.model.records import BattleStep
from campaign.tui.boards.interface import AnyBoard, DecisionPane
from campaign.tui.boards.show.script import Moment, Script, at_rest
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line

SPEEDS = {"normal": 1.0, "fast": 0.5, "slow": 2.0, "off": 0.0}
"""How long the show takes at each speed."""
FRAMES_A_SECOND = 20


class BoardPanel(Panel):
    ALLOW_SELECT = False

    _board: AnyBoard
    _pane: DecisionPane
    _rest: Moment

    def __init__(self) -> None:
        super().__init__(classes="box")
        self._script: Script | None = None
        self._shown: Moment | None = None
        """The moment that the show has reached, while there is one."""
        self._began = 0.0
        self._timer: Timer | None = None
        self._steps_shown = 0

    def present(self, board: AnyBoard, pane: DecisionPane, steps: Sequence[BattleStep], seen: int | None) -> None:
        """Show the battle after these steps. The player has watched the first `seen`, or all if it is None."""
        self._board, self._pane = board, pane
        played = [Step(board.battle.opening(), ()), *(Step(step.position, step.events) for step in steps)]
        first = len(steps) if seen is None else max(0, seen)
        position = played[-1].position
        self._rest = at_rest(position, played[1:], first, board.battle.turn(position))
        # Stepping back through a replay shows nothing again.
        going_on, self._steps_shown = len(steps) > self._steps_shown, len(steps)
        self._stop()
        if going_on and self.is_mounted and self.app.animation_level != "none":
            self._start(Script(played[first].position, played[first + 1 :], SPEEDS[self._speed]))

    @property
    def is_playing(self) -> bool:
        return self._script is not None

    @property
    def _speed(self) -> str:
        speed = launcher(self).preferences.show_speed
        return speed if speed in SPEEDS else "normal"

    def _start(self, script: Script) -> None:
        if script.seconds:
            self._script, self._shown, self._began = script, script.at(0), monotonic()
            self._timer = self.set_interval(1 / FRAMES_A_SECOND, self._next_frame)
            self.shell.begin_interlude(self._stop)
            self.entitle(self._titles[0], "any key skips · v sets the speed")

    def _next_frame(self) -> None:
        if script := self._script:
            self._shown = script.at(monotonic() - self._began)
            self.redraw()
            if not self._shown:
                self.shell.call_later(self.shell.end_interlude, self._stop)

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self.entitle(self._titles[0])
        self._script = self._shown = self._timer = None

    def view_keys(self) -> list[Key]:
        """Those that change how the board is shown."""
        return [*self._board.keys(), Key("v", "", self._change_speed, "Speed of the show: normal, fast, slow or off")]

    def _change_speed(self) -> None:
        names, preferences = list(SPEEDS), launcher(self).preferences
        preferences.show_speed = names[(names.index(self._speed) + 1) % len(names)]
        preferences.store()
        self.shell.say(f"The show is {preferences.show_speed}. Press v again to change it.")

    def draw(self, width: int, height: int) -> list[Line]:
        position = self._rest.round.after
        return self._board.draw(self._shown or self._rest, position, self._pane, (width, height), self.shell.paints)

    def clicked(self, x: int, y: int, twice: bool) -> None:
        self._board.clicked(self._rest.round.after, self._pane, x, y)
