"""Orders that last so many turns, going on from one that is done to the next, and breaking off to coal."""

from contextlib import suppress
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View, view_for
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.turn.order_kinds.registry import NO_TASK, kind_of, task_in_hand


def count_the_turn(draft: Draft) -> None:
    """Each fleet that has spent this turn at a task with a term has one turn less of it to do."""
    for fleet in [fleet for fleet in draft.world.fleets.values() if fleet.order.turns]:
        order = fleet.order
        if not (order.route or fleet.detained):
            draft.put(replace(fleet, order=replace(order, turns=order.turns - 1) if order.turns > 1 else order.done()))


def follow_on(draft: Draft) -> None:
    """As a turn begins. An order that cannot be carried out by now ends the chain, and the fleet asks for orders."""
    for fleet in [fleet for fleet in draft.world.fleets.values() if fleet.order.then and not fleet.order.route]:
        reader = draft.world.commander_of(fleet)
        view, following = view_for(draft.world, reader), fleet.order.then
        assert following
        if fleet.id in view.squadrons and (kind_of(fleet.order) is NO_TASK or orders.must_leave(view, fleet)):
            try:
                orders.judge(view, fleet, replace(following, then=None))
            except Illegal as refusal:
                _give_up(draft, fleet, reader, refusal)
            else:
                draft.put(replace(fleet, order=following))


def send_for_coal(draft: Draft) -> None:
    """As a turn begins. A fleet that can find none within its reach is left to ask for orders."""
    world = draft.world
    for fleet in [fleet for fleet in world.fleets.values() if task_in_hand(fleet).coals_herself]:
        view = view_for(draft.world, world.commander_of(fleet))
        if errand := _coaling_trip(view, fleet):
            draft.put(replace(fleet, order=errand))


def _coaling_trip(view: View, fleet: Fleet) -> Order | None:
    """To the nearest harbour that has enough, the best kind first, and back to the order that it has."""
    thirsty = [ship for ship in view.squadrons.get(fleet.id, ()) if ship.coal <= LOW_COAL < ship.bunker]
    for out in orders.ways_to_harbour(view, fleet) if thirsty else ():
        harbour, away = view.chart.harbours[out.harbour or ""], max(0, len(out.route) - 1)
        if min(view.coal_on_offer(ship, harbour, away) for ship in thirsty) <= LOW_COAL:
            continue
        with suppress(Illegal):
            back = orders.order_to(view, orders.after(fleet, [out]), fleet.area, fleet.order.task)
            trip = replace(out, then=replace(fleet.order, route=back.route, steam=False))
            if not orders.judge(view, fleet, trip).warnings:
                return trip
    return None


def _give_up(draft: Draft, fleet: Fleet, reader: str, refusal: Illegal) -> None:
    draft.put(replace(fleet, order=Order()))
    draft.tell(f"{fleet.name} cannot go on to its next order: {refusal.cause.removesuffix('.')}", reader)
