"""Choosing which fleet to send on an errand."""

from collections.abc import Iterable

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.views.ship_status import busy_with
from campaign.tui.screens.home.orders import OrdersPage
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import StyledText, styled


def choose_a_fleet(game: Game, candidates: Iterable[tuple[Fleet, Order, StyledText]]) -> None:
    """Each comes with the order that it would have, and its prospects. The one chosen opens its orders."""
    view = game.view
    options = [
        Option((fleet.id, order), view.fleet_title(fleet), styled(prospect, (busy_with(view, fleet), "muted")))
        for fleet, order, prospect in candidates
    ]
    game.open(Picker("Send", options), lambda chosen: game.show_page(OrdersPage(game, *chosen)))
