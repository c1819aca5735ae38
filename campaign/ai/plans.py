"""What an admiral weighs for one fleet: what it is good for, and the things that it might do."""

from typing import NamedTuple

from campaign.ai.beliefs import strength
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.influences import in_company
from campaign.theatre.model.turn_state import Mission, Task
from campaign.theatre.model.view import View
from campaign.theatre.turn.meetings import chase

A_POINT_OF_PACE = 0.3
"""How much each +1 to a chase or a search adds to a hunter's chances, or takes from a raider's risk."""


class Plan(NamedTuple):
    worth: float
    """In points a turn."""
    area: str
    task: Task
    reason: str
    harbour: str | None = None
    mission: Mission | None = None


class Fitness(NamedTuple):
    """What a fleet is good for, with its wounds and its captains."""

    strength: float
    appetite: float
    """From 0 to 1: how ready it is to meet the usual enemy."""
    hunting: float
    exposure: float
    """These two are 1 for a sound fleet with ordinary captains."""


def fitness_of(view: View, fleet: Fleet, usual_enemy: float = 1) -> Fitness:
    ships = view.squadrons[fleet.id]

    def pace(effect: int, speed: chase.Speed, way: int) -> float:
        return float((1 + A_POINT_OF_PACE) ** (effect + way * sum(speed.modifiers.values())))

    power, raids = strength(view, ships), view.chart_rules.scores[fleet.side].prize
    bonus = sum(in_company(view, ships, "found" if raids else "search").values())
    return Fitness(
        strength=power,
        appetite=min(1.0, power / max(1.0, usual_enemy)),
        hunting=1 if raids else pace(bonus, chase.chasing_speed(view, ships), 1),
        exposure=pace(bonus, chase.running_speed(view, ships), -1) if raids else 1,
    )
