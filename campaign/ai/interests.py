"""What a side's interests are worth to an admiral."""

from collections.abc import Iterator, Mapping

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.view import View
from campaign.theatre.turn.missions.interests import pays_from

A_NEUTRAL = 0.15
"""The chance of company that no report has foretold."""
STILL_THERE = 0.7
"""The chance that a neutral has not moved, for each turn since she was heard of."""
A_POINT_IN_HAND = 1.5
"""Against a point that a hunt or a mission only promises."""
DANGER = 0.1
"""The share of a ship's worth that is risked by an enemy's being there."""


def _neutrals_in(view: View, area: str) -> float:
    there = (
        ship for ship in view.strangers.values() if (ship.area, ship.role, ship.fate) == (area, "warship", "afloat")
    )
    days = ((view.today - s.seen).days for s in there if s.seen and view.relation(view.side, s.side) == "neutral")
    return max((STILL_THERE ** (ago / view.days_a_turn) for ago in days), default=0)


def visits(view: View, fleet: Fleet, presence: Mapping[str, float], at_stake: int) -> Iterator[tuple[str, float]]:
    """Each area that will pay by the time the fleet is there, and its worth."""
    interests, routes = view.chart_rules.interests.get(fleet.side), view.routes(fleet)
    for area, interest in interests.areas.items() if interests else ():
        if area in routes and pays_from(view, fleet.side, area) <= view.turn + max(0, len(routes[area]) - 1):
            company = min(1, presence[area] + A_NEUTRAL + _neutrals_in(view, area))
            points = interest.in_company * company + interest.alone * (1 - company)
            yield area, A_POINT_IN_HAND * points - DANGER * at_stake * presence[area]
