"""What every card in a fleet action can tell."""

from abc import ABC, abstractmethod

from campaign.core.ledger import Damage, Part
from campaign.rules.card_schema import ShipKind, Size
from campaign.rules.shared.fleet.position import Lost


class FleetCard(ABC):
    @property
    @abstractmethod
    def parts(self) -> tuple[Part, ...]: ...

    @property
    @abstractmethod
    def weapons(self) -> tuple[str, ...]:
        """Those that each take a target of their own."""

    @property
    @abstractmethod
    def size(self) -> Size: ...

    @property
    @abstractmethod
    def kind(self) -> ShipKind: ...

    @abstractmethod
    def speed_after(self, lost: Lost) -> float: ...

    @abstractmethod
    def firepower(self, lost: Lost) -> float: ...

    @abstractmethod
    def armament(self, lost: Lost) -> list[str]: ...

    @abstractmethod
    def particulars(self, lost: Lost) -> list[str]: ...

    def lost(self, damage: Damage) -> Lost:
        return tuple(damage.get(part.name, 0) for part in self.parts)

    def damage(self, lost: Lost) -> Damage:
        return {part.name: points for part, points in zip(self.parts, lost, strict=True) if points}

    def hull_left(self, lost: Lost) -> int:
        return self.parts[0].size - lost[0]
