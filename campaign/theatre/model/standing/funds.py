"""A side's funds, and each neutral power's goodwill towards it."""

from dataclasses import replace
from typing import Any

from campaign.theatre.model.definition.funds_rules import MOST_GOODWILL
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.standing.influences import port_stay


def change_funds(draft: Draft, side: str, by: int) -> None:
    """They never fall below nothing, and a campaign without them takes no notice."""
    state = draft.world.side_states[side]
    if draft.world.chart_rules.funds and by:
        draft.put(replace(state, funds=max(0, state.funds + by)))


def pay_for_a_mission(draft: Draft, side: str, points: int) -> None:
    if rules := draft.world.chart_rules.funds:
        change_funds(draft, side, rules.mission * points)


def change_goodwill(draft: Draft, side: str, power: str, by: int) -> None:
    """When it falls, a fleet in one of its ports may stay a turn more, so that none is interned without warning."""
    world, state = draft.world, draft.world.side_states[side]
    if not world.chart_rules.neutrals:
        return
    was = state.goodwill.get(power, 0)
    level = max(-MOST_GOODWILL, min(MOST_GOODWILL, was + by))
    draft.put(replace(state, goodwill={**state.goodwill, power: level}))
    ports = {harbour.id for harbour in world.chart.harbours.values() if harbour.power == power and level < was}
    for fleet in world.sailing_fleets():
        if fleet.side == side and fleet.port_turns and ports & {fleet.harbour, fleet.order.harbour}:
            draft.put(replace(fleet, port_turns=min(fleet.port_turns, max(0, port_stay(world, fleet, level) - 2))))


def change_holdings(draft: Draft, side: str, **changes: Any) -> None:
    state = draft.world.side_states[side]
    if any(getattr(state.holdings, name) != value for name, value in changes.items()):
        draft.put(replace(state, holdings=replace(state.holdings, **changes)))
