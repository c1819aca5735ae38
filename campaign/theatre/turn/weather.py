"""Step 1 of a turn: gales."""

from campaign.core.dice import Roll
from campaign.core.ledger import HULL, Entry
from campaign.theatre.model.chart import Area
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent, WoundEvent
from campaign.theatre.model.influences import amount, weak_scars
from campaign.theatre.model.records import Ship


def roll_weather(draft: Draft) -> set[str]:
    """Returns the areas that have a gale."""
    world = draft.world
    stormy = (area.id for area in world.chart.areas.values() if area.stormy)
    gales = {area for area in stormy if draft.roll("gale", area) >= world.chart_rules.numbers.gale_on}
    for fleet in [fleet for fleet in world.sailing_fleets() if fleet.area in gales and not fleet.harbour]:
        for ship in world.squadron(fleet.id):
            _ride_out(draft, ship, world.chart.areas[fleet.area])
    return gales


def _ride_out(draft: Draft, ship: Ship, area: Area) -> None:
    world, today = draft.world, draft.world.state.date
    spare = world.rules.hull(ship.card, ship.damage) - world.rules.critical_point(ship.card)
    if spare > 1 and (face := draft.roll("gale damage", ship.id)) <= 1 + amount(world, ship, "gale"):
        draft.enter(Entry(ship.id, today, HULL, -1, "gale", area.name, rolls=(Roll("gale", (face,)),)))
        draft.tell(ShipEvent("gale", (ship.id,), area.id), world.commander_over(ship), ship.id)
    if not (rules := world.wound_rules):
        return
    for part, harm in rules.harms(world.rules.parts(ship.card)).items() if ship.scars else ():
        if part in weak_scars(world, ship) and (face := draft.roll("scar", ship.id, part)) <= rules.reopens_on:
            cause, rolls = f"the patch on her {harm.word} gives way in a gale", (Roll("scar", (face,)),)
            draft.enter(Entry(ship.id, today, part, -1, cause, area.name, rolls=rolls, kind=harm.kind))
            draft.tell(WoundEvent("gave way", ship.id, harm.word, area.name), world.commander_over(ship), ship.id)
