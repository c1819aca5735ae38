"""Everything that a campaign's data file settles, and that play never changes. All these rules are ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from campaign.rules.card_schema import Card
from campaign.theatre.model.definition.captain import CaptainRules
from campaign.theatre.model.definition.chart import Chart
from campaign.theatre.model.definition.convoy_rules import ConvoyRules
from campaign.theatre.model.definition.deck import Deck
from campaign.theatre.model.definition.ending_rules import EndingRules, Variety
from campaign.theatre.model.definition.funds_rules import FundsRules, NeutralsRules, PrizeRules, PrizeWords
from campaign.theatre.model.definition.mission_rules import Extra, Interests, LandWar, Layouts, OfferRules

Role = Literal["warship", "transport", "fort", "extra"]
"""An extra is a mission's own ship or battery, which is in the roster only for the turn of its battle."""
SAILING: tuple[Role, ...] = ("warship", "transport")


@dataclass(frozen=True)
class Numbers:
    """A name that ends in `_on` is the lowest face of a die that will do."""

    gale_on: int = 6
    passing_on: int = 6
    search_on: int = 5
    watch_on: int = 3
    prize_on: int = 4
    coal_prize_on: int = 6
    rumour_on: int = 6
    prize_coal: int = 2
    quiet_turns: int = 4
    """Turns without a prize that lower an area's alarm."""
    yard_repair: int = 3
    station_repair: int = 1
    port_repair: int = 2
    anchorage_repair: int = 1
    coal_ban: int = 6
    """Turns before a neutral power will coal the same ship again."""
    interned_after: int = 3
    foul_after: int = 12
    """Turns without a dock. 0 turns fouling off."""
    veteran_after: int = 3
    """Engagements. 0 turns veterans off."""
    missions_held: int = 2


@dataclass(frozen=True)
class ContactRules:
    """The chase with degrees, and what goes with it."""

    running_fight_within: int = 2
    """A runner beaten by no more than this has a running fight."""
    night_after: int = 3
    """The turns that a running fight can last."""
    overboard: int = 1
    """What a gun die thrown overboard adds in the chase. 0 forbids it."""
    leaving: int = 1
    """What is taken in the chase from a side that has left a meeting."""
    points_a_turn: Mapping[str, float] = field(default_factory=dict)
    """What a side scores for each turn played, so that its enemy cannot hide on a lead. Fractions are carried over."""


@dataclass(frozen=True)
class Scores:
    """What each deed is worth to one side."""

    prize: int = 0
    warship: int = 0
    """For an enemy warship sunk, taken or interned."""
    transport: int = 0
    station: int = 0
    """For each station held at the end."""

    def for_a(self, role: Role) -> int:
        return {"warship": self.warship, "transport": self.transport}.get(role, 0)


@dataclass(frozen=True)
class Recruit:
    name: str
    card: Card
    captain: str = ""
    role: Role = "warship"
    sails: bool = False
    coal: int = 8
    trait: str = ""
    """Her captain's. Left blank, it is dealt."""
    invented: bool = False
    """Her captain never lived."""


@dataclass(frozen=True)
class Arrival:
    """A fleet that joins at the start of a turn. The fleets of turn 1 are those that the game starts with."""

    side: str
    name: str
    area: str
    harbour: str | None
    ships: tuple[Recruit, ...]
    turn: int = 1
    if_none_left: bool = False
    """It comes only when its side has no warship afloat."""
    commander: str = ""
    """A junior. Blank for the senior."""
    hidden: bool = False
    """Nobody else is told of its coming."""


@dataclass(frozen=True)
class MissionCard:
    side: str
    title: str
    kind: str
    deadline: int
    reward: int
    area: str = ""
    """The area to hold, or to carry from."""
    turns: int = 1
    station: str = ""
    """A station in the area, which must be ours for the holding to count."""
    to: str = ""
    by: Role = "warship"
    ship: str = ""
    heard: bool = False
    """The enemy gets word of it."""
    text: str = ""
    cast: tuple[Extra, ...] = ()
    """For one that is fought on the board: its charge, and then the enemy's other ships."""
    offered: Literal["again", "once", "never"] = "again"
    """One that never is can still be given by a card or the umpire."""
    push: int = 0
    """The steps that it gains in the land war."""
    front: tuple[int, int] | None = None
    """It is dealt only while its side has gained from the first to the second number of steps on land."""


@dataclass(frozen=True)
class GazetteItem:
    """A dated item for the gazette. With an area it is a neutral's visit, and nobody fights there while it lasts."""

    turn: int
    text: str
    area: str = ""
    turns: int = 1


@dataclass(frozen=True)
class ChartRules:
    chart: Chart
    turns: int
    numbers: Numbers
    scores: Mapping[str, Scores]
    arrivals: tuple[Arrival, ...] = ()
    missions: tuple[MissionCard, ...] = ()
    events: tuple[GazetteItem, ...] = ()
    rains: tuple[int, int] = (0, 0)
    """The first and last turns of the rains."""
    half_months: bool = False
    prize_names: tuple[str, ...] = ()
    cargoes: tuple[str, ...] = ()
    contact: ContactRules | None = None
    """Without them a runner is either clear or caught, and a meeting may be left freely."""
    variety: Variety | None = None
    """Without it every game starts alike, and nobody has a secret aim."""
    ending: EndingRules | None = None
    """Without them a victory has no grade."""
    three_admirals: bool = False
    """Otherwise every level has the same one."""
    captains: CaptainRules | None = None
    """Without them a captain is only a name."""
    deck: Deck | None = None
    funds: FundsRules | None = None
    """Without them nothing is bought, and a dock is free."""
    neutrals: NeutralsRules | None = None
    """Without them every neutral treats every ship alike."""
    prizes: PrizeRules | None = None
    """Without them every prize is burnt, and leaves no prisoners."""
    offers: OfferRules | None = None
    """Without them missions are dealt, and cannot be declined."""
    layouts: Layouts | None = None
    """Without them each kind of battle has one lay-out, and no mission is fought on the board."""
    land_war: LandWar | None = None
    interests: Mapping[str, Interests] = field(default_factory=dict)
    """By side."""
    convoys: ConvoyRules | None = None

    @property
    def prize_words(self) -> PrizeWords:
        return PrizeWords(self.prizes.currency, self.prizes.fate) if self.prizes else PrizeWords()

    def is_raining(self, turn: int) -> bool:
        return self.rains[0] <= turn <= self.rains[1]

    def truces(self, turn: int) -> set[str]:
        return {event.area for event in self.events if event.area and 0 <= turn - event.turn < event.turns}
