"""The columns of a card, where a campaign sets them for itself. They are kept in its save, and may be changed."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from campaign.core.errors import Illegal, Malformed
from campaign.core.names import clean_name, new_id, plain

MOST_COLUMNS = 150
MOST_TRACKS = 100
LARGEST_TRACK = 999_999

Kind = Literal["track", "count", "fact"]
"""A track is lost point by point, a count rises from nothing, and a fact is only text."""
Restored = Literal["harbour", "yard", "stores", "clears", "never"]

_TAKEN = frozenset(
    {"name", "side", "fleet", "captain", "left", "damage", "status", "docked", "notes", "id", "save", "wounds", "uses"}
)
"""The keys that a roster has for its own columns."""


@dataclass(frozen=True)
class ClubColumn:
    key: str
    """What cards and ledgers call it. It never changes, so that nothing else need when the title does."""
    title: str
    kind: Kind = "track"
    restored: Restored = "harbour"
    rate: int = 0
    """Points a turn. With none, it takes its share of the dock's work."""
    order: int = 0
    """Its place in that work, from 1. With none, it comes after those that have one."""
    dropped: bool = False
    """Out of sight, with its figures and its damage kept in case it comes back."""

    @property
    def is_track(self) -> bool:
        """It can be damaged, whichever way it counts."""
        return self.kind != "fact"


@dataclass(frozen=True)
class CardTemplate:
    columns: tuple[ClubColumn, ...] = ()
    hull: str = ""
    speed: str = ""
    threshold: str = ""
    """Each is the key of a column. This one has the hull at which each ship is crippled."""
    crippled_at: str = ""
    """Such as `4` or `25%`, for a ship with no threshold of her own."""

    @cached_property
    def live(self) -> list[ClubColumn]:
        return [column for column in self.columns if not column.dropped]

    @cached_property
    def tracks(self) -> list[ClubColumn]:
        """The hull first."""
        return sorted((column for column in self.live if column.is_track), key=lambda column: column.key != self.hull)

    @cached_property
    def by_key(self) -> dict[str, ClubColumn]:
        return {column.key: column for column in self.columns}

    def titled(self, title: str) -> ClubColumn | None:
        wanted = plain(title)
        return next((column for column in self.columns if plain(column.title) == wanted), None)

    def new_column(self, title: str) -> ClubColumn:
        """One that is yet to be put in."""
        return ClubColumn(new_id(title, _TAKEN | self.by_key.keys()), clean_name(title, "A column's heading"))

    def having(self, column: ClubColumn) -> "CardTemplate":
        """In place of the one with its key, or else at the end."""
        return replace(self, columns=tuple({**self.by_key, column.key: column}.values()))

    def moved(self, key: str, by: int) -> "CardTemplate":
        columns = list(self.columns)
        at = columns.index(self.by_key[key])
        columns.insert(max(0, at + by), columns.pop(at))
        return replace(self, columns=tuple(columns))

    def require_room(self) -> None:
        if len(self.tracks) > MOST_TRACKS:
            raise Illegal(
                f"A card may have {MOST_TRACKS} tracks at most, and this would have {len(self.tracks)}.",
                "Make some of them facts, or leave them out.",
            )
        if len(self.live) > MOST_COLUMNS:
            raise Illegal(f"A card may have {MOST_COLUMNS} columns at most.", "Leave some out.")

    def require_sound(self) -> None:
        self.require_room()
        titles = [plain(column.title) for column in self.columns]
        if twin := next((c for c in self.columns if titles.count(plain(c.title)) > 1), None):
            remedy = "Bring that one back, or choose another heading." if twin.dropped else "Choose another heading."
            raise Illegal(f"There is a column called {twin.title} already.", remedy)
        if not (hull := self.by_key.get(self.hull)):
            raise Illegal(
                "No column is the hull.", "Say which track a ship sinks without. The old hull then becomes a track."
            )
        if hull.dropped or hull.kind != "track":
            raise Illegal(f"{hull.title} is the hull, so it must stay a track.", "Make another the hull first.")
        if hull.restored in ("stores", "clears"):
            raise Illegal(f"{hull.title} is the hull, which only a harbour or a yard can restore.")
        if not re.fullmatch(r"[0-9]{0,6}|[0-9]{1,2}%", self.crippled_at):
            raise Malformed(f"She cannot be crippled at {self.crippled_at[:20]!r}.", "Write such as 4, or 25%.")
