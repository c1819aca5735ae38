"""Bringing on a mission's battle."""

from collections.abc import Iterator, Sequence

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.model.view import View
from campaign.theatre.model.world import World
from campaign.theatre.turn.mission_kinds.set_piece import TASK
from campaign.theatre.turn.order_kinds.base import OrderKind


def battle_waiting(known: View | World, side: str, area: str) -> int | None:
    """The card of the side's mission that is to be fought there. Of two, the one that is due first."""
    held, cards = sorted(known.side_states[side].missions, key=lambda m: m.due), known.chart_rules.missions
    return next((m.card for m in held if cards[m.card].cast and cards[m.card].area == area), None)


class Undertake(OrderKind):
    name = TASK
    about = "Fight the mission's battle. There is one attempt, and any enemy on patrol here may join in."
    needs_a_warship = ends = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        return [] if battle_waiting(view, fleet.side, area) is None else [None]

    def why_not(self, view: View, fleet: Fleet, order: Order, area: str) -> str:
        return f"No mission of yours is to be fought in {view.chart.areas[area].name}."

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        card = battle_waiting(view, fleet.side, (fleet.area, *order.route)[-1])
        due = next(mission.due for mission in view.side_states[fleet.side].missions if mission.card == card)
        if view.turn + turns - 1 > due:
            yield f"It will be too late: the mission is due by turn {due}."

    def contact(self, world: World, fleet: Fleet) -> Contact | None:
        if (card := battle_waiting(world, fleet.side, fleet.area)) is None:
            return None
        here = (other for other in world.sailing_fleets() if (other.side, other.area) == (fleet.side, fleet.area))
        ours = tuple(other.id for other in here if other.order.task == self.name and other.is_at_its_task)
        return Contact(fleet.area, ours, stances={fleet.side: "fight"}, mission=card)
