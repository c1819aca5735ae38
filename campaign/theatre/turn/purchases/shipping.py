"""Colliers, and ships to buy or charter."""

from collections.abc import Sequence

from campaign.core.errors import Illegal
from campaign.core.names import counted, short_name
from campaign.theatre.model.definition.chart_rules import Arrival
from campaign.theatre.model.definition.funds_rules import ShipOffer
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.holdings import Collier
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public
from campaign.theatre.turn.purchases.base import Purchase, PurchaseKind, at, terms
from campaign.theatre.turn.supply.treasury import income


def _require_time(view: View, delay: int) -> None:
    if view.turn + delay > view.chart_rules.turns:
        raise Illegal("She would not come before the campaign ends.")


class CharterCollier(PurchaseKind):
    name = "collier"

    def wares(self, view: View, side: str) -> list[Purchase]:
        has_anchorages = any(harbour.kind == "anchorage" for harbour in view.chart.harbours.values())
        return super().wares(view, side) if has_anchorages else []

    def places(self, view: View, ware: Purchase) -> Sequence[str]:
        taken = {collier.harbour for collier in view.side_states[ware.side].holdings.colliers}
        return [h.id for h in view.chart.harbours.values() if h.kind == "anchorage" and h.id not in taken]

    def check(self, view: View, ware: Purchase) -> None:
        _require_time(view, terms(view).colliers.delay)
        if not self.places(view, ware):
            raise Illegal("Every anchorage has a collier of ours already.")

    def price(self, view: View, ware: Purchase) -> int:
        return terms(view).prices.collier

    def words(self, view: View, purchase: Purchase) -> str:
        return f"a collier{at(view, purchase)}"

    def brief(self, view: View, ware: Purchase) -> str:
        return f"{terms(view).colliers.coal} coal and stores, at an anchorage"

    def meaning(self, view: View, ware: Purchase) -> str:
        rules = terms(view).colliers
        first, raids = view.turn + rules.delay, view.chart_rules.prizes and view.chart_rules.scores[ware.side].prize
        has_a_gun = view.wound_rules and any(wound.key == "guns" for wound in view.wound_rules.wounds)
        more = "is refitted, and can replace one gun" if has_a_gun else "and is refitted"
        return (
            f"She waits from turn {first} to turn {first + rules.waits - 1}. Beside her a ship coals, repairs as in a "
            f"port, {more}. {'She takes prisoners home unheard. ' if raids else ''}"
            f"An enemy that searches there finds her on a {rules.found_on}{'+' * (rules.found_on < 6)}."
        )

    def act(self, draft: Draft, purchase: Purchase) -> None:
        rules, colliers = terms(draft.world).colliers, draft.world.side_states[purchase.side].holdings.colliers
        first = draft.world.turn + rules.delay
        collier = Collier(purchase.place, first, first + rules.waits - 1, rules.coal)
        change_holdings(draft, purchase.side, colliers=(*colliers, collier))


def ship_on_offer(known: Public, ware: Purchase) -> tuple[ShipOffer, Arrival]:
    offer = terms(known).ships[int(ware.item)]
    return offer, known.chart_rules.arrivals[offer.arrival]


class BuyShip(PurchaseKind):
    """Its item is her place on the list."""

    name = "ship"

    def wares(self, view: View, side: str) -> list[Purchase]:
        bought, arrivals = dict(view.side_states[side].holdings.ships), view.chart_rules.arrivals
        return [
            Purchase(self.name, side, str(number))
            for number, offer in enumerate(terms(view).ships)
            if arrivals[offer.arrival].side == side and offer.arrival not in bought
        ]

    def check(self, view: View, ware: Purchase) -> None:
        offer, _ = ship_on_offer(view, ware)
        _require_time(view, offer.delay)
        ordered = view.side_states[ware.side].holdings.ships
        coming = sum(
            o.hire for o in terms(view).ships for key, turn in ordered if key == o.arrival and turn > view.turn
        )
        if offer.hire and offer.hire + coming > income(view, ware.side):
            raise Illegal("The government's grant would not cover her hire.")

    def price(self, view: View, ware: Purchase) -> int:
        return ship_on_offer(view, ware)[0].price

    def words(self, view: View, purchase: Purchase) -> str:
        offer, arrival = ship_on_offer(view, purchase)
        return f"the {'charter' if offer.hire else 'purchase'} of {short_name(arrival.ships[0].name)}"

    def brief(self, view: View, ware: Purchase) -> str:
        offer, arrival = ship_on_offer(view, ware)
        hire = f", and costs {offer.hire} a turn" if offer.hire else ""
        return f"joins in {counted(offer.delay, 'turn')}, {view.naming.place(arrival.harbour or arrival.area)}{hire}"

    def meaning(self, view: View, ware: Purchase) -> str:
        _, arrival = ship_on_offer(view, ware)
        ship, rules = arrival.ships[0], view.rules
        hers = rules.up_to_date(ship.card)
        card = [f"hull {rules.hull(hers)}", *rules.particulars(hers, {}), *rules.batteries(hers, {})]
        stake = at_stake(view, ware.side, ship.role)
        rig = "sails" if ship.sails else "steam only"
        return f"{ship.name}: {', '.join(card)}, {rig}. Her loss would give the enemy {counted(stake, 'point')}."

    def act(self, draft: Draft, purchase: Purchase) -> None:
        offer, _ = ship_on_offer(draft.world, purchase)
        bought = draft.world.side_states[purchase.side].holdings.ships
        change_holdings(draft, purchase.side, ships=(*bought, (offer.arrival, draft.world.turn + offer.delay)))
