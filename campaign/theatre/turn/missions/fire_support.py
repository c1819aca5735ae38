"""The guns that ships lend to the columns ashore, and the fire that they draw."""

from collections import defaultdict

from campaign.core.dice import Roll, generator
from campaign.core.ledger import Entry
from campaign.theatre.model.definition.mission_rules import LandWar
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent, WoundEvent
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.wounds import FROM_THE_BANK, harms_open_to
from campaign.theatre.model.world import World
from campaign.theatre.turn.missions import land_war
from campaign.theatre.turn.order_kinds import support
from campaign.theatre.turn.order_kinds.registry import task_in_hand


def _in_support(world: World) -> list[tuple[int, Ship]]:
    """Each side's best ship in each area, with the guns that she lends. One that has met the enemy has had no time."""
    busy = {fleet for contact in world.turn_state.contacts for fleet in contact.fleets}
    posts: dict[tuple[str, str], list[Ship]] = defaultdict(list)
    for fleet in world.sailing_fleets():
        if task_in_hand(fleet).name == support.TASK and fleet.id not in busy:
            posts[fleet.side, fleet.area] += world.squadron(fleet.id)
    return [(guns, ship) for guns, ship in (support.best_of(world, ships) for ships in posts.values()) if guns]


def support_the_columns(draft: Draft) -> None:
    if not (war := draft.world.chart_rules.land_war) or not war.support:
        return
    lent = _in_support(draft.world)
    lead = draft.world.turn_state.gun_lead + sum(war.lead(ship.side, guns) for guns, ship in lent)
    if abs(lead) >= war.guns_a_step:
        gainer = war.sides[lead < 0]
        if war.pushed(draft.world.front, gainer, 1) == draft.world.front:
            lead = war.lead(gainer, war.guns_a_step - 1)
        else:
            lead = war.lead(gainer, min(abs(lead) - war.guns_a_step, war.guns_a_step - 1))
            draft.tell(ShipEvent("covered", tuple(ship.id for _, ship in lent if ship.side == gainer)), gainer)
            land_war.push(draft, gainer, 1)
    if lead != draft.world.turn_state.gun_lead:
        draft.amend(gun_lead=lead)
    for _, ship in lent:
        _draw_fire(draft, war, draft.world.ships[ship.id])


def _draw_fire(draft: Draft, war: LandWar, ship: Ship) -> None:
    world = draft.world
    harms = {harm.wound.key: harm for harm in harms_open_to(world, ship)}
    if not harms or (face := draft.roll("bank", ship.id)) < war.fire_on:
        return
    harm = generator(world.seed, "bank", world.turn, ship.id).choice(list(harms.values()))
    place, rolls = world.chart.areas[world.fleets[ship.fleet].area].name, (Roll("bank", (face,)),)
    draft.enter(Entry(ship.id, world.state.date, harm.part, -1, FROM_THE_BANK, place, rolls=rolls, kind=harm.kind))
    draft.tell(WoundEvent("fired on", ship.id, harm.name, place), world.commander_over(ship), ship.id)
