"""What an umpire or a club's players do."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from campaign.core.ledger import Damage
from campaign.theatre.model.events.at_sea import Chase, FleetEvent, Passing, ShipEvent
from campaign.theatre.model.events.naming import Names, Ships
from campaign.theatre.model.events.trade import FundsEvent, Prize, Raid
from campaign.theatre.model.events.war import MissionEvent

SeenBy = Literal["its side", "everyone", "the umpire"]


CounterDeed = Literal["counter", "counter edited", "counter removed"]


@dataclass(frozen=True)
class CounterChanged:
    """A line in the log of one of the umpire's counters, with its name and its readers as they then were."""

    kind: CounterDeed
    counter: int
    side: str
    name: str
    seen_by: SeenBy
    change: int = 0
    reason: str = ""

    def words(self, names: Names) -> str:
        what = {
            "counter": f"{self.change:+,}{self.reason and ', '}{self.reason}",
            "counter edited": f"is seen by {self.seen_by}",
            "counter removed": "is no longer kept",
        }[self.kind]
        return f"{names.side(self.side)}: {self.name} {what}"


@dataclass(frozen=True)
class Recalled:
    """A line of a ship's story from an earlier campaign, whose chart is not in this save."""

    ship: str
    episode: str
    """Its kind."""
    text: str
    place: str = ""
    since: date | None = None
    prizes: tuple[Prize, ...] = ()
    ran: Literal["she", "they", None] = None
    """Of a battle, whose text is only the title of any mission: who had been run down."""
    after: Damage | None = None
    """Of repairs: how they left her. The words hold only until a correction changes that."""
    kind: Literal["recalled"] = "recalled"

    def words(self, names: Names) -> str:
        return f"{names.ships([self.ship])}: {self.text}"


@dataclass(frozen=True)
class VerdictCorrected:
    title: str
    winner: str | None
    was: str | None
    why: str = ""
    kind: Literal["verdict corrected"] = "verdict corrected"

    def words(self, names: Names) -> str:
        now, was = (f"a win for {names.side(side)}" if side else "a draw" for side in (self.winner, self.was))
        return f"The umpire rules that {self.title} was {now}, and not {was}" + (f": {self.why}" if self.why else "")


@dataclass(frozen=True)
class ResultTyped:
    ships: Ships
    place: str
    kind: Literal["result"] = "result"

    def words(self, names: Names) -> str:
        return ", ".join(filter(None, [f"Table result for {names.ships(self.ships[:8])}", self.place]))


@dataclass(frozen=True)
class RelationChanged:
    kind: Literal["allied", "neutral", "hostile"]
    one: str
    other: str

    def words(self, names: Names) -> str:
        now = {"allied": "allies", "neutral": "neutral towards each other", "hostile": "at war"}[self.kind]
        return f"{names.side(self.one)} and {names.side(self.other)} are now {now}"


@dataclass(frozen=True)
class Letter:
    kind: Literal["letter", "letter sent"]
    correspondent: str
    """By his title: the writer of one that has come, or the reader of one that has gone."""
    text: str

    def words(self, names: Names) -> str:
        return f"Letter {'from' if self.kind == 'letter' else 'to'} {self.correspondent}: {self.text}"


Doing = ShipEvent | FleetEvent | FundsEvent | MissionEvent | Raid | Chase | Passing


@dataclass(frozen=True)
class Relayed:
    """What a partner or an ally has done or seen."""

    sender: str
    """By name."""
    event: Doing
    kind: Literal["relayed"] = "relayed"

    def words(self, names: Names) -> str:
        return f"From {self.sender}: {self.event.words(names)}"
