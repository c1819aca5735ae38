"""Orders that last so many turns, and going on from one that is done to the one that follows it."""

from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.registry import NO_TASK, kind_of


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


def _give_up(draft: Draft, fleet: Fleet, reader: str, refusal: Illegal) -> None:
    draft.put(replace(fleet, order=Order()))
    draft.tell(f"{fleet.name} cannot go on to its next order: {refusal.cause.removesuffix('.')}", reader)
