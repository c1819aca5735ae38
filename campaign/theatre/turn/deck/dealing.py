"""Dealing a side its cards. It is keyed like the dice, and looks only at that side's view."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.errors import Illegal
from campaign.theatre.model.definition.deck import Dealt, Deck, EventCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Stranger, View, view_for
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.registry import CONDITIONS, EFFECTS
from campaign.theatre.turn.deck.terms import Case

EARNED_WEIGHT = 4
"""How much likelier a card is for being possible only because of how this game has gone."""
IDLE = ("none", "hold", "lie low")
LONGEST_PROMISE = 8
"""Turns for which a later card waits for its conditions."""


def is_earned(card: EventCard) -> bool:
    return card.follows or any(CONDITIONS[term.kind].is_earned(term) for term in card.conditions)


def cases(view: View, card: EventCard, whatever_its_conditions: bool = False) -> Iterator[Case]:
    """Each way in which the side could be dealt this card now."""
    if not Case(view).deck.is_for(card, view.side):
        return
    is_named = any(term.kind == "ship" for term in card.conditions)
    fit = (ship for ships in view.squadrons.values() for ship in ships if _is_free(view, ship))
    ships: list[Ship | None] = [s for s in fit if is_named or s.role == "warship"] if card.befalls_a_ship else [None]
    enemies: list[Stranger | None] = [*Case(view).enemy_warships()] if card.names_an_enemy else [None]
    conditions = [term for term in card.conditions if term.kind == "ship" or not whatever_its_conditions]
    for case in (Case(view, ship, enemy) for ship in ships for enemy in enemies):
        if all(CONDITIONS[term.kind].holds(case, term) for term in conditions) and (
            whatever_its_conditions or _is_a_real_choice(case, card)
        ):
            yield case


def _is_free(view: View, ship: Ship) -> bool:
    return not (ship.prize_crew or view.is_critical(ship) or view.fleets[ship.fleet].detained)


def _is_a_real_choice(case: Case, card: EventCard) -> bool:
    """A card that has been promised comes even to a side that cannot pay, or poverty would cancel every debt."""
    effects = (term for choice in card.choices for term in choice.effects)
    affordable = sum(not choices.why_not(case, choice) for choice in card.choices)
    return (card.follows or affordable > 1) and all(EFFECTS[term.kind].is_possible(case, term) for term in effects)


def deal_cards(draft: Draft) -> None:
    """At the start of a turn, each side gets a card that it was promised, or else may draw one."""
    if not (deck := draft.world.chart_rules.deck):
        return
    turn, promised = draft.world.turn, draft.world.turn_state.promised
    if turn == deck.double_from:
        draft.tell("The world is watching now: the points that an event wins or loses are doubled")
    if (kept := tuple(one for one in promised if turn < one.turn + LONGEST_PROMISE)) != promised:
        draft.amend(promised=kept)
    for side in draft.world.sides:
        if dealt := _promised(draft, deck, side) or _drawn(draft, deck, side):
            _hand_over(draft, side, dealt)


def _promised(draft: Draft, deck: Deck, side: str) -> Dealt | None:
    world = draft.world
    for promise in [one for one in world.turn_state.promised if one.side == side and one.turn <= world.turn]:
        found = cases(view_for(world, side), deck.cards[promise.card])
        hers = [case for case in found if not case.subject or promise.ship in ("", case.ship.id)]
        if hers and not world.side_states[side].hand.has_had(promise.card):
            draft.amend(promised=tuple(one for one in world.turn_state.promised if one != promise))
            return _one_of(draft, promise.card, hers)
    return None


def _drawn(draft: Draft, deck: Deck, side: str) -> Dealt | None:
    """Each quiet turn makes a card likelier by a face of the die, so they come neither in runs nor in droughts."""
    world = draft.world
    hand = world.side_states[side].hand
    # In the last turn, coal, funds and wounds no longer matter, so there would be nothing to weigh.
    if world.turn in (1, world.chart_rules.turns):
        return None
    if draft.roll("deck", side) < max(2, deck.every + 4 - (world.turn - hand.last_dealt)):
        return None

    # Every card draws a lot, so that a change in what is possible leaves the rest in the same order.
    rng = generator(world.seed, "deck", world.turn, side)
    had = {one.card for one in hand.waiting} | {one.card for one in hand.played}
    lots = {number: rng.random() for number in range(len(deck.cards))}

    def lot(number: int) -> float:
        card = deck.cards[number]
        return float(lots[number] ** (1 / (card.weight * (EARNED_WEIGHT if is_earned(card) else 1))))

    view = view_for(world, side)
    fresh = [n for n, card in enumerate(deck.cards) if deck.is_for(card, side) and not (card.follows or n in had)]
    for number in sorted(fresh, key=lot, reverse=True):
        if found := list(cases(view, deck.cards[number])):
            return _one_of(draft, number, found)
    return None


def _one_of(draft: Draft, card: int, found: list[Case]) -> Dealt:
    """It befalls a ship that has work in hand, if it can, since an idle one has little to lose."""
    busy = [case for case in found if case.subject and case.fleet.order.task not in IDLE]
    ways = (Dealt(card, case.cast.ship, case.cast.enemy) for case in busy or found)
    return max(ways, key=lambda way: generator(draft.world.seed, "cast", draft.world.turn, *way).random())


def _hand_over(draft: Draft, side: str, dealt: Dealt) -> None:
    state = draft.world.side_states[side]
    waiting = (*choices.waiting(view_for(draft.world, side), side), dealt)
    draft.put(replace(state, hand=replace(state.hand, waiting=waiting, last_dealt=draft.world.turn)))


def ways_to_deal(view: View, number: int) -> list[Dealt]:
    """For an umpire, who may overrule a card's conditions. Those ways that meet them come first."""
    card = Case(view).deck.cards[number]
    found = (*cases(view, card), *cases(view, card, whatever_its_conditions=True))
    return list(dict.fromkeys(Dealt(number, case.cast.ship, case.cast.enemy) for case in found))


def deal_by_hand(draft: Draft, side: str, dealt: Dealt) -> None:
    require_orders_phase(draft.world)
    view = view_for(draft.world, side)
    if dealt not in ways_to_deal(view, dealt.card):
        raise Illegal(f"{view.side_name(side)} cannot be dealt that card.", "It has no ship for it to befall.")
    _hand_over(draft, side, dealt)
    draft.put(replace(draft.world.side_states[side], ready=False))
