"""What every event needs: the names that its words are made from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.definition.deck import EventCard
from campaign.theatre.model.definition.funds_rules import PrizeWords

Ships = tuple[str, ...]


class Names(Protocol):
    @property
    def prizes(self) -> PrizeWords: ...
    def ships(self, ids: Iterable[str]) -> str: ...
    def full_name(self, ship: str) -> str: ...
    def captain(self, captain: str) -> str: ...
    def side(self, side: str) -> str: ...
    def card(self, number: int) -> EventCard: ...
    def place(self, area_or_harbour: str) -> str: ...
    def mission(self, card: int) -> MissionCard: ...


@dataclass(frozen=True)
class Prose:
    """A person's own words, a campaign file's, or news from before there were events."""

    text: str
    kind: Literal["prose"] = "prose"

    def words(self, names: Names) -> str:
        return self.text
