"""The score. What ships and stations are worth is worked out from how they stand, so a correction carries through."""

from typing import NamedTuple

from campaign.theatre.model.events import Verdict
from campaign.theatre.model.view import View


class Score(NamedTuple):
    deeds: int
    """Prizes, missions and the umpire's awards."""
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
    return Score(deeds, ships, held * worth.station)


def leader(view: View) -> str | None:
    first, second, *_ = sorted(view.sides, key=lambda side: -score_of(view, side).total)
    return first if score_of(view, first).total > score_of(view, second).total else None


def standing(view: View) -> Verdict:
    return Verdict(leader(view), tuple(sorted((score_of(view, side).total for side in view.sides), reverse=True)))


def verdict(view: View) -> str:
    return standing(view).summary(view.naming)
