"""Step 7 of a turn: putting in, coaling, repair and internment."""

from dataclasses import replace

from campaign.core.ledger import FATE, HULL, Entry
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent, WoundEvent
from campaign.theatre.model.records import UMPIRE, Fleet, Ship
from campaign.theatre.model.standing.influences import bunker, port_stay
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster.fleets import share_coal
from campaign.theatre.roster.refits import fit_what_is_ordered
from campaign.theatre.roster.repair import Berth, berth_in, break_off, has_work, jobs, needs_the_dock, work_on
from campaign.theatre.turn.intelligence import sight
from campaign.theatre.turn.order_kinds.registry import kind_of, task_in_hand
from campaign.theatre.turn.supply import colliers, informers


def do_business(draft: Draft) -> None:
    chart, purses = draft.world.chart, {key: state.funds for key, state in draft.world.side_states.items()}
    for arriving in draft.world.sailing_fleets():
        task_in_hand(arriving).before_harbour_business(draft, arriving)
        fleet = draft.world.fleets[arriving.id]
        if fleet.harbour:
            _lie_in(draft, fleet, chart.harbours[fleet.harbour], purses[fleet.side])
        else:
            _keep_the_sea(draft, fleet)
        share_coal(draft, fleet.id)
    informers.report_callers(draft)
    colliers.review(draft, lambda fleet: task_in_hand(fleet).searches)
    for fort in [ship for ship in draft.world.ships.values() if ship.role == "fort" and ship.damage]:
        _rebuild(draft, fort)


def _keep_the_sea(draft: Draft, fleet: Fleet) -> None:
    """A fleet that lies low, and is left alone, can patch. When that is done it asks for orders."""
    world = draft.world
    if fleet.port_turns:
        draft.put(replace(fleet, port_turns=0))
    undisturbed = task_in_hand(fleet).hides and not any(fleet.id in met.fleets for met in world.turn_state.contacts)
    berth = Berth(world.chart.areas[fleet.area].name)
    was_patching = undisturbed and _has_work(world, fleet, berth)
    for ship in world.squadron(fleet.id):
        if undisturbed:
            work_on(draft, ship, berth)
        else:
            break_off(draft, ship)
    if was_patching and not fleet.order.turns and not _has_work(draft.world, fleet, berth):
        draft.put(replace(draft.world.fleets[fleet.id], order=fleet.order.done()))


def _has_work(world: World, fleet: Fleet, berth: Berth) -> bool:
    return any(has_work(world, ship, berth) for ship in world.squadron(fleet.id))


def _publish_docking(draft: Draft, ships: list[Ship], harbour: Harbour, berth: Berth) -> None:
    """A neutral lets her stay until the work is done, but everyone hears at once where she is."""
    sight(draft, harbour.area, ships, closely=False)
    for ship in ships:
        first = next(job for job in jobs(draft.world, ship, berth) if job.turns)
        if first.work == "mended" and not ship.in_hand:
            draft.tell(WoundEvent("in dock", ship.id, place=harbour.name), ship=ship.id)


def _lie_in(draft: Draft, fleet: Fleet, harbour: Harbour, purse: int) -> None:
    world, berth = draft.world, berth_in(draft.world, harbour, fleet.side)
    fleet = replace(fleet, port_turns=fleet.port_turns + 1 if berth.is_neutral else 0)
    ships, stay = world.squadron(fleet.id), port_stay(world, fleet)
    # It is judged by the funds that there were this morning, or another fleet's bill could have it interned unwarned.
    if berth.is_neutral and any(needs_the_dock(world, ship, berth._replace(funds=purse)) for ship in ships):
        fleet = replace(fleet, port_turns=min(fleet.port_turns, stay - 1))
        _publish_docking(draft, [ship for ship in ships if needs_the_dock(world, ship, berth)], harbour, berth)
    if fleet.port_turns >= stay:
        draft.put(replace(fleet, order=Order()))
        for ship in ships:
            draft.enter(
                Entry.of_kind(FATE, ship.id, world.state.date, f"interned by {harbour.power}", harbour.name, "interned")
            )
        draft.tell(ShipEvent("interned", tuple(ship.id for ship in ships), harbour.id))
        return
    collier = world.side_states[fleet.side].holdings.collier_at(harbour.id, world.turn)
    if collier or berth.has_a_dock:
        fit_what_is_ordered(draft, fleet, harbour)
    if collier:
        colliers.lie_beside(draft, fleet, collier)
    elif harbour.kind != "anchorage":
        informers.land_prisoners(draft, fleet, harbour)
    for ship in draft.world.squadron(fleet.id):
        work_on(draft, _victual(draft, ship, harbour, berth), berth)
        berth = berth_in(draft.world, harbour, fleet.side)
    work_left = _has_work(draft.world, fleet, berth)
    is_done = kind_of(fleet.order).seeks_harbour and not work_left
    draft.put(replace(fleet, order=fleet.order.done()) if is_done else fleet)


def _victual(draft: Draft, ship: Ship, harbour: Harbour, berth: Berth) -> Ship:
    """Coal, troops, a clean bottom, and a proper crew for a prize."""
    turn, side_state = draft.world.state.turn, draft.world.side_states[ship.side]
    room = max(0, bunker(draft.world, ship) - ship.coal)
    coal = room and min(room, view_for(draft.world, UMPIRE).coal_on_offer(ship, harbour))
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
        cleaned=turn + 1 if berth.has_a_dock or (harbour.dock and not berth.is_neutral) else ship.cleaned,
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
        work_on(draft, fort, Berth(place, "repaired by its garrison", 1, ("hull", "guns")))
