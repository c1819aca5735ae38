"""Staying where she is."""

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.mending import undecided_wounds
from campaign.theatre.turn.order_kinds.base import OrderKind


class LieLow(OrderKind):
    name = "lie low"
    about = "Be harder to find."
    hides = True

    def meaning(self, view: View, fleet: Fleet, order: Order) -> str:
        wounds = (harm.wound for ship in view.squadrons[fleet.id] for harm in undecided_wounds(view, ship))
        is_waiting = any(wound.can_be_patched for wound in wounds)
        return self.about + " No wound is patched until you say so: see Needs you." * is_waiting


class Hold(OrderKind):
    name = "hold"
    about = "Stay here, and ask for no more orders."

    def stays_in_harbour(self, fleet: Fleet) -> bool:
        return True
