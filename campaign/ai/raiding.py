"""How a good admiral handles a raider: a leg at a time, some turns ahead, by the true odds of being caught."""

from collections.abc import Iterator, Mapping

from campaign.ai.aims import Ambition
from campaign.ai.beliefs import enemy_warships
from campaign.ai.plans import Plan
from campaign.theatre.model.events import Outcome
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.influences import in_company
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.model.turn_state import Task
from campaign.theatre.model.view import View
from campaign.theatre.turn.meetings import chase
from campaign.theatre.turn.meetings.search import chance_to_find

LATER = 0.8
"""What next turn counts for, against this one."""
ALWAYS_A_HUNTER, AS_EXPECTED = 0.1, 0.45
"""The chance of a hunter in any area, and what each that is expected there adds to it. From simulated games."""
BEATEN: dict[Outcome, float] = {"caught": 0.5, "running fight": 0.07}
"""For a sound ship. Both grow as her hull goes."""
A_SCRAPE = 3
"""What even a battle that she survives costs her in repairs, in points."""
A_TURN_AT_LARGE = 0.9
"""The points that she would have gained for each turn left, over and above her risks."""


class Cruise:
    def __init__(
        self, view: View, fleet: Fleet, presence: Mapping[str, float], crowding: Mapping[str, int], turns: int
    ) -> None:
        self.view, self.fleet, self.presence, self.crowding = view, fleet, presence, crowding
        self.areas, self.numbers, self.ambition = view.chart.areas, view.chart_rules.numbers, Ambition(view)
        self.routes = view.routes(fleet)
        self.turns = min(turns, view.chart_rules.turns - view.turn + 1)
        self.found = sum(in_company(view, view.squadrons[fleet.id], "found").values())
        self.a_meeting = cost_of_a_meeting(view, fleet)
        self._weighed: dict[tuple[str, int, int], tuple[float, Task]] = {}

    def plans(self) -> Iterator[Plan]:
        """One for each area within a turn's sail. Each is worth what it gains over lying low where she is."""
        here, span = self.fleet.area, sum(LATER**turn for turn in range(self.turns))
        hiding, was_raiding = -self._risk(here, -1), 0 < self.fleet.raided == self.view.turn - 1
        for area in self._within_a_turn(here):
            worth, task = self._from(area, (), was_raiding and area == here)
            reason = "the best trade for its risk" if task == "raid" else "to slip past the hunters"
            yield Plan(worth / span - hiding, area, task, reason)

    def _within_a_turn(self, area: str) -> list[str]:
        return [there for there in (area, *self.areas[area].links) if there in self.routes]

    def _from(self, area: str, raided: tuple[str, ...], is_fresh: bool, turn: int = 1) -> tuple[float, Task]:
        """The worth of a turn there and of the best turns after it, and what to do there."""
        worth, task = self._a_turn(area, raided.count(area), is_fresh)
        if turn < self.turns:
            raided = (*raided, area) if task == "raid" else raided
            onward = self._within_a_turn(area)
            worth += LATER * max(self._from(to, raided, task == "raid" and to == area, turn + 1)[0] for to in onward)
        return worth, task

    def _a_turn(self, area: str, raids: int, is_fresh: bool) -> tuple[float, Task]:
        if (key := (area, raids, is_fresh)) not in self._weighed:
            view = self.view
            alarm = view.side_states[view.side].alarm_in(area, view.turn, self.numbers)
            dice = max(0, self.areas[area].trade - alarm - raids - self.crowding.get(area, 0))
            a_prize = view.chart_rules.scores[view.side].prize + self.ambition.for_a_prize(area)
            prizes = dice * (7 - self.numbers.prize_on) / 6 * a_prize * (1 - self._chance_of_meeting(area, is_fresh))
            raiding, hiding = prizes - self._risk(area, is_fresh), -self._risk(area, is_fresh - 1)
            self._weighed[key] = (raiding, "raid") if dice and raiding >= hiding else (hiding, "lie low")
        return self._weighed[key]

    def _chance_of_meeting(self, area: str, modifier: int) -> float:
        hunted = min(1, ALWAYS_A_HUNTER + AS_EXPECTED * self.presence[area])
        return hunted * chance_to_find(self.numbers, self.found + self.areas[area].search + modifier)

    def _risk(self, area: str, modifier: int) -> float:
        return self._chance_of_meeting(area, modifier) * self.a_meeting


def cost_of_a_meeting(view: View, fleet: Fleet) -> float:
    ships = view.squadrons[fleet.id]
    runner = chase.running_speed(view, ships, lightened=True)
    chases = [chase.odds(view, runner, chase.chasing_speed(view, [enemy])) for enemy in enemy_warships(view)]
    frailty = max(view.hull_max(ship) / view.hull(ship) for ship in ships) ** 2
    loss = at_stake(view, view.side) + A_TURN_AT_LARGE * (view.chart_rules.turns - view.turn)
    costs = [
        odds[outcome] * (A_SCRAPE + min(1, beaten * frailty) * loss)
        for odds in chases
        for outcome, beaten in BEATEN.items()
    ]
    return sum(costs) / max(1, len(chases))
