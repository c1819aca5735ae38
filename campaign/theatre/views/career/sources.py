"""What a service record is made from. Whoever fills it in leaves out all that the view may not know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from campaign.theatre.model.digests import Meeting, Toll
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.view import View
from campaign.theatre.views.ship_history import ShipHistory


@dataclass(frozen=True)
class Sources:
    view: View
    history: ShipHistory
    battles: Sequence[Meeting]
    tolls: Sequence[Toll]
    """Of those whom she hurt or saw beaten, or met in a typed result."""
    flags: Mapping[str, Sequence[tuple[date, str]]]
    """For her and those that she met in a typed result: each side that the ship has had, and from when."""
    news: Sequence[DatedEvent]
    track: Sequence[tuple[date, str]]
    """Her area at the end of each turn."""
    readers: Sequence[str]
    """For each of the notes on her: who may read it, in words, if this view may know."""

    @property
    def has_secrets(self) -> bool:
        return not self.view.may_edit and self.view.phase != "over"

    def side_on(self, ship: str, day: date) -> str:
        """At the start of that day."""
        return next((side for since, side in reversed(self.flags.get(ship, ())) if since < day), "")
