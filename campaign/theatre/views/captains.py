"""A captain, in words."""

from campaign.core.names import counted
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.events import CaptainEvent, Names
from campaign.theatre.model.view import Known, View
from campaign.theatre.roster.captains import rules_for


def name_of(captain: Captain) -> str:
    return f"{captain.name} (invented)" if captain.invented else captain.name


def last_captain(view: View, ship: Known) -> Captain | None:
    """The one in command or, if she has been lost, the one who was."""
    former = (c for c in view.captains.values() if (c.ship, c.name) == (ship.id, ship.captain))
    return (view.captain_of(ship.id) or next(former, None)) if ship.captain else None


def caption(view: View, ship: Known) -> str:
    """Such as "Semmes, elusive" or "Pellow (invented), driver, wounded". Without a record, only his name."""
    if not (captain := last_captain(view, ship)):
        return ship.captain
    state = captain.status if captain.status != "in command" else "wounded" if captain.is_wounded(view.turn) else ""
    return ", ".join(filter(None, [name_of(captain), " and ".join(captain.traits), state]))


def is_ours(view: View, captain: Captain) -> bool:
    """All about him is known to this view."""
    return not view.is_charted or captain.side in view.side_states


def situation(view: View, captain: Captain) -> str:
    ship = view.full_name(known) if (known := view.known(captain.ship)) else "a ship now gone"
    if not is_ours(view, captain):
        return f"had {ship} when last met"
    words = {
        "in command": f"commands {ship}",
        "ashore": "ashore, waiting for a ship",
        "prisoner": f"a prisoner, late of {ship}",
        "interned": f"interned with {ship}",
        "killed": f"killed in {ship}",
    }[captain.status]
    return f"{words}; wounded until turn {captain.fit_from}" if captain.is_wounded(view.turn) else words


def casualty(names: Names, event: CaptainEvent) -> str:
    """For the review of the battle in which it happened, which need not be named."""
    if event.kind == "killed":
        return f"{names.captain(event.captain)} of {names.ships([event.ship])} is killed."
    return f"{event.words(names)}."


def totals(captain: Captain) -> list[str]:
    others = ((captain.prizes, "prize"), (captain.missions, "mission"))
    return [counted(captain.actions, "action"), *(counted(number, noun) for number, noun in others if number)]


def prospects(view: View, captain: Captain) -> str:
    """How near he is to a second trait."""
    rules = rules_for(view)
    if not rules or len(captain.traits) != 1 or captain.offer or captain.status not in ("in command", "ashore"):
        return ""
    ways = [f"{rules.action_merit} for an action"]
    if view.is_charted and view.chart_rules.scores[captain.side].prize:
        ways.append("1 for a prize")
    if view.is_charted and view.chart_rules.missions:
        ways.append(f"{rules.mission_merit} for a mission")
    return f"Merit {captain.merit(rules)} of the {rules.second_trait_at} that earn a second trait: {', '.join(ways)}."
