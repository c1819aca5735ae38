"""Ways in which a side may depart from its admiral's advice, so that a benchmark can see what they are worth."""

from campaign.ai.admirals import Advice
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.turn_state import Stance
from campaign.theatre.model.view import Encounter, View
from campaign.theatre.turn.purchases.base import Purchase


class Habits:
    """These depart in nothing."""

    spends = True
    weighs_cards = True

    def orders(self, view: View, advice: list[Advice]) -> list[Advice]:
        return advice

    def stance(self, view: View, met: Encounter, advised: Stance) -> Stance:
        return advised

    def battle(self, side: str, engagement: Engagement) -> Engagement:
        return engagement

    def has_bought(self, purchase: Purchase) -> None:
        """For one that keeps count."""


AS_ADVISED = Habits()
