"""The things that a campaign holds. Each is frozen: a change is a newer record with the same id."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from campaign.core.ledger import Condition, Damage, Fate, PartKind
from campaign.rules.battle import Event, Standing
from campaign.rules.ruleset import AnySetup

PERSON = "person"
UMPIRE = "umpire"


@dataclass(frozen=True, slots=True)
class Charter:
    """What a campaign was founded with. It is copied into the save, so new data never changes a running game."""

    title: str
    source: str
    rules: str
    edition: str
    options: tuple[str, ...] = ()
    briefing: str = ""


@dataclass(frozen=True, slots=True)
class Clock:
    date: date
    turn: int = 1
    days_a_turn: int = 7
    dock_rate: int = 3
    engagements: int = 0
    seat: str = UMPIRE
    """Whose save this is: a side's, or the umpire's."""
    id: int = 1


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    player: str = PERSON
    """A person, or the level at which the computer plays."""


@dataclass(frozen=True, slots=True)
class Fleet:
    id: str
    side: str
    name: str


@dataclass(frozen=True, slots=True)
class Ship:
    """Her side, damage and fate are what her ledger folds to, kept here so that a roster is quick to read."""

    id: str
    name: str
    side: str
    fleet: str
    card: Any
    first_side: str
    joined: date
    damage: Damage = field(default_factory=dict)
    fate: Fate = "afloat"
    last_entry: date | None = None
    captain: str = ""
    battles: int = 0
    docked: bool = False
    mend_first: PartKind | None = None

    @property
    def condition(self) -> Condition:
        return Condition(self.side, self.damage, self.fate)


@dataclass(frozen=True, slots=True)
class Engagement:
    id: int
    title: str
    date: date
    turn: int
    place: str
    setup: AnySetup
    players: tuple[str, str]
    own_dice: bool = False
    bout: int = 0
    """How many battles its ships had fought before, so that a rematch on the same day has its own dice."""
    briefing: str = ""
    result: str = ""
    winner: str | None = None
    standings: tuple[Standing, ...] = ()
    """How each ship ended. Empty until the engagement is over."""


@dataclass(frozen=True, slots=True)
class BattleStep:
    """One choice in an engagement, kept as what happened so that a replay never runs the rules again."""

    engagement: int
    number: int
    choice: str
    position: Any
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class News:
    date: date
    text: str
    kind: Literal["news", "note", "battle"] = "news"
    side: str | None = None
    """Who may read it. None is everyone."""
    ship: str | None = None
    engagement: int | None = None


Record = Clock | Side | Fleet | Ship | Engagement
