"""Step 1 of a turn: gales, and leaks."""

from typing import Literal

from campaign.core.dice import Roll
from campaign.core.ledger import HULL, Entry
from campaign.theatre.model.definition.chart import Area
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent, WoundEvent
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.influences import amount, weak_scars


def roll_weather(draft: Draft) -> set[str]:
    """Returns the areas that have a gale."""
    world = draft.world
    stormy = (area.id for area in world.chart.areas.values() if area.stormy)
    gales = {area for area in stormy if draft.roll("gale", area) >= world.chart_rules.numbers.gale_on}
    for fleet in [fleet for fleet in world.sailing_fleets() if not fleet.harbour]:
        for ship in world.squadron(fleet.id):
            if ship.damage:
                _strain(draft, ship.id, world.chart.areas[fleet.area], "leak", amount(world, ship, "leak"))
            if fleet.area in gales:
                _strain(draft, ship.id, world.chart.areas[fleet.area], "gale", 1)
                _try_patches(draft, ship, world.chart.areas[fleet.area])
    return gales


def _strain(draft: Draft, ship_id: str, area: Area, cause: Literal["gale", "leak"], highest_face: int) -> None:
    """She may lose a point of hull, but never the one that would leave her critical."""
    world, ship = draft.world, draft.world.ships[ship_id]
    if not highest_face or world.rules.hull(ship.card, ship.damage) - world.rules.critical_point(ship.card) <= 1:
        return
    if (face := draft.roll(f"{cause} damage", ship.id)) <= highest_face:
        draft.enter(Entry(ship.id, world.state.date, HULL, -1, cause, area.name, rolls=(Roll(cause, (face,)),)))
        draft.tell(ShipEvent(cause, (ship.id,), area.id), world.commander_over(ship), ship.id)


def _try_patches(draft: Draft, ship: Ship, area: Area) -> None:
    world, today = draft.world, draft.world.state.date
    if not (rules := world.wound_rules):
        return
    for part, harm in rules.harms(world.rules.parts(ship.card)).items() if ship.scars else ():
        if part in weak_scars(world, ship) and (face := draft.roll("scar", ship.id, part)) <= rules.reopens_on:
            cause, rolls = f"the patch on her {harm.word} gives way in a gale", (Roll("scar", (face,)),)
            draft.enter(Entry(ship.id, today, part, -1, cause, area.name, rolls=rolls, kind=harm.kind))
            draft.tell(WoundEvent("gave way", ship.id, harm.word, area.name), world.commander_over(ship), ship.id)
