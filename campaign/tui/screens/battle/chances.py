"""The chances of a battle, as bars that settle while more games are played."""

from typing import TYPE_CHECKING

from campaign.core.names import counted
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.tui.toolkit.dialogs.reader import Reader
from campaign.tui.toolkit.shell import Shell, is_cancelled
from campaign.tui.toolkit.styled_text import Line, StyledText, bar, columns, side_role, tinted, wrap

if TYPE_CHECKING:
    from campaign.service.battle.simulation import Simulation

LOOK_AGAIN = 0.25
"""In seconds."""
ROUGH = 20
"""With fewer games, a share is given as the range in which it lies, since "100%" would mislead."""


class Chances(Reader):
    def __init__(self, setup: AnySetup, position: object, terms: str = "") -> None:
        super().__init__("What are my chances?", self._lines)
        self._setup, self._position, self._games = setup, position, 0
        battle = battle_rules(rule_set(setup.rules)).begin(setup)
        self._notes = terms, battle.at_a_glance(battle.opening() if position is None else position)
        self._latest: Simulation | None = None
        self._shown: Simulation | None = None

    def on_mount(self) -> None:
        # A widget's worker is cancelled when the widget goes. Keys would wait for one that was the screen's.
        self._scroll.run_worker(self._play, thread=True)
        self.set_interval(LOOK_AGAIN, self._show_latest)

    def _play(self) -> None:
        from campaign.service.battle.chances import chances, games_wanted

        self._games = games_wanted(self._setup)
        for answer in chances(self._setup, self._position, lambda: not is_cancelled()):
            self._latest = answer

    def _show_latest(self) -> None:
        if self._latest is not self._shown:
            self._shown = self._latest
            self._scroll.make_again()

    def _lines(self, width: int) -> list[Line]:
        """Every row is there from the start, so that the box keeps its size."""
        result, setup, wide = self._shown, self._setup, width - 48
        games, widths = len(result.games) if result else 0, [20, wide, -11, -14]
        outcomes: list[tuple[int | None, str, str]] = [
            (n, f"Won by {side.name}", side_role(n)) for n, side in enumerate(setup.sides)
        ]
        lines = []
        for winner, label, roles in [*outcomes, (None, "A draw", "muted")]:
            wins = result.wins[winner] if result else 0
            figure = (_share(result, wins) if result else "", "bold")
            lines.append(columns([(label, roles), bar(wins / max(1, games), wide, roles), figure, ""], widths))
        state = f"{games} of {self._games} games so far" if games < self._games else counted(games, "game")
        note = f"{state}, with easy captains and the present damage."
        lines += [[], *(line for words in self._notes if words for line in wrap(words, width))]
        lines += [*wrap((note if games else "Playing the first game.", "muted"), width), []]
        lines.append(tinted(columns(["", "Hull lost by the end", "", "Sunk or taken"], widths), "muted"))
        prospects = result.prospects if result else []
        for index, ship in enumerate(setup.ships):
            cells: list[StyledText] = [bar(0, wide, "bad"), "", ""]
            if result:
                *_, hull, lost, margin, beaten = prospects[index]
                mean = f"{lost:.1f} ±{margin:.1f}" if games >= ROUGH else f"~{lost:.1f}"
                cells = [bar(lost / hull, wide, "bad", "■"), mean, _share(result, beaten)]
            lines.append(columns([(setup.full_name(index), side_role(ship.side)), *cells], widths))
        return [*lines, [], *wrap(("A range, or ±, is the 95% margin of error.", "muted"), width)]


def _share(result: "Simulation", count: int) -> str:
    if len(result.games) >= ROUGH:
        return f"{count / len(result.games):.0%} ±{result.margin(count):.0%}"
    least, most = result.bounds(count)
    return f"{100 * least:.0f} to {most:.0%}"


def show_chances(app: Shell, setup: AnySetup, position: object = None, terms: str = "") -> None:
    app.open(Chances(setup, position, terms))
