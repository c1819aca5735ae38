"""When an admiral sends a fleet to coal, repair, patch or mend, and where."""

from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from campaign.ai.convoys import is_on_guard
from campaign.ai.spending import errand
from campaign.rules.wounds import Harm
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.influences import can_sail
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import Berth, berth_in, has_work, jobs, open_wounds, work_list
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds import support
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.turn.orders import must_leave
from campaign.theatre.views.alerts import is_full_of_prisoners
from campaign.theatre.views.repair_visits import berths_for, visit

WORN = 0.4
"""The share of her hull above the critical point that a ship may lose before she goes home."""
HORIZON = 12
"""The turns of sound service that an admiral counts on, when he weighs a wound against the time to put it right."""
WAY_BACK = 0.5
"""The share of the passage to a harbour that is lost again in returning."""
GUNS_TO_A_RAIDER = 0.3
"""What they are worth to a ship that means to run, against one that means to fight."""
TO_A_HUNTER = 0.65
"""What a wound counts for in a ship that spends most of her time searching."""
TO_A_COLUMN = 0.45
"""What any wound takes from a ship that could be supporting one."""
STALE_WATERS = 2
"""The alarm at which any admiral thinks of moving on."""


class Prospect(NamedTuple):
    """What one kind of berth could do for a fleet."""

    eased: list[float]
    """The share of the fleet's worth that it has won back from its wounds, after each turn there."""
    hull_work: int
    """The points to be repaired on the ship that has most."""
    helps_the_worn: bool


def upkeep(
    view: View, fleet: Fleet, presence: Mapping[str, float], minds_wounds: bool = True
) -> tuple[Order, str] | None:
    """An order and its reason, if the fleet should be in harbour."""
    return Upkeep(view, fleet, presence, minds_wounds).advice()


def is_pressing(view: View, fleet: Fleet) -> bool:
    """It cannot be left to its standing order, even by an admiral who is not looking."""
    order, ships = fleet.order, view.squadrons[fleet.id]
    if order.task == "put in" and order.route:
        return False
    if order == Order() or fleet.harbour or orders.cripples(view, fleet) or is_full_of_prisoners(view, fleet):
        return True
    if order.task == support.TASK and not support.best_of(view, ships)[0]:
        return True
    alarm = view.side_states[fleet.side].alarm_in(fleet.area, view.turn, view.chart_rules.numbers)
    if order.task == "raid" and not order.route and alarm >= STALE_WATERS:
        return True
    is_loaded = any(mission.carrier == ship.id for mission in view.side_states[fleet.side].missions for ship in ships)
    return (is_loaded and not order.route) or any(s.coal <= LOW_COAL and not can_sail(view, s) for s in ships)


