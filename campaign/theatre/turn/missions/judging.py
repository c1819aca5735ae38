"""Judging missions at the end of each turn, and what comes of one that is over."""

from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import MissionEvent
from campaign.theatre.model.standing.funds import pay_for_a_mission
from campaign.theatre.model.turn_state import Closed, Mission, Order
from campaign.theatre.roster import captains
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.intelligence import report_of, send_word
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.mission_kinds.set_piece import TASK
from campaign.theatre.turn.missions import land_war
from campaign.theatre.turn.order_kinds.undertake import battle_waiting
from campaign.theatre.turn.signals import tell_side


def judge_missions(draft: Draft) -> None:
    for side in draft.world.sides:
        for was in draft.world.side_states[side].missions:
            card = draft.world.chart_rules.missions[was.card]
            mission = MISSION_KINDS[card.kind].after_a_turn(draft, was, card)
            if mission.progress >= card.turns:
                _succeed(draft, side, mission)
            elif mission.due <= draft.world.turn:
                _fail(draft, side, mission)
            elif mission != was:
                state = draft.world.side_states[side]
                draft.put(replace(state, missions=tuple(mission if one == was else one for one in state.missions)))
    for junior in draft.world.junior_states:
        _recall(draft, junior)


def give_up(draft: Draft, side: str, card: int) -> None:
    require_orders_phase(draft.world)
    held = [mission for mission in draft.world.side_states[side].missions if mission.card == card]
    if not (held and draft.world.chart_rules.offers):
        raise Illegal("That is no mission that you can give up.")
    _fail(draft, side, held[0])


def withdraw_battles(draft: Draft, side: str) -> None:
    """A side that has made peace with all has nobody to fight them against. That costs it nothing."""
    state, cards = draft.world.side_states[side], draft.world.chart_rules.missions
    offer = tuple(mission for mission in state.mission_book.offer if not cards[mission.card].cast)
    draft.put(replace(state, mission_book=replace(state.mission_book, offer=offer)))
    for mission in [mission for mission in state.missions if cards[mission.card].cast]:
        _close(draft, side, mission, 0, done=False)
        tell_side(draft, side, MissionEvent("failed", mission.card))


def _succeed(draft: Draft, side: str, mission: Mission) -> None:
    card = draft.world.chart_rules.missions[mission.card]
    _close(draft, side, mission, card.reward, done=True)
    pay_for_a_mission(draft, side, card.reward)
    tell_side(draft, side, MissionEvent("done", mission.card))
    if area := card.to or card.area:
        there = [fleet.id for fleet in draft.world.sailing_fleets() if (fleet.side, fleet.area) == (side, area)]
        ships = [ship.id for fleet in there for ship in draft.world.squadron(fleet)]
        captains.credit(draft, ships, "mission", card.title)
        send_word(draft, side, MissionEvent("heard done", mission.card), report_of(draft, area), card.reward)
    land_war.push(draft, side, card.push)


def _fail(draft: Draft, side: str, mission: Mission) -> None:
    forfeit = rules.forfeit if (rules := draft.world.chart_rules.offers) else 0
    _close(draft, side, mission, -forfeit, done=False)
    tell_side(draft, side, MissionEvent("failed", mission.card, forfeit=forfeit))


def _close(draft: Draft, side: str, mission: Mission, points: int, done: bool) -> None:
    state = draft.world.side_states[side]
    book, kept = state.mission_book, tuple(one for one in state.missions if one.card != mission.card)
    book = replace(book, closed=(*book.closed, Closed(mission.card, draft.world.turn, done)))
    draft.put(replace(state, missions=kept, points=state.points + points, mission_book=book))
    _recall(draft, side)


def _recall(draft: Draft, player: str) -> None:
    """His fleets that were on their way to a battle that is now off ask for orders."""
    world = draft.world
    for fleet in [f for f in world.sailing_fleets() if f.order.task == TASK and world.commander_of(f) == player]:
        if battle_waiting(world, fleet.side, (fleet.area, *fleet.order.route)[-1]) is None:
            was_fought = not fleet.order.route and draft.world.turn_state.phase != "orders"
            draft.put(replace(fleet, order=fleet.order.done() if was_fought else Order()))
