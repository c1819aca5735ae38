"""Telling the player of his losses. What a service record needs is loaded only when there is one to show."""

from collections.abc import Callable

from textual.screen import Screen

from campaign.service.ships.history import the_lost
from campaign.theatre.model.records import PERSON, UMPIRE
from campaign.theatre.model.view import Known, View
from campaign.tui.screens.shared.page import Game

MOST_OBITUARIES = 2
"""In a row. A heavier loss is left to the roll of honour."""


class Mourning:
    """Which losses the player has been told of."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._told = {ship.id for ship in the_lost(game.view)}

    def next_obituary(self, then: Callable[[], None]) -> Screen[None] | None:
        game, view = self._game, self._game.view
        lost = the_lost(view)
        self._told &= {ship.id for ship in lost}
        fresh = [ship for ship in lost if ship.id not in self._told and _is_mourned(view, ship)]
        if len(fresh) > MOST_OBITUARIES:
            self._told |= {ship.id for ship in fresh}
            game.say(f"{len(fresh)} ships are lost. The roll of honour has them: press 3, then H.")
            return None
        for ship in fresh:
            from campaign.tui.screens.ships.career.obituaries import obituary_if_due

            self._told.add(ship.id)
            if obituary := obituary_if_due(game, ship.id, then):
                return obituary
        return None


def _is_mourned(view: View, ship: Known) -> bool:
    if view.side:
        return ship.first_side == view.side
    return view.viewer == UMPIRE and ship.first_side in view.sides and view.sides[ship.first_side].player == PERSON


def show_the_roll(game: Game) -> None:
    from campaign.tui.screens.ships.career.obituaries import RollOfHonour

    game.show_page(RollOfHonour(game))
