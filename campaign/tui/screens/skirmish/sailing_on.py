"""What the end of a battle needs to know of skirmishes.

The dealer and its catalogue are imported only when they are asked for, since a resumed battle must not wait for them.
"""

from functools import partial

from campaign.core.names import counted, listed, short_name
from campaign.service.skirmish import runs
from campaign.theatre.model.records import PERSON, Engagement
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.keys import Key


def note_run(game: Game, ended: Engagement) -> str:
    """Keep the longest run against the computer, and say how this one stands. Blank if there is nothing to say."""
    session, preferences = game.session, launcher(game.shell).preferences
    if not runs.is_skirmish(session, ended) or ended.id != session.world.state.engagements:
        return ""
    if not (wins := runs.wins_so_far(session, ended)):
        return f"The run ends at {counted(ended.id - 1, 'win')}." if ended.id > 1 else ""
    if ended.players != (PERSON, PERSON) and wins > preferences.longest_run:
        preferences.longest_run = wins
        preferences.store()
    run = f"A run of {counted(wins, 'win')}{', your longest yet' if 1 < wins == preferences.longest_run else ''}."
    if not runs.may_sail_on(session, ended):
        return f"{run} There it ends, for no warship is left that can fight."
    return f"{run} {listed(short_name(ship.name) for ship in runs.squadron(session.world, ended))} can sail on."


def run_keys(game: Game, ended: Engagement) -> list[Key]:
    if runs.may_sail_on(game.session, ended):
        return [Key("enter", "sail on", partial(_sail_on, game, ended), repeats=False)]
    if ended.guided:
        return [Key("enter", "fight a skirmish", partial(_deal_afresh, game), repeats=False)]
    return [Key("n", "new skirmish", partial(_deal_afresh, game))] if runs.is_skirmish(game.session, ended) else []


def _sail_on(game: Game, won: Engagement) -> None:
    from campaign.tui.screens.skirmish.offer import offer_next

    offer_next(game, won)


def _deal_afresh(game: Game) -> None:
    from campaign.tui.screens.skirmish.offer import offer_first

    app = launcher(game.shell)
    app.show_menu()
    offer_first(app)