class Upkeep:
    """Everything is reckoned in turns of the fleet's service."""

    def __init__(self, view: View, fleet: Fleet, presence: Mapping[str, float], minds_wounds: bool) -> None:
        self.view, self.fleet, self.presence, self.ships = view, fleet, presence, view.squadrons[fleet.id]
        self.raids = bool(view.chart_rules.scores[fleet.side].prize)
        self.crippled = bool(orders.cripples(view, fleet))
        self.worn = [ship for ship in self.ships if self._is_worn(ship)]
        self.wounded = [ship for ship in self.ships if (minds_wounds or fleet.harbour) and open_wounds(view, ship)]
        # A ship that raids under sail needs coal only to run with.
        reserve = 0 if self.raids else 1
        self.thirsty = [s for s in self.ships if s.coal <= reserve + (0 if can_sail(view, s) else LOW_COAL)]
        self._prospects: dict[tuple[object, bool, bool], Prospect] = {}

    def advice(self) -> tuple[Order, str] | None:
        view, fleet = self.view, self.fleet
        if fleet.harbour and not must_leave(view, fleet):
            here = berth_in(view, view.chart.harbours[fleet.harbour], fleet.side), Order("put in", (), fleet.harbour)
            is_quick = self.worn or here[0].rate > 1
            if (is_quick and self._prospect(*here).hull_work) or self._profit_of_staying(*here) > 0:
                return here[1], "to finish her repairs"
        # A hull that a wound holds back is no reason to go in, unless something will be done about the wound.
        worn = bool(self.worn) and any(self._prospect(*place).helps_the_worn for place in self._places)
        if not (self.crippled or worn or self.raids or fleet.harbour) and is_on_guard(view, fleet):
            return None
        if self.crippled or worn or self.thirsty:
            return self._to_harbour(worn)
        return (self._for_its_wounds() if self.wounded else None) or errand(view, fleet, self.presence)

    @cached_property
    def _places(self) -> list[tuple[Berth, Order]]:
        """With no other port of an area that it has been told to leave."""
        is_unwelcome = must_leave(self.view, self.fleet)
        places = berths_for(self.view, self.fleet)
        return [(berth, order) for berth, order in places if order.route or not (is_unwelcome and berth.is_neutral)]

    def _is_worn(self, ship: Ship) -> bool:
        critical = self.view.rules.critical_point(ship.card)
        return self.view.hull(ship) - critical <= WORN * (self.view.hull_max(ship) - critical)

    def _weight(self, ship: Ship, harm: Harm) -> float:
        """A gun die matters more to a ship that has few, and any wound to one that a column needs."""
        if any(area in self.view.routes(self.fleet) for area in support.areas_for(self.view, ship.side)):
            return max(harm.wound.weight, TO_A_COLUMN)
        if not self.raids and any(area.trade for area in self.view.chart.areas.values()):
            return harm.wound.weight * TO_A_HUNTER
        if harm.wound.key != "guns":
            return harm.wound.weight
        dice = sum(part.size for part in self.view.rules.parts(ship.card) if part.kind == "guns")
        return max(harm.wound.weight, 1 / dice) * (GUNS_TO_A_RAIDER if self.raids else 1)

    def _prospect(self, berth: Berth, order: Order) -> Prospect:
        """A forecast is slow, and is the same for all berths of a kind that are a passage away."""
        key = berth[1:], bool(order.route), order.harbour == self.fleet.harbour
        if key not in self._prospects:
            view, warships = self.view, max(1, sum(ship.role == "warship" for ship in self.ships))
            stays = [(ship, visit(view, ship, berth, order).shifts) for ship in self.wounded if jobs(view, ship, berth)]
            gains = [0.0] * max((len(shifts) for _, shifts in stays), default=0)
            for ship, shifts in stays:
                for turn, done in enumerate(shifts):
                    gains[turn] += sum(self._weight(ship, job.harm) for job in done.finished) / warships
            self._prospects[key] = Prospect(
                eased=list(accumulate(gains)),
                hull_work=max(len(work_list(view, ship, berth.kinds)) for ship in self.ships) if berth.rate else 0,
                helps_the_worn=any(has_work(view, ship, berth) for ship in self.worn),
            )
        return self._prospects[key]

    def _profit_of_staying(self, berth: Berth, order: Order, staying_anyway: float = 0) -> float:
        """For as long as is best: the service won back from its wounds, less the turns that the work adds."""
        turns_left = self.view.chart_rules.turns - self.view.turn - max(0, len(order.route) - 1)
        profits = (
            min(HORIZON, turns_left - work) * eased - max(0, work - staying_anyway)
            for work, eased in enumerate(self._prospect(berth, order).eased if self.wounded else (), 1)
        )
        return max([0, *profits])

    def _danger(self, order: Order) -> float:
        """A fleet that lies low where it is runs no new risk."""
        if not order.harbour:
            return 0
        harbour = self.view.chart.harbours[order.harbour]
        return 3 * self.presence[harbour.area] * (2 if harbour.kind == "anchorage" else 1)

    def _for_its_wounds(self) -> tuple[Order, str] | None:
        """Where to patch or mend, if anywhere is worth the time."""

        def detour(order: Order) -> float:
            return (1 + WAY_BACK) * max(0, len(order.route) - 0.5) + self._danger(order)

        def profit(place: tuple[Berth, Order]) -> float:
            return self._profit_of_staying(*place) - detour(place[1])

        # Forecasts are slow, so none is made for a place that would not pay if it cured everything in a turn.
        burden = sum(self._weight(ship, harm) for ship in self.wounded for harm in open_wounds(self.view, ship))
        if (most := HORIZON * burden - 1) <= 0:
            return None
        best = max((place for place in self._places if detour(place[1]) < most), key=profit, default=None)
        if not best or profit(best) <= 0:
            return None
        work = ((self._weight(ship, job.harm), job) for ship in self.wounded for job in jobs(self.view, ship, best[0]))
        _, gravest = max(work, key=lambda weighed: weighed[0])
        return best[1], f"to have her {gravest.harm.word} {gravest.work}"

    def _to_harbour(self, worn: bool) -> tuple[Order, str] | None:
        view, is_hurt = self.view, worn or self.crippled

        def will_do(berth: Berth, order: Order) -> bool:
            if not order.harbour or is_hurt:
                return bool(order.harbour) and (self.crippled or self._prospect(berth, order).helps_the_worn)
            harbour, away = view.chart.harbours[order.harbour], max(0, len(order.route) - 1)
            return all(view.coal_on_offer(ship, harbour, away) > 1 for ship in self.thirsty)

        def turns_lost(place: tuple[Berth, Order]) -> float:
            berth, order = place
            repairing = min(4, self._prospect(*place).hull_work) / berth.rate if berth.rate and is_hurt else 0
            is_a_yard = berth.has_a_dock and not berth.is_neutral
            gain = self._profit_of_staying(berth, order, repairing)
            return len(order.route) + repairing - gain + self._danger(order) - is_a_yard

        if best := min((place for place in self._places if will_do(*place)), key=turns_lost, default=None):
            return best[1], "to repair" if is_hurt else "to coal"
        if self.crippled:
            return Order(), "there is no harbour to make for"
        return self._for_its_wounds() if self.wounded else None
