"""The score. What ships and stations are worth is worked out from how they stand, so a correction carries through."""

from typing import NamedTuple

from campaign.theatre.model.aims import points_for_aim
from campaign.theatre.model.events import Verdict
from campaign.theatre.model.view import View


class Score(NamedTuple):
    deeds: int
    """Prizes, missions, the umpire's awards and, at the end, a secret aim."""
    ships: int
    stations: int

    @property
    def total(self) -> int:
        return sum(self)


def score_of(view: View, side: str) -> Score:
    """As far as the view knows. Stations count as if the game ended now."""
    worth = view.chart_rules.scores[side]
    heard = sum(state.points_heard_of.get(side, 0) for state in view.side_states.values())
    deeds = view.side_states[side].points if side in view.side_states else heard
    enemies = view.enemies_of(side)
    lost = [s for s in view.roster() if s.first_side in enemies and (s.fate != "afloat" or s.side == side)]
    ships = sum({"warship": worth.warship, "transport": worth.transport}.get(ship.role, 0) for ship in lost)
    held = sum(h.kind == "station" and view.holder(h.id) == side for h in view.chart.harbours.values())
    return Score(deeds + points_for_aim(view, side), ships, held * worth.station)


def _conceded(view: View) -> str:
    return next((state.id for state in view.side_states.values() if state.conceded), "")


def leader(view: View) -> str | None:
    totals = {side: score_of(view, side).total for side in view.sides if side != _conceded(view)}
    leaders = [side for side, total in totals.items() if total == max(totals.values())]
    return leaders[0] if len(leaders) == 1 else None


def standing(view: View) -> Verdict:
    totals = sorted((score_of(view, side).total for side in view.sides), reverse=True)
    return Verdict(leader(view), tuple(totals), _conceded(view))


def verdict(view: View) -> str:
    return standing(view).summary(view.naming)
