"""What an order means for finding the enemy, or for being found, as far as one side can tell."""

from dataclasses import replace
from typing import NamedTuple

from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.meetings.search import chance_to_find
from campaign.theatre.turn.order_kinds.registry import kind_of


class SearchOdds(NamedTuple):
    searching: bool
    """Otherwise it is the chance of being found."""
    chance: float
    modifiers: dict[str, int]
    if_she_hides: str = ""
    """How much worse a searcher's chance can be."""


def search_odds(view: View, fleet: Fleet, order: Order) -> SearchOdds | None:
    """Once it has arrived, against one ordinary ship in fair weather. None where nobody rolls."""
    area, kind = view.chart.areas[(fleet.area, *order.route)[-1]], kind_of(order)
    there = replace(fleet, area=area.id, order=replace(order, route=()), harbour=None)
    if kind.seeks_harbour:
        there = replace(there, harbour=order.harbour)
    elif fleet.harbour and not order.route and kind.stays_in_harbour(there):
        there = fleet
    is_safe = there.harbour and view.chart.harbours[there.harbour].kind != "anchorage"
    if area.river or is_safe:
        return None
    values = modifiers.of_the_waters(view, area.id)
    if kind.searches:
        values |= modifiers.of_the_searchers(view, [there], None)
    else:
        values |= modifiers.of_the_quarry(view, there if area.id == fleet.area else replace(there, raided=0))
    total = sum(values.values())
    harder = _if_she_hides(view, total) if kind.searches else ""
    return SearchOdds(kind.searches, chance_to_find(view.chart_rules.numbers, total), values, harder)


def _if_she_hides(view: View, modifier: int) -> str:
    """From the campaign's list of traits, so it tells nothing of who has them."""
    numbers, captains = view.chart_rules.numbers, view.chart_rules.captains
    modifier += modifiers.HIDING
    if not (chance := chance_to_find(numbers, modifier)):
        return "None if she lies low."
    traits = captains.traits.items() if captains else ()
    unfindable = [name for name, effects in traits if not chance_to_find(numbers, modifier + effects.get("found", 0))]
    return f"{chance:.0%} if she lies low" + (f", none if {unfindable[0]} too." if unfindable else ".")
