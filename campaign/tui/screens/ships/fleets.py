"""Splitting, joining and renaming fleets."""

from functools import partial

from campaign.core.errors import Illegal
from campaign.service.home import fleet_orders
from campaign.theatre.model.records import Fleet, Ship
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker


def regroup(game: Game, moving: Ship | Fleet) -> None:
    """Move a ship, or a whole fleet, to another fleet in the same place."""
    view, session = game.view, game.session
    fleet = view.fleets[moving.fleet] if isinstance(moving, Ship) else moving
    squadron = view.squadrons.get(fleet.id, [])
    ships = [ship.id for ship in squadron if isinstance(moving, Fleet) or ship.id == moving.id]
    options = [
        Option(partial(fleet_orders.join, session, ships, other.id), f"Join {other.name}", "and follow its orders")
        for other in map(view.fleets.__getitem__, view.squadrons)
        if other.id != fleet.id and (other.side, other.area, other.harbour) == (fleet.side, fleet.area, fleet.harbour)
    ]
    if len(ships) < len(squadron):
        options.append(Option(partial(fleet_orders.split, session, ships), "Split off", "as a fleet of her own"))
    if not ships or not options:
        raise Illegal(f"There is no other fleet where {moving.name} is.", "Fleets join only in one place.")
    game.open(Picker(moving.name, options), lambda act: act())


def rename(game: Game, fleet: Fleet) -> None:
    name = Text("Name", fleet.name)
    game.open(
        Form(f"Rename {fleet.name}", [name], "save", lambda: fleet_orders.rename(game.session, fleet.id, name.value))
    )
