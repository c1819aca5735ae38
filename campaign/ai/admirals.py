"""The computer's orders in a campaign. It is given one side's view, so it knows only what that side knows."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from campaign.ai.aims import Ambition
from campaign.ai.beliefs import at_stake, expected, strength, whereabouts
from campaign.ai.interests import visits
from campaign.ai.missions import is_up_to, worth_of
from campaign.ai.skill import Skill, skill_of
from campaign.ai.upkeep import is_pressing, upkeep
from campaign.core.errors import Illegal
from campaign.core.modifiers import Effect
from campaign.theatre.model.captain import Captain
from campaign.theatre.model.influences import can_sail, in_company
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import Mission, Order, Report, Task
from campaign.theatre.model.view import View
from campaign.theatre.turn import chase, orders
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.order_kinds.base import LOW_COAL

A_TURN_AWAY = 0.7
"""What a thing is still worth for each turn that it takes to get there."""
KEPT_FOR_MISSIONS = 1.0
"""What a hunt must be worth, where a column ashore may call for the ship and her coal at any time."""
ODDS_TO_STORM = 2.4
A_POINT_OF_PACE = 0.3
"""How much each +1 to a chase or a search adds to a hunter's chances, or takes from a raider's risk."""
LEAKING_IN_A_GALE = 0.75
"""What stormy water is still worth to a ship that a gale would hurt more than most."""
THE_TURN_AFTER = 0.4
"""What the best area within a turn's sail adds to the worth of this one."""
MISSIONS_FIRST = 2
"""How much more a mission weighs where nobody raids, since a hunt there seldom scores."""
OUTGUNNED = 0.4
"""The share of a plan's worth that is left where a stronger enemy is sure to be."""
TRAITS_FOR_A_RAIDER: tuple[Effect, ...] = ("found", "chase", "port stay", "patches", "surrender", "handling")
TRAITS_FOR_A_HUNTER: tuple[Effect, ...] = ("search", "chase", "first volley", "initiative", "handling", "surrender")


class Advice(NamedTuple):
    fleet: str
    order: Order
    reason: str


class Plan(NamedTuple):
    worth: float
    area: str
    task: Task
    reason: str
    harbour: str | None = None
    mission: Mission | None = None


def advise(view: View, level: str, rng: Random) -> list[Advice]:
    """An order for each of the viewer's fleets that he attends to this turn."""
    fleets = [view.fleets[key] for key in view.squadrons]
    if level == "idle":
        return []
    if level == "random":
        return [_at_random(view, fleet, rng) for fleet in fleets]
    skill = skill_of(view, level)
    if not skill.plans_in(view.turn):
        fleets = [fleet for fleet in fleets if is_pressing(view, fleet)]
    return Admiral(view, rng, skill).advise(fleets) if fleets else []


def second_trait(view: View, captain: Captain) -> str:
    """The one on offer that best suits his side's work."""
    wanted = (
        TRAITS_FOR_A_RAIDER if view.is_charted and view.chart_rules.scores[captain.side].prize else TRAITS_FOR_A_HUNTER
    )
    return next(
        (name for e in wanted for name, effects in captain.offer.items() if e in effects), next(iter(captain.offer))
    )


def _at_random(view: View, fleet: Fleet, rng: Random) -> Advice:
    area = rng.choice([area for area, route in view.routes(fleet).items() if len(route) <= 1])
    order = orders.order_to(view, fleet, area, *rng.choice(orders.tasks_at(view, fleet, area)))
    with suppress(Illegal):
        orders.judge(view, fleet, order)
        return Advice(fleet.id, order, "at random")
    return Advice(fleet.id, orders.nearest_harbour(view, fleet), "at random")


class Fitness(NamedTuple):
    """What a fleet is good for, with its wounds and its captains."""

    strength: float
    appetite: float
    """From 0 to 1: how ready it is to meet the usual enemy."""
    hunting: float
    exposure: float
    """These two are 1 for a sound fleet with ordinary captains."""
    fears_gales: bool
    refuge: Order


