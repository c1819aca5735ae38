"""What a kind of purchase can do. All but `act` need only the buyer's view, so no price or refusal tells a secret."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from campaign.theatre.model.definition.funds_rules import FundsRules
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public


class Purchase(NamedTuple):
    """A ware is one whose ship and place have still to be chosen."""

    kind: str
    side: str
    item: str = ""
    ship: str = ""
    place: str = ""


def terms(known: Public) -> FundsRules:
    assert known.chart_rules.funds, "this campaign has no funds"
    return known.chart_rules.funds


def ships_of(view: View, side: str) -> list[Ship]:
    return [ship for squadron in view.squadrons.values() for ship in squadron if ship.side == side]


class PurchaseKind(ABC):
    name: str
    is_paid_at_once = True

    def wares(self, view: View, side: str) -> list[Purchase]:
        """A line each, on the list of what is for sale."""
        ware = Purchase(self.name, side)
        return [ware] if self.price(view, ware) else []

    def ships(self, view: View, ware: Purchase) -> Sequence[str]:
        """Those for which it can be had. Just a blank, if it needs no choosing."""
        return [ware.ship]

    def places(self, view: View, ware: Purchase) -> Sequence[str]:
        """Likewise, the harbours."""
        return [ware.place]

    def check(self, view: View, ware: Purchase) -> None:
        """Raise `Illegal` if it cannot be had now at any price."""
        return

    @abstractmethod
    def price(self, view: View, ware: Purchase) -> int: ...

    @abstractmethod
    def words(self, view: View, purchase: Purchase) -> str:
        """Such as "an agent" for a ware, and "an agent at Bahia" once it is chosen."""

    @abstractmethod
    def brief(self, view: View, ware: Purchase) -> str:
        """What it does, in half a line."""

    @abstractmethod
    def meaning(self, view: View, ware: Purchase) -> str: ...

    @abstractmethod
    def act(self, draft: Draft, purchase: Purchase) -> None: ...


def at(view: View, purchase: Purchase) -> str:
    return f" at {view.chart.harbours[purchase.place].name}" if purchase.place else ""
