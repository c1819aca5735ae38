"""Work on a ship: mending a wound, and refits."""

from collections.abc import Sequence

from campaign.core.errors import Illegal
from campaign.core.names import counted, listed
from campaign.theatre.model.definition.funds_rules import BUNKER
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.standing.wounds import harms_of
from campaign.theatre.model.view import View
from campaign.theatre.roster.mending import order_remedies
from campaign.theatre.roster.refits import improved, refit_named
from campaign.theatre.roster.repair import berth_in, open_wounds
from campaign.theatre.turn.purchases.base import Purchase, PurchaseKind, ships_of, terms

ADDS = {
    "bunker": "+{} coal in her bunker",
    "guns": "+{} gun die",
    "speed": "+{} speed, in battle and in a chase",
    "chain": "+{} armour against penetration 1",
}


class DockWork(PurchaseKind):
    """An order to mend, which is paid for when a dock begins on it."""

    name = "dock work"
    is_paid_at_once = False

    def wares(self, view: View, side: str) -> list[Purchase]:
        wounds = ((ship, harm) for ship in ships_of(view, side) for harm in open_wounds(view, ship))
        return [
            Purchase(self.name, side, harm.part, ship.id)
            for ship, harm in wounds
            if not harm.wound.made_up_in_port and harm.part != ship.in_hand
        ]

    def _prices(self, view: View, side: str) -> list[int]:
        harbours = (harbour for harbour in view.chart.harbours.values() if view.may_enter(side, harbour))
        return [berth.price for harbour in harbours if (berth := berth_in(view, harbour, side)).has_a_dock]

    def check(self, view: View, ware: Purchase) -> None:
        if not self._prices(view, ware.side):
            raise Illegal("No dock is open to us.")

    def price(self, view: View, ware: Purchase) -> int:
        """In the cheapest dock that is open to her."""
        return min(self._prices(view, ware.side), default=terms(view).prices.dock)

    def words(self, view: View, purchase: Purchase) -> str:
        harm = harms_of(view, view.ships[purchase.ship].card)[purchase.item]
        return f"mending {view.names[purchase.ship]}'s {harm.word}"

    def brief(self, view: View, ware: Purchase) -> str:
        return f"ends: {harms_of(view, view.ships[ware.ship].card)[ware.item].wound.cost}"

    def meaning(self, view: View, ware: Purchase) -> str:
        assert view.wound_rules
        prices, turns = terms(view).prices, counted(view.wound_rules.mend_turns, "turn")
        return (
            f"A wound takes {turns} to mend, and costs {prices.yard} in her own yard or {prices.dock} in a neutral's "
            "dock. It is paid for when the work begins. A patch is free."
        )

    def act(self, draft: Draft, purchase: Purchase) -> None:
        order_remedies(draft, purchase.ship, {purchase.item: "mend"})


class Refit(PurchaseKind):
    name = "refit"

    def wares(self, view: View, side: str) -> list[Purchase]:
        return [Purchase(self.name, side, offer.name) for offer in terms(view).refits if offer.price]

    def ships(self, view: View, ware: Purchase) -> Sequence[str]:
        offer, ordered = refit_named(view, ware.item), view.side_states[ware.side].holdings.refits
        return [
            ship.id
            for ship in ships_of(view, ware.side)
            if ship.role == "warship" and offer.name not in ship.refits and (ship.id, offer.name) not in ordered
            if offer.adds.get(BUNKER) or improved(view.rules, ship.card, offer) != ship.card
        ]

    def check(self, view: View, ware: Purchase) -> None:
        if not self.ships(view, ware):
            raise Illegal("Every ship that could take it has it already.")

    def price(self, view: View, ware: Purchase) -> int:
        return refit_named(view, ware.item).price

    def words(self, view: View, purchase: Purchase) -> str:
        return purchase.item + (f" for {view.names[purchase.ship]}" if purchase.ship else "")

    def brief(self, view: View, ware: Purchase) -> str:
        adds = refit_named(view, ware.item).adds
        return listed(ADDS.get(what, f"+{{}} {what}").format(amount) for what, amount in adds.items())

    def meaning(self, view: View, ware: Purchase) -> str:
        return (
            "It is fitted when she next ends a turn in her own yard, in a port whose dock is open to her, or beside "
            "our collier. The enemy knows nothing of it until he has a close look at her."
        )

    def act(self, draft: Draft, purchase: Purchase) -> None:
        ordered = draft.world.side_states[purchase.side].holdings.refits
        change_holdings(draft, purchase.side, refits=(*ordered, (purchase.ship, purchase.item)))
