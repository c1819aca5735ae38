"""A side's funds, and each neutral power's goodwill towards it."""

from dataclasses import replace
from typing import Any

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.funds_rules import MOST_GOODWILL
from campaign.theatre.model.influences import port_stay


def change_funds(draft: Draft, side: str, by: int) -> None:
    """They never fall below nothing, and a campaign without them takes no notice."""
    state = draft.world.side_states[side]
    if draft.world.chart_rules.funds and by:
        draft.put(replace(state, funds=max(0, state.funds + by)))


def pay_for_a_mission(draft: Draft, side: str, points: int) -> None:
    if rules := draft.world.chart_rules.funds:
        change_funds(draft, side, rules.mission * points)


def change_goodwill(draft: Draft, side: str, power: str, by: int) -> None:
    """A fleet that is in one of its ports already is never interned without warning."""
    world, state = draft.world, draft.world.side_states[side]
    if not world.chart_rules.neutrals:
        return
    ports = {harbour.id for harbour in world.chart.harbours.values() if harbour.power == power}
    guests = {f.id: port_stay(world, f) for f in world.sailing_fleets() if f.side == side and f.harbour in ports}
    level = max(-MOST_GOODWILL, min(MOST_GOODWILL, state.goodwill.get(power, 0) + by))
    draft.put(replace(state, goodwill={**state.goodwill, power: level}))
    for key, stay in guests.items():
        fleet = draft.world.fleets[key]
        if (cut := stay - port_stay(draft.world, fleet)) > 0:
            draft.put(replace(fleet, port_turns=max(0, fleet.port_turns - cut)))


def change_holdings(draft: Draft, side: str, **changes: Any) -> None:
    state = draft.world.side_states[side]
    if any(getattr(state.holdings, name) != value for name, value in changes.items()):
        draft.put(replace(state, holdings=replace(state.holdings, **changes)))
