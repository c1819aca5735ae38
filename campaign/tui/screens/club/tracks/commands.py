"""The ways in to the grid and the columns, which are imported only when they are opened."""

from collections.abc import Callable
from functools import partial

from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.keys import Key


def open_grid(game: Game, free_ships: bool = False) -> None:
    """That of a battle which is waiting, if there is one, unless that of the `free_ships` is wanted."""
    from campaign.tui.screens.club.tracks.grid import GridPage

    if game.view.engagements and not free_ships:
        game.open_battle(next(iter(game.view.engagements)))
    else:
        game.show_page(GridPage(game))


def open_columns(game: Game) -> None:
    from campaign.tui.screens.club.tracks.columns import ColumnsPage

    game.show_page(ColumnsPage(game))


def minding_marks(game: Game, go_on: Callable[[], object], battles_too: bool = True) -> None:
    """For what would leave out marks that are not entered yet. A waiting battle keeps its own date."""
    if game.view.rules.template:
        from campaign.tui.screens.club.tracks.unentered import after_the_marks

        after_the_marks(game, go_on, partial(open_grid, game, free_ships=True), battles_too)
    else:
        go_on()


def track_keys(game: Game) -> list[Key]:
    view, keys = game.view, []
    if view.rules.template and view.rules.columns and (view.may_edit or view.engagements):
        keys.append(Key("G", "", partial(open_grid, game), "Fill in the grid of ships and tracks, at the table"))
    if view.rules.template and view.may_edit:
        keys.append(Key("c", "", partial(open_columns, game), "See and change the columns of a ship's card"))
    return keys
