"""Lending a ship's guns to the column ashore."""

from collections.abc import Iterable, Iterator, Sequence

from campaign.core.names import counted, listed
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.influences import Knowledge
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.turn.order_kinds.base import OrderKind

TASK = "support"


def areas_for(known: Knowledge, side: str) -> tuple[str, ...]:
    """Those from which its column can be supported."""
    war = known.chart_rules.land_war
    return war.support.get(side, ()) if war else ()


def guns_lent(known: Knowledge, ship: Ship) -> int:
    """Her gun dice, halved for each open wound."""
    if ship.role != "warship" or ship.prize_crew or known.is_critical(ship):
        return 0
    dice = sum(part.size for part in known.rules.parts(ship.card) if part.kind == "guns")
    return int(max(1, dice) // 2 ** len(open_wounds(known, ship)))


def best_of(known: Knowledge, ships: Iterable[Ship]) -> tuple[int, Ship]:
    """The channel has room for one ship's guns to bear."""
    return max(((guns_lent(known, ship), ship) for ship in ships), key=lambda lent: lent[0])


def risk_from_the_bank(view: View) -> str:
    war = view.chart_rules.land_war
    faces = 7 - war.fire_on if war and view.wound_rules else 0
    return f"a wound from the bank, {counted(faces, 'turn')} in 6" if faces else ""


class Support(OrderKind):
    name = TASK
    about = "Lend the column ashore her guns."
    needs_a_warship = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        return [None] if area in areas_for(view, fleet.side) else []

    def why_not(self, view: View, fleet: Fleet, order: Order, area: str) -> str:
        if areas := [view.chart.areas[key].name for key in areas_for(view, fleet.side)]:
            return f"The column can be supported only from {listed(areas)}."
        return f"There is no column ashore for {fleet.name} to support."

    def meaning(self, view: View, fleet: Fleet, order: Order) -> str:
        war, (guns, _) = view.chart_rules.land_war, best_of(view, view.squadrons[fleet.id])
        assert war
        risk = f" She risks {danger}." if (danger := risk_from_the_bank(view)) else ""
        return f"Lend the column {counted(guns, 'gun')} a turn. A lead of {war.guns_a_step} moves the front.{risk}"

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        area, (_, ship) = (fleet.area, *order.route)[-1], best_of(view, view.squadrons[fleet.id])
        if wounds := len(open_wounds(view, ship)):
            yield f"Each wound halves the guns that she lends, and she has {wounds}."
        for other in (view.fleets[key] for key in view.squadrons if key != fleet.id):
            if other.order.task == TASK and (other.area, *other.order.route)[-1] == area:
                yield f"{view.fleet_title(other)} has that order too, and only one ship's guns can bear."
