"""Staying where she is."""

from campaign.theatre.model.records import Fleet
from campaign.theatre.turn.order_kinds.base import OrderKind


class LieLow(OrderKind):
    name = "lie low"
    about = "Be harder to find."
    hides = True


class Hold(OrderKind):
    name = "hold"
    about = "Stay here, and ask for no more orders."

    def stays_in_harbour(self, fleet: Fleet) -> bool:
        return True
