"""The keys of a campaign file. Places, sides and ships are written by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from campaign.content.campaign.convoys import ConvoyKeys
from campaign.content.campaign.deck_keys import DeckKeys
from campaign.content.campaign.endings import EndingKeys, VarietyKeys
from campaign.content.campaign.mission_keys import LandWarKeys, LayoutKeys, MissionKeys, OfferKeys
from campaign.content.fields import Count, Degrees, Name, Prose
from campaign.content.headers import Header
from campaign.content.ships import ShipKeys
from campaign.core.modifiers import Effect
from campaign.rules.card_schema import Size
from campaign.rules.cards.template import MOST_COLUMNS
from campaign.theatre.model.definition.captain import CaptainRules
from campaign.theatre.model.definition.chart import HarbourKind, SceneryKind
from campaign.theatre.model.definition.chart_rules import ContactRules, Numbers, Scores
from campaign.theatre.model.definition.funds_rules import (
    MOST_GOODWILL,
    ColliersRules,
    FundsRules,
    NeutralsRules,
    Prices,
    PrizeFate,
    PrizeRules,
)
from campaign.theatre.roster.open_campaign import MOST_DAYS_A_TURN, MOST_DOCK_RATE

MOST_TURNS = 1000
MOST_AREAS = 200
MOST_SIDES = 50

Turn = Annotated[int, Field(ge=1, le=MOST_TURNS)]
Goodwill = Annotated[int, Field(ge=-MOST_GOODWILL, le=MOST_GOODWILL)]
Dollars = Annotated[int, Field(ge=1000, le=1_000_000)]
Position = tuple[Degrees, Degrees]


@dataclass(frozen=True, kw_only=True)
class FleetShip(ShipKeys):
    role: Literal["warship", "transport", "fort"] = "warship"
    coal: Count = 8
    trait: str = ""
    invented: bool = False


@dataclass(frozen=True, kw_only=True)
class HarbourKeys:
    name: Name
    kind: HarbourKind
    side: str = ""
    power: Name = "a neutral"
    dock: bool = False
    coal: Count = 0
    fort: ShipKeys | None = None
    at: Position | None = None


@dataclass(frozen=True, kw_only=True)
class SceneryKeys:
    kind: SceneryKind
    points: Annotated[Sequence[Position], Field(min_length=1, max_length=200)]
    name: Name | None = None


@dataclass(frozen=True, kw_only=True)
class AreaKeys:
    name: Name
    label: Name | None = None
    at: Position
    links: Sequence[str] = ()
    trade: Annotated[int, Field(ge=0, le=9)] = 0
    news_delay: Annotated[int, Field(ge=1, le=9)] = 1
    search: Annotated[int, Field(ge=-5, le=5)] = 0
    stormy: bool = False
    river: bool = False
    depth: Size = "large"
    harbours: Sequence[HarbourKeys] = ()
    prizes: Mapping[Name, Name] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class FleetKeys:
    name: Name | None = None
    at: str
    turn: Turn = 1
    if_none_left: bool = False
    commander: Name | None = None
    hidden: bool = False
    ships: Annotated[Sequence[FleetShip], Field(min_length=1, max_length=50)]


@dataclass(frozen=True, kw_only=True)
class InterestKeys:
    title: Name
    areas: Annotated[Mapping[str, tuple[Count, Count]], Field(min_length=1)]
    again_after: Count = 4


@dataclass(frozen=True, kw_only=True)
class CampaignSide:
    name: Name
    hostile_to: Sequence[str] | None = None
    allied_to: Sequence[str] = ()
    senior: Name | None = None
    interests: InterestKeys | None = None
    scores: Scores = field(default_factory=Scores)
    fleets: Annotated[Sequence[FleetKeys], Field(max_length=100)] = ()
    missions: Annotated[Sequence[MissionKeys], Field(max_length=200)] = ()


@dataclass(frozen=True, kw_only=True)
class EventKeys:
    turn: Turn
    text: Prose
    truce_in: str = ""
    turns: Turn = 1


@dataclass(frozen=True, kw_only=True)
class ContactKeys:
    running_fight_within: Count = ContactRules.running_fight_within
    night_after: Turn = ContactRules.night_after
    overboard: Count = ContactRules.overboard
    leaving: Count = ContactRules.leaving
    points_a_turn: Mapping[str, Annotated[FiniteFloat, Field(ge=0, le=1000)]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class CaptainKeys:
    second_trait_at: Count = CaptainRules.second_trait_at
    action_merit: Count = CaptainRules.action_merit
    mission_merit: Count = CaptainRules.mission_merit
    laid_up: Count = CaptainRules.laid_up
    traits: Mapping[Name, Mapping[Effect, Annotated[int, Field(ge=-5, le=5)]]] = field(default_factory=dict)
    """Laid over ours. One with no effects is taken out."""
    successors: Mapping[str, Sequence[Name]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class RefitKeys:
    name: Name
    price: Count
    adds: Annotated[Mapping[str, Annotated[int, Field(ge=1, le=20)]], Field(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class ShipForSaleKeys:
    side: str
    at: str
    price: Count
    delay: Turn = 3
    hire: Count = 0
    ship: FleetShip


@dataclass(frozen=True, kw_only=True)
class FundsKeys:
    start: Mapping[str, Count] = field(default_factory=dict)
    a_turn: Mapping[str, Annotated[FiniteFloat, Field(ge=0, le=1000)]] = field(default_factory=dict)
    mission: Count = FundsRules.mission
    prices: Prices = field(default_factory=Prices)
    colliers: ColliersRules = field(default_factory=ColliersRules)
    refits: Annotated[Sequence[RefitKeys], Field(max_length=20)] = ()
    ships: Annotated[Sequence[ShipForSaleKeys], Field(max_length=20)] = ()


@dataclass(frozen=True, kw_only=True)
class NeutralsKeys:
    goodwill: Mapping[str, Mapping[str, Goodwill]] = field(default_factory=dict)
    coal_from: Goodwill = NeutralsRules.coal_from
    dock_from: Goodwill = NeutralsRules.dock_from


@dataclass(frozen=True, kw_only=True)
class PrizeKeys:
    room: Annotated[int, Field(ge=1, le=1000)] = PrizeRules.room
    dollars_a_fund: Dollars = PrizeRules.dollars_a_fund
    rich_from: Dollars = PrizeRules.rich_from
    neutral_on: Count = PrizeRules.neutral_on
    coal: Sequence[Name] = PrizeRules.coal
    timber: Sequence[Name] = ()
    guns: Sequence[Name] = ()
    stripped_coal: Count = PrizeRules.stripped_coal
    stripped_hull: Count = PrizeRules.stripped_hull
    currency: Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f]{1,4}$")] = PrizeRules.currency
    fate: PrizeFate = PrizeRules.fate


@dataclass(frozen=True, kw_only=True)
class CampaignFile(Header):
    days_a_turn: Annotated[int, Field(ge=1, le=MOST_DAYS_A_TURN)] = 7
    dock_rate: Annotated[int, Field(ge=1, le=MOST_DOCK_RATE)] = 3
    columns: Annotated[Mapping[str, str], Field(max_length=MOST_COLUMNS)] = field(default_factory=dict)
    half_months: bool = False
    turns: Turn = 26
    rains: tuple[Count, Count] = (0, 0)
    numbers: Numbers = field(default_factory=Numbers)
    variety: VarietyKeys | None = None
    ending: EndingKeys | None = None
    three_admirals: bool = False
    contact: ContactKeys | None = None
    captains: CaptainKeys | None = None
    funds: FundsKeys | None = None
    neutrals: NeutralsKeys | None = None
    prizes: PrizeKeys | None = None
    offers: OfferKeys | None = None
    layouts: LayoutKeys | None = None
    land_war: LandWarKeys | None = None
    convoys: ConvoyKeys | None = None
    areas: Annotated[Sequence[AreaKeys], Field(max_length=MOST_AREAS)] = ()
    only_areas: Sequence[str] = ()
    sides: Annotated[Sequence[CampaignSide], Field(max_length=MOST_SIDES)] = ()
    events: Sequence[EventKeys] = ()
    deck: DeckKeys | None = None
    prize_names: Sequence[Name] = ()
    cargoes: Sequence[Name] = ()
    scenery: Annotated[Sequence[SceneryKeys], Field(max_length=200)] = ()
    land: Annotated[Sequence[Annotated[Sequence[Position], Field(max_length=2000)]], Field(max_length=100)] = ()
