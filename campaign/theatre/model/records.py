"""The things that a campaign holds. Each is frozen: a change is a newer record with the same id."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from campaign.core.ledger import Condition, Damage, Fate, PartKind
from campaign.core.names import find, plain
from campaign.rules import battle
from campaign.rules.card_schema import NOTEBOOK, Card
from campaign.rules.cards.template import CardTemplate
from campaign.rules.die_table import DieTable
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup
from campaign.theatre.model.definition.additions import Additions
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.chart_rules import ChartRules, Numbers, Role
from campaign.theatre.model.definition.deck import Hand
from campaign.theatre.model.events import Event, Names
from campaign.theatre.model.holdings import Holdings, Policy
from campaign.theatre.model.turn_state import IfMet, Mission, MissionBook, Order, Report, Sighting, Truth, TurnState

PERSON = "person"
UMPIRE = "umpire"
PUBLIC = "the public"
"""Whoever reads the public edition of a write-up."""
SHARED = "both players"
"""The seat of two or more people who take turns at one keyboard."""

Relation = Literal["allied", "neutral", "hostile"]
Remedy = Literal["patch", "mend", "leave"]
Mending = Literal["ask", "captain", "never"]
"""A ship's standing order for a wound that has no order of its own."""


@dataclass(frozen=True, slots=True)
class CampaignDefinition:
    """What a campaign was founded with. It is copied into the save, so new data never changes a running game."""

    title: str
    source: str
    rules: str
    edition: str
    options: tuple[str, ...] = ()
    briefing: str = ""
    chart_rules: ChartRules | None = None
    """None in an open campaign."""
    table: DieTable | None = None

    @property
    def is_a_notebook(self) -> bool:
        """It began from one of our empty campaigns, whose title, briefing and date are nobody's story."""
        return self.source in (NOTEBOOK, rule_set(self.rules).notebook)

    def with_additions(self, additions: Additions) -> "CampaignDefinition":
        if not self.chart_rules or additions == Additions():
            return self
        return replace(self, chart_rules=additions.laid_over(self.chart_rules))


@dataclass(frozen=True, slots=True)
class CampaignState:
    date: date
    turn: int = 1
    days_a_turn: int = 7
    dock_rate: int = 3
    engagements: int = 0
    seat: str = UMPIRE
    """Whose save this is: a player's, the umpire's, or shared."""
    turn_state: TurnState = field(default_factory=TurnState)
    id: int = 1
    notes: int = 0
    """How many have been written."""
    additions: Additions = field(default_factory=Additions)
    template: CardTemplate | None = None
    """The columns of its cards, once it has set them, under rules that leave them to it."""


class Player(NamedTuple):
    """Someone who commands fleets and has a view of his own. A side's senior commander goes by the side's id."""

    id: str
    side: str
    played_by: str
    name: str
    title: str
    """Such as "France" or "north (Germany)"."""


class Junior(NamedTuple):
    """A commander other than the senior."""

    id: str
    name: str
    player: str = PERSON


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    player: str = PERSON
    """A person, or the level at which the computer plays. Where it has several commanders, this is the senior."""
    at_peace_with: tuple[str, ...] = ()
    """It is hostile to every other side."""
    allied_with: tuple[str, ...] = ()
    """Some of those. To the rest it is neutral."""
    senior: str = ""
    """The name of its first commander, if he has one."""
    juniors: tuple[Junior, ...] = ()

    @property
    def players(self) -> list[Player]:
        return [
            Player(key, self.id, player, name or self.name, f"{name} ({self.name})" if name else self.name)
            for key, name, player in ((self.id, self.senior, self.player), *self.juniors)
        ]


def find_player(name: str, sides: Sequence[Side]) -> Player:
    """A commander, by his name or his title. A side's name stands for its senior."""
    players = [player for side in sides for player in side.players]
    if titled := [player for player in players if plain(name) in (plain(player.title), f"#{player.id}")]:
        return titled[0]
    named = {(player.name, player.id): player for player in players} | {(s.name, s.id): s.players[0] for s in sides}
    what = "player" if any(side.senior or side.juniors for side in sides) else "side"
    return named[find(name, named, what, itemgetter(0), itemgetter(1))]


