"""What a kind of order can do. As it stands it is the order to do nothing."""

from collections.abc import Iterator, Sequence

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Contact, Order
from campaign.theatre.model.view import View
from campaign.theatre.model.world import World

LOW_COAL = 2


class OrderKind:
    name = "none"
    about = ""
    """What it does, for the player who is choosing."""
    needs_a_warship = False
    burns_coal = False
    """Even once the fleet has arrived."""
    seeks_harbour = False
    """It is all that a prize or a critical ship may be told."""
    searches = False
    blockades = False
    """It searches only inshore, and catches whoever leaves its harbour."""
    hides = False
    coals_herself = False
    """It goes off to coal when it is low, and comes back, without asking."""
    ends = False
    """It comes to an end of itself, and so cannot be given a number of turns."""

    @property
    def names(self) -> tuple[str, ...]:
        """Its own, and that of any other kind that it counts as."""
        return (self.name,)

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        """The harbours there at which it can be aimed, or None for the area itself."""
        return [None]

    def why_not(self, view: View, fleet: Fleet, order: Order, area: str) -> str:
        """For an order whose target is not among those."""
        return f"That order is for open water, not for a harbour in {view.chart.areas[area].name}."

    def check(self, view: View, fleet: Fleet) -> None:
        """Raise `Illegal` if the fleet is not fit for it."""

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        """For a fleet that will take so many turns to get there, and arrive with so much coal."""
        yield from ()

    def words(self, view: View, order: Order) -> str:
        """Such as "steam to Azores, patrol"."""
        passage = f"{order.way} to {view.chart.areas[order.route[-1]].name}" if order.route else ""
        task = f"{self.name} {view.chart.harbours[order.harbour].name}" if order.harbour else self.name
        return ", ".join(filter(None, [passage, "" if passage and self.name == "none" else task]))

    def meaning(self, view: View, fleet: Fleet, order: Order) -> str:
        return self.about.format(view.chart_rules.numbers)

    def stays_in_harbour(self, fleet: Fleet) -> bool:
        return self.name == "none"

    # Each of the rest is a step of the turn, and is asked only of a fleet that has arrived.

    def before_the_search(self, draft: Draft, fleet: Fleet) -> None: ...

    def contact(self, world: World, fleet: Fleet) -> Contact | None:
        """One that it forces, if nobody has met at sea there."""
        return None

    def if_unopposed(self, draft: Draft, fleet: Fleet) -> None: ...

    def before_harbour_business(self, draft: Draft, fleet: Fleet) -> None: ...


class HarbourOrder(OrderKind):
    """One that is aimed at a harbour."""

    unfit = ""
    """What is wrong with a harbour that is no target."""

    def why_not(self, view: View, fleet: Fleet, order: Order, area: str) -> str:
        harbour = view.chart.harbours.get(order.harbour or "")
        if not harbour or harbour.area != area:
            return f"That order needs a harbour in {view.chart.areas[area].name}."
        return f"{harbour.name} {self.unfit}."
