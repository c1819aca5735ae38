"""What the rule sets of fleet actions answer alike, by asking the card."""

from abc import abstractmethod
from typing import Any, Generic

from campaign.core.ledger import Damage, Part
from campaign.core.modifiers import Effect
from campaign.rules.card_schema import ShipKind, Size
from campaign.rules.ruleset import RuleSet
from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.battle import AnyFleetBattle, CardT
from campaign.rules.shared.fleet.set_ups import set_up
from campaign.rules.shared.fleet.waters import FleetSetup, Ground, Start


class FleetRules(RuleSet[CardT, Start, Ground], Generic[CardT]):
    battle_effects: tuple[Effect, ...] = ("initiative",)
    start_type = Start
    ground_type = Ground

    @abstractmethod
    def battle(self, setup: FleetSetup) -> AnyFleetBattle: ...

    @abstractmethod
    def parallel_courses(self, setup: Setup[CardT, Any, Any], situation: Situation) -> FleetSetup: ...

    def arrange(self, setup: Setup[CardT, Any, Any], situation: Situation) -> FleetSetup:
        meeting = self.parallel_courses(setup, situation)
        return meeting if situation.plain or situation.kind == "meeting" else set_up(self.battle(meeting), situation)

    def begin(self, setup: FleetSetup) -> AnyFleetBattle:
        battle = self.battle(setup)
        battle.opening()
        return battle

    def parts(self, card: CardT) -> tuple[Part, ...]:
        return card.parts

    def speed(self, card: CardT, damage: Damage) -> int:
        return int(card.speed_after(card.lost(damage)))

    def size(self, card: CardT) -> Size:
        return card.size

    def kind(self, card: CardT) -> ShipKind:
        return card.kind

    def firepower(self, card: CardT, damage: Damage) -> float:
        return card.firepower(card.lost(damage))

    def batteries(self, card: CardT, damage: Damage) -> list[str]:
        return card.armament(card.lost(damage))

    def particulars(self, card: CardT, damage: Damage) -> list[str]:
        return card.particulars(card.lost(damage))
