"""A card that is waiting: what each choice costs, its odds, and what comes of taking it."""

from collections.abc import Iterable
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.theatre.model.definition.deck import Choice, Dealt, Played, Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import CardEvent
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.view import View, view_for
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.deck.registry import EFFECTS
from campaign.theatre.turn.deck.terms import Case, Phrase

A_TRAIT = 2
"""What it adds to a roll that it helps with."""


def waiting(view: View, side: str) -> list[Dealt]:
    """A card lapses if the umpire takes its ship away."""
    if view.phase != "orders" or side not in view.side_states:
        return []
    cards = view.side_states[side].hand.waiting
    afloat = {ship.id for ships in view.squadrons.values() for ship in ships if ship.side == side} if cards else ()
    return [dealt for dealt in cards if not dealt.ship or dealt.ship in afloat]


def possible(case: Case, effects: Iterable[Term]) -> list[Term]:
    return [term for term in effects if EFFECTS[term.kind].is_possible(case, term)]


def phrases(case: Case, effects: Iterable[Term]) -> list[Phrase]:
    return [EFFECTS[term.kind].describe(case, term) for term in possible(case, effects)]


def why_not(case: Case, choice: Choice) -> str:
    """Only what is certain is a price. What a lost roll takes, it takes as far as it can."""
    return next(filter(None, (EFFECTS[term.kind].why_not(case, term) for term in choice.then.effects)), "")


def is_helped(case: Case, choice: Choice) -> bool:
    captain = case.view.captain_of(case.ship.id) if case.subject else None
    return bool(captain and choice.helped_by in captain.traits and not captain.is_wounded(case.view.turn))


def lowest_face(case: Case, choice: Choice) -> int:
    """0 if there is no roll. A 1 always loses."""
    return choice.on and max(2, choice.on - A_TRAIT * is_helped(case, choice))


def chance(case: Case, choice: Choice) -> float:
    return (7 - lowest_face(case, choice)) / 6 if choice.on else 1


def answer(draft: Draft, side: str, number: int) -> CardEvent:
    """Take a choice on the side's first card. The die is the card's, so it is the same whichever choice is taken."""
    require_orders_phase(draft.world)
    view = view_for(draft.world, side)
    if not (cards := waiting(view, side)):
        raise Illegal(f"No card is waiting for {view.side_name(side)}.")
    case = Case.of(view, dealt := cards[0])
    card = case.deck.cards[dealt.card]
    if not 0 <= number < len(card.choices):
        raise Illegal(f"That card has {len(card.choices)} choices.")
    if reason := why_not(case, choice := card.choices[number]):
        raise Illegal(f"That choice {reason}.")
    need = lowest_face(case, choice)
    face = draft.roll("card", side, card.title) if need else 0
    hand = case.state.hand
    played = (*hand.played, Played(dealt.card, number, face >= need))
    draft.put(replace(case.state, hand=replace(hand, waiting=tuple(cards[1:]), played=played)))
    told_from, tally = len(draft.written), []
    for term in choice.then.effects + (choice.win if face >= need else choice.lose).effects:
        now, kind = Case.of(view_for(draft.world, side), dealt), EFFECTS[term.kind]
        if kind.is_possible(now, term):
            tally.append(kind.describe(now, term).words)
            kind.act(draft, now, term, card.title)
    event = CardEvent(dealt.card, number, case.cast, face, need, tuple(tally))
    # The card goes in the news before whatever it has led to.
    draft.written.insert(told_from, DatedEvent(view.today, event, side=side, ship=dealt.ship or None))
    return event
