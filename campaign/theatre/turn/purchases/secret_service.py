"""Agents and false reports."""

from collections.abc import Sequence

from campaign.core.errors import Illegal
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.view import View
from campaign.theatre.turn.intelligence import report_a_call
from campaign.theatre.turn.purchases.base import Purchase, PurchaseKind, at, ships_of, terms


class Agent(PurchaseKind):
    name = "agent"

    def places(self, view: View, ware: Purchase) -> Sequence[str]:
        posted = view.side_states[ware.side].holdings.agents
        harbours = (h.id for h in view.chart.harbours.values() if h.kind != "anchorage")
        return [harbour for harbour in harbours if view.holder(harbour) != ware.side and harbour not in posted]

    def check(self, view: View, ware: Purchase) -> None:
        if not self.places(view, ware):
            raise Illegal("There is no port left that needs one.")

    def price(self, view: View, ware: Purchase) -> int:
        return terms(view).prices.agent

    def words(self, view: View, purchase: Purchase) -> str:
        return f"an agent{at(view, purchase)}"

    def brief(self, view: View, ware: Purchase) -> str:
        return "reports callers at one port, at once"

    def meaning(self, view: View, ware: Purchase) -> str:
        return (
            "He stays for good, in a neutral's port or an enemy's. He tells at once who lies there, how she is hurt, "
            "and which way she sails. No false report about his port will reach you."
        )

    def act(self, draft: Draft, purchase: Purchase) -> None:
        agents = draft.world.side_states[purchase.side].holdings.agents
        change_holdings(draft, purchase.side, agents=(*agents, purchase.place))


class FalseReport(PurchaseKind):
    name = "false report"

    def ships(self, view: View, ware: Purchase) -> Sequence[str]:
        return [ship.id for ship in ships_of(view, ware.side)]

    def places(self, view: View, ware: Purchase) -> Sequence[str]:
        return [h.id for h in view.chart.harbours.values() if h.kind != "anchorage" and view.may_enter(ware.side, h)]

    def check(self, view: View, ware: Purchase) -> None:
        if not (self.ships(view, ware) and self.places(view, ware)):
            raise Illegal("It needs a ship of ours, and a port at which she might call.")

    def price(self, view: View, ware: Purchase) -> int:
        return terms(view).prices.false_report

    def words(self, view: View, purchase: Purchase) -> str:
        return f"a false report{f' of {view.names[purchase.ship]}' if purchase.ship else ''}{at(view, purchase)}"

    def brief(self, view: View, ware: Purchase) -> str:
        return "puts a ship of ours where she is not"

    def meaning(self, view: View, ware: Purchase) -> str:
        return (
            "The enemy hears that she called at a port this turn, just as he would of a true call. It fails if he has "
            "an agent there, and you will not be told."
        )

    def act(self, draft: Draft, purchase: Purchase) -> None:
        ship, harbour = draft.world.ships[purchase.ship], draft.world.chart.harbours[purchase.place]
        report_a_call(draft, [ship], harbour, "planted")
