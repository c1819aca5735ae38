"""Which mission an admiral takes from an offer, and whether a fleet is up to one."""

from random import Random

from campaign.ai.beliefs import strength
from campaign.ai.skill import skill_of
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.turn.mission_kinds.base import Objective
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.missions.land_war import worth_of_a_step

ODDS_FOR_A_MISSION = 1.5
"""The strength wanted, against that of a mission's own ships."""
A_FUND = 1 / 3
A_RAIDERS_TURN = 1.0
"""In points: what she gives up for each turn away from the trade."""
A_HUNTERS_TURN = 0.4
WAYLAID = 0.33
"""What a mission that the enemy hears of costs, for each point by which our ship is dearer than his."""


def worth_of(view: View, card: MissionCard) -> float:
    """In points, with the funds and the ground that it would win."""
    funds = view.chart_rules.funds
    return card.reward * (1 + (funds.mission * A_FUND if funds else 0)) + card.push * worth_of_a_step(view)


def is_up_to(view: View, ships: list[Ship], card: MissionCard, goal: Objective) -> bool:
    if not any(ship.role == card.by for ship in ships):
        return False
    if goal.carrier:
        return any(ship.id == goal.carrier for ship in ships)
    wanted = strength(view, [view.strangers[goal.quarry]]) if goal.quarry else goal.opposition * ODDS_FOR_A_MISSION
    return not wanted or strength(view, ships) >= wanted


def pick_from_offer(view: View, level: str, rng: Random) -> int | None:
    """The card that is worth most for the turns that it would take, if any is worth them."""
    offer = view.side_states[view.side].mission_book.offer
    if not offer or level == "idle":
        return None
    if level == "random" or skill_of(view, level).slips_up(rng):
        return rng.choice([None, *(mission.card for mission in offer)])
    gain, card = max((_gain(view, mission) * rng.uniform(0.8, 1.2), mission.card) for mission in offer)
    return card if gain > 0 else None


def _gain(view: View, mission: Mission) -> float:
    card = view.chart_rules.missions[mission.card]
    kind = MISSION_KINDS[card.kind]
    if not (goal := kind.objective(view, mission, card)):
        return 0
    able = (ships for ships in view.squadrons.values() if is_up_to(view, ships, card, goal))
    largest = (max(ships, key=lambda ship: view.rules.hull(ship.card)) for ships in able)
    needed = filter(None, (kind.turns_needed(view, ship, card, mission.due) for ship in largest))
    # A turn in hand, since she may have to coal, or be held up.
    in_time = [max(turns, goal.turns) for turns in needed if view.turn + turns <= mission.due]
    scores = view.chart_rules.scores[view.side]
    a_turn = A_RAIDERS_TURN if scores.prize else A_HUNTERS_TURN
    risk = WAYLAID * max(0, at_stake(view, view.side) - scores.warship) if card.heard else 0
    return worth_of(view, card) - risk - 2 * a_turn * min(in_time) if in_time else 0
