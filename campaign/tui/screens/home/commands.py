"""What can be done from any page."""

from collections.abc import Callable
from functools import partial

from campaign.core.figures import read_date, read_number, show_date
from campaign.service.ships import history
from campaign.theatre.roster.open_campaign import MOST_DAYS_A_TURN, MOST_DOCK_RATE
from campaign.theatre.views.ship_status import state_of
from campaign.tui.screens.battle.starting import start_engagement
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.club.looking_back import roster_on_a_date, show_dice_tally
from campaign.tui.screens.club.tracks.commands import minding_marks, track_keys
from campaign.tui.screens.club.umpire_menu import with_the_menu
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships import captains, editing
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key

RECENT_BATTLES = 200


def everywhere(game: Game) -> list[Key]:
    view = game.view
    keys, keeping = [], "Umpire: keep" if view.may_edit else "See the umpire's"
    if view.phase == "orders":
        keys += [Key("w", "", partial(end_turn, game, True), "Wait until something happens")]
        keys += [Key("", "", partial(end_turn, game), "End this turn")]
        keys += [Key("R", "", partial(dock_the_damaged, game), "Send every damaged ship to dock")]
    if view.is_charted:
        from campaign.tui.screens.home.turn_commands import chart_keys

        keys += chart_keys(game)
    else:
        keys += [
            Key("f", "", partial(start_engagement, game), "Fight: send ships into an engagement"),
            Key("a", "", partial(editing.add, game), "Add a ship, a fleet or a side"),
            Key("", "", partial(set_calendar, game), "Set the date, the length of a turn or the dock rate"),
        ]
        if len(view.sides) > 2:
            keys += [Key("W", "", partial(set_relations, game), "Umpire: make war, peace or an alliance")]
    keys = [
        *keys,
        *(
            [Key("t", "", partial(type_result, game), "Type in a result from the table")]
            if view.may_edit or view.engagements
            else ()
        ),
        *([Key("i", "", partial(import_roster, game), "Import a roster from a spreadsheet")] if view.may_edit else ()),
        *([Key("", "", partial(editing.refit, game), "Refit a ship: change her card")] if view.may_edit else ()),
        *track_keys(game),
        Key("x", "", partial(export, game), "Export a report, the roster, ship cards or a dispatch"),
        Key("", "", partial(roster_on_a_date, game), "See the roster as it stood on a date"),
        Key("", "", partial(show_dice_tally, game), "Tally each side's dice against expectation"),
        Key("C", "", partial(captains.list_captains, game), "List the captains"),
        Key("#", "", partial(open_counters, game), f"{keeping} counters, such as points or supplies"),
        Key("N" if view.phase == "over" else "", "", partial(begin_sequel, game), "Begin a sequel with the survivors"),
        Key("n", "", partial(write_note, game), "Write a note"),
        Key("/", "find", partial(find, game), "Find a ship or a battle"),
    ]
    return with_the_menu(game, keys)


def set_relations(game: Game) -> None:
    from campaign.tui.screens.club.powers import choose_a_pair

    choose_a_pair(game)


def dock_the_damaged(game: Game) -> None:
    from campaign.tui.screens.ships import repairs

    repairs.send_all(game)


def type_result(game: Game) -> None:
    from campaign.tui.screens.club import results

    results.type_result(game)


def open_counters(game: Game) -> None:
    from campaign.tui.screens.club import counters

    counters.open_counters(game)


def import_roster(game: Game) -> None:
    from campaign.tui.screens.club.importing import ask_for_a_file

    ask_for_a_file(game)


def begin_sequel(game: Game) -> None:
    from campaign.tui.screens.menu import sequel

    minding_marks(game, partial(sequel.begin_sequel, launcher(game.shell), game.session.path))


def find(game: Game) -> None:
    view = game.view
    options: list[Option[Callable[[], None]]] = [
        Option(
            partial(game.open_history, ship.id),
            view.full_name(ship),
            f"{view.side_name(ship.side)} · {state_of(view, ship)}",
        )
        for ship in view.roster()
    ]
    battles = [*view.engagements.values(), *history.finished_engagements(game.session)[:RECENT_BATTLES]]
    options += [Option(partial(game.open_battle, b.id), b.title, f"{b.place}, {show_date(b.date)}") for b in battles]
    game.open(Picker("Find", options), lambda go: go())


def end_turn(game: Game, wait: bool = False) -> None:
    from campaign.tui.screens.home import turn_commands

    minding_marks(game, partial(turn_commands.end_turn, game, wait), battles_too=False)


def set_calendar(game: Game) -> None:
    minding_marks(game, partial(_calendar_form, game), battles_too=False)


def _calendar_form(game: Game) -> None:
    from campaign.service.home import turns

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

    game.open(Form("Calendar", [today, days, rate], "save", submit))
