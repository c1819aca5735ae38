"""The war on land: a front that missions, cards and the umpire push along a line. Both sides know where it stands."""

from dataclasses import replace

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FrontMoved
from campaign.theatre.model.view import View
from campaign.theatre.turn.meetings import stations

A_STATION = 0.35
"""The share of a station that each step brings nearer, or keeps safe."""


def worth_of_a_step(view: View) -> float:
    """To an admiral, in points."""
    war = view.chart_rules.land_war
    return war.points + A_STATION * view.chart_rules.scores[view.side].station if war else 0


def push(draft: Draft, side: str, steps: int) -> None:
    """Steps below nothing are the enemy's gain. A side with no column ashore moves nothing."""
    if not (war := draft.world.chart_rules.land_war) or side not in war.sides:
        return
    gainer = side if steps > 0 else war.sides[side == war.sides[0]]
    for _ in range(abs(steps)):
        was = draft.world.front
        if (front := war.pushed(was, gainer, 1)) == was:
            return
        draft.amend(front=front)
        draft.tell(FrontMoved(gainer, war.post(front).name, war.points))
        for state in list(draft.world.side_states.values()):
            is_theirs = state.id == gainer
            draft.put(
                replace(state, points=state.points + war.points) if is_theirs else state.hearing_of(gainer, war.points)
            )
        # A column takes the station that it reaches, and frees the one that it drives the enemy from.
        for station in filter(None, (war.post(was).station, war.post(front).station)):
            if draft.world.holder(station) in set(war.sides) - {gainer}:
                stations.hand_over(draft, station, gainer)
