"""Cutting stored steps into rounds of moving, firing and sinking, and timing them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from campaign.core.ledger import HULL
from campaign.rules.battle import Event, Step
from campaign.rules.narration.reports import is_an_attack

SAILING, FIRING, SETTLING = 0.7, 1.2, 0.9
"""In seconds, at the usual speed."""
LONGEST = 7
"""A longer show is hurried."""
MOST_ROUNDS = 10
"""Of more rounds than these, only the last are shown."""
IMPACT = 0.5
"""How far through the firing the shot lands."""


class Round(NamedTuple):
    """Ships move, then blows land, then ships sink or strike. Any of the three may be missing."""

    before: Any
    after: Any
    events: tuple[Event, ...] = ()

    @property
    def movers(self) -> set[int]:
        return {event.ship for event in self.events if _is_a_move(event) and event.ship is not None}

    @property
    def blows(self) -> list[Event]:
        return [event for event in self.events if is_a_blow(event)]

    @property
    def spans(self) -> tuple[float, float, float]:
        fated = any(event.kind == "fate" for event in self.events)
        return SAILING if self.movers else 0, FIRING if self.blows else 0, SETTLING if fated else 0


class Moment(NamedTuple):
    """How far each part of a round has gone, from 0 to 1."""

    round: Round
    sailed: float = 1
    fired: float = 1
    settled: float = 1

    @property
    def is_at_rest(self) -> bool:
        return self.sailed == self.fired == self.settled == 1


def _is_a_move(event: Event) -> bool:
    return event.kind == "move" and event.ship is not None and not event.part


def is_a_blow(event: Event) -> bool:
    """An attack, or hull lost to a mine, a fire or the like. Marking a hit that has been shown is neither."""
    return is_an_attack(event) or (event.attacker is None and event.part == HULL and event.change < 0)


def rounds(start: object, steps: Sequence[Step]) -> Iterator[Round]:
    now = Round(start, start)
    for position, events in steps:
        movers = Round(start, start, events).movers
        if movers and (now.blows or now.movers & movers):
            yield now
            now = Round(now.after, now.after)
        now = Round(now.before, position, now.events + events)
    yield now


def at_rest(position: object, steps: Sequence[Step], seen: int, turn: int) -> Moment:
    """The latest turn's blows stay on the board, if they are news or belong to the turn in hand."""
    blows = [(number, event) for number, step in enumerate(steps) for event in step.events if is_a_blow(event)]
    if not blows or (blows[-1][0] < seen and blows[-1][1].turn != turn):
        return Moment(Round(position, position))
    number, last = blows[-1]
    return Moment(Round(steps[number].position, position, tuple(e for _, e in blows if e.turn == last.turn)))


class Script:
    def __init__(self, start: object, steps: Sequence[Step], slowness: float) -> None:
        self._rounds = [each for each in rounds(start, steps) if any(each.spans)][-MOST_ROUNDS:]
        usual = sum(sum(each.spans) for each in self._rounds)
        self.seconds = min(usual, LONGEST) * slowness
        self._pace = usual / self.seconds if self.seconds else 0

    def at(self, seconds: float) -> Moment | None:
        """None once it is over."""
        if seconds >= self.seconds:
            return None
        left = seconds * self._pace
        for each in self._rounds:
            if left < sum(each.spans):
                starts = (0, each.spans[0], sum(each.spans[:2]))
                shares = (_share(left - start, span) for start, span in zip(starts, each.spans, strict=True))
                return Moment(each, *shares)
            left -= sum(each.spans)
        return None


def _share(elapsed: float, span: float) -> float:
    return max(0, min(1, elapsed / span)) if span else float(elapsed >= 0)
