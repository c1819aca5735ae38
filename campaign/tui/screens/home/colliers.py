"""Going after an enemy's collier that has been traced."""

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.turn_state import Order
from campaign.theatre.views.ship_status import busy_with
from campaign.tui.screens.home.orders import OrdersPage
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import styled


def send_a_fleet_to(game: Game, side: str, anchorage: Harbour) -> None:
    """The nearest is offered first."""
    view = game.view
    armed = (view.fleets[key] for key, ships in view.squadrons.items() if any(s.role == "warship" for s in ships))
    routes = {fleet.id: view.routes(fleet).get(anchorage.area) for fleet in armed if fleet.side == side}
    able = {key: route for key, route in routes.items() if route is not None}
    if not able:
        raise Illegal(f"No warship can get to {anchorage.name}.")
    options = []
    for fleet in (view.fleets[key] for key in sorted(able, key=lambda key: len(able[key]))):
        away = f"{counted(len(able[fleet.id]), 'area')} away" if able[fleet.id] else "here"
        options.append(Option(fleet.id, view.fleet_title(fleet), styled(away, (busy_with(view, fleet), "muted"))))

    def send(fleet: str) -> None:
        game.show_page(OrdersPage(game, fleet, Order("put in", able[fleet], anchorage.id)))

    game.open(Picker("Send", options), send)
