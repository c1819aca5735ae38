"""Going into harbour."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.core.figures import signed
from campaign.core.names import counted
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.influences import port_stay
from campaign.theatre.model.standing.score import points_for_losing
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import berth_in
from campaign.theatre.turn.intelligence import report_a_call
from campaign.theatre.turn.order_kinds.base import HarbourOrder
from campaign.theatre.turn.signals import tell_of


class PutIn(HarbourOrder):
    name = "put in"
    unfit = "is the enemy's, or a neutral's own"
    seeks_harbour = ends = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        return [harbour.id for harbour in view.chart.harbours_in(area) if view.may_enter(fleet.side, harbour)]

    def warnings(self, view: View, fleet: Fleet, order: Order, turns: int, coal_left: int) -> Iterator[str]:
        harbour = view.chart.harbours[order.harbour or ""]
        if not any(view.coal_on_offer(ship, harbour, max(0, turns - 1)) for ship in view.squadrons[fleet.id]):
            yield f"There will be no coal for it at {harbour.name}."
        if harbour.kind == "port" and harbour.dock and not berth_in(view, harbour, fleet.side).has_a_dock:
            yield f"{harbour.power} has closed its dock to us."

    def words(self, view: View, order: Order) -> str:
        harbour = view.chart.harbours[order.harbour or ""].name
        return f"{order.way} to {harbour}" if order.route else f"put in at {harbour}"

    def meaning(self, view: View, fleet: Fleet, order: Order) -> str:
        harbour, holdings = view.chart.harbours[order.harbour or ""], view.side_states[fleet.side].holdings
        berth = berth_in(view, harbour, fleet.side)
        parts = "of any part" if "guns" in berth.kinds else "but no guns" if "engine" in berth.kinds else "hull only"
        mends = f"mends {berth.rate} a turn, {parts}."
        if view.wound_rules:
            price = f", at {berth.price} each" if berth.price else ""
            wounds = f"has a dock for wounds{price}" if berth.has_a_dock else "can only patch a wound"
            mends = f"mends {berth.rate} hull a turn, and {wounds}."
        if berth.is_neutral:
            stay = counted(port_stay(view, fleet, berth.goodwill), "turn")
            talk = (
                "Her prisoners will talk" if any(s.prisoners for s in view.squadrons[fleet.id]) else "The visit is news"
            )
            goodwill = f" (goodwill {signed(berth.goodwill)})" if view.chart_rules.neutrals else ""
            points = points_for_losing(view, view.squadrons[fleet.id])
            doom = "internment" + (f" ({points} to the enemy)" if points else "")
            return f"This port of {harbour.power}{goodwill} {mends} {talk}, and {stay} here means {doom}."
        if collier := next((collier for collier in holdings.colliers if collier.harbour == harbour.id), None):
            waits = f"from turn {collier.first_turn} to turn {collier.last_turn}, with {collier.coal} coal"
            return f"Our collier waits here {waits}. It is secret, but she can be caught at anchor."
        if harbour.id in holdings.followed:
            return "Take the enemy's collier, unless a warship of his lies beside her."
        if harbour.kind == "anchorage":
            return f"This anchorage {mends} It is secret, but she can be caught at anchor."
        return f"This {harbour.kind} {mends}"

    def stays_in_harbour(self, fleet: Fleet) -> bool:
        return fleet.order.harbour == fleet.harbour

    def before_harbour_business(self, draft: Draft, fleet: Fleet) -> None:
        if fleet.harbour or not fleet.order.harbour or draft.world.is_stripping(fleet):
            return
        harbour = draft.world.chart.harbours[fleet.order.harbour]
        if harbour.kind != "anchorage":
            report_a_call(draft, draft.world.squadron(fleet.id), harbour)
        ships = tuple(ship.id for ship in draft.world.squadron(fleet.id))
        tell_of(draft, fleet, FleetEvent("put in", fleet.name, harbour.id, ships))
        draft.put(replace(fleet, harbour=harbour.id))
