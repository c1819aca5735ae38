"""The names by which events are told."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from campaign.core.names import listed, short_name, told_apart
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.definition.chart_rules import ChartRules, MissionCard
from campaign.theatre.model.definition.deck import EventCard
from campaign.theatre.model.definition.funds_rules import PrizeWords


class Naming:
    def __init__(
        self,
        ships: Iterable[tuple[str, str, str]],
        sides: Mapping[str, str],
        chart_rules: ChartRules | None = None,
        former: Callable[[str, str], str] = lambda kind, key: key,
        captains: Mapping[str, Captain] = {},
    ) -> None:
        """Each ship is her id, name and side. `former` names a "ship" or a "side" that has been removed."""
        self._listed, self._sides, self._chart_rules, self._former = ships, sides, chart_rules, former
        self._captains = captains

    @cached_property
    def _ships(self) -> dict[str, tuple[str, str]]:
        return {key: (name, self._sides.get(side, side)) for key, name, side in sorted(self._listed)}

    @cached_property
    def short_names(self) -> dict[str, str]:
        """Without her prefix or, if she has a namesake, with what tells them apart."""
        return dict(zip(self._ships, told_apart(list(self._ships.values())), strict=True))

    def ships(self, ids: Iterable[str]) -> str:
        return listed(self.short_names.get(ship) or short_name(self._former("ship", ship)) for ship in ids)

    def full_name(self, ship: str) -> str:
        return (
            max(self._ships[ship][0], self.short_names[ship], key=len)
            if ship in self._ships
            else self._former("ship", ship)
        )

    def side(self, side: str) -> str:
        return self._sides.get(side) or self._former("side", side)

    def captain(self, captain: str) -> str:
        return self._captains[captain].name if captain in self._captains else "Her captain"

    @property
    def prizes(self) -> PrizeWords:
        return self._chart_rules.prize_words if self._chart_rules else PrizeWords()

    def card(self, number: int) -> EventCard:
        deck = self._chart_rules.deck if self._chart_rules else None
        return (deck.cards if deck else ())[number]

    def place(self, area_or_harbour: str) -> str:
        assert self._chart_rules
        chart = self._chart_rules.chart
        return (chart.areas.get(area_or_harbour) or chart.harbours[area_or_harbour]).name

    def mission(self, card: int) -> MissionCard:
        assert self._chart_rules
        return self._chart_rules.missions[card]
