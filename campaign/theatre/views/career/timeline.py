"""Her hull against real time, for a screen or a page to draw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from campaign.core.figures import MONTHS, show_date
from campaign.core.ledger import HULL
from campaign.theatre.views.career.episodes import Action, Episode, Lost, Mended
from campaign.theatre.views.career.words.voice import Voice
from campaign.theatre.views.ship_status import planned_hull

SHORTEST_FOR_MONTHS = 75
"""Days. A shorter life is dated by the day."""


class Step(NamedTuple):
    """Her hull from this point on."""

    at: float
    hull: int
    state: Literal["sound", "hurt", "critical", "planned"]


class Moment(NamedTuple):
    at: float
    kind: Literal["action", "repair"]
    episode: Episode


class Timeline:
    """Points on it run from 0, when her record begins, to 1."""

    def __init__(self, voice: Voice) -> None:
        record, view = voice.record, voice.view
        self._voice, planned = voice, planned_hull(view, record.ship)
        days = [episode.since or episode.date for episode in record.episodes]
        self._first = min([*days, view.today])
        last = max([*days, *(day for day, _ in planned), view.today if record.ship.fate == "afloat" else self._first])
        self._turn = max(1, min(view.days_a_turn, (last - self._first).days // 8))
        self._days = (last - self._first).days + self._turn
        self._points = self._spread(record.episodes)
        self._battles = {e.engagement: self._points[id(e)] for e in record.of_kind(Action) if e.engagement}
        self.steps = [*self._steps(), *(Step(self.at(day), hull, "planned") for day, hull in planned)]
        self.full = max(view.hull_max(record.ship), *(step.hull for step in self.steps))
        self.critical = view.rules.critical_point(record.ship.card)

    def at(self, day: date) -> float:
        return (day - self._first).days / self._days

    def point_of(self, episode: Episode) -> float:
        """What came of an action is where that action is."""
        point = self._points.get(id(episode)) or self._battles.get(episode.engagement or 0)
        return point or self.at(episode.date)

    def _spread(self, episodes: Sequence[Episode]) -> dict[int, float]:
        """What happened on one day is set out in order over a short span, or a club night would be a single line."""
        shown = [episode for episode in episodes if isinstance(episode, Action | Mended) or episode.hull_change]
        counts, seen, points = Counter(episode.date for episode in shown), Counter[date](), {}
        for episode in shown:
            seen[episode.date] += 1
            share = seen[episode.date] / (counts[episode.date] + 1)
            points[id(episode)] = self.at(episode.date) + share * self._turn / self._days
        return points

    def _steps(self) -> Iterator[Step]:
        record = self._voice.record
        yield self._step(0, 0)
        for episode in record.episodes:
            # A spell in dock mends her turn by turn.
            for entered, line in enumerate(episode.lines, record.began(episode) + 1):
                if episode.since and line.entry.date < episode.date:
                    yield self._step(self.at(line.entry.date) + self._turn / self._days / 2, entered)
            if id(episode) in self._points or episode.kind == "refitted" or self._is_gazetted(episode):
                yield self._step(self.point_of(episode), episode.entered)

    @staticmethod
    def _is_gazetted(episode: Episode) -> bool:
        """A sinking of which no hit is known."""
        return isinstance(episode, Lost) and episode.last_blow is not None and not episode.last_blow.effect

    def _step(self, at: float, entered: int) -> Step:
        record = self._voice.record
        rules, card = record.view.rules, record.card_after(entered)
        full = rules.hull(card)
        hull = full - record.condition_after(entered).damage.get(HULL, 0)
        return Step(
            at,
            hull,
            "critical" if hull <= rules.critical_point(card) else "hurt" if hull < full else "sound",
        )

    def moments(self) -> list[Moment]:
        episodes = self._voice.record.episodes
        return [
            Moment(self._points[id(episode)], "action" if isinstance(episode, Action) else "repair", episode)
            for episode in episodes
            if isinstance(episode, Action | Mended)
        ]

    def label(self, moment: Moment) -> str:
        episode = moment.episode
        return self._voice.ships(episode.enemies[:1]) if isinstance(episode, Action) else episode.place

    def dates(self, most: int) -> list[tuple[float, str]]:
        """For the axis: no more than so many, evenly spaced. The year is given when it changes."""
        first = self._first
        if self._days < SHORTEST_FOR_MONTHS:
            days = [
                date.fromordinal(first.toordinal() + n)
                for n in range(0, self._days, max(self._turn, -(-self._days // most)))
            ]
            return [(self.at(day), show_date(day, year=day == first)) for day in days]
        months = range(12 * first.year + first.month, 12 * first.year + first.month + int(self._days / 30.5))
        step = -(-(len(months) + 1) // most)
        days = [first, *(date(month // 12, month % 12 + 1, 1) for month in months[step - 1 :: step])]
        return [
            (self.at(day), MONTHS[day.month - 1][:3] + ("" if n and day.year == days[n - 1].year else f" {day.year}"))
            for n, day in enumerate(days)
        ]
