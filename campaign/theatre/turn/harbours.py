"""Step 7 of a turn: putting in, coaling, repair and internment."""

from dataclasses import replace

from campaign.core.ledger import FATE, HULL, Entry
from campaign.theatre.model.chart import Harbour
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.model.records import UMPIRE, Fleet, Ship
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.roster.repair import facilities, mend, work_list
from campaign.theatre.turn.order_kinds.registry import kind_of, task_in_hand

REPAIRED = {
    "yard": "repaired in her own yard",
    "station": "repaired at a station",
    "port": "repaired in a neutral port",
    "anchorage": "repaired at anchor",
}


def do_business(draft: Draft) -> None:
    chart = draft.world.chart
    for arriving in draft.world.sailing_fleets():
        task_in_hand(arriving).before_harbour_business(draft, arriving)
        fleet = draft.world.fleets[arriving.id]
        if fleet.harbour:
            _lie_in(draft, fleet, chart.harbours[fleet.harbour])
        elif fleet.port_turns:
            draft.put(replace(fleet, port_turns=0))
    for fort in [ship for ship in draft.world.ships.values() if ship.role == "fort" and ship.damage]:
        _rebuild(draft, fort)


def _lie_in(draft: Draft, fleet: Fleet, harbour: Harbour) -> None:
    world, numbers = draft.world, draft.world.chart_rules.numbers
    fleet = replace(fleet, port_turns=fleet.port_turns + 1 if harbour.kind == "port" else 0)
    ships = world.squadron(fleet.id)
    if fleet.port_turns >= numbers.interned_after:
        draft.put(replace(fleet, order=Order()))
        for ship in ships:
            draft.enter(
                Entry.of_kind(FATE, ship.id, world.state.date, f"interned by {harbour.power}", harbour.name, "interned")
            )
        draft.tell(ShipEvent("interned", tuple(ship.id for ship in ships), harbour.id))
        return
    rate, kinds = facilities(numbers, harbour)
    for ship in ships:
        mend(draft, _victual(draft, ship, harbour), rate, kinds, REPAIRED[harbour.kind], harbour.name)
    work_left = rate and any(work_list(world.rules, ship, kinds) for ship in draft.world.squadron(fleet.id))
    draft.put(fleet if work_left or not kind_of(fleet.order).seeks_harbour else replace(fleet, order=Order()))


def _victual(draft: Draft, ship: Ship, harbour: Harbour) -> Ship:
    """Coal, troops, a clean bottom, and a proper crew for a prize."""
    turn, side_state = draft.world.state.turn, draft.world.side_states[ship.side]
    coal = min(ship.bunker - ship.coal, view_for(draft.world, UMPIRE).coal_on_offer(ship, harbour))
    if coal and harbour.kind == "anchorage":
        draft.put(
            replace(
                side_state,
                coal_drawn={**side_state.coal_drawn, harbour.id: side_state.coal_drawn.get(harbour.id, 0) + coal},
            )
        )
    ready = replace(
        ship,
        coal=ship.coal + coal,
        coaled={**ship.coaled, harbour.power: turn} if coal and harbour.kind == "port" else ship.coaled,
        cleaned=turn + 1 if harbour.kind == "yard" or harbour.dock else ship.cleaned,
        troops=ship.troops or (ship.role == "transport" and harbour.kind == "yard"),
        prize_crew=False,
    )
    if ready != ship:
        draft.put(ready)
    return ready


def _rebuild(draft: Draft, fort: Ship) -> None:
    """A fort that was not under fire this turn mends a point of anything, even if it was destroyed."""
    world = draft.world
    if (
        any(fort.fleet in contact.fleets for contact in world.turn_state.contacts)
        or fort.last_entry == world.state.date
    ):
        return
    place = world.chart.harbours[world.fleets[fort.fleet].harbour or ""].name
    if fort.fate == "sunk":
        draft.enter(
            Entry(
                ship=fort.id, date=world.state.date, part=HULL, change=1, cause="rebuilt", place=place, becomes="afloat"
            )
        )
    else:
        mend(draft, fort, 1, ("hull", "guns"), "repaired by its garrison", place)
