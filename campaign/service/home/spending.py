"""Spending funds, and saying what is to be done with prizes."""

from campaign.ai import spending
from campaign.core.errors import Illegal
from campaign.play.turn_loop import suggest_purchase
from campaign.service.session import Session
from campaign.theatre.model.holdings import HeldPrize, Policy
from campaign.theatre.model.records import PERSON
from campaign.theatre.model.view import view_for
from campaign.theatre.turn.purchases import registry
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.supply import prizes


def _require_own(session: Session, side: str) -> None:
    if side not in (view := session.view()).own_sides:
        raise Illegal("That is for your senior commander." if side == view.side else "That is not your side.")


def buy(session: Session, purchase: Purchase) -> str:
    """Returns what was bought, in words."""
    _require_own(session, purchase.side)
    registry.judge(view := view_for(session.world, purchase.side), purchase)
    words = registry.PURCHASE_KINDS[purchase.kind].words(view, purchase)
    with session.act(f"pay for {words}") as draft:
        registry.buy(draft, purchase)
    return words


def suggestion(session: Session, side: str) -> spending.Wish | None:
    """What the computer would buy, knowing only what that side knows."""
    return suggest_purchase(session.world, side)


def suggested_fate(session: Session, side: str, held: HeldPrize) -> Policy:
    return spending.prize_choice(view_for(session.world, side), held)


def settle_prize(session: Session, side: str, held: HeldPrize, policy: Policy) -> None:
    _require_own(session, side)
    with session.act(f"{session.world.chart_rules.prize_words.verb(policy)} {held.prize.name}", reveals=True) as draft:
        prizes.settle(draft, side, held, policy)


def set_policy(session: Session, fleet: str, policy: Policy) -> None:
    if fleet not in (view := session.view()).fleets or view.played_by(view.fleets[fleet]) != PERSON:
        raise Illegal("That is not one of your fleets.")
    verb = session.world.chart_rules.prize_words.verb(policy)
    with session.act(f"order {session.world.fleets[fleet].name} to {verb} its prizes") as draft:
        prizes.set_policy(draft, fleet, policy)
