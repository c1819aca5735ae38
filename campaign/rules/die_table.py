"""A table of results that comes from a data file, so that a player can put another in its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class DieTable:
    title: str
    rows: Mapping[int, tuple[int, ...]]
    """For each strength that begins a row, the result on each face of a die."""

    def row(self, strength: int) -> tuple[int, ...]:
        """A strength between rows uses the lower. One beyond the last is split into that row and what is left."""
        if strength not in self._known:
            self._known[strength] = self._work_out(strength)
        return self._known[strength]

    @cached_property
    def _known(self) -> dict[int, tuple[int, ...]]:
        return {}

    def _work_out(self, strength: int) -> tuple[int, ...]:
        last = max(self.rows)
        times, rest = divmod(strength, last)
        lower = self.rows.get(max((start for start in self.rows if start <= rest), default=0), (0,) * 6)
        return tuple(times * top + more for top, more in zip(self.rows[last], lower, strict=True))
