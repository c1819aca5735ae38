"""Going after an enemy's collier that has been traced."""

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.turn_state import Order
from campaign.tui.screens.home.sending import choose_a_fleet
from campaign.tui.screens.shared.page import Game


def send_a_fleet_to(game: Game, side: str, anchorage: Harbour) -> None:
    """The nearest is offered first."""
    view = game.view
    armed = (view.fleets[key] for key, ships in view.squadrons.items() if any(s.role == "warship" for s in ships))
    routes = {fleet.id: view.routes(fleet).get(anchorage.area) for fleet in armed if fleet.side == side}
    able = {key: route for key, route in routes.items() if route is not None}
    if not able:
        raise Illegal(f"No warship can get to {anchorage.name}.")
    nearest_first = sorted(able.items(), key=lambda way: len(way[1]))
    choose_a_fleet(
        game, ((view.fleets[key], Order("put in", route, anchorage.id), _away(route)) for key, route in nearest_first)
    )


def _away(route: tuple[str, ...]) -> str:
    return f"{counted(len(route), 'area')} away" if route else "here"
