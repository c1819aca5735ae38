"""What an admiral buys, what he does with prizes, and the errands that come of both. He has only his own view."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from campaign.ai.beliefs import enemy_presence
from campaign.ai.convoys import raiders_expected
from campaign.core.errors import Illegal
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.funds_rules import BUNKER, RefitOffer
from campaign.theatre.model.holdings import HeldPrize, Policy
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.influences import can_sail
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import berth_in, lost_gun, open_wounds
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.turn.order_kinds.support import areas_for
from campaign.theatre.turn.purchases.base import Purchase, terms
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS, judge
from campaign.theatre.turn.purchases.shipping import ship_on_offer
from campaign.theatre.turn.supply import prizes
from campaign.theatre.turn.supply.treasury import income

LEAST_SERVICE = 0.3
"""The share of the campaign that a new ship must have left to serve."""
PRESSING = 1.0
"""A wish that is less than this waits while he is saving for a ship."""
FOR_THE_RIVER = 2.6
"""The wish for a ship that joins where she can support the column."""
FANCY = 0.3
"""How far his liking for a thing may stray from its use, so that no two games see the same purchases."""
GRAVE = 0.25
"""The weight of a wound for whose mending he keeps funds by."""
FOR_TROUBLE = 4
MOST_AGENTS = 2
MOST_REFITS_ON_ORDER = 2
HUNTED = 0.4
"""The enemy ships expected in her area that make a false report worth having."""
A_LIKELY_TALE = 2
"""The areas away that a false report can put her, and be believed."""
PRIZES_A_TURN = 2
FURTHEST_ERRAND = 2
FULL_CONVOY = 5
"""The ships that make guns a pressing wish, if one raider is expected."""


class Wish(NamedTuple):
    urgency: float
    purchase: Purchase
    reason: str


def purchase(view: View, rng: Random) -> Wish | None:
    """The one thing that he would buy this turn."""
    return Paymaster(view, rng).choose() if view.chart_rules.funds and view.squadrons else None


def _turns_left(view: View) -> int:
    return view.chart_rules.turns - view.turn


def _ships_wanted(view: View) -> list[Wish]:
    """Those that he could pay for in time, the most wanted first. A charter is only for want of better."""
    if not view.chart_rules.funds:
        return []
    wishes, funds = [], view.side_states[view.side].funds
    for ware in PURCHASE_KINDS["ship"].wares(view, view.side):
        offer, arrival = ship_on_offer(view, ware)
        spare_turns = _turns_left(view) - offer.delay - LEAST_SERVICE * view.chart_rules.turns
        if spare_turns >= 0 and funds + spare_turns * (income(view, view.side) + 1) >= offer.price:
            urgency = PRESSING if offer.hire else FOR_THE_RIVER if arrival.area in areas_for(view, view.side) else 2
            wishes.append(Wish(urgency, ware, "there is time for her to earn her keep"))
    return sorted([wish for wish in wishes if wish.urgency > PRESSING] or wishes, key=lambda wish: -wish.urgency)


def _harbours_near(view: View, fleet: Fleet, legs: int) -> Iterator[tuple[Harbour, tuple[str, ...]]]:
    """Those that it may enter, each with the way there, the nearest first."""
    for area, route in view.routes(fleet).items():
        if len(route) > legs:
            return
        yield from ((h, route) for h in view.chart.harbours_in(area) if view.may_enter(fleet.side, h))


def _lives_by_colliers(ship: Ship) -> bool:
    """A raider that was sent out with no sails. A captured steamer is not worth one."""
    return not ship.sails and ship.side == ship.first_side


class Paymaster:
    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng, self.side, self.terms = view, rng, view.side, terms(view)
        self.state, self.raids = view.side_states[view.side], bool(view.chart_rules.scores[view.side].prize)
        self.fleets = [view.fleets[key] for key in view.squadrons]

    def choose(self) -> Wish | None:
        if not self.state.funds or _turns_left(self.view) < 2:
            return None
        ships, spare = (
            _ships_wanted(self.view),
            self.state.funds - max(self._kept_for_cards(), self._kept_for_the_dock()),
        )
        wishes = [*ships, *self._colliers(), *self._agents(), *self._false_reports(), *self._refits(), *self._guns()]
        for wish in sorted(wishes, key=lambda wish: -wish.urgency * self.rng.uniform(1 - FANCY, 1 + FANCY)):
            price = PURCHASE_KINDS[wish.purchase.kind].price(self.view, wish.purchase)
            if price <= spare and wish.urgency > 0 and (wish.urgency >= PRESSING or not ships):
                with suppress(Illegal):
                    judge(self.view, wish.purchase)
                    return wish
        return None

    def _kept_for_cards(self) -> int:
        """Trouble costs less to buy off than to bear."""
        deck = self.view.chart_rules.deck
        return FOR_TROUBLE if deck and _turns_left(self.view) > deck.every else 0

    def _kept_for_the_dock(self) -> int:
        ships = (ship for squadron in self.view.squadrons.values() for ship in squadron)
        wounds = (harm.wound for ship in ships for harm in open_wounds(self.view, ship))
        if not any(wound.weight >= GRAVE and not wound.can_be_patched for wound in wounds):
            return 0
        has_a_yard = any(h.kind == "yard" and h.owner == self.side for h in self.view.chart.harbours.values())
        return self.terms.prices.yard if has_a_yard else self.terms.prices.dock

    def _colliers(self) -> Iterator[Wish]:
        view, delay = self.view, self.terms.colliers.delay
        for fleet in self.fleets if not self.state.holdings.colliers and _turns_left(view) > delay + 2 else ():
            ships, near = view.squadrons[fleet.id], [harbour for harbour, _ in _harbours_near(view, fleet, 1)]
            if fleet.order.task == "put in" or not (
                anchorage := next((h for h in near if h.kind == "anchorage"), None)
            ):
                continue
            collier = Purchase("collier", self.side, place=anchorage.id)
            if prizes.takes_prizes(view, self.side):
                if PRIZES_A_TURN < prizes.room_in(view, ships) <= PRIZES_A_TURN * (delay + 1):
                    # Not where she is raiding now, since that is where the hunters will look.
                    aside = next((h for h in near if h.kind == "anchorage" and h.area != fleet.area), anchorage)
                    collier = collier._replace(place=aside.id)
                    yield Wish(0.9 + self.rng.random() / 5, collier, "to take off her prisoners unheard")
                elif any(_lives_by_colliers(ship) and ship.coal <= LOW_COAL + delay + 1 for ship in ships):
                    yield Wish(1.5, collier, "she will soon need coal")
            elif (ship := min(ships, key=lambda ship: ship.coal)).coal <= LOW_COAL + delay:
                if not any(view.coal_on_offer(ship, harbour, delay) > LOW_COAL for harbour in near):
                    yield Wish(1.2, collier, "there is no other coal near")
            elif lost_gun(view, ships) and not any(harbour.kind == "yard" for harbour in near):
                yield Wish(PRESSING, collier, "she brings a gun, and there is no yard near")
            elif anchorage.area == fleet.area and not any(harbour.kind == "yard" for harbour in near):
                yield Wish(
                    0.3 if ship.coal < ship.bunker and not can_sail(view, ship) else 0,
                    collier,
                    "to keep her on her station",
                )

    def _agents(self) -> Iterator[Wish]:
        posted = self.state.holdings.agents
        if (
            self.raids
            or len(posted) >= MOST_AGENTS
            or _turns_left(self.view) < LEAST_SERVICE * self.view.chart_rules.turns
        ):
            return
        calls, chart = (
            Counter(r.harbour for r in self.view.enemy_reports if r.harbour not in (None, *posted)),
            self.view.chart,
        )
        is_trade_war = any(area.trade for area in chart.areas.values())
        for harbour, count in calls.items():
            # A raider comes back to a port that is near the trade, and one report may be only a rumour.
            lure = chart.areas[chart.harbours[harbour or ""].area].trade / 5 if is_trade_war else 1
            urgency = min(1, 0.5 + 0.3 * count) * lure - 0.3 * len(posted)
            yield Wish(urgency, Purchase("agent", self.side, place=harbour or ""), "the enemy is said to call there")

    def _false_reports(self) -> Iterator[Wish]:
        view = self.view
        exposed = [f for f in self.fleets if self.raids or any(ship.troops for ship in view.squadrons[f.id])]
        if not exposed or self.rng.random() > 1 / 3:
            return
        presence = enemy_presence(view)
        fleet = max(exposed, key=lambda fleet: presence[fleet.area])
        far = [harbour for harbour, route in _harbours_near(view, fleet, A_LIKELY_TALE) if len(route) > 1]
        if presence[fleet.area] >= HUNTED and (ports := [harbour for harbour in far if harbour.kind != "anchorage"]):
            port = min(ports, key=lambda h: (view.chart.areas[h.area].news_delay, view.chart.areas[h.area].trade))
            report = Purchase("false report", self.side, ship=view.squadrons[fleet.id][0].id, place=port.id)
            yield Wish(0.4 + presence[fleet.area] / 2, report, "to draw the enemy off")

    def _guns(self) -> Iterator[Wish]:
        for_sale = {ware.item: ware for ware in PURCHASE_KINDS["convoy guns"].wares(self.view, self.side)}
        for one in convoys.in_play(self.view):
            if one.convoy.title in for_sale and one.convoy.first - 1 <= self.view.turn < one.convoy.last:
                urgency = raiders_expected(self.view, one) * one.left / FULL_CONVOY
                yield Wish(urgency, for_sale[one.convoy.title], "raiders are likely to come for it")

    def _refits(self) -> Iterator[Wish]:
        for fleet in filter(self._can_be_fitted, self.fleets):
            for ship in self.view.squadrons[fleet.id]:
                for offer in [offer for offer in self.terms.refits if offer.name not in ship.refits]:
                    refit = Purchase("refit", self.side, offer.name, ship.id)
                    yield Wish(self._use_of(offer, ship), refit, "she is near where it can be fitted")

    def _can_be_fitted(self, fleet: Fleet) -> bool:
        """It is going where that can be done, or is a warship's turn from there with nothing ordered yet."""
        view, holdings = self.view, self.state.holdings
        if any(view.chart.harbours[collier.harbour].area == fleet.area for collier in holdings.colliers):
            return True
        if fleet.order.task == "put in":
            near = [view.chart.harbours[fleet.order.harbour or ""]]
        elif self.raids or len(holdings.refits) >= MOST_REFITS_ON_ORDER:
            return False
        else:
            near = [harbour for harbour, _ in _harbours_near(view, fleet, 1)]
        return any(berth_in(view, harbour, self.side).has_a_dock for harbour in near)

    def _use_of(self, offer: RefitOffer, ship: Ship) -> float:
        """A raider wants what helps her away, and any other ship what wins a fight. None is worth much near the end."""
        view, hunts = self.view, any(area.trade for area in self.view.chart.areas.values())
        if BUNKER in offer.adds:
            use = 0.2 if can_sail(view, ship) else 0.7
        elif "speed" in offer.adds:
            use = 2.5 if self.raids else 1.8 if hunts else 0.8
        elif "guns" in offer.adds:
            use = 0.2 if self.raids else 0.9 if hunts else 1.2 + view.hull_max(ship) / 20
        else:
            use = 0.9 if self.raids else 0.5 if "chain" in offer.adds else 1.1
        return use * min(1, _turns_left(view) / (LEAST_SERVICE * view.chart_rules.turns))


