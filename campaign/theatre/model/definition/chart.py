"""The chart: areas, the links between them, and their harbours."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from campaign.rules.card_schema import SIZES, Size

HarbourKind = Literal["yard", "station", "port", "anchorage"]
SceneryKind = Literal["mountains", "forest", "river", "reef", "border", "town", "country"]
Point = tuple[float, float]
"""East, then north."""


@dataclass(frozen=True)
class Harbour:
    id: str
    name: str
    area: str
    kind: HarbourKind
    owner: str = ""
    """The side whose yard or station it is at the start."""
    power: str = ""
    """The neutral whose port it is."""
    dock: bool = False
    coal: int = 0
    """An anchorage's stock, for each side apart."""
    at: Point | None = None
    """Where it is drawn."""


@dataclass(frozen=True)
class Scenery:
    """It is only drawn, and plays no part."""

    kind: SceneryKind
    points: tuple[Point, ...]
    name: str = ""


@dataclass(frozen=True)
class Area:
    id: str
    name: str
    label: str
    at: Point
    links: tuple[str, ...]
    trade: int = 0
    news_delay: int = 1
    search: int = 0
    stormy: bool = False
    river: bool = False
    depth: Size = "large"
    cargoes: tuple[tuple[str, str], ...] = ()
    """The name and cargo of the first prizes to be taken here."""


@dataclass(frozen=True)
class Chart:
    areas: Mapping[str, Area]
    harbours: Mapping[str, Harbour]
    land: tuple[tuple[Point, ...], ...] = ()
    scenery: tuple[Scenery, ...] = ()

    @cached_property
    def _harbours_by_area(self) -> dict[str, list[Harbour]]:
        return {area: [h for h in self.harbours.values() if h.area == area] for area in self.areas}

    @cached_property
    def powers(self) -> list[str]:
        """The neutrals that have a port on it."""
        return sorted({harbour.power for harbour in self.harbours.values() if harbour.kind == "port"})

    def harbours_in(self, area: str) -> list[Harbour]:
        return self._harbours_by_area[area]

    def depth(self, area: str, rains: bool) -> int:
        """The largest size that may enter, as an index into SIZES. A river is one deeper in the rains."""
        place = self.areas[area]
        return SIZES.index(place.depth) + (rains and place.river)

    def is_passable(self, origin: str, area: str, size: int, rains: bool) -> bool:
        """A ship that the falling water has caught upriver may still go where it is no shallower."""
        return self.depth(area, rains) >= min(size, self.depth(origin, rains))

    @cached_property
    def _known_routes(self) -> dict[tuple[str, int, bool], dict[str, tuple[str, ...]]]:
        return {}

    def routes(self, origin: str, size: int = 0, rains: bool = False) -> Mapping[str, tuple[str, ...]]:
        """A shortest way to each area that a ship of this size can reach, the nearest first."""
        if (origin, size, rains) not in self._known_routes:
            routes: dict[str, tuple[str, ...]] = {origin: ()}
            queue = deque([origin])
            while queue:
                here = queue.popleft()
                for there in self.areas[here].links:
                    if there not in routes and self.is_passable(here, there, size, rains):
                        routes[there] = (*routes[here], there)
                        queue.append(there)
            self._known_routes[origin, size, rains] = routes
        return self._known_routes[origin, size, rains]
