"""Running a charted campaign on, with the computer taking every decision that is not a person's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from campaign.ai import admirals, cards, spending
from campaign.ai.battle_players import DEFAULT_LEVEL
from campaign.ai.habits import AS_ADVISED, Habits
from campaign.ai.missions import pick_from_offer
from campaign.ai.skill import skill_of
from campaign.ai.stances import stance
from campaign.core.dice import generator
from campaign.play.fights import Fight
from campaign.play.if_met import meet_as_ordered
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, BattleStep
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster import captains
from campaign.theatre.roster.mending import leave_to_captains
from campaign.theatre.turn import sequence
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.terms import Case
from campaign.theatre.turn.meetings import contacts
from campaign.theatre.turn.missions import dealing
from campaign.theatre.turn.purchases.registry import buy
from campaign.theatre.turn.supply import prizes


def _rng(world: World, player: str, about: str = "") -> Random:
    return generator(world.seed, "admiral", world.state.turn, player, about)


def suggest(world: World, player: str, level: str = DEFAULT_LEVEL) -> list[admirals.Advice]:
    return admirals.advise(view_for(world, player), level, _rng(world, player))


def answer_cards(draft: Draft, side: str, at_random: bool = False, spends: bool = True) -> None:
    while draft.world.side_states[side].hand.waiting and (
        held := choices.waiting(view := view_for(draft.world, side), side)
    ):
        case, rng = Case.of(view, held[0]), _rng(draft.world, side, "card") if at_random else None
        choices.answer(draft, side, cards.choose(case, case.deck.cards[held[0].card], rng, spends))


def _answer_cards(draft: Draft, computers: Mapping[str, str], habits: Mapping[str, Habits]) -> None:
    """Like the computer's orders, they wait until every person's are in."""
    waiting = draft.world.unready()
    for side in [side for side in waiting if side in draft.world.sides] if computers.keys() >= set(waiting) else ():
        if draft.world.side_states[side].hand.waiting:
            slips = skill_of(draft.world, computers[side]).slips_up(_rng(draft.world, side, "slip"))
            at_random = slips or not habits[side].weighs_cards or computers[side] in ("random", "idle")
            answer_cards(draft, side, at_random, habits[side].spends)


def suggest_purchase(world: World, side: str) -> spending.Wish | None:
    return spending.purchase(view_for(world, side), _rng(world, side, "funds"))


def suggest_mission(world: World, side: str, level: str = DEFAULT_LEVEL) -> int | None:
    """The card to take from the side's offer, if any."""
    if not world.side_states[side].mission_book.offer:
        return None
    return pick_from_offer(dealing.with_partners(view_for(world, side)), level, _rng(world, side, "offer"))


def run_on(
    draft: Draft,
    auto: bool = False,
    levels: Mapping[str, str] = {},
    steps_of: Callable[[int], Sequence[BattleStep]] = lambda engagement: (),
    habits: Mapping[str, Habits] = {},
) -> None:
    """Go on until a person must decide, or the next turn begins. With `auto` nobody is waited for.

    `levels` names an admiral for a side in place of its players, and `steps_of` gives a battle that is half fought.
    A side in `habits` departs from its admiral's advice as they say.
    """
    started, habits = draft.world.state.turn, dict.fromkeys(draft.world.sides, AS_ADVISED) | dict(habits)
    players = {key: levels.get(player.side, player.played_by) for key, player in draft.world.players.items()}
    computers = {key: DEFAULT_LEVEL if p == PERSON else p for key, p in players.items() if auto or p != PERSON}
    while draft.world.state.turn == started:
        _answer_cards(draft, computers, habits)
        _give_orders(draft, computers, habits)
        if draft.world.turn_state.phase == "contact" and draft.world.turn_state.contacts:
            _meet_the_enemy(draft, computers, habits)
            meet_as_ordered(draft)
        for engagement in [e for e in draft.world.engagements.values() if auto or PERSON not in e.players]:
            saved = steps_of(engagement.id)
            for side, habit in habits.items():
                engagement = habit.battle(side, engagement)
            Fight.of(draft.world, engagement, saved).fought_out().enter_in(draft, len(saved))
        if not sequence.proceed(draft):
            return


def _meet_the_enemy(draft: Draft, computers: Mapping[str, str], habits: Mapping[str, Habits]) -> None:
    for player, level in computers.items():
        view = view_for(draft.world, player)
        for met in view.encounters:
            advised = stance(view, met, level, _rng(draft.world, player, met.area))
            contacts.choose(draft, met.side, met.area, habits[met.side].stance(view, met, advised))


def _see_to_supply(draft: Draft, player: str, level: str, habits: Habits) -> None:
    if not (draft.world.chart_rules.funds or draft.world.chart_rules.prizes):
        return
    side = draft.world.side_of(player)
    for held in prizes.waiting_prizes(draft.world, side) if player == side else ():
        prizes.settle(draft, side, held, spending.prize_choice(view_for(draft.world, side), held))
    if not skill_of(draft.world, level).plans_in(draft.world.turn):
        return
    view = view_for(draft.world, player)
    for fleet in view.squadrons if prizes.takes_prizes(view, side) else ():
        prizes.set_policy(draft, fleet, spending.policy_for(view, view.fleets[fleet], habits.spends))
    if player == side and habits.spends and (wish := suggest_purchase(draft.world, side)):
        buy(draft, wish.purchase)
        habits.has_bought(wish.purchase)


def _answer_offer(draft: Draft, side: str, level: str) -> None:
    if (card := suggest_mission(draft.world, side, level)) is not None:
        dealing.take(draft, side, card)


def _give_orders(draft: Draft, computers: Mapping[str, str], habits: Mapping[str, Habits]) -> None:
    """The computer's orders wait until every person's are in, so that undo never leaves them half given."""
    world = draft.world
    waiting = world.unready()
    if world.turn_state.phase != "orders" or any(player not in computers for player in waiting):
        return
    for captain in [captain for captain in world.captains.values() if captain.offer]:
        if (commander := world.commander_above(captain)) in waiting:
            captains.pick_trait(draft, captain.id, admirals.second_trait(view_for(world, commander), captain))
    for player in waiting:
        level, habit = computers[player], habits[world.side_of(player)]
        leave_to_captains(draft, player)
        if level not in ("idle", "random"):
            _see_to_supply(draft, player, level, habit)
        if player in world.sides:
            _answer_offer(draft, player, level)
        view = view_for(draft.world, player)
        for advice in habit.orders(view, admirals.advise(view, level, _rng(draft.world, player))):
            if advice.order != (fleet := draft.world.fleets[advice.fleet]).order:
                draft.put(replace(fleet, order=advice.order))
        sequence.seal_orders(draft, player)
