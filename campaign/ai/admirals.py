"""The computer's orders in a campaign. It is given one side's view, so it knows only what that side knows."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

from campaign.ai import columns, convoys, landings
from campaign.ai.aims import Ambition
from campaign.ai.beliefs import expected, latest_believed, strength, whereabouts
from campaign.ai.interests import visits
from campaign.ai.missions import is_up_to, worth_of
from campaign.ai.plans import Fitness, Plan, fitness_of
from campaign.ai.raiding import Cruise
from campaign.ai.skill import Skill, skill_of
from campaign.ai.upkeep import is_pressing, upkeep
from campaign.core.errors import Illegal
from campaign.core.modifiers import Effect
from campaign.core.names import counted, short_name
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.convoys import at_sea_in
from campaign.theatre.model.standing.influences import can_sail
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.model.turn_state import Order, Report
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import berth_in, lost_gun
from campaign.theatre.turn import orders
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.order_kinds.base import LOW_COAL

A_TURN_AWAY = 0.7
"""What a thing is still worth for each turn that it takes to get there."""
UNLIKELY = 0.02
"""The enemy ships expected in an area, below which it is not thought of for a hunt."""
A_SHORT_MOVE = 0.2
"""In turns. It loses no time, but two fleets should not change places for nothing."""
KEPT_FOR_MISSIONS = 3.0
"""What a hunt must be worth, where a column ashore may call for the ship and her coal at any time."""
THE_TURN_AFTER = 0.4
"""What the best area within a turn's sail adds to the worth of this one."""
A_REFIT = 1.5
"""What it is worth to go and have one fitted that has been paid for."""
MISSIONS_FIRST = 2
"""How much more a mission weighs where nobody raids, since a hunt there seldom scores."""
ANOTHER_FLEET = 0.1
"""What each further fleet adds to a mission, against the one before."""
OUTGUNNED = 0.4
"""The share of a plan's worth that is left where a stronger enemy is sure to be."""
TRAITS_FOR_A_RAIDER: tuple[Effect, ...] = ("found", "chase", "port stay", "patches", "surrender", "handling")
TRAITS_FOR_A_HUNTER: tuple[Effect, ...] = ("search", "chase", "first volley", "initiative", "handling", "surrender")


class Advice(NamedTuple):
    fleet: str
    order: Order
    reason: str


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


@cache
def _discount(legs: int, reach: int) -> float:
    """For a passage. With her rigging cut, she makes only every second turn once her coal is gone, beyond `reach`."""
    return float(A_TURN_AWAY ** (max(legs - 1, legs * A_SHORT_MOVE) + max(0, legs - reach)))


