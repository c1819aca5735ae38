"""What it is worth to an admiral to support the column ashore, or to stop the enemy from doing so."""

from collections.abc import Iterator

from campaign.ai.plans import Fitness, Plan
from campaign.core.names import counted
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.view import View
from campaign.theatre.turn.missions.land_war import worth_of_a_step
from campaign.theatre.turn.order_kinds import support

GUNS_STOPPED = 2
"""In a turn, by a patrol on the enemy's river."""
TO_STAY = 1.3
"""How much better a relief must be than the ship that is there."""


def a_gun(view: View) -> float:
    """Lent for a turn, in points."""
    if not (war := view.chart_rules.land_war) or not support.areas_for(view, view.side):
        return 0
    return worth_of_a_step(view) / war.guns_a_step


def posts(view: View, fleet: Fleet, taken: list[Plan]) -> Iterator[Plan]:
    """Those that no other fleet has been given."""
    filled = {plan.area for plan in taken if plan.task == support.TASK}
    for area in support.areas_for(view, view.side):
        if area not in filled:
            guns, _ = support.best_of(view, view.squadrons[fleet.id])
            worth = guns * a_gun(view) * (TO_STAY if fleet.area == area else 1)
            yield Plan(worth, area, support.TASK, f"to lend the column {counted(guns, 'gun')}")


def raids(view: View, fitness: Fitness, taken: list[Plan]) -> Iterator[Plan]:
    """A side that is losing on land sends one stout ship to stop the enemy's guns."""
    war = view.chart_rules.land_war
    if not war or view.side not in war.sides or fitness.appetite < 1:
        return
    if war.lead(view.side, view.front * war.guns_a_step + view.gun_lead) >= 0:
        return
    theirs = [area for enemy in view.enemies_of(view.side) for area in support.areas_for(view, enemy)]
    if not any(plan.area in theirs for plan in taken):
        yield from (Plan(GUNS_STOPPED * a_gun(view), area, "patrol", "to stop the enemy's guns") for area in theirs)


def kept(view: View, replanned: list[Fleet]) -> Iterator[Plan]:
    """The posts of those fleets that he is leaving to their orders."""
    for fleet in (view.fleets[key] for key in view.squadrons):
        if fleet.order.task == support.TASK and fleet not in replanned:
            yield Plan(0, (fleet.area, *fleet.order.route)[-1], support.TASK, "")
