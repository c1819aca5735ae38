"""Missions: dealing them, and judging them at the end of each turn."""

from dataclasses import replace

from campaign.core.dice import generator
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import MissionEvent
from campaign.theatre.model.records import SideState
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.roster import captains
from campaign.theatre.turn.intelligence import report_of, send_word
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS


def judge_missions(draft: Draft) -> None:
    world = draft.world
    for side in world.sides:
        kept, earned = [], 0
        for mission in draft.world.side_states[side].missions:
            card = world.chart_rules.missions[mission.card]
            mission = MISSION_KINDS[card.kind].after_a_turn(draft, mission, card)
            if mission.progress >= card.turns:
                earned += card.reward
                draft.tell(MissionEvent("done", mission.card), side)
                if area := card.to or card.area:
                    there = [f.id for f in draft.world.sailing_fleets() if (f.side, f.area) == (side, area)]
                    ships = [ship.id for fleet in there for ship in draft.world.squadron(fleet)]
                    captains.credit(draft, ships, "mission", card.title)
                    send_word(
                        draft, side, MissionEvent("heard done", mission.card), report_of(draft, area), card.reward
                    )
            elif mission.due <= world.state.turn:
                draft.tell(MissionEvent("failed", mission.card), side)
            else:
                kept.append(mission)
        state = draft.world.side_states[side]
        if (tuple(kept), earned) != (state.missions, 0):
            draft.put(replace(state, missions=tuple(kept), points=state.points + earned))


def deal_missions(draft: Draft) -> None:
    for side in list(draft.world.side_states.values()):
        if len(side.missions) < draft.world.chart_rules.numbers.missions_held:
            _deal_one(draft, side)


def _deal_one(draft: Draft, side: SideState) -> None:
    """It passes over any card that the side holds, or that has no point now."""
    world, cards = draft.world, draft.world.chart_rules.missions
    deck = [number for number, card in enumerate(cards) if card.side == side.id]
    generator(world.seed, "missions", side.id).shuffle(deck)
    for dealt in range(side.missions_dealt, side.missions_dealt + len(deck)):
        card = cards[number := deck[dealt % len(deck)]]
        if any(held.card == number for held in side.missions) or MISSION_KINDS[card.kind].is_pointless(world, card):
            continue
        mission = Mission(number, min(world.chart_rules.turns, world.state.turn + card.deadline - 1))
        draft.put(replace(side, missions=(*side.missions, mission), missions_dealt=dealt + 1))
        draft.tell(MissionEvent("dealt", number, mission.due), side.id)
        if card.heard and card.area:
            report = replace(report_of(draft, card.area), until=mission.due)
            send_word(draft, side.id, MissionEvent("heard of", number), report)
        return
