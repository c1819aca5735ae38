"""Arming a convoy."""

from campaign.core.names import counted
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import convoy_name
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.view import View
from campaign.theatre.turn.purchases.base import Purchase, PurchaseKind


class ConvoyGuns(PurchaseKind):
    """Its item is the convoy's title."""

    name = "convoy guns"

    def wares(self, view: View, side: str) -> list[Purchase]:
        rules = view.chart_rules.convoys
        if not (rules and rules.guns_price and rules.owner == side):
            return []
        armed = view.side_states[side].holdings.armed_convoys
        return [Purchase(self.name, side, one.convoy.title) for one in convoys.in_play(view) if one.number not in armed]

    def price(self, view: View, ware: Purchase) -> int:
        return convoys.rules_of(view).guns_price

    def words(self, view: View, purchase: Purchase) -> str:
        return f"guns for {convoy_name(purchase.item)}"

    def brief(self, view: View, ware: Purchase) -> str:
        return f"they count as {counted(convoys.rules_of(view).guns_count_as, 'escort')}"

    def meaning(self, view: View, ware: Purchase) -> str:
        dice = counted(convoys.rules_of(view).guns_count_as, "die", "dice")
        return f"Each raid on it rolls {dice} less, until it is home. They cannot be drawn off, but they catch nobody."

    def act(self, draft: Draft, purchase: Purchase) -> None:
        number = next(one.number for one in convoys.in_play(draft.world) if one.convoy.title == purchase.item)
        armed = draft.world.side_states[purchase.side].holdings.armed_convoys
        change_holdings(draft, purchase.side, armed_convoys=(*armed, number))
