"""Events with a choice: reading the card that waits, and answering it."""

from typing import NamedTuple

from campaign.ai import cards
from campaign.core.errors import Illegal
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.model.definition.deck import Dealt, EventCard
from campaign.theatre.model.events import CardEvent
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.view import View, view_for
from campaign.theatre.turn.deck import choices, dealing
from campaign.theatre.turn.deck.terms import Case


class Question(NamedTuple):
    case: Case
    card: EventCard
    suggested: int


class Answer(NamedTuple):
    event: CardEvent
    sequel: list[str]
    """The news that it has led to."""


def waiting(view: View) -> list[tuple[str, Dealt]]:
    """Each card that a person at the keyboard has to answer, with its side."""
    return [(side, dealt) for side in view.own_sides for dealt in choices.waiting(view, side)]


def question(session: Session, side: str) -> Question:
    """The side's first card, as that side sees it."""
    if not (found := [dealt for whose, dealt in waiting(session.view()) if whose == side]):
        raise Illegal("No card is waiting for you.")
    case = Case.of(view_for(session.world, side), found[0])
    card = case.deck.cards[found[0].card]
    return Question(case, card, cards.choose(case, card))


def answer(session: Session, side: str, number: int) -> Answer:
    card = question(session, side).card
    choice = card.choices[number] if 0 <= number < len(card.choices) else None
    reveals = bool(choice and (choice.on or any(term.kind == "report" for term in choice.effects)))
    with session.act(f"answer {card.title}", reveals) as draft:
        event = choices.answer(draft, side, number)
    told = (n for n in draft.written if isinstance(n, DatedEvent) and n.kind == "news" and n.side in (None, side))
    return Answer(event, [news.text for news in session.worded(n for n in told if n.event is not event)])


def ways_to_deal(session: Session, side: str) -> dict[int, list[Dealt]]:
    """For each card that the umpire could deal to a side."""
    require_umpire(session)
    view, deck = view_for(session.world, side), session.world.chart_rules.deck
    return {n: ways for n in range(len(deck.cards) if deck else 0) if (ways := dealing.ways_to_deal(view, n))}


def deal(session: Session, side: str, dealt: Dealt) -> None:
    require_umpire(session)
    title = session.world.naming().card(dealt.card).title
    with session.act(f"deal {title}") as draft:
        dealing.deal_by_hand(draft, side, dealt)
        draft.tell(f"The umpire deals a card: {title}", side)
