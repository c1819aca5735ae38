"""What each government gives its navy."""

from collections.abc import Sequence

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.funds import change_funds, change_goodwill, change_holdings
from campaign.theatre.model.standing.influences import Knowledge


def open_accounts(draft: Draft) -> None:
    funds, neutrals = draft.world.chart_rules.funds, draft.world.chart_rules.neutrals
    for side, amount in funds.start.items() if funds else ():
        change_funds(draft, side, amount)
    for side, powers in neutrals.goodwill.items() if neutrals else ():
        for power, level in powers.items():
            change_goodwill(draft, side, power, level)


def begin_hire(draft: Draft, arrival: int, ships: Sequence[Ship]) -> None:
    """If these newcomers are a charter."""
    rules, side = draft.world.chart_rules.funds, ships[0].side
    for offer in [offer for offer in rules.ships if offer.arrival == arrival and offer.hire] if rules else ():
        chartered = draft.world.side_states[side].holdings.chartered
        change_holdings(draft, side, chartered=(*chartered, (ships[0].id, offer.hire)))


def _hire(known: Knowledge, side: str) -> int:
    chartered = ((known.ships.get(key), hire) for key, hire in known.side_states[side].holdings.chartered)
    return sum(hire for ship, hire in chartered if ship and (ship.side, ship.fate) == (side, "afloat"))


def income(known: Knowledge, side: str) -> float:
    """In each turn: its grant, less the hire of its chartered ships."""
    rules = known.chart_rules.funds
    return rules.a_turn.get(side, 0) - _hire(known, side) if rules else 0


def pay_grants(draft: Draft) -> None:
    world, rules = draft.world, draft.world.chart_rules.funds
    for side, rate in rules.a_turn.items() if rules else ():
        change_funds(draft, side, int(rate * world.turn) - int(rate * (world.turn - 1)) - _hire(world, side))
