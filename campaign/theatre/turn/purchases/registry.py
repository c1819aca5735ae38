"""The one list of kinds of purchase, as a player is offered them, and the making of one."""

from campaign.core.errors import Illegal
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FundsEvent
from campaign.theatre.model.standing.funds import change_funds
from campaign.theatre.model.view import View, view_for
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.purchases.base import Purchase, PurchaseKind
from campaign.theatre.turn.purchases.convoy_guns import ConvoyGuns
from campaign.theatre.turn.purchases.dockyard import DockWork, Refit
from campaign.theatre.turn.purchases.secret_service import Agent, FalseReport
from campaign.theatre.turn.purchases.shipping import BuyShip, CharterCollier

PURCHASE_KINDS: dict[str, PurchaseKind] = {
    kind.name: kind for kind in (DockWork(), CharterCollier(), Agent(), FalseReport(), Refit(), BuyShip(), ConvoyGuns())
}


def for_sale(view: View, side: str) -> list[Purchase]:
    kinds = PURCHASE_KINDS.values() if view.is_charted and view.chart_rules.funds else ()
    return [ware for kind in kinds for ware in kind.wares(view, side)]


def check_ware(view: View, ware: Purchase) -> None:
    """Raises `Illegal`, with the reason, if it cannot be had for any ship or place."""
    kind, funds = PURCHASE_KINDS[ware.kind], view.side_states[ware.side].funds
    kind.check(view, ware)
    if (price := kind.price(view, ware)) > funds:
        raise Illegal(f"It costs {price}, and we have {funds}.")


def judge(view: View, purchase: Purchase) -> None:
    """Raises `Illegal`, with the reason, for a purchase that cannot be made."""
    kind = PURCHASE_KINDS.get(purchase.kind)
    wares = kind.wares(view, purchase.side) if kind and view.chart_rules.funds else ()
    ware = next((ware for ware in wares if ware.item == purchase.item and ware.ship in ("", purchase.ship)), None)
    if not kind or not ware:
        raise Illegal("That is not for sale.")
    check_ware(view, ware)
    if purchase.ship not in kind.ships(view, ware):
        raise Illegal("It cannot be had for that ship.")
    if purchase.place not in kind.places(view, ware):
        raise Illegal("It cannot be had in that place.")


def buy(draft: Draft, purchase: Purchase) -> None:
    require_orders_phase(draft.world)
    judge(view := view_for(draft.world, purchase.side), purchase)
    kind = PURCHASE_KINDS[purchase.kind]
    kind.act(draft, purchase)
    if kind.is_paid_at_once:
        change_funds(draft, purchase.side, -(price := kind.price(view, purchase)))
        draft.tell(FundsEvent("bought", what=kind.words(view, purchase), amount=price), purchase.side)
