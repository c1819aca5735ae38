"""What a service record is made from. Whoever fills it in leaves out all that the view may not know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from campaign.core.ledger import Line
from campaign.theatre.model.records import DatedEvent, Engagement
from campaign.theatre.model.view import View
from campaign.theatre.views.ship_history import ShipHistory


@dataclass(frozen=True)
class Sources:
    view: View
    history: ShipHistory
    battles: Sequence[Engagement]
    turns: Mapping[int, int]
    """How long each lasted, if it was fought on screen."""
    others: Mapping[str, Sequence[Line]]
    """The ledgers of those whom she hurt or saw beaten, and of any who hurt her in a typed result."""
    first_sides: Mapping[str, str]
    """Of those ships, and of any that a typed result names with her."""
    news: Sequence[DatedEvent]
    track: Sequence[tuple[date, str]]
    """Her area at the end of each turn."""

    def side_on(self, ship: str, day: date) -> str:
        """At the start of that day."""
        own = ship == self.history.ship.id
        lines = self.history.lines if own else self.others.get(ship, ())
        first = self.history.ship.first_side if own else self.first_sides.get(ship, "")
        return next((line.after.side for line in reversed(lines) if line.entry.date < day), first)
