"""The hex grid, in three shades of water."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from campaign.pictures.battle.hulls import SMALLEST_HULL
from campaign.pictures.shapes import ROW, Label, Polygon, Shape, box, towards
from campaign.rules.games.jutland_hex import hexes
from campaign.rules.shared.fleet.position import UNIT, Ship
from campaign.tui.boards.fleet.picture import Picture
from campaign.tui.boards.fleet.viewport import Point

SIZES = (20, 16, 12, 10, 8, 7, 6, 5, 4, 3, 2.4, 2, 1.5)
"""The distance across a hex, from one flat side to the other."""
SMALLEST_DRAWN = 4
ROOM_FOR_HULLS = 5
SHADES = ("sea", "sea-dark", "sea-light")
LENGTHS = {"small": 0.72, "medium": 0.85, "large": 1.0}


class HexMap(Picture):
    zooms = tuple((1 / (hexes.COLUMN * size), 2 * ROW / size) for size in SIZES)

    @property
    def _size(self) -> float:
        return 2 * ROW / self.view.zoom[1]

    def scale(self) -> str:
        return "" if self._size >= SMALLEST_DRAWN else f"├{'─' * round(5 * self._size - 1)}┤ 5 hexes "

    def _in_sight(self) -> Iterator[tuple[int, int]]:
        (west, north), (east, south) = self.view.point(0, 0), self.view.point(self.view.width, self.view.height)
        grid = self.battle.waters
        for x in range(max(0, int(west) - 1), min(grid.width, int(east) + 2) + 1):
            rows = range(max(0, int(south) - 2), min(grid.depth, int(north) + 2) + 1)
            yield from ((x, y) for y in rows if (x + y) % 2 == 0)

    def _hex(self, x: int, y: int, paint: str) -> Polygon:
        centre, corner = self.view.spot(x, y), self._size / 2 / hexes.COLUMN
        return Polygon([towards(centre, way, corner) for way in range(30, 360, 60)], paint)

    def sea(self) -> list[Shape]:
        grid = self.battle.waters
        land = [self._hex(x, y, "land") for x, y in self._in_sight() if grid.is_ashore(Ship(x, y, 0, ()))]
        if self._size >= SMALLEST_DRAWN:
            return [*(self._hex(x, y, SHADES[y % 3]) for x, y in self._in_sight()), *land]
        (left, bottom), (right, top) = self.view.spot(-0.5, -1), self.view.spot(grid.width + 0.5, grid.depth + 1)
        return [box(left, top, right - left, bottom - top, "sea-dark"), *land]

    def berths(self, ships: Sequence[Ship]) -> list[tuple[Point, float]]:
        """Ships that share a hex lie abreast."""
        stacks: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, ship in enumerate(ships):
            if ship.status == "fighting":
                stacks[ship[:2]].append(index)
        berths = []
        for index, ship in enumerate(ships):
            stack = stacks[ship[:2]] if ship.status == "fighting" else [index]
            aside = ((stack.index(index) + 0.5) / len(stack) - 0.5) * self._size * 0.9
            length = self._size * LENGTHS[self.sizes[index]] * (0.9 if len(stack) < 3 else 0.65)
            at = towards(self.view.spot(*ship[:2]), ships[stack[0]].heading + 90, aside)
            berths.append(
                (at, min(length, SMALLEST_HULL - 1) if self._size < ROOM_FOR_HULLS else max(SMALLEST_HULL, length))
            )
        return berths

    def arcs(self, index: int, ship: Ship, reach: int, paint: str) -> list[Shape]:
        """All that she can reach is tinted, and her broadsides twice: they are all but the row that she lies in."""
        if not (reach := reach // UNIT):
            return []
        centre, far = self.view.spot(*ship[:2]), (reach + 0.5) * self._size
        corners = [towards(centre, ship.heading + way, far) for way in range(0, 360, 60)]
        shapes: list[Shape] = [Polygon(corners, paint, 0.05)]
        for way, beam in ((90, corners[1:3]), (-90, corners[:3:-1])):
            side = towards(centre, ship.heading + way, self._size * hexes.COLUMN / 2)
            bow, stern = (towards(side, ship.heading, ahead * (far - self._size / 4)) for ahead in (1, -1))
            shapes.append(Polygon([bow, *beam, stern], paint, 0.1))
            shapes += [Label(*towards(centre, ship.heading + way * 2 / 3, reach * self._size), str(reach), "muted")]
        return shapes
