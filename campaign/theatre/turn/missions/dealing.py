"""Dealing missions, or offering them. What a side is offered depends only on the seed and on its own view."""

from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.errors import Illegal
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.definition.mission_rules import OfferRules
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import MissionEvent
from campaign.theatre.model.records import Fleet, Ship, SideState
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View, view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.intelligence import report_of, send_word
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.signals import tell_side


def fresh(known: View | World, number: int) -> Mission:
    """That card's mission, if it were given now."""
    rules = known.chart_rules
    return Mission(number, min(rules.turns, known.turn + rules.missions[number].deadline - 1))


def can_be_done(view: View, mission: Mission) -> bool:
    """The side does not hold it already, and has a fit ship that could do it in time."""
    card = view.chart_rules.missions[mission.card]
    kind = MISSION_KINDS[card.kind]
    if not kind.is_open(view, card) or any(held.card == mission.card for held in view.side_states[card.side].missions):
        return False
    ships = (ship for squadron in view.squadrons.values() for ship in squadron if ship.side == card.side)
    fit = (ship for ship in ships if ship.role == card.by and not (ship.prize_crew or view.is_critical(ship)))
    needed = (kind.turns_needed(view, ship, card, mission.due) for ship in fit)
    return any(turns is not None and view.turn + turns - 1 <= mission.due for turns in needed)


def with_partners(view: View) -> View:
    """As if his partners' ships were his, and lay fully coaled where he last heard of them."""
    partners = [ship for ship in view.strangers.values() if ship.side == view.side and ship.area]
    if not partners:
        return view
    ships = {
        s.id: Ship(s.id, s.name, s.side, f"#{s.id}", s.card, s.first_side, view.today, s.damage, s.fate, role=s.role)
        for s in partners
    }
    fleets = {f"#{ship.id}": Fleet(f"#{ship.id}", ship.side, ship.name, ship.area) for ship in partners}
    return replace(view, ships={**view.ships, **ships}, fleets={**view.fleets, **fleets})


def give(draft: Draft, mission: Mission) -> None:
    card = draft.world.chart_rules.missions[mission.card]
    state = draft.world.side_states[card.side]
    book = replace(state.mission_book, offer=tuple(m for m in state.mission_book.offer if m.card != mission.card))
    draft.put(replace(state, missions=(*state.missions, mission), mission_book=book))
    tell_side(draft, card.side, MissionEvent("dealt", mission.card, mission.due))
    if card.heard and card.area:
        report = replace(report_of(draft, card.area), until=mission.due)
        send_word(draft, card.side, MissionEvent("heard of", mission.card), report)


def deal_missions(draft: Draft) -> None:
    rules = draft.world.chart_rules
    for side in list(draft.world.side_states.values()) if rules.missions else ():
        if rules.offers:
            _review_offer(draft, side, rules.offers)
        elif len(side.missions) < rules.numbers.missions_held:
            _deal_one(draft, side)


def _deal_one(draft: Draft, side: SideState) -> None:
    """Without offers the deck comes round in order, passing over any card that is held or has no point now."""
    world, cards = draft.world, draft.world.chart_rules.missions
    deck = [n for n, card in enumerate(cards) if card.side == side.id and _is_in_the_deck(world, side, n)]
    generator(world.seed, "missions", side.id).shuffle(deck)
    for dealt in range(side.missions_dealt, side.missions_dealt + len(deck)):
        mission = fresh(world, deck[dealt % len(deck)])
        card = cards[mission.card]
        kind, is_held = MISSION_KINDS[card.kind], any(held.card == mission.card for held in side.missions)
        if not (is_held or kind.is_pointless(world, card)) and world.turn + kind.least_turns(card) - 1 <= mission.due:
            draft.put(replace(side, missions_dealt=dealt + 1))
            give(draft, mission)
            return


def has_come_round(known: View | World, side: SideState, number: int) -> bool:
    """The side has never had it, or may have it again by now."""
    turns = [closed.turn for closed in side.mission_book.closed if closed.card == number]
    if turns and known.chart_rules.missions[number].offered == "once":
        return False
    return not (turns and (rules := known.chart_rules.offers) and known.turn <= turns[-1] + rules.again_after)


def _is_in_the_deck(known: View | World, side: SideState, number: int) -> bool:
    card = known.chart_rules.missions[number]
    is_open = MISSION_KINDS[card.kind].is_open(known, card)
    return card.offered != "never" and is_open and has_come_round(known, side, number) and _suits_the_front(known, card)


def _suits_the_front(known: View | World, card: MissionCard) -> bool:
    if not card.front:
        return True
    war = known.chart_rules.land_war
    return war is not None and card.front[0] <= war.lead(card.side, known.front) <= card.front[1]


def _review_offer(draft: Draft, side: SideState, rules: OfferRules) -> None:
    """An offer lapses, or loses what can no longer be done. A side with room gets another when it is due."""
    world, book = draft.world, side.mission_book
    if book.offer:
        view, stands = with_partners(view_for(world, side.id)), world.turn < book.offered_in + rules.stands
        book = replace(book, offer=tuple(mission for mission in book.offer if stands and can_be_done(view, mission)))
    is_due = world.turn >= (book.offered_in + rules.every if book.offered_in else rules.first)
    has_room = len(side.missions) < world.chart_rules.numbers.missions_held
    if is_due and has_room and not book.offer and (offer := _draw(world, side, rules)):
        book = replace(book, offer=offer, offered_in=world.turn)
        draft.tell(MissionEvent("offered", offer[0].card), side.id)
    if book != side.mission_book:
        draft.put(replace(side, mission_book=book))


def _draw(world: World, side: SideState, rules: OfferRules) -> tuple[Mission, ...]:
    """Each card draws its own lot, so a change in what can be done leaves the rest in the same order."""
    view, cards = with_partners(view_for(world, side.id)), world.chart_rules.missions
    deck = [n for n, card in enumerate(cards) if card.side == side.id]
    deck.sort(key=lambda number: generator(world.seed, "offer", world.turn, number).random())
    possible = [m for n in deck if _is_in_the_deck(view, side, n) and can_be_done(view, m := fresh(view, n))]
    # The column ashore always has a call on the navy, and never more than one.
    ashore = [mission for mission in possible if cards[mission.card].front]
    return (*ashore[:1], *(mission for mission in possible if mission not in ashore))[: rules.choices]


def take(draft: Draft, side: str, card: int) -> None:
    """The rest of the offer goes."""
    offer = draft.world.side_states[side].mission_book.offer
    if not (chosen := [mission for mission in offer if mission.card == card]):
        raise Illegal("That mission is not on offer.")
    decline(draft, side)
    give(draft, chosen[0])


def decline(draft: Draft, side: str) -> None:
    require_orders_phase(draft.world)
    state = draft.world.side_states[side]
    draft.put(replace(state, mission_book=replace(state.mission_book, offer=())))
