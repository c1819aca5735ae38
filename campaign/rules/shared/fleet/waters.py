"""What a fleet action is fought on: it measures, and it moves the ships."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from campaign.core.errors import Illegal
from campaign.core.names import listed
from campaign.rules.drawing import Drawing
from campaign.rules.setup import Combatant, Setup
from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.position import NotesT, Order, Position, Ship, compass
from campaign.rules.shared.fleet.working_position import WorkingPosition

OrderT = TypeVar("OrderT", bound=Order)

EDGES = ("N", "E", "S", "W")
LARGEST_GROUND = 2000


@dataclass(frozen=True)
class Start:
    at: tuple[float, float] | None = None
    """East and north from the south-west corner. With none, she is next astern of the last ship of her fleet."""
    heading: int | str = 0
    """In degrees, or a point of the compass."""
    under_way: bool = True
    """If not, she cannot move in turn 1."""
    division: str = ""
    """If it is not simply her fleet."""


@dataclass(frozen=True)
class Ground:
    """Whatever is left out is as the rule set has it."""

    width: int | None = None
    depth: int | None = None
    visibility: int | None = None


FleetSetup = Setup[Any, Start, Ground]


def check_ground(setup: FleetSetup) -> None:
    for name, measure in vars(setup.ground).items():
        if measure is not None and not 0 < measure <= LARGEST_GROUND:
            raise Illegal(f"The ground's {name} cannot be {measure}.", f"Give 1 to {LARGEST_GROUND}.")
    speeds = {ship.id: ship.card.speed_after(ship.card.lost({})) for ship in setup.ships}
    for force in setup.sides:
        if any(
            goal.slow_to is not None and goal.slow_to >= speeds.get(ship, 99)
            for goal in force.goals
            for ship in goal.beat
        ):
            raise Illegal(f"{force.name} is to slow a ship that is that slow already.", "Give a lower slow_to.")
        if wrong := set(force.exits) - set(EDGES):
            raise Illegal(f"{min(wrong)[:10]!r} is not an edge of the table.", "An exit is N, E, S or W.")


class Waters(ABC, Generic[OrderT]):
    unit: str
    """Such as "in", after a distance."""
    width: int
    depth: int
    compass_step = 45

    def heading_of(self, ship: Combatant[Any, Start]) -> int:
        heading = ship.start.heading
        if isinstance(heading, int):
            return heading % 360
        points = {compass(degrees): degrees for degrees in range(0, 360, self.compass_step)}
        if heading.upper() not in points:
            raise Illegal(f"{ship.name} cannot head {heading[:10]!r}.", f"Give degrees, or {listed(points, 'or')}.")
        return points[heading.upper()]

    def edge_crossed(self, ship: Ship) -> str:
        if ship.x < 0 or ship.x > self.width:
            return "W" if ship.x < 0 else "E"
        return "S" if ship.y < 0 else "N" if ship.y > self.depth else ""

    def arrive(self, working: WorkingPosition[NotesT], index: int, ship: Ship) -> None:
        """End her move."""
        edge = self.edge_crossed(ship)
        working.place(index, ship._replace(status="left") if edge else ship)
        working.change(waiting=tuple(other for other in working.now.waiting if other != index))
        if edge:
            working.tell("fate", f"has left the battle to the {edge}", index)

    def blocker(self, ships: Sequence[Ship], firer: int, target: int) -> int | None:
        """A ship or a wreck that is in the line of fire."""
        return None

    def sea_room(self, ship: Ship) -> dict[str, float]:
        """The distance to each edge."""
        (x, y), (east, north) = self.point(ship.x, ship.y), self.point(self.width, self.depth)
        return {"N": north - y, "E": east - x, "S": y, "W": x}

    @abstractmethod
    def point(self, x: int, y: int) -> tuple[float, float]:
        """A place, as distances east and north."""

    @abstractmethod
    def deploy(self, ships: Sequence[Ship]) -> tuple[tuple[Ship, ...], tuple[tuple[int, ...], ...]]:
        """The ships at their starts, and their divisions. Raises `Illegal` if they cannot start so."""

    @abstractmethod
    def sight(self, ship: Ship, other: Ship) -> Sight: ...

    @abstractmethod
    def ahead(self, ship: Ship, distance: int) -> Ship:
        """Where she would be if she stood on."""

    @abstractmethod
    def options(self, position: Position[object]) -> Sequence[OrderT]: ...

    @abstractmethod
    def judge(self, position: Position[object], order: object) -> None: ...

    @abstractmethod
    def sail(self, working: WorkingPosition[NotesT], order: OrderT) -> None: ...

    @abstractmethod
    def best_order(self, position: Position[object], ship: int, rng: Random) -> OrderT:
        """The commander's, for this ship and any that follow her."""

    @abstractmethod
    def end_of(self, position: Position[object], order: OrderT) -> Ship:
        """Where the order leaves the ship that it is given to."""

    @abstractmethod
    def describe(self, position: Position[object], order: OrderT) -> str: ...

    @abstractmethod
    def backdrop(self) -> Drawing:
        """A drawing with no ships on it."""
