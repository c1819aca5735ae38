"""The places from which a column ashore can be supported, and who is there or could be."""

from typing import NamedTuple

from campaign.core.names import agreeing, counted
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.turn.order_kinds import support


class Lender(NamedTuple):
    """A fleet that is supporting the column from a place, or could be."""

    fleet: Fleet
    guns: int
    order: Order


class SupportPost(NamedTuple):
    side: str
    area: str

    def candidates(self, view: View) -> list[Lender]:
        """Those with guns to lend and the water to get there, the best first."""
        found = []
        for fleet in (view.fleets[key] for key in view.squadrons if view.fleets[key].side == self.side):
            guns, route = support.best_of(view, view.squadrons[fleet.id])[0], view.routes(fleet).get(self.area)
            if guns and route is not None:
                found.append(Lender(fleet, guns, Order(support.TASK, route)))
        return sorted(found, key=lambda one: (-one.guns, len(one.order.route)))

    def filled_by(self, view: View) -> Lender | None:
        """The best of those that have the order, though it may not have arrived."""
        ordered = (one for one in self.candidates(view) if one.fleet.order.task == support.TASK)
        return next((one for one in ordered if (one.fleet.area, *one.fleet.order.route)[-1] == self.area), None)

    def state(self, view: View) -> str:
        if not (one := self.filled_by(view)):
            return "no ship there"
        if one.fleet.detained:
            return "its ship is held"
        return "a ship is coming" if one.fleet.order.route else f"{counted(one.guns, 'gun')} a turn"


def posts_of(view: View) -> list[SupportPost]:
    if view.phase == "over":
        return []
    return [SupportPost(side, area) for side in view.side_states for area in support.areas_for(view, side)]


def lead_in_guns(view: View) -> str:
    """Such as "Britain leads by 6 guns, of 20 for a step"."""
    if not (war := view.chart_rules.land_war) or not war.support:
        return ""
    if not view.gun_lead:
        return f"The guns are level. A lead of {war.guns_a_step} gains a step."
    leader = agreeing(view.side_name(war.sides[view.gun_lead < 0]), "leads")
    return f"{leader} by {counted(abs(view.gun_lead), 'gun')}, of {war.guns_a_step} for a step."
