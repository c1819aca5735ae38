"""Step 1 of a turn: gales."""

from campaign.core.dice import Roll
from campaign.core.ledger import HULL, Entry
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent


def roll_weather(draft: Draft) -> set[str]:
    """Returns the areas that have a gale."""
    world = draft.world
    stormy = (area.id for area in world.chart.areas.values() if area.stormy)
    gales = {area for area in stormy if draft.roll("gale", area) >= world.chart_rules.numbers.gale_on}
    for fleet in [fleet for fleet in world.sailing_fleets() if fleet.area in gales and not fleet.harbour]:
        place = world.chart.areas[fleet.area].name
        for ship in world.squadron(fleet.id):
            spare = world.rules.hull(ship.card, ship.damage) - world.rules.critical_point(ship.card)
            if spare > 1 and draft.roll("gale damage", ship.id) == 1:
                draft.enter(Entry(ship.id, world.state.date, HULL, -1, "gale", place, rolls=(Roll("gale", (1,)),)))
                draft.tell(ShipEvent("gale", (ship.id,), fleet.area), ship.side, ship.id)
    return gales
