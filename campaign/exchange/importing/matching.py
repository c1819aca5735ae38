"""Which ship in the save a row of a roster is about."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from campaign.core.errors import Ambiguous
from campaign.core.names import id_stem, plain, prefix_of, short_name
from campaign.exchange.importing.rows import Row
from campaign.theatre.model.records import Ship
from campaign.theatre.model.world import World

NEARLY = 0.85
MOST_COMPARISONS = 200_000


def identity(name: str) -> tuple[str, str]:
    """Her prefix, if she has one, and the rest of her name. Outside the Latin alphabet, a mark makes another letter."""
    short = short_name(name)
    bare = plain(short)
    return prefix_of(name), bare if bare.isascii() else unicodedata.normalize("NFC", " ".join(short.casefold().split()))


def _made_from(key: str, name: str) -> bool:
    """Whether some save could have given a ship of this name this id. The first release used only a to z."""
    stems = (id_stem(name), "-".join(re.findall("[a-z0-9]+", plain(short_name(name)))) or "x")
    return key in stems or re.sub("-[0-9]+$", "", key) in stems


class Matcher:
    def __init__(self, world: World, rows: Sequence[Row], save_id: str) -> None:
        self._world, self._save_id = world, save_id
        self._by_name: defaultdict[str, list[Ship]] = defaultdict(list)
        self._by_side: defaultdict[tuple[str, str], list[Ship]] = defaultdict(list)
        for ship in world.ships.values():
            self._by_name[identity(ship.name)[1]].append(ship)
            self._by_side[self._side_of(ship), identity(ship.name)[1]].append(ship)
        self._listed = Counter((plain(row.cells.get("side", "")), identity(row.cells["name"])[1]) for row in rows)
        self._comparisons = 0
        with_ids = [row for row in rows if "id" in row.cells]
        agreeing = [row for row in with_ids if (known := self._by_id(row)) and self._is_just_as_listed(known, row)]
        self._ids_look_like_ours = len(agreeing) >= len(with_ids) / 2

    def _by_id(self, row: Row) -> Ship | None:
        return self._world.ships.get(row.cells.get("id", ""))

    def _is_just_as_listed(self, ship: Ship, row: Row) -> bool:
        return identity(ship.name) == identity(row.cells["name"]) and self._is_on_her_side(ship, row)

    def _is_on_her_side(self, ship: Ship, row: Row) -> bool:
        return plain(row.cells.get("side", "")) in ("", self._side_of(ship))

    def _is_our_id(self, ship: Ship, row: Row) -> bool:
        """Every save makes its ids from names, so one that another save made proves nothing here."""
        if "save" in row.cells:
            return row.cells["save"].removeprefix("save-") == self._save_id
        if not _made_from(ship.id, row.cells["name"]):
            return self._is_on_her_side(ship, row) or self._ids_look_like_ours
        return self._ids_look_like_ours and identity(ship.name) == identity(row.cells["name"])

    def may_rename(self, ship: Ship, row: Row) -> bool:
        return ship is self._by_id(row) and (self._is_our_id(ship, row) or "save" not in row.cells)

    def match(self, row: Row) -> Ship | None:
        """USS and CSS Florida are two ships. Plain Florida is either, if only one is on her side."""
        prefix, short = identity(row.cells["name"])
        known, side = self._by_id(row), plain(row.cells.get("side", ""))

        def may_be_her(ship: Ship) -> bool:
            return identity(ship.name)[1] == short and (not prefix or prefix_of(ship.name) in ("", prefix))

        if known and may_be_her(known) and self._is_on_her_side(known, row):
            return known
        namesakes = self._by_name.get(short, ())
        if known and self._is_our_id(known, row) and (may_be_her(known) or not any(map(may_be_her, namesakes))):
            return known
        found = list(filter(may_be_her, self._by_side.get((side, short), ()) if side else namesakes))
        if not found:
            found = [ship for ship in namesakes if may_be_her(ship) and self.is_listed_as_she_was(ship, row)]
        if not found and prefix and row.cells.get("save", self._save_id).removeprefix("save-") == self._save_id:
            # Under another side with her full name, and not also listed under her own: she has changed hands.
            found = [
                s for s in namesakes if prefix_of(s.name) == prefix and (self._side_of(s), short) not in self._listed
            ]
        for narrower in (
            lambda s: plain(s.name) == plain(row.cells["name"]),
            lambda s: self._in_fleet(s, row),
            lambda s: self._first_side_of(s) == side,
        ):
            found = list(filter(narrower, found)) or found
        if len(found) > 1:
            ids = " or ".join(repr(ship.id) for ship in found[:4])
            raise Ambiguous(f"{len(found)} ships have this name.", f"Add a column headed Id, and give her {ids}.")
        return next(iter(found), None)

    def is_listed_as_she_was(self, ship: Ship, row: Row) -> bool:
        """Under the side from which she was taken, on a sheet that has no row for her under her captor."""
        if ship.side == ship.first_side or self._first_side_of(ship) != plain(row.cells.get("side", "")):
            return False
        under_her_captor = self._side_of(ship), identity(ship.name)[1]
        his_own = sum(other.side == other.first_side for other in self._by_side[under_her_captor])
        return "id" not in row.cells and self._listed[under_her_captor] <= his_own

    def _first_side_of(self, ship: Ship) -> str:
        return plain(side.name) if (side := self._world.sides.get(ship.first_side)) else "?"

    def _side_of(self, ship: Ship) -> str:
        return plain(self._world.sides[ship.side].name)

    def _in_fleet(self, ship: Ship, row: Row) -> bool:
        return plain(self._world.fleets[ship.fleet].name) == plain(row.cells.get("fleet", ""))

    def near_ship(self, name: str) -> str | None:
        close = self.near(identity(name)[1], self._by_name)
        return self._by_name[close][0].name if close else None

    def near(self, name: str, known: Collection[str]) -> str | None:
        """A known name that this is nearly, but not quite. Numbered sisters are not slips."""
        self._comparisons += len(known)
        if self._comparisons > MOST_COMPARISONS:
            return None
        letters = plain(name).rstrip("0123456789 ")
        others = {plain(other): other for other in known if plain(other).rstrip("0123456789 ") != letters}
        return next((others[close] for close in difflib.get_close_matches(plain(name), others, 1, NEARLY)), None)
