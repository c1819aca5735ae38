"""A captain, and the traits that he may have. All these rules are ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from campaign.core.modifiers import Effects

Traits = Mapping[str, Effects]
Status = Literal["in command", "ashore", "prisoner", "interned", "killed"]

TRAITS: Traits = {
    "elusive": {"found": -1},
    "hunter": {"search": 1},
    "driver": {"chase": 1},
    "shipwright": {"patches": 1},
    "diplomat": {"port stay": 1},
    "bold": {"initiative": 1},
    "gunner": {"first volley": 1},
    "stubborn": {"surrender": 2},
    "seaman": {"handling": 1},
}


@dataclass(frozen=True)
class CaptainRules:
    traits: Traits = field(default_factory=lambda: TRAITS)
    second_trait_at: int = 20
    """The merit that earns it. A prize is worth 1."""
    action_merit: int = 3
    mission_merit: int = 3
    laid_up: int = 4
    """Turns for which a wounded captain has no traits."""
    successors: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Invented names, side by side, for the officers who take over."""


@dataclass(frozen=True, slots=True)
class Captain:
    """His history is in the news, as events that name him. His ship's record carries his name too."""

    id: str
    name: str
    side: str
    ship: str
    """His command, or his last one."""
    traits: Traits = field(default_factory=dict)
    invented: bool = False
    status: Status = "in command"
    fit_from: int = 0
    """The turn in which he will have recovered from a wound."""
    actions: int = 0
    prizes: int = 0
    missions: int = 0
    offer: Traits = field(default_factory=dict)
    """The two from which his second trait is waiting to be picked."""

    def merit(self, rules: CaptainRules) -> int:
        return self.prizes + self.actions * rules.action_merit + self.missions * rules.mission_merit

    def is_wounded(self, turn: int) -> bool:
        return turn < self.fit_from and self.status != "killed"

    def as_seen(self) -> "Captain":
        """What an enemy learns by meeting him in battle."""
        return Captain(self.id, self.name, self.side, self.ship, self.traits, self.invented, self.status)
