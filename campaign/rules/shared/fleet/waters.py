"""What a fleet action is fought on: it measures, and it moves the ships."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, TypeVar, get_args

from campaign.core.compass import compass
from campaign.core.errors import Illegal
from campaign.core.names import listed
from campaign.rules.drawing import Drawing, Patch
from campaign.rules.setup import Combatant, Setup
from campaign.rules.shared.fleet.attack import Sight
from campaign.rules.shared.fleet.position import UNIT, NotesT, Order, Position, Ship, show_distance
from campaign.rules.shared.fleet.working_position import WorkingPosition

OrderT = TypeVar("OrderT", bound=Order)

Edge = Literal["N", "E", "S", "W"]
Air = Literal["clear", "haze", "mist"]

EDGES: tuple[Edge, ...] = get_args(Edge)
AIRS: tuple[Air, ...] = get_args(Air)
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
    flag: Literal["", "division", "fleet"] = ""
    """What her admiral commands, if she has one. It plays no part in any rule."""


@dataclass(frozen=True)
class Ground:
    """Whatever is left out is as the rule set has it."""

    width: int | None = None
    depth: int | None = None
    visibility: int | None = None
    shore: Edge | None = None
    """A strip of land lies along this edge, and any forts stand on it."""
    nightfall: int | None = None
    """The last turn, if it is sooner than the rule set's."""
    air: Air | None = None
    sea: Literal["moderate", "heavy"] | None = None
    """These two are as the battle begins, if it has weather."""


FleetSetup = Setup[Any, Start, Ground]


def check_ground(setup: FleetSetup) -> None:
    for name, measure in vars(setup.ground).items():
        if isinstance(measure, int) and not 0 < measure <= LARGEST_GROUND:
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
        if setup.ground.shore in force.exits:
            raise Illegal(f"{force.name} cannot leave by the shore.", "Give another exit.")


class Waters(ABC, Generic[OrderT]):
    unit: str
    """Such as "in", after a distance."""
    width: int
    depth: int
    compass_step = 45
    place_headings = "From the west", "From the south"
    berth: float
    """From one ship to the next in a line, as a scenario measures."""
    shore: Edge | None
    land: float
    """How far in from the edge a shore lies."""

    def measure(self, distance: float) -> str:
        return f"{show_distance(distance)} {'hex' if (distance, self.unit) == (UNIT, 'hexes') else self.unit}"

    def ground_in_words(self) -> str:
        size = f"{self.measure(self.width)} from west to east, and {self.measure(self.depth)} from south to north"
        return f"A table of {size}. Measure to the centre of each ship."

    def place_of(self, ship: Ship) -> tuple[str, str]:
        """Under the `place_headings`, as finely as a tape can be read."""
        return self.measure(round(ship.x, -1)), self.measure(round(ship.y, -1))

    def start_at(self, east: float, north: float) -> tuple[float, float]:
        """The nearest place that a scenario could give."""
        return round(east, 2), round(north, 2)

    def is_ashore(self, ship: Ship) -> bool:
        return self.shore is not None and self.sea_room(ship)[self.shore] < self.land

    def check_berth(self, combatant: Combatant[Any, Start], ship: Ship) -> None:
        if self.shore and combatant.fort != self.is_ashore(ship):
            where = "in the sea" if combatant.fort else "on the land"
            raise Illegal(f"{combatant.name} would start {where}.", "A fort, and only a fort, stands on the shore.")

    def land_patches(self, share: float = 1) -> tuple[Patch, ...]:
        if not self.shore:
            return ()
        (east, north), land = self.point(self.width, self.depth), self.land * share
        boxes = {"N": (0, north - land, east, land), "E": (east - land, 0, land, north)}
        boxes |= {"S": (0, 0, east, land), "W": (0, 0, land, north)}
        x, y, across, up = (measure / UNIT for measure in boxes[self.shore])
        return (Patch("land", "", x, y, across, up),)

    def heading_of(self, ship: Combatant[Any, Start]) -> int:
        heading = ship.start.heading
        if isinstance(heading, int):
            return heading % 360
        points: dict[str, int] = {compass(degrees): degrees for degrees in range(0, 360, self.compass_step)}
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
    def rough_order(self, position: Position[object], leader: int) -> OrderT:
        """Much quicker, for a forecast."""

    @abstractmethod
    def likely_orders(self, position: Position[object], best: OrderT, outlook: Any) -> Sequence[OrderT]:
        """Others for the same ships that are worth a longer look, the likeliest first."""

    @abstractmethod
    def end_of(self, position: Position[object], order: OrderT) -> Ship:
        """Where the order leaves the ship that it is given to."""

    @abstractmethod
    def describe(self, position: Position[object], order: OrderT) -> str: ...

    @abstractmethod
    def backdrop(self) -> Drawing:
        """A drawing with no ships on it."""
