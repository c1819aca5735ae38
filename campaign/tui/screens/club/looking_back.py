"""The roster on a past date, and the tally of dice."""

from functools import partial

from campaign.core.dice import count_dice
from campaign.core.figures import read_date, show_date
from campaign.service.ships import history
from campaign.theatre.model.view import View
from campaign.theatre.views.dice_tally import DiceTally
from campaign.tui.screens.shared.cards import colour_of, hull_gauge, hull_width
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.reader import Reader
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, StyledText, bar, columns, side_role, styled, wrap


def roster_on_a_date(game: Game) -> None:
    day = Text("Date", show_date(game.view.today), "The roster at the end of that day, with later corrections.")

    def show(then: View) -> None:
        game.open(Reader(f"The roster on {show_date(then.today)}", partial(_roster_lines, then)))

    def submit() -> View:
        return history.view_on(game.session, game.view, read_date(day.value))

    game.open(Form("The roster as it stood", [day], "show", submit), show)


def _roster_lines(view: View, width: int) -> list[Line]:
    lines, figures = [], hull_width(view)
    for ship in view.roster():
        guns = ", ".join(view.rules.batteries(ship.card, ship.damage))
        cells: list[StyledText] = [
            (ship.name, colour_of(view, ship.side)),
            view.side_name(ship.side),
            hull_gauge(view, ship),
        ]
        cells += [
            f"{view.hull(ship)}/{view.hull_max(ship)}",
            (guns, "muted") if ship.fate == "afloat" else ("destroyed" if ship.role == "fort" else ship.fate, "bad"),
        ]
        lines.append(columns(cells, [18, 11, LONGEST_GAUGE + 1, -figures, width - LONGEST_GAUGE - figures - 34]))
    return lines or [styled("There were no ships then.")]


def show_dice_tally(game: Game) -> None:
    from campaign.service.club import exporting

    def show(sides: list[DiceTally]) -> None:
        game.open(Reader("Dice against expectation", partial(_tally_lines, sides)))

    game.shell.work("Counting", lambda: exporting.dice_tally(game.session), show)


def _tally_lines(sides: list[DiceTally], width: int) -> list[Line]:
    lines: list[Line] = []
    for number, side in enumerate(sides):
        hits = (
            f"Of those rolled to hit, {side.hits} did, where {side.expected_hits:.1f} were to be expected."
            if side.expected_hits
            else ""
        )
        lines += wrap(styled((side.side, f"bold {side_role(number)}"), f": {side.verdict}."), width)
        lines += wrap((f"{count_dice(side.dice)}, averaging {side.mean:.2f} against 3.50. {hits}", "muted"), width)
        most = max(side.faces.values())
        lines += [
            styled(f" {face} ", bar(side.faces[face] / most, 40, side_role(number)), f" {side.faces[face]}")
            for face in range(1, 7)
        ]
        lines.append([])
    return lines[:-1] or [styled("No dice have been rolled in a battle yet.")]
