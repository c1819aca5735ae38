"""A side's books, as each of its commanders reads them. The senior keeps them, and cables a copy every turn."""

from collections.abc import Collection
from dataclasses import replace

from campaign.theatre.model.definition.deck import Hand
from campaign.theatre.model.records import Fleet, SideState
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.world import World


def cabled(state: SideState) -> SideState:
    """Without what the senior has seen, or has still to decide."""
    return replace(
        state,
        ready=False,
        sightings={},
        reports=(),
        hand=Hand(),
        holdings=replace(state.holdings, prizes=()),
        mission_book=replace(state.mission_book, offer=()),
    )


def books_of(world: World, player: str, side: str, fleets: Collection[Fleet]) -> SideState:
    """With his own sightings, and nothing that would place a partner."""
    state = world.side_states[side]
    if not world.sides[side].juniors:
        return state
    if junior := world.junior_states.get(player):
        state = replace(junior.books, ready=junior.ready, sightings=junior.sightings, reports=junior.reports)
    return replace(state, missions=tuple(_as_known(world, state, fleets, mission) for mission in state.missions))


def _as_known(world: World, state: SideState, fleets: Collection[Fleet], mission: Mission) -> Mission:
    area, carrier = world.chart_rules.missions[mission.card].area, world.ships.get(mission.carrier or "")
    is_his = carrier and any(fleet.id == carrier.fleet for fleet in fleets)
    has_heard = any(report.area == area and mission.carrier in report.ships for report in state.reports)
    return replace(
        mission,
        progress=mission.progress if any(fleet.area == area for fleet in fleets) else 0,
        carrier=mission.carrier if is_his or has_heard else None,
    )
