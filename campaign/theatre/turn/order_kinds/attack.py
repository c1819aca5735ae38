"""Attacking a station."""

from collections.abc import Iterator, Sequence

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.model.view import View
from campaign.theatre.model.world import World
from campaign.theatre.turn.order_kinds.base import HarbourOrder


class Attack(HarbourOrder):
    name = "attack"
    about = "Fight its fort. With the fort silenced, troops take the station."
    unfit = "is not an enemy's station"
    needs_a_warship = ends = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        stations = (harbour.id for harbour in view.chart.harbours_in(area) if harbour.kind == "station")
        return [station for station in stations if view.are_hostile(fleet.side, view.holder(station))]

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        if not any(ship.troops for ship in view.squadrons[fleet.id]):
            yield "With no troops it can silence the fort, but not take the station."

    def contact(self, world: World, fleet: Fleet) -> Contact | None:
        station = fleet.order.harbour
        if not station or not world.are_hostile(fleet.side, defender := world.holder(station)):
            return None
        alike = (f for f in world.sailing_fleets() if world.are_allied(fleet.side, f.side) and f.is_at_its_task)
        ours = [other.id for other in alike if (other.order.task, other.order.harbour) == (self.name, station)]
        theirs = [other.id for other in world.fleets.values() if other.harbour == station]
        sides = (side for side in world.sides if side in (fleet.side, defender))
        return Contact(fleet.area, (*ours, *theirs), station, dict.fromkeys(sides, "fight"))
