"""Secret aims. A side's is in its own state, which no other side's view holds until the game is over."""

from campaign.theatre.model.definition.ending_rules import Aim
from campaign.theatre.model.view import Known, View


def aim_of(view: View, side: str) -> Aim | None:
    variety, state = view.chart_rules.variety, view.side_states.get(side)
    if not (variety and state):
        return None
    return next((aim for aim in variety.aims if (aim.side, aim.title) == (side, state.aim)), None)


def ship_in(view: View, aim: Aim) -> Known | None:
    """None until she has joined, and this view has heard of it."""
    named = (ship for ship in view.roster() if ship.name == aim.ship)
    return next((ship for ship in named if (ship.first_side == aim.side) == (aim.kind == "keep")), None)


def prizes_in(view: View, aim: Aim) -> int | None:
    """Those that count towards it. A guard cannot know how many the enemy has taken."""
    takers = [aim.side] if aim.kind == "raid" else view.enemies_of(aim.side)
    if any(side not in view.side_states for side in takers):
        return None
    return sum(view.side_states[side].prizes.get(area, 0) for side in takers for area in aim.places)


def is_met(view: View, aim: Aim) -> bool | None:
    """If the game were to end now. None if this view cannot tell."""
    if aim.kind in ("raid", "guard"):
        if (prizes := prizes_in(view, aim)) is None:
            return None
        return prizes >= aim.prizes if aim.kind == "raid" else prizes <= aim.prizes
    if aim.kind in ("keep", "beat"):
        ship = ship_in(view, aim)
        is_lost = ship is not None and (ship.fate != "afloat" or ship.side != ship.first_side)
        return is_lost == (aim.kind == "beat")
    if aim.kind == "hold":
        return all(view.holder(station) == aim.side for station in aim.places)
    return any(
        (ship.side, ship.role) == (aim.side, "warship") and view.fleets[fleet].area in aim.places
        for fleet, ships in view.squadrons.items()
        for ship in ships
    )


def points_for_aim(view: View, side: str) -> int:
    """Nothing until the end, so that no score that is shown or acted on can give an aim away."""
    aim = aim_of(view, side) if view.phase == "over" else None
    return aim.points if aim and is_met(view, aim) else 0