class Admiral:
    """Gives the best plan of all to its fleet, then plans again for the rest, so that they spread out."""

    def __init__(self, view: View, rng: Random, skill: Skill) -> None:
        self.view, self.chart_rules, self.side = view, view.chart_rules, view.side
        self.side_state, self.worth = view.side_states[view.side], view.chart_rules.scores[view.side]
        self.skill, self.ambition = skill, Ambition(view)
        self.enemies = whereabouts(view, skill.reads_the_enemy)
        self.presence = expected(view, ((1, chances) for _, chances in self.enemies))
        self.whim = {area: rng.uniform(1 - skill.whim, 1 + skill.whim) for area in view.chart.areas}
        self.minds_wounds = not skill.slips_up(rng)
        self.taken: list[Plan] = []
        self.bound_for: dict[str, int] = {}
        self.at_stake = at_stake(view, self.side)
        self.fitness: dict[str, Fitness] = {}
        self.reports: dict[str, list[Report]] = {area: [] for area in view.chart.areas}
        for report in view.enemy_reports:
            self.reports[report.area].append(report)

    @cached_property
    def latest(self) -> dict[str, Report]:
        return latest_believed(self.view)

    @cached_property
    def threat(self) -> dict[str, float]:
        """The enemy's strength to be expected in each area."""
        return expected(self.view, ((strength(self.view, [ship]), chances) for ship, chances in self.enemies))

    def advise(self, fleets: list[Fleet]) -> list[Advice]:
        advice, free = [], []
        for fleet in fleets:
            if needed := upkeep(self.view, fleet, self.presence, self.minds_wounds):
                advice.append(Advice(fleet.id, *needed))
            else:
                free.append(fleet)
        hunted = [strength(self.view, [ship]) for ship, _ in self.enemies] if free and not self.worth.prize else []
        self.fitness = {fleet.id: fitness_of(self.view, fleet, sum(hunted) / max(1, len(hunted))) for fleet in free}
        self.taken += columns.kept(self.view, fleets)
        best = {fleet.id: self._best_plan(fleet) for fleet in free}
        if self.skill.concentrates:
            spare = [fleet for fleet in free if not best[fleet.id].mission]
            for key, plan in landings.together(self.view, spare, self.skill.is_enterprising).items():
                advice.append(Advice(key, self._order(self.view.fleets[key], plan), plan.reason))
                del best[key]
        while best:
            fleet = self.view.fleets[max(best, key=lambda key: best[key].worth)]
            self.taken.append(plan := best.pop(fleet.id))
            self.bound_for[plan.area] = self._crowding(plan.area) + 1
            # A plan that is taken makes only its own area and mission worth less.
            for key, other in best.items():
                if other.area == plan.area or other.mission is plan.mission is not None:
                    best[key] = self._best_plan(self.view.fleets[key])
            advice.append(Advice(fleet.id, self._order(fleet, plan), plan.reason or self._why_hunt(plan.area)))
        return sorted(advice, key=lambda given: list(self.view.fleets).index(given.fleet))

    def _why_hunt(self, area: str) -> str:
        chance, name = max(((chances.get(area, 0), ship.name) for ship, chances in self.enemies), default=(0, ""))
        return f"{short_name(name)} may be there, {chance:.0%}" if chance >= UNLIKELY else "the enemy may pass that way"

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
        refuge = Order() if armed else orders.nearest_harbour(self.view, fleet)
        if not refuge.harbour or self.chart_rules.chart.harbours[refuge.harbour].kind == "port":
            yield 0, Plan(0, fleet.area, "lie low", "nothing is worth the risk just now")
        else:
            yield 0, Plan(0, (fleet.area, *refuge.route)[-1], "put in", "it has no escort", refuge.harbour)
        plans = [*self._missions(fleet, ships, armed), *self._refits(ships)]
        if armed:
            plans += [*landings.alone(self.view, fleet), *self._cruising(fleet, fitness)]
            plans += [*columns.posts(self.view, fleet, self.taken), *columns.raids(self.view, fitness, self.taken)]
        for area, worth in self.ambition.rendezvous(routes).items() if armed else ():
            plans.append(Plan(worth, area, "lie low", "for our secret aim"))
        if self.skill.reads_the_enemy and not self.worth.prize:
            plans = self._thought_through(plans, fitness)
        reach = min((ship.coal for ship in ships if ship.sails and not can_sail(self.view, ship)), default=len(routes))
        for area, worth in visits(self.view, fleet, self.presence, self.at_stake):
            plans.append(Plan(worth / (1 + 9 * self._crowding(area)), area, "none", "it is one of our interests"))
        for plan in plans:
            if plan.area in routes and plan.worth > 0:
                yield plan.worth * self.whim[plan.area] * _discount(len(routes[plan.area]), reach), plan

    def _cruising(self, fleet: Fleet, fitness: Fitness) -> Iterable[Plan]:
        routes, ahead = self.view.routes(fleet), self.skill.turns_ahead
        guards = convoys.guards(self.view, fleet, fitness, self.taken)
        if not self.worth.prize:
            likely = (area for area in routes if self.presence[area] >= UNLIKELY or self.reports[area])
            hunts = (plan for area in likely for plan in self._hunts(area, fitness))
            return [*hunts, *guards]
        near = Cruise(self.view, fleet, self.presence, self.bound_for, ahead).plans() if ahead else ()
        far = (area for area, route in routes.items() if not ahead or len(route) > ahead)
        plans = [*near, *(plan for area in far for plan in self._raids(area, fitness))]
        # A convoy's waters are no place for common trade.
        unguarded = (plan for plan in plans if not at_sea_in(self.view, plan.area))
        return [*unguarded, *convoys.raids(self.view, fleet, self.bound_for), *guards]

    def _refits(self, ships: list[Ship]) -> Iterator[Plan]:
        view, holdings = self.view, self.side_state.holdings
        has_one_on_order = any(ship.id == key for ship in ships for key, _ in holdings.refits)
        for harbour in view.chart.harbours.values() if has_one_on_order else ():
            if view.may_enter(self.side, harbour) and berth_in(view, harbour, self.side).has_a_dock:
                yield Plan(A_REFIT, harbour.area, "put in", "to be refitted", harbour.id)
        for collier in holdings.colliers if not self.worth.prize else ():
            if holdings.collier_at(collier.harbour, view.turn) and (
                has_one_on_order or (collier.has_a_gun and lost_gun(view, ships))
            ):
                yield Plan(
                    A_REFIT, view.chart.harbours[collier.harbour].area, "put in", "to meet our collier", collier.harbour
                )

    def _thought_through(self, plans: list[Plan], fitness: Fitness) -> list[Plan]:
        """A hunt for raiders is worth more for what it leads on to, and less where she would be outgunned."""
        areas, cruising = self.chart_rules.chart.areas, dict[str, float]()
        for plan in [plan for plan in plans if plan.task == "patrol" and not plan.mission]:
            cruising[plan.area] = max(plan.worth, cruising.get(plan.area, 0))
        weighed, is_a_trade_war = [], any(scores.prize for scores in self.chart_rules.scores.values())
        for plan in plans:
            worth, enemies = plan.worth, self.presence[plan.area]
            if plan.mission and not is_a_trade_war:
                weighed.append(plan._replace(worth=worth * MISSIONS_FIRST))
                continue
            if is_a_trade_war and plan.task == "patrol" and not plan.mission:
                worth += THE_TURN_AFTER * max(cruising.get(link, 0) for link in areas[plan.area].links)
            if self.threat[plan.area] > fitness.strength * min(1, enemies):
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
        reason = f"{counted(dice, 'die', 'dice')} of trade, and {'little' if risk < 0.3 else 'some'} sign of the enemy"
        return [Plan(dice / 2 * a_prize - risk, area, "raid", reason)] if dice > 0 else []

    def _hunts(self, area: str, fitness: Fitness) -> list[Plan]:
        view, appetite = self.view, fitness.appetite
        worth = (
            self.presence[area] * self.worth.warship * appetite * fitness.hunting / 4 / (1 + 2 * self._crowding(area))
        )
        worth *= self.ambition.for_a_hunt(area)
        saved = KEPT_FOR_MISSIONS if self.chart_rules.land_war else 0
        plans = [Plan(worth - saved, area, "patrol", "")]
        for report in self.reports[area]:
            if report.until >= view.turn:
                worth = 2 * appetite / (1 + self._crowding(area))
                plans.append(Plan(worth, area, "patrol", "the enemy has a mission there"))
            harbour = report.harbour
            if (
                harbour
                and view.turn - report.turn <= 1
                and any(self.latest.get(ship) is report for ship in report.ships)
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
            start = self.view.turn + fleet.detained
            if route is not None and start + len(route) // 2 + min(goal.turns, card.turns) - 1 <= mission.due:
                sent = sum(plan.mission == mission for plan in self.taken)
                worth = worth_of(self.view, card) * 1.5 / goal.turns * ANOTHER_FLEET**sent
                task = goal.task or ("patrol" if armed else "hold")
                yield Plan(worth, goal.area, task, f"{goal.doing}: {card.title}", mission=mission)
