"""The steps of a charted campaign's turn, in order. It stops wherever a side must decide."""

from dataclasses import replace

from campaign.theatre.model.calendar import date_after
from campaign.theatre.model.records import UMPIRE, SideState, TrackPoint
from campaign.theatre.model.world import Draft
from campaign.theatre.roster.fleets import detach_cripples, require_orders_phase
from campaign.theatre.turn import arrivals, contacts, harbours, intelligence, missions
from campaign.theatre.turn.movements import Movements
from campaign.theatre.turn.raiding import raid
from campaign.theatre.views import score
from campaign.theatre.views.view import view_for


def begin_campaign(draft: Draft) -> None:
    for side in draft.world.sides:
        draft.put(SideState(side))
    _begin_turn(draft)
    _record_positions(draft, 0)


def _begin_turn(draft: Draft) -> None:
    arrivals.bring_in(draft)
    missions.deal_missions(draft)
    for event in draft.world.chart_rules.events:
        if event.turn == draft.world.state.turn:
            draft.tell(event.text)


def seal_orders(draft: Draft, side: str) -> None:
    require_orders_phase(draft.world)
    draft.put(replace(draft.world.side_states[side], ready=True))


def proceed(draft: Draft) -> bool:
    """Take the next step if nothing is awaited, and say whether one was taken."""
    world, turn_state = draft.world, draft.world.turn_state
    if turn_state.phase == "orders" and all(side_state.ready for side_state in world.side_states.values()):
        met = Movements(draft).make()
        for contact in met:
            intelligence.sight(draft, contact.area, contacts.ships_in(draft.world, contact), closely=False)
        draft.amend(phase="contact", contacts=tuple(met))
    elif turn_state.phase == "contact" and all(
        len(contact.stances) == len(world.sides) for contact in turn_state.contacts
    ):
        draft.amend(phase="battle", contacts=tuple(contacts.settle(draft, contact) for contact in turn_state.contacts))
    elif turn_state.phase == "battle" and not world.engagements:
        _close_turn(draft)
    else:
        return False
    return True


def _close_turn(draft: Draft) -> None:
    for contact in draft.world.turn_state.contacts:
        contacts.land_troops(draft, contact)
    detach_cripples(draft)
    manned = {ship.fleet for ship in draft.world.ships.values()}
    for fleet in [fleet for fleet in draft.world.fleets.values() if fleet.id not in manned]:
        draft.remove(fleet)
    met = {fleet for contact in draft.world.turn_state.contacts for fleet in contact.fleets}
    for fleet in draft.world.sailing_fleets():
        if fleet.order.task == "raid" and not fleet.order.route and fleet.id not in met:
            raid(draft, fleet)
    harbours.do_business(draft)
    missions.judge_missions(draft)
    intelligence.publish_fates(draft)
    world, state = draft.world, draft.world.state
    _record_positions(draft, state.turn)
    if _is_decided(draft):
        draft.amend(phase="over", contacts=())
        draft.tell(f"The campaign is over. {score.verdict(view_for(draft.world, UMPIRE))}")
        return
    draft.put(replace(state, turn=state.turn + 1, date=date_after(world.definition, state.date, state.days_a_turn, 1)))
    draft.amend(phase="orders", contacts=())
    for side_state in list(draft.world.side_states.values()):
        draft.put(replace(side_state, ready=False))
    intelligence.deliver(draft)
    _begin_turn(draft)


def _is_decided(draft: Draft) -> bool:
    """At the last turn, or sooner if the side that is behind has no warship left or to come."""
    world = draft.world
    spent = [side for side in world.sides if arrivals.is_spent(world, side)]
    hopeless = spent and spent != [score.leader(view_for(world, UMPIRE))]
    return world.state.turn >= world.chart_rules.turns or bool(hopeless)


def _record_positions(draft: Draft, turn: int) -> None:
    world = draft.world
    areas: dict[str, dict[str, str]] = {side: {} for side in world.sides}
    for ship in world.ships.values():
        if ship.role != "fort" and (ship.fate == "afloat" or ship.last_entry == world.state.date):
            areas[ship.side][ship.id] = world.fleets[ship.fleet].area
    draft.written.append(TrackPoint(turn, world.state.date, areas))
