"""A few lines for a player who comes back to a campaign."""

from collections.abc import Iterator

from campaign.core.names import counted, listed
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.view import View
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.views.ship_status import place_of

MOST_NAMED = 3
WARNING = 2
"""In turns, of an early end."""


def situation(view: View) -> Iterator[str]:
    """Nothing for an umpire, who has no side's point of view."""
    if view.side not in view.side_states or view.phase == "over":
        return
    lead = _lead(view)
    standing = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
    yield f"As far as you know you are {standing}, with {counted(view.chart_rules.turns - view.turn + 1, 'turn')} left."
    yield from list(_worries(view))[:MOST_NAMED]
    if report := next((r for r in reversed(view.enemy_reports) if _afloat(view, r.ships)), None):
        ago = f"{counted(age, 'turn')} ago" if (age := report.age_in(view.turn)) else "this turn"
        ships, place = listed(_afloat(view, report.ships)), view.chart.areas[report.area].name
        yield f"Last word of the enemy: {ships}, {place}, {ago}."


def _lead(view: View) -> int:
    others = (score_of(view, side).total for side in view.sides if side != view.side)
    return score_of(view, view.side).total - max(others, default=0)


def early_end(view: View) -> str:
    """A warning, once the lead is within reach of the one that would end the game."""
    rules = view.chart_rules.ending
    if not (rules and rules.early_lead and view.side in view.side_states) or view.phase == "over":
        return ""
    is_in_season = rules.early_from - WARNING <= view.turn < view.chart_rules.turns
    if not is_in_season or abs(lead := _lead(view)) * 2 < rules.early_lead:
        return ""
    when = f" from turn {rules.early_from}" if view.turn < rules.early_from else ""
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}: {rules.early_lead} ends it{when}"


def _afloat(view: View, ships: tuple[str, ...]) -> list[str]:
    known = filter(None, map(view.strangers.get, ships))
    return [view.names[ship.id] for ship in known if ship.fate == "afloat" and view.are_hostile(view.side, ship.side)]


def _worries(view: View) -> Iterator[str]:
    """The worst hurt first."""
    ships = [ship for squadron in view.squadrons.values() for ship in squadron]
    for ship in sorted(ships, key=lambda ship: view.hull(ship) / view.hull_max(ship)):
        troubles = [f"hull {view.hull(ship)}/{view.hull_max(ship)}"] if view.hull(ship) < view.hull_max(ship) else []
        harms = len(ship.damage) - len(troubles)
        troubles += [counted(harms, "wound" if view.wound_rules else "damaged part")] if harms else []
        troubles += [f"{ship.coal or 'no'} coal"] if ship.coal <= LOW_COAL < ship.bunker else []
        if troubles:
            yield f"{view.names[ship.id]}, {place_of(view, view.fleets[ship.fleet])}: {listed(troubles)}."


def missions_due(view: View) -> dict[str, int]:
    """By area, the turn by which the soonest of our missions there is due."""
    due: dict[str, int] = {}
    side_state = view.side_states.get(view.side)
    for mission in sorted(side_state.missions if side_state else (), key=lambda mission: -mission.due):
        card = view.chart_rules.missions[mission.card]
        if area := card.to if mission.carrier else card.area:
            due[area] = mission.due
    return due
