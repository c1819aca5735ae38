"""What every sentence of one ship's story is made with."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from zlib import crc32

from campaign.core.ledger import HULL, Line, Part
from campaign.theatre.model.standing.wounds import harms_of
from campaign.theatre.views.career.episodes import Action, Episode
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words import phrases, track_words

HALF_A_MONTH = 15


def _points(lines: Iterable[Line]) -> Counter[str]:
    return phrases.by_part((line.entry.part, line.effect) for line in lines)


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
        return phrases.things(_points(lines), self._parts, {part: harm.word for part, harm in self._harms.items()})

    def injuries(self, lines: Iterable[Line]) -> list[str]:
        return phrases.injuries(_points(lines), self._parts, {part: harm.name for part, harm in self._harms.items()})

    def track_harm(self, lines: Sequence[Line]) -> tuple[list[str], list[str]]:
        """Under a club's own rules: what she lost, and what she was left with."""
        points = _points(lines)
        return track_words.losses(points, self._parts, lines[-1].after.damage), track_words.rises(points, self._parts)

    def track_repairs(self, lines: Sequence[Line]) -> list[str]:
        return track_words.repairs(_points(lines), self._parts, lines[-1].after.damage) if lines else []

    def injuries_of(self, ship: str, blows: Iterable[tuple[str, int]]) -> list[str]:
        """Another ship's. None if she is no longer on the list."""
        if not (known := self.view.known(ship)):
            return []
        names = {part: harm.name for part, harm in harms_of(self.view, known.card).items()}
        return phrases.injuries(phrases.by_part(blows), self.view.rules.parts(known.card), names)

    def attacker(self, line: Line) -> str:
        """Who struck that blow, and whether it was a friend."""
        attacker = line.entry.attacker or ""
        fight = next((one for one in self.record.of_kind(Action) if any(its is line for its in one.lines)), None)
        is_friend = self.record.is_whole and (not fight or attacker in fight.consorts)
        return f"{self.ships([attacker])}{' (of her own side)' if is_friend else ''}"