@dataclass(frozen=True, slots=True)
class SideState:
    """What one side of a charted campaign has earned and learnt. Its id is the side's.

    `ready`, `sightings` and `reports` are its senior commander's. The rest is its books.
    """

    id: str
    points: int = 0
    aim: str = ""
    """The title of its secret aim."""
    conceded: bool = False
    points_heard_of: Mapping[str, int] = field(default_factory=dict)
    """Each other side's, as far as the news has told."""
    losses_heard_of: Mapping[str, int] = field(default_factory=dict)
    """Its merchant ships that have been taken in each area, likewise."""
    ready: bool = False
    """Its orders for this turn are in."""
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    reports: tuple[Report, ...] = ()
    missions: tuple[Mission, ...] = ()
    missions_dealt: int = 0
    alarms: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each area that it has raided: the alarm, and the turn in which that last changed."""
    prizes: Mapping[str, int] = field(default_factory=dict)
    coal_drawn: Mapping[str, int] = field(default_factory=dict)
    hand: Hand = field(default_factory=Hand)
    funds: int = 0
    goodwill: Mapping[str, int] = field(default_factory=dict)
    """Towards it, by the name of each neutral power. One that is not here has 0."""
    holdings: Holdings = field(default_factory=Holdings)
    mission_book: MissionBook = field(default_factory=MissionBook)

    def alarm_in(self, area: str, turn: int, numbers: Numbers) -> int:
        level, raised = self.alarms.get(area, (0, 0))
        return max(0, level - max(0, turn - raised - 1) // numbers.quiet_turns)

    def goodwill_at(self, harbour: Harbour) -> int:
        return self.goodwill.get(harbour.power, 0) if harbour.kind == "port" else 0

    def hearing_of(self, side: str, points: int) -> "SideState":
        heard = {**self.points_heard_of, side: self.points_heard_of.get(side, 0) + points}
        return replace(self, points_heard_of=heard) if points else self


@dataclass(frozen=True, slots=True)
class JuniorState:
    """What a junior commander knows. Its id is his."""

    id: str
    books: SideState
    """His side's, as they were cabled to him at the start of the turn."""
    ready: bool = False
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    reports: tuple[Report, ...] = ()


@dataclass(frozen=True, slots=True)
class Fleet:
    id: str
    side: str
    name: str
    area: str = ""
    harbour: str | None = None
    came_from: str = ""
    order: Order = field(default_factory=Order)
    raided: int = 0
    """The last turn in which it raided where it is now."""
    port_turns: int = 0
    """Turns running in this area's neutral ports."""
    detained: int = 0
    """Turns for which a card holds it where it is."""
    commander: str = ""
    """A junior. Blank for the senior."""
    if_met: IfMet | None = None
    """With none, its commander is asked."""

    @property
    def is_at_its_task(self) -> bool:
        """That begins only when it has arrived, and waits while it is detained."""
        return not (self.order.route or self.detained)


@dataclass(frozen=True, slots=True)
class Marks:
    """What has been pencilled in against a ship at the table. It is no part of her ledger until it becomes a result."""

    harm: Mapping[str, int] = field(default_factory=dict)
    """Points lost, by the key of the column. What has been made good is negative."""
    ending: str = ""
    attacker: str | None = None


