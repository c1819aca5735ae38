"""The umpire's own counters for a side. No rule reads them, and each is the sum of its lines in the news."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaign.theatre.model.events import CounterChanged, SeenBy
from campaign.theatre.model.records import DatedEvent


class Change(NamedTuple):
    date: datetime.date
    change: int
    reason: str
    total: int
    """With this and all of an earlier date."""


@dataclass(frozen=True)
class Counter:
    number: int
    side: str
    name: str
    seen_by: SeenBy
    log: tuple[Change, ...] = ()
    """Oldest first."""

    @property
    def total(self) -> int:
        return self.log[-1].total if self.log else 0

    def is_known_to(self, side: str | None) -> bool:
        return self.seen_by == "everyone" or (self.seen_by == "its side" and side == self.side)


def counters_in(news: Iterable[DatedEvent]) -> list[Counter]:
    """From their lines in the order written. The newest line of each has its name, and says who may see it."""
    lines: dict[int, list[tuple[datetime.date, CounterChanged]]] = {}
    for item in news:
        if isinstance(item.event, CounterChanged):
            lines.setdefault(item.event.counter, []).append((item.date, item.event))
    return [_counter(its) for its in lines.values() if its[-1][1].kind != "counter removed"]


def _counter(lines: list[tuple[datetime.date, CounterChanged]]) -> Counter:
    (_, newest), log, total = lines[-1], [], 0
    for day, line in sorted(lines, key=lambda dated: dated[0]):
        if line.kind == "counter":
            total += line.change
            log.append(Change(day, line.change, line.reason, total))
    return Counter(newest.counter, newest.side, newest.name, newest.seen_by, tuple(log))
