"""What can be done from any page."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from campaign.core.figures import read_date, read_number, show_date
from campaign.service import history, roster, turns
from campaign.theatre.notebook import MOST_DAYS_A_TURN, MOST_DOCK_RATE
from campaign.tui.battle.starting import start_engagement
from campaign.tui.dialogs.fields import Text
from campaign.tui.dialogs.form import Form
from campaign.tui.dialogs.picker import Option, Picker
from campaign.tui.game import editing
from campaign.tui.keys import Key

if TYPE_CHECKING:
    from campaign.tui.game.screen import GameScreen

RECENT_BATTLES = 200


def everywhere(game: "GameScreen") -> list[Key]:
    return [
        Key("/", "find", partial(find, game), "Find a ship or a battle"),
        Key("n", "", partial(write_note, game), "Write a note"),
        Key("a", "", partial(editing.add, game), "Add a ship, a fleet or a side"),
        Key("f", "", partial(start_engagement, game), "Fight: send ships into an engagement"),
        Key("w", "", partial(wait, game), "Wait until something happens"),
        Key("", "", partial(end_turn, game), "End this turn"),
        Key("", "", partial(set_calendar, game), "Set the date, the length of a turn or the dock rate"),
    ]


def find(game: "GameScreen") -> None:
    view = game.view
    options: list[Option[Callable[[], None]]] = [
        Option(partial(game.open_history, ship.id), ship.name, f"{view.side_name(ship.side)} · {view.fleet_name(ship)}")
        for ship in view.roster()
    ]
    battles = [*view.engagements.values(), *history.finished_engagements(game.session)[:RECENT_BATTLES]]
    options += [Option(partial(game.open_battle, b.id), b.title, f"{b.place}, {show_date(b.date)}") for b in battles]
    game.shell.open(Picker("Find", options, lambda go: go()))


def write_note(game: "GameScreen", about: str = "", ship: str | None = None, engagement: int | None = None) -> None:
    text = Text("Note", hint="It goes in the news. Your last note greets you when you come back.")

    def submit() -> None:
        roster.write_note(game.session, text.value, ship, engagement)
        game.say("Noted.")

    game.shell.open(Form(f"Note on {about}" if about else "Note", [text], "save", submit))


def end_turn(game: "GameScreen") -> None:
    turns.end_turn(game.session)


def wait(game: "GameScreen") -> None:
    turns.wait(game.session)


def set_calendar(game: "GameScreen") -> None:
    view = game.view
    today = Text("Date", show_date(view.today), "Setting the date mends nothing: only ending a turn does.")
    days = Text("Days a turn", str(view.days_a_turn))
    rate = Text("Dock rate", str(view.dock_rate), "Points that a dock mends, for each ship, each turn.")

    def submit() -> None:
        turns.set_calendar(
            game.session,
            read_date(today.value),
            read_number(days.value, "Days a turn", 1, MOST_DAYS_A_TURN),
            read_number(rate.value, "The dock rate", 1, MOST_DOCK_RATE),
        )

    game.shell.open(Form("Calendar", [today, days, rate], "save", submit))
