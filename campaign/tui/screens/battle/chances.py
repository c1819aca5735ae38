"""The chances of a battle, as bars."""

from functools import partial
from typing import TYPE_CHECKING

from textual.worker import get_current_worker

from campaign.rules.ruleset import AnySetup
from campaign.tui.toolkit.dialogs.reader import Reader
from campaign.tui.toolkit.shell import Shell, is_cancelled
from campaign.tui.toolkit.styled_text import Line, StyledText, bar, columns, side_role, tinted, wrap

if TYPE_CHECKING:
    from campaign.service.battle.simulation import Simulation


def show_chances(app: Shell, setup: AnySetup, position: object = None) -> None:
    from campaign.service.battle.chances import chances

    def show(result: "Simulation") -> None:
        app.open(Reader("What are my chances?", partial(_lines, result)))

    def go_on(share: float) -> bool:
        get_current_worker().description = f"Playing it out, {share:.0%}"
        return not is_cancelled()

    app.work("Playing it out", lambda: chances(setup, position, go_on), show)


def _lines(result: "Simulation", width: int) -> list[Line]:
    games, wins, wide = len(result.games), result.wins, width - 48
    widths = [20, wide, -11, -14]
    outcomes: list[tuple[int | None, str, str]] = [
        (n, f"Won by {side}", side_role(n)) for n, side in enumerate(result.sides)
    ]
    lines = []
    for winner, label, roles in [*outcomes, (None, "A draw", "muted")]:
        figure = f"{wins[winner] / games:.0%} ±{result.margin(wins[winner]):.0%}"
        lines.append(columns([(label, roles), bar(wins[winner] / games, wide, roles), (figure, "bold"), ""], widths))
    lines += [[], tinted(columns(["", "Hull lost by the end", "", "Sunk or taken"], widths), "muted")]
    for ship, side, hull, lost, margin, beaten in result.prospects:
        cells: list[StyledText] = [(ship, side_role(side)), bar(lost / hull, wide, "bad"), f"{lost:.1f} ±{margin:.1f}"]
        lines.append(columns([*cells, f"{beaten / games:.0%} ±{result.margin(beaten):.0%}"], widths))
    note = (
        f"From {games} games, with their present damage and easy captains on both sides. ± is the 95% margin of error."
    )
    return [*lines, [], *wrap((note, "muted"), width)]
