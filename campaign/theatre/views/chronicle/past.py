"""What a write-up is made from. Whoever fills it in leaves out all that its reader may not know."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from campaign.core.ledger import Line
from campaign.rules.battle import Event
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import BattleStep, DatedEvent, Engagement, TrackPoint
from campaign.theatre.model.view import View
from campaign.theatre.views.career.episodes import Joined
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.phrases import the_side


class Fought(NamedTuple):
    battle: Engagement
    """As it was fought."""
    corrected: Engagement
    steps: Sequence[BattleStep]
    lines: Mapping[str, Sequence[Line]]
    """By ship, what it wrote in her ledger."""

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]

    @property
    def is_fought_out(self) -> bool:
        """It was fought to its end on screen, and no typed result took its place."""
        return bool(self.steps and self.steps[-1].events) and self.steps[-1].events[-1].kind == "end"


@dataclass(frozen=True)
class Past:
    view: View
    names: Naming
    news: Sequence[DatedEvent]
    records: Mapping[str, ServiceRecord]
    battles: Sequence[Fought]
    tracks: Sequence[TrackPoint]
    private_notes: Collection[int]
    """The numbers of those that are not for everyone."""
    invented: Sequence[str]
    """The captains who never lived. The reader may not have heard of them all."""

    @property
    def is_over(self) -> bool:
        return self.view.is_charted and self.view.phase == "over"

    @property
    def has_secrets(self) -> bool:
        return not self.view.may_edit and not self.is_over

    @cached_property
    def prequel_ended(self) -> date:
        """In a sequel, what came up to this day is in the ships' own stories, and is no part of the campaign's."""
        return max((record.carried_on for record in self.records.values()), default=date.min)

    @cached_property
    def start(self) -> date:
        if self.view.is_charted:
            return self.view.date_in(1 - self.view.turn)
        if self.prequel_ended > date.min:
            return self.prequel_ended + timedelta(1)
        joined = (one.date for record in self.records.values() for one in record.of_kind(Joined))
        return min([*joined, self.view.today])

    def a_note(self, number: int) -> str:
        return "A private note" if number in self.private_notes else "A note"

    def side(self, side: str) -> str:
        return the_side(self.names.side(side))
