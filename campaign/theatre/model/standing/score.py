"""The score. What ships and stations are worth is worked out from how they stand, so a correction carries through."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.theatre.model.definition.chart_rules import Role
from campaign.theatre.model.events import Verdict
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.aims import points_for_aim
from campaign.theatre.model.view import Known, View
from campaign.theatre.model.world import Public


class Score(NamedTuple):
    deeds: int
    """Prizes, missions, the umpire's awards and, at the end, a secret aim."""
    ships: int
    stations: int

    @property
    def total(self) -> int:
        return sum(self)


def victors_over(known: Public, ship: Known) -> Sequence[str]:
    """The sides that score for her, if she is lost."""
    return [side for side in ship.lost_to or known.enemies_of(ship.first_side) if side != ship.first_side]


def at_stake(known: Public, side: str, role: Role = "warship") -> int:
    """The most that an enemy would score for such a ship of this side's."""
    return max((known.chart_rules.scores[enemy].for_a(role) for enemy in known.enemies_of(side)), default=0)


def points_for_losing(view: View, ships: Sequence[Known]) -> int:
    """If they were all lost. A prize is worth nothing to anyone."""
    return sum(at_stake(view, ship.side, ship.role) for ship in ships if ship.side == ship.first_side)


def score_of(view: View, side: str) -> Score:
    """As far as the view knows. Stations count as if the game ended now."""
    worth = view.chart_rules.scores[side]
    heard = sum(state.points_heard_of.get(side, 0) for state in view.side_states.values())
    deeds = view.side_states[side].points if side in view.side_states else heard
    lost = [
        s
        for s in view.roster()
        if (s.fate != "afloat" or s.side == side != s.first_side) and side in victors_over(view, s)
    ]
    ships = sum(worth.for_a(ship.role) for ship in lost)
    held = sum(h.kind == "station" and view.holder(h.id) == side for h in view.chart.harbours.values())
    return Score(deeds + points_for_aim(view, side), ships, held * worth.station)


def lead_of(view: View) -> int:
    """The viewer's side's over its best enemy, as far as he knows."""
    theirs = max((score_of(view, enemy).total for enemy in view.enemies_of(view.side)), default=0)
    return score_of(view, view.side).total - theirs


def _in_the_running(view: View) -> list[str]:
    return [side for side in view.sides if not (side in view.side_states and view.side_states[side].conceded)]


def leader(view: View) -> str | None:
    totals = {side: score_of(view, side).total for side in _in_the_running(view)}
    leaders = [side for side, total in totals.items() if total == max(totals.values())]
    return leaders[0] if len(leaders) == 1 else None


def standing(view: View) -> Verdict:
    """A concession decides it only if one side is left."""
    running = _in_the_running(view)
    conceded = next((side for side in view.sides if side not in running), "") if len(running) == 1 else ""
    totals = sorted((score_of(view, side).total for side in (view.sides if conceded else running)), reverse=True)
    return Verdict(leader(view), tuple(totals), conceded)


def is_won_early(view: View) -> bool:
    """Secret aims do not count towards it, and it waits for any convoy that is at sea."""
    if any(one.left and one.convoy.first <= view.turn < one.convoy.last for one in convoys.heard_of(view)):
        return False
    rules = view.chart_rules.ending
    if not (rules and rules.early_lead and rules.early_from <= view.turn < view.chart_rules.turns):
        return False
    totals = sorted(score_of(view, side).total - points_for_aim(view, side) for side in _in_the_running(view))
    return len(totals) > 1 and totals[-1] - totals[-2] >= rules.early_lead


def verdict(view: View) -> str:
    return standing(view).summary(view.naming)
