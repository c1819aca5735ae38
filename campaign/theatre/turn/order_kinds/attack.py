"""Attacking a station."""

from collections.abc import Iterator, Sequence

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.model.view import View
from campaign.theatre.model.world import World
from campaign.theatre.turn.order_kinds.base import HarbourOrder

NO_TROOPS = "With no troops there, the station cannot fall."


def turns_to_attack(fleet: Fleet, order: Order, station: str | None) -> int | None:
    """1 if these orders bring it before that station this turn, and None if they never do."""
    turns = fleet.detained
    for step in order.steps:
        legs = len(step.route)
        turns += max(1, legs - legs // 2 * step.steam)
        if (step.task, step.harbour) == (Attack.name, station):
            return turns
        turns += max(0, step.turns - 1)
    return None


def others_attacking(view: View, fleet: Fleet, station: str | None) -> dict[str, int]:
    """Its friends that have orders to attack that station, and in how many turns."""
    others = (view.fleets[key] for key in view.squadrons if key != fleet.id)
    friends = (other for other in others if view.are_allied(fleet.side, other.side))
    return {other.id: turns for other in friends if (turns := turns_to_attack(other, other.order, station))}


class Attack(HarbourOrder):
    name = "attack"
    about = "Fight its fort. With the fort silenced, troops take the station."
    unfit = "is not an enemy's station"
    needs_a_warship = ends = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        stations = (harbour.id for harbour in view.chart.harbours_in(area) if harbour.kind == "station")
        return [station for station in stations if view.are_hostile(fleet.side, view.holder(station))]

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        due = turns_to_attack(fleet, order, order.harbour)
        company = [other for other, its in others_attacking(view, fleet, order.harbour).items() if its == due]
        if not any(ship.troops for key in (fleet.id, *company) for ship in view.squadrons[key]):
            yield NO_TROOPS

    def contact(self, world: World, fleet: Fleet) -> Contact | None:
        station = fleet.order.harbour
        if not station or not world.are_hostile(fleet.side, defender := world.holder(station)):
            return None
        alike = (f for f in world.sailing_fleets() if world.are_allied(fleet.side, f.side) and f.is_at_its_task)
        ours = [other.id for other in alike if (other.order.task, other.order.harbour) == (self.name, station)]
        theirs = [other.id for other in world.fleets.values() if other.harbour == station]
        sides = (side for side in world.sides if side in (fleet.side, defender))
        return Contact(fleet.area, (*ours, *theirs), station, dict.fromkeys(sides, "fight"))
