"""The one list of kinds of order, as a player is offered them."""

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn.order_kinds import attack, base, put_in, raid, searching, support, undertake, waiting

OFFERED = (
    undertake.Undertake(),
    raid.Raid(),
    support.Support(),
    searching.Patrol(),
    searching.Cruise(),
    put_in.PutIn(),
    attack.Attack(),
    searching.Watch(),
    waiting.LieLow(),
    waiting.Hold(),
)
NO_TASK = base.OrderKind()
ORDER_KINDS = {kind.name: kind for kind in (NO_TASK, *OFFERED)}


def kind_of(order: Order) -> base.OrderKind:
    return ORDER_KINDS[order.task]


def task_in_hand(fleet: Fleet) -> base.OrderKind:
    return kind_of(fleet.order) if fleet.is_at_its_task else NO_TASK


def stays_in_harbour(fleet: Fleet) -> bool:
    return bool(fleet.detained) or (not fleet.order.route and kind_of(fleet.order).stays_in_harbour(fleet))