@dataclass(frozen=True, slots=True)
class Ship:
    """Her side, damage, scars and fate are what her ledger folds to, kept here so that a roster is quick to read."""

    id: str
    name: str
    side: str
    fleet: str
    card: Card
    first_side: str
    joined: date
    damage: Damage = field(default_factory=dict)
    fate: Fate = "afloat"
    last_entry: date | None = None
    captain: str = ""
    battles: int = 0
    docked: bool = False
    mend_first: PartKind | None = None
    role: Role = "warship"
    sails: bool = False
    coal: int = 8
    bunker: int = 8
    cleaned: int = 1
    """The turn in which she last left a dock."""
    coaled: Mapping[str, int] = field(default_factory=dict)
    """The turn in which each neutral power last coaled her."""
    troops: bool = False
    prize_crew: bool = False
    """She has been taken, and has not been into harbour since."""
    scars: tuple[str, ...] = ()
    mending: Mending = "ask"
    remedies: Mapping[str, Remedy] = field(default_factory=dict)
    """What is to be done about each open wound, where her admiral has said."""
    in_hand: str = ""
    """The wound on which a turn or more of mending has been spent."""
    turns_spent: int = 0
    policy: Policy = "burn"
    """Her standing order for prizes."""
    prisoners: int = 0
    """In crews."""
    stripping: int = 0
    """The turn that she spends alongside a prize."""
    refits: tuple[str, ...] = ()
    known_as: Mapping[str, str] = field(default_factory=dict)
    """Her card as the enemy last saw it, written out, if she has been refitted since."""
    lost_to: tuple[str, ...] = ()
    """The sides that score for her loss. With none named, every enemy of her first side does."""
    marks: Marks | None = None

    @property
    def condition(self) -> Condition:
        return Condition(self.side, self.damage, self.fate, self.scars)


EARLIER = 0
"""The turn of a battle that came with a sequel's ships."""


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
    guided: bool = False
    """The screen teaches the rules as they come up."""
    bout: int = 0
    """How many battles its ships had fought before, so that a rematch on the same day has its own dice."""
    briefing: str = ""
    result: str = ""
    winner: str | None = None
    standings: tuple[battle.Standing, ...] = ()
    """How each ship ended. Empty until the engagement is over."""
    mission: int | None = None
    """The card of the mission that it decides."""
    overruled: tuple[str, ...] = ()
    """The results that it had before the umpire corrected its verdict, the oldest first."""


@dataclass(frozen=True, slots=True)
class BattleStep:
    """One choice in an engagement, kept as what happened so that a replay never runs the rules again."""

    engagement: int
    number: int
    choice: str
    position: Any
    events: tuple[battle.Event, ...]


@dataclass(frozen=True, slots=True)
class Participant:
    """A ship that was sent into an engagement, and the side that led her camp."""

    engagement: int
    ship: str
    side: str


NewsKind = Literal["news", "note", "ship note", "battle", "near miss", "service", "counter"]
"""A ship note came with a roster or a result, and unlike a note does not greet the player.
A line of service is too slight to be news, and is read only in a record."""


@dataclass(frozen=True, slots=True)
class DatedEvent:
    date: date
    event: Event
    kind: NewsKind = "news"
    side: str | None = None
    """Who may read it. None is everyone. For a note that has a `Readership`, it is who wrote it."""
    ship: str | None = None
    engagement: int | None = None
    note: int = 0
    """A note's number. Those from format 1 are below 0."""
    truth: Truth = "true"
    heard: datetime.date | None = None
    """When it arrived, if it came late."""
    repeated: bool = False
    """Another player was told the same, so whoever may read everything passes over this."""

    def worded(self, names: Names) -> "News":
        return News(self.date, self.event.words(names), self.kind, self.side, self.ship, self.engagement)


@dataclass(frozen=True, slots=True)
class Readership:
    """Who may read a note, besides the umpire. A note's newest one holds."""

    note: int
    readers: tuple[str, ...]
    given: datetime.date | None = None
    """When they were chosen. None if it was in an earlier campaign."""


class News(NamedTuple):
    """A dated event, as it is shown."""

    date: date
    text: str
    kind: NewsKind
    side: str | None
    ship: str | None
    engagement: int | None


@dataclass(frozen=True, slots=True)
class TrackPoint:
    """Where every ship really was at the end of a turn, side by side."""

    turn: int
    date: date
    areas: Mapping[str, Mapping[str, str]]


Record = CampaignState | Side | SideState | JuniorState | Fleet | Ship | Captain | Engagement
