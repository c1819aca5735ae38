"""What every sentence of one ship's story is made with."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from zlib import crc32

from campaign.core.ledger import HULL, Line, Part
from campaign.theatre.model.wounds import harms_of
from campaign.theatre.views.career import phrases
from campaign.theatre.views.career.episodes import Episode
from campaign.theatre.views.career.record import ServiceRecord

HALF_A_MONTH = 15


class Voice:
    def __init__(self, record: ServiceRecord) -> None:
        self.record, self.view, self.names = record, record.view, record.names
        self._harms = harms_of(record.view, record.ship.card)

    def one_of(self, episode: Episode, *wordings: str) -> str:
        """Episodes of a kind take the wordings in turn. Each ship starts at her own, and a line never changes."""
        return wordings[(episode.number + crc32(self.record.ship.id.encode())) % len(wordings)]

    def ships(self, ids: Iterable[str], most: int = 3) -> str:
        return phrases.a_few([self.names.ships([ship]) for ship in ids], most)

    def sea(self, area: str) -> str:
        return phrases.sea(self.view.chart.areas[area])

    def length_of(self, episode: Episode) -> str:
        """With its last turn."""
        halves = self.view.is_charted and self.view.chart_rules.half_months
        days = (episode.date - (episode.since or episode.date)).days
        return phrases.span(days + (HALF_A_MONTH if halves else self.view.days_a_turn))

    def hull_after(self, episode: Episode) -> tuple[int, int]:
        """What she had left, and what she had when sound."""
        full = self.view.rules.hull(self.record.card_after(episode.entered))
        return full - self.record.condition_after(episode.entered).damage.get(HULL, 0), full

    @cached_property
    def _parts(self) -> Sequence[Part]:
        """With any that she has lost in a refit."""
        history = self.record.history
        return [
            *history.parts,
            *(part for line in history.lines if line.entry.refit for part in line.entry.refit.old_parts),
        ]

    def things(self, lines: Iterable[Line]) -> list[str]:
        return phrases.things(lines, self._parts, {part: harm.word for part, harm in self._harms.items()})

    def injuries(self, lines: Iterable[Line]) -> list[str]:
        return phrases.injuries(lines, self._parts, {part: harm.name for part, harm in self._harms.items()})
