"""The parts of a charted campaign's records: orders, contacts, and what a side has heard."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, NamedTuple

from campaign.core.ledger import Damage, Fate
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.definition.convoy_rules import Passage
from campaign.theatre.model.definition.deck import Ambush, Promise
from campaign.theatre.model.events import Reported

Task = str
"""The name of a kind of order."""
Stance = Literal["fight", "aim high", "run", "lighten"]
"""To aim high is to fight, and to lighten ship is to run with a gun thrown overboard."""
Truth = Literal["true", "false", "rumour", "planted", "unknown"]
"""Of a piece of news. A false report is a mistake, and a planted one a lie. Format 1 did not record it."""
RUNNING: tuple[Stance, ...] = ("run", "lighten")
IfMet = Literal[Stance, "judge"]
"""A fleet's standing order for a contact. To judge is to do as the staff would suggest."""


@dataclass(frozen=True, slots=True)
class Order:
    """A route, and what to do at the end of it. It stands until it is done or changed."""

    task: Task = "none"
    route: tuple[str, ...] = ()
    harbour: str | None = None
    steam: bool = False
    turns: int = 0
    """Still to be spent at a task that has no end of its own. With 0 it goes on until it is changed."""
    then: "Order | None" = None
    """Its route starts where this one ends."""

    @property
    def way(self) -> str:
        return "steam" if self.steam else "sail"

    @property
    def steps(self) -> "list[Order]":
        """This order and those that follow it, each by itself."""
        return [replace(self, then=None), *(self.then.steps if self.then else ())]

    def done(self) -> "Order":
        """What is left of it once it has been carried out."""
        return Order(then=self.then)


@dataclass(frozen=True, slots=True)
class Contact:
    area: str
    fleets: tuple[str, ...]
    harbour: str | None = None
    """The station under attack, or the anchorage where a fleet was caught."""
    stances: Mapping[str, Stance] = field(default_factory=dict)
    runner: str | None = None
    engagement: int | None = None
    victor: str | None = None
    left_by: str = ""
    """The side that left a meeting unbeaten, and so is running late."""
    mission: int | None = None
    """The card of the mission whose battle this is."""
    allies: Mapping[str, str] = field(default_factory=dict)
    """Each side that fights in another's camp. Everything else here names a camp by the side that leads it."""
    leaders: Mapping[str, str] = field(default_factory=dict)
    """For a camp that a junior commander leads."""

    def camp_of(self, side: str) -> str:
        return self.allies.get(side, side)

    def leader_of(self, camp: str) -> str:
        """The player who chooses for it."""
        return self.leaders.get(camp, camp)


@dataclass(frozen=True, slots=True)
class Report:
    """Word of the enemy. Nothing in it tells a true one from a rumour."""

    turn: int
    date: date
    area: str
    ships: tuple[str, ...] = ()
    harbour: str | None = None
    until: int = 0
    """For word of a mission, the turn by which the enemy must finish it."""
    first_hand: bool = False
    """We saw them ourselves, so no news of the same turn can replace it."""

    def age_in(self, turn: int) -> int:
        """Where a ship starts is dated turn 0, but is fresh in turn 1."""
        return turn - max(1, self.turn)


@dataclass(frozen=True, slots=True)
class Dispatch:
    """News on its way to a player."""

    side: str
    """The player."""
    due: int
    event: Reported | None
    """None for a friend's position, which goes on the chart and is no news."""
    report: Report
    about: str
    """The side that it tells of, and that has gained any points."""
    points: int = 0
    truth: Truth = "true"


@dataclass(frozen=True, slots=True)
class Sighting:
    """What a side believes of one enemy ship."""

    damage: Damage = field(default_factory=dict)
    fate: Fate = "afloat"
    area: str = ""
    seen: date | None = None
    captain: Captain | None = None
    scars: tuple[str, ...] = ()
    inspected: date | None = None
    """When her damage was seen. A report of her place tells nothing of that."""


@dataclass(frozen=True, slots=True)
class Mission:
    card: int
    due: int
    progress: int = 0
    carrier: str | None = None


class Closed(NamedTuple):
    card: int
    turn: int
    done: bool


@dataclass(frozen=True, slots=True)
class MissionBook:
    """The missions that a side may take, and those that are over."""

    offer: tuple[Mission, ...] = ()
    offered_in: int = 0
    """The turn of its last offer."""
    closed: tuple[Closed, ...] = ()
    visits: Mapping[str, int] = field(default_factory=dict)
    """The turn in which each of its interests last paid."""


class Answer(NamedTuple):
    """A player's orders have come by post."""

    player: str
    round: str
    """Such as "3" or "3, contact"."""
    deeds: tuple[str, ...] = ()
    """What they did that is not to be done twice, if he sends them again. The umpire's are the news that he sent."""


@dataclass(frozen=True, slots=True)
class TurnState:
    """What is going on between the sides, most of it secret from one of them."""

    phase: Literal["orders", "contact", "battle", "over"] = "orders"
    contacts: tuple[Contact, ...] = ()
    post: tuple[Dispatch, ...] = ()
    stations: Mapping[str, str] = field(default_factory=dict)
    """The holder of each station that has changed hands."""
    arrived: tuple[int, ...] = ()
    promised: tuple[Promise, ...] = ()
    ambushes: tuple[Ambush, ...] = ()
    front: int = 0
    """The steps that the first side has gained in the land war."""
    gun_lead: int = 0
    """The first side's lead in guns lent to the columns, towards the next step."""
    answers: tuple[Answer, ...] = ()
    """Each player's latest, and as the umpire's the last rounds for which he wrote the dispatches."""
    fleet_numbers: Mapping[str, int] = field(default_factory=dict)
    """Among its commander's fleets, when orders were last sealed. Its letter on the chart comes from this."""
    passages: tuple[Passage, ...] = ()
