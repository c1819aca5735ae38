"""The score. What ships and stations are worth is worked out from how they stand, so a correction carries through."""

from typing import NamedTuple

from campaign.theatre.views.view import View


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
    deeds = (
        view.side_states[side].points
        if side in view.side_states
        else sum(s.enemy_points for s in view.side_states.values())
    )
    lost = [ship for ship in view.roster() if ship.first_side != side and (ship.fate != "afloat" or ship.side == side)]
    ships = sum({"warship": worth.warship, "transport": worth.transport}.get(ship.role, 0) for ship in lost)
    held = sum(h.kind == "station" and view.holder(h.id) == side for h in view.chart.harbours.values())
    return Score(deeds, ships, held * worth.station)


def leader(view: View) -> str | None:
    first, second = sorted(view.sides, key=lambda side: -score_of(view, side).total)
    return first if score_of(view, first).total > score_of(view, second).total else None


def verdict(view: View) -> str:
    totals = " to ".join(str(total) for total in sorted((score_of(view, s).total for s in view.sides), reverse=True))
    return f"{view.side_name(winner)} wins, {totals}" if (winner := leader(view)) else f"A draw, {totals}"
