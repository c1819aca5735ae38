"""Looking for the enemy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.fleets import burn_coal
from campaign.theatre.turn.order_kinds.base import LOW_COAL, HarbourOrder, OrderKind


class Patrol(OrderKind):
    name = "patrol"
    about = "Search for the enemy here, for 1 coal every second turn."
    needs_a_warship = burns_coal = searches = True

    def check(self, view: View, fleet: Fleet) -> None:
        if not any(ship.coal for ship in view.squadrons[fleet.id]):
            raise Illegal(f"{fleet.name} has no coal to patrol with.", "Put in to a harbour first.")

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        if 0 <= coal_left <= LOW_COAL:
            yield f"It will have {coal_left} coal left: enough to patrol for {counted(2 * coal_left, 'turn')}."

    def before_the_search(self, draft: Draft, fleet: Fleet) -> None:
        if not any(ship.coal for ship in draft.world.squadron(fleet.id)):
            draft.put(replace(fleet, order=Order()))
            draft.tell(FleetEvent("out of coal", fleet.name, fleet.area), draft.world.commander_of(fleet))
        elif draft.world.state.turn % 2 == 0:
            burn_coal(draft, fleet.id)


class Cruise(Patrol):
    name = "cruise"
    about = "Patrol here, go for coal when it is low, and come back, all without asking."
    coals_herself = True

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, Patrol.name

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        yield from ()


class Watch(HarbourOrder):
    name = "watch"
    about = "Catch any enemy that leaves that harbour on {0.watch_on}+, and search here at -1."
    unfit = "is not an enemy's harbour"
    needs_a_warship = searches = blockades = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        return [h.id for h in view.chart.harbours_in(area) if not view.are_allied(fleet.side, view.holder(h.id))]
