"""What is said round the edges of an event card."""

from campaign.theatre.model.definition.deck import EventCard
from campaign.theatre.turn.deck.terms import Case


def resources(case: Case) -> str:
    """What the side has of the things that cards ask for."""
    view, words = case.view, []
    if ship := case.subject:
        words += [f"hull {view.hull(ship)}/{view.hull_max(ship)}", f"coal {ship.coal}"]
    words += [f"funds {case.state.funds}"] if view.chart_rules.funds else []
    return " · ".join([*words, f"turn {view.turn}/{view.chart_rules.turns}"])


def provenance(card: EventCard) -> str:
    if card.history:
        return f"In history: {card.history} The rest is invented."
    return "An invented incident." if card.invented else ""