def policy_for(view: View, fleet: Fleet, spends: bool = True) -> Policy:
    """He bonds for a ship that is nearly in reach, and strips when he is short of hull."""
    funds, ships = view.side_states[fleet.side].funds, view.squadrons[fleet.id]
    wanted = _ships_wanted(view) if spends else []
    if wanted and 0 < ship_on_offer(view, wanted[0].purchase)[0].price - funds <= 3 * PRIZES_A_TURN * 2:
        return "bond"
    return "strip" if _turns_left(view) > 4 and any(view.hull(s) * 3 <= view.hull_max(s) * 2 for s in ships) else "burn"


def prize_choice(view: View, held: HeldPrize) -> Policy:
    open_to_her, ships = prizes.choices(view, held), prizes.company_of(view, held.captor)
    if open_to_her == ["bond"] or _turns_left(view) <= 4:
        return open_to_her[0]
    if "strip" in open_to_her and prizes.plunder(view, ships, held.prize, badly=True) in ("timber", "coal"):
        return "strip"
    if held.power:
        return "bond" if view.side_states[ships[0].side].goodwill.get(held.power, 0) <= 0 else "burn"
    return "burn"


def errand(view: View, fleet: Fleet, presence: Mapping[str, float]) -> tuple[Order, str] | None:
    """An order to land prisoners or to take a collier, and its reason."""
    holdings, ships = view.side_states[fleet.side].holdings, view.squadrons[fleet.id]
    if holdings.followed and any(ship.role == "warship" for ship in ships):
        for harbour in [h for h in view.chart.harbours_in(fleet.area) if h.id in holdings.followed]:
            if fleet.harbour != harbour.id and presence[fleet.area] < HUNTED:
                return Order("put in", (), harbour.id), "to take the enemy's collier"
    if not prizes.takes_prizes(view, fleet.side) or _turns_left(view) < 3 or ships[0].policy == "bond":
        return None
    room, crews = prizes.room_in(view, ships), sum(ship.prisoners for ship in ships)
    if not crews or room >= PRIZES_A_TURN * (3 if holdings.colliers else 1):
        return None
    costs = {}
    for harbour, route in _harbours_near(view, fleet, FURTHEST_ERRAND):
        is_secret = bool(holdings.collier_at(harbour.id, view.turn + max(0, len(route) - 1)))
        if is_secret or (harbour.kind != "anchorage" and room < PRIZES_A_TURN):
            costs[Order("put in", route, harbour.id)] = (
                max(1, len(route)) + 3 * presence[harbour.area] - 1.5 * is_secret
            )
    return (min(costs, key=costs.__getitem__), "to land her prisoners") if costs else None