class Admiral:
    """Gives the best plan of all to its fleet, then plans again for the rest, so that they spread out."""

    def __init__(self, view: View, rng: Random, skill: Skill) -> None:
        self.view, self.chart_rules, self.side = view, view.chart_rules, view.side
        self.side_state, self.worth = view.side_states[view.side], view.chart_rules.scores[view.side]
        self.skill, self.ambition = skill, Ambition(view)
        enemies = [(strength(view, [ship]), chances) for ship, chances in whereabouts(view, skill.reads_the_enemy)]
        self.presence = expected(view, ((1, chances) for _, chances in enemies))
        self.threat = expected(view, enemies) if skill.reads_the_enemy else {}
        """The enemy's strength to be expected in each area."""
        self.usual_enemy = sum(power for power, _ in enemies) / max(1, len(enemies))
        self.whim = {area: rng.uniform(1 - skill.whim, 1 + skill.whim) for area in view.chart.areas}
        self.taken: list[Plan] = []
        self.bound_for: dict[str, int] = {}
        self.at_stake = at_stake(view, self.side)
        self.fitness: dict[str, Fitness] = {}
        self.reports: dict[str, list[Report]] = {area: [] for area in view.chart.areas}
        for report in view.enemy_reports:
            self.reports[report.area].append(report)

    def _fitness(self, fleet: Fleet) -> Fitness:
        view, ships = self.view, self.view.squadrons[fleet.id]
        search, found, gale = (sum(in_company(view, ships, effect).values()) for effect in ("search", "found", "gale"))
        chasing, running = (
            sum(pace(view, ships).modifiers.values()) for pace in (chase.chasing_speed, chase.running_speed)
        )
        power = strength(view, ships)
        return Fitness(
            strength=power,
            appetite=min(1.0, power / max(1.0, self.usual_enemy)),
            hunting=(1 + A_POINT_OF_PACE) ** (search + chasing),
            exposure=(1 + A_POINT_OF_PACE) ** (found - running),
            fears_gales=gale > 0,
            refuge=orders.nearest_harbour(view, fleet),
        )

    def advise(self, fleets: list[Fleet]) -> list[Advice]:
        advice, free = [], []
        for fleet in fleets:
            if needed := upkeep(self.view, fleet, self.presence):
                advice.append(Advice(fleet.id, *needed))
            else:
                free.append(fleet)
        self.fitness = {fleet.id: self._fitness(fleet) for fleet in free}
        best = {fleet.id: self._best_plan(fleet) for fleet in free}
        while best:
            fleet = self.view.fleets[max(best, key=lambda key: best[key].worth)]
            self.taken.append(plan := best.pop(fleet.id))
            self.bound_for[plan.area] = self._crowding(plan.area) + 1
            # A plan that is taken makes only its own area and mission worth less.
            for key, other in best.items():
                if other.area == plan.area or other.mission is plan.mission is not None:
                    best[key] = self._best_plan(self.view.fleets[key])
            advice.append(Advice(fleet.id, self._order(fleet, plan), plan.reason))
        return sorted(advice, key=lambda given: list(self.view.fleets).index(given.fleet))

    def _best_plan(self, fleet: Fleet) -> Plan:
        worth, plan = max(self._plans(fleet), key=lambda weighed: weighed[0])
        return plan._replace(worth=worth)

    def _order(self, fleet: Fleet, plan: Plan) -> Order:
        ships, legs = self.view.squadrons[fleet.id], len(self.view.routes(fleet)[plan.area])
        spare = min(ship.coal - orders.coal_for(self.view, ship, legs, steam=True) for ship in ships)
        task = "hold" if plan.task == "patrol" and not any(ship.coal for ship in ships) else plan.task
        return orders.order_to(self.view, fleet, plan.area, task, plan.harbour, task != "raid" and spare > LOW_COAL)

    def _plans(self, fleet: Fleet) -> Iterator[tuple[float, Plan]]:
        """Each with what it is worth from where the fleet is."""
        ships, routes = self.view.squadrons[fleet.id], self.view.routes(fleet)
        armed = any(ship.role == "warship" for ship in ships)
        fitness = self.fitness[fleet.id]
        refuge = fitness.refuge
        if armed or not refuge.harbour or self.chart_rules.chart.harbours[refuge.harbour].kind == "port":
            yield 0, Plan(0, fleet.area, "lie low", "nothing is worth the risk just now")
        else:
            yield 0, Plan(0, (fleet.area, *refuge.route)[-1], "put in", "it has no escort", refuge.harbour)
        plans = [*self._missions(fleet, ships, armed), *(self._landings(ships, fitness) if armed else ())]
        for area in routes if armed else ():
            plans += self._raids(area, fitness) if self.worth.prize else self._hunts(area, fitness)
        for area, worth in self.ambition.rendezvous().items() if armed else ():
            plans.append(Plan(worth, area, "lie low", "for our secret aim"))
        if self.skill.reads_the_enemy:
            plans = self._thought_through(plans, fitness)
        reach = min((ship.coal for ship in ships if ship.sails and not can_sail(self.view, ship)), default=len(routes))
        for area, worth in visits(self.view, fleet, self.presence, self.at_stake):
            plans.append(Plan(worth / (1 + 9 * self._crowding(area)), area, "none", "it is one of our interests"))
        for plan in plans:
            if plan.area in routes and plan.worth > 0:
                legs = len(routes[plan.area])
                # With her rigging cut, she makes only every second turn once her coal is gone.
                worth = plan.worth * self.whim[plan.area] * A_TURN_AWAY ** (max(0, legs - 1) + max(0, legs - reach))
                is_risky = fitness.fears_gales and self.chart_rules.chart.areas[plan.area].stormy
                yield (worth * LEAKING_IN_A_GALE if is_risky else worth), plan

    def _thought_through(self, plans: list[Plan], fitness: Fitness) -> list[Plan]:
        """A raid or a hunt for raiders is worth more for what it leads on to, and less where she would be outgunned."""
        areas, cruising = self.chart_rules.chart.areas, dict[str, float]()
        for plan in [plan for plan in plans if plan.task in ("raid", "patrol") and not plan.mission]:
            cruising[plan.area] = max(plan.worth, cruising.get(plan.area, 0))
        weighed, is_a_trade_war = [], any(scores.prize for scores in self.chart_rules.scores.values())
        for plan in plans:
            worth, enemies = plan.worth, self.presence[plan.area]
            if plan.mission and not is_a_trade_war:
                weighed.append(plan._replace(worth=worth * MISSIONS_FIRST))
                continue
            if is_a_trade_war and plan.task in ("raid", "patrol") and not plan.mission:
                worth += THE_TURN_AFTER * max(cruising.get(link, 0) for link in areas[plan.area].links)
            if not self.worth.prize and self.threat[plan.area] > fitness.strength * min(1, enemies):
                worth *= 1 - (1 - OUTGUNNED) * min(1, enemies)
            weighed.append(plan._replace(worth=worth))
        return weighed

    def _crowding(self, area: str) -> int:
        return self.bound_for.get(area, 0)

    def _raids(self, area: str, fitness: Fitness) -> list[Plan]:
        place, view = self.chart_rules.chart.areas[area], self.view
        alarm = self.side_state.alarm_in(area, view.turn, self.chart_rules.numbers)
        dice = place.trade - alarm - 2 * self._crowding(area)
        # Once word of her is out the hunters will come, whatever the reports say of them.
        noise = alarm / (1 + place.news_delay) / 4
        risk = (self.presence[area] + noise) * fitness.exposure * self.at_stake / 40 * self.skill.caution
        a_prize = self.worth.prize + self.ambition.for_a_prize(area)
        reason = f"{dice} dice of trade, and {'little' if risk < 0.3 else 'some'} sign of the enemy"
        return [Plan(dice / 2 * a_prize - risk, area, "raid", reason)] if dice > 0 else []

    def _hunts(self, area: str, fitness: Fitness) -> list[Plan]:
        view, appetite = self.view, fitness.appetite
        worth = (
            self.presence[area] * self.worth.warship * appetite * fitness.hunting / 4 / (1 + 2 * self._crowding(area))
        )
        worth *= self.ambition.for_a_hunt(area)
        saved = KEPT_FOR_MISSIONS if self.chart_rules.land_war else 0
        plans = [Plan(worth - saved, area, "patrol", "the reports point there")]
        for report in self.reports[area]:
            if report.until >= view.turn:
                worth = 2 * appetite / (1 + self._crowding(area))
                plans.append(Plan(worth, area, "patrol", "the enemy has a mission there"))
            harbour = report.harbour
            if (
                harbour
                and view.turn - report.turn <= 1
                and not view.are_allied(self.side, view.holder(harbour))
                and (not self.chart_rules.missions or any(scores.prize for scores in self.chart_rules.scores.values()))
            ):
                plans.append(Plan(worth * 1.1, area, "watch", "an enemy was just seen in it", harbour))
        return plans

    def _missions(self, fleet: Fleet, ships: list[Ship], armed: bool) -> Iterator[Plan]:
        for mission in self.side_state.missions:
            card = self.chart_rules.missions[mission.card]
            goal = MISSION_KINDS[card.kind].objective(self.view, mission, card)
            if not goal or not is_up_to(self.view, ships, card, goal):
                continue
            route = self.view.routes(fleet).get(goal.area)
            if route is not None and self.view.turn + len(route) // 2 + min(goal.turns, card.turns) - 1 <= mission.due:
                worth = (
                    worth_of(self.view, card)
                    * 1.5
                    / goal.turns
                    / (1 + 9 * any(plan.mission == mission for plan in self.taken))
                )
                task = goal.task or ("patrol" if armed else "hold")
                yield Plan(worth, goal.area, task, f"{goal.doing}: {card.title}", mission=mission)

    def _landings(self, ships: list[Ship], fitness: Fitness) -> Iterator[Plan]:
        view, harbours = self.view, self.chart_rules.chart.harbours.values()
        if any(ship.troops for ship in ships):
            for station in (
                h for h in harbours if h.kind == "station" and view.are_hostile(self.side, view.holder(h.id))
            ):
                forts = [ship for ship in view.strangers.values() if (ship.role, ship.area) == ("fort", station.area)]
                if fitness.strength >= ODDS_TO_STORM * strength(view, forts):
                    worth = (self.worth.station + self.ambition.for_a_station(station.id)) / 2
                    yield Plan(worth, station.area, "attack", "the fort looks weak enough", station.id)
        elif any(ship.role == "transport" for ship in ships):
            for yard in (h for h in harbours if h.kind == "yard" and h.owner == self.side):
                yield Plan(self.worth.station / 4, yard.area, "put in", "to load troops", yard.id)
