"""Which ship in the save a row of a roster is about."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from campaign.core.errors import Ambiguous
from campaign.core.names import plain, short_name
from campaign.exchange.sheets import Row
from campaign.theatre.records import Ship
from campaign.theatre.world import World

NEARLY = 0.85
MOST_COMPARISONS = 200_000


def identity(name: str) -> tuple[str, str]:
    """Her prefix, if she has one, and the rest of her name."""
    short = plain(short_name(name))
    return plain(name).removesuffix(short).strip(), short


class Matcher:
    def __init__(self, world: World, rows: Sequence[Row]) -> None:
        self._world = world
        self._by_name: defaultdict[str, list[Ship]] = defaultdict(list)
        for ship in world.ships.values():
            self._by_name[identity(ship.name)[1]].append(ship)
        self._listed = {(plain(row.cells.get("side", "")), identity(row.cells["name"])[1]) for row in rows}
        self._comparisons = 0

    def match(self, row: Row) -> Ship | None:
        """USS and CSS Florida are two ships. Plain Florida is either, if only one is on her side."""
        ships, (prefix, short) = self._world.ships, identity(row.cells["name"])
        namesakes = [ship for ship in self._by_name[short] if prefix in ("", own := identity(ship.name)[0]) or not own]
        if (known := ships.get(row.cells.get("id", ""))) and (known in namesakes or not namesakes):
            return known
        side = plain(row.cells.get("side", ""))
        found = [ship for ship in namesakes if side in ("", self._side_of(ship))]
        if not found and prefix:
            # Under another side with her full name, and not also listed under her own: she has changed hands.
            found = [s for s in namesakes if identity(s.name)[0] and (self._side_of(s), short) not in self._listed]
        for narrower in (lambda s: plain(s.name) == plain(row.cells["name"]), lambda s: self._in_fleet(s, row)):
            found = list(filter(narrower, found)) or found
        if len(found) > 1:
            ids = " or ".join(ship.id for ship in found[:4])
            raise Ambiguous(f"{len(found)} ships have this name.", f"Add a column headed Id, and give her {ids}.")
        return next(iter(found), None)

    def _side_of(self, ship: Ship) -> str:
        return plain(self._world.sides[ship.side].name)

    def _in_fleet(self, ship: Ship, row: Row) -> bool:
        return plain(self._world.fleets[ship.fleet].name) == plain(row.cells.get("fleet", ""))

    def near_ship(self, name: str) -> str | None:
        short = identity(name)[1]
        close = self.near(short, (known for known, ships in self._by_name.items() if ships))
        return self._by_name[close][0].name if close else None

    def near(self, name: str, known: Iterable[str]) -> str | None:
        """A known name that this is nearly, but not quite. Numbered sisters are not slips."""
        if self._comparisons > MOST_COMPARISONS:
            return None
        letters = plain(name).rstrip("0123456789 ")
        others = {plain(other): other for other in known if plain(other).rstrip("0123456789 ") != letters}
        self._comparisons += max(len(others), len(self._by_name))
        return next((others[close] for close in difflib.get_close_matches(plain(name), others, 1, NEARLY)), None)
