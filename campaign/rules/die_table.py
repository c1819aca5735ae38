"""A table of results that comes from a data file, so that a player can put another in its place."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class DieTable:
    title: str
    rows: Mapping[int, tuple[int, ...]]
    """For each strength that begins a row, the result on each face of a die."""

    def row(self, strength: int) -> tuple[int, ...]:
        """A strength between rows uses the lower. One beyond the last is split into that row and what is left."""
        last = max(self.rows)
        times, rest = divmod(strength, last)
        lower = self.rows.get(max((start for start in self.rows if start <= rest), default=0), (0,) * 6)
        return tuple(times * top + more for top, more in zip(self.rows[last], lower, strict=True))
