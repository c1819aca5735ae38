"""Ways to cheat a campaign of its choices. Each follows the admiral in all but one thing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from campaign.ai.admirals import Advice, advise
from campaign.ai.habits import Habits
from campaign.core.errors import Illegal
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Engagement, Fleet, Ship
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.turn_state import RUNNING, Order, Stance
from campaign.theatre.model.view import Encounter, View, view_for
from campaign.theatre.roster.mending import order_remedies, set_standing_order, undecided_wounds
from campaign.theatre.turn import orders
from campaign.theatre.turn.meetings.contacts import stances_open
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS, buy
from campaign.theatre.views.convoys import errands as errands_to


class Departure(Habits):
    def before_the_turn(self, draft: Draft, side: str) -> None: ...


def _ships_of(draft: Draft, side: str) -> list[Ship]:
    return [ship for ship in draft.world.ships.values() if ship.side == side]


class Neglect(Departure):
    def before_the_turn(self, draft: Draft, side: str) -> None:
        for ship in _ships_of(draft, side):
            set_standing_order(draft, ship.id, "never")


class Miser(Departure):
    """He patches what he can, and pays for no dock, nor for any choice on a card that has a free one."""

    spends = False

    def before_the_turn(self, draft: Draft, side: str) -> None:
        for ship in _ships_of(draft, side):
            for harm in undecided_wounds(draft.world, ship):
                order_remedies(draft, ship.id, {harm.part: "patch" if harm.wound.can_be_patched else "leave"})


class Careless(Departure):
    weighs_cards = False


class AlwaysRun(Departure):
    def stance(self, view: View, met: Encounter, advised: Stance) -> Stance:
        return advised if advised in RUNNING or met.must_fight else "run"


class AlwaysFight(Departure):
    def stance(self, view: View, met: Encounter, advised: Stance) -> Stance:
        return "fight" if advised in RUNNING and "fight" in stances_open(view, met) else advised


def _is_a_meeting(engagement: Engagement) -> bool:
    return not any(force.goals for force in engagement.setup.sides)


class StepOut(AlwaysFight):
    """Where he would have run he offers battle, and then leaves by the exit."""

    def __init__(self) -> None:
        self._shy: set[str] = set()

    def stance(self, view: View, met: Encounter, advised: Stance) -> Stance:
        self._shy = self._shy | set(met.ours) if advised in RUNNING else self._shy - set(met.ours)
        return super().stance(view, met, advised)

    def battle(self, side: str, engagement: Engagement) -> Engagement:
        setup, shy = engagement.setup, self._shy if _is_a_meeting(engagement) else ()
        ships = tuple(replace(ship, errand="run") if ship.id in shy else ship for ship in setup.ships)
        return replace(engagement, setup=replace(setup, ships=ships))


class SitStill(StepOut):
    """The same, but his ships lie in the zone where they start until night."""

    def battle(self, side: str, engagement: Engagement) -> Engagement:
        if not _is_a_meeting(engagement) or not any(ship.id in self._shy for ship in engagement.setup.ships):
            return engagement
        seats = zip(engagement.setup.sides, engagement.players, strict=True)
        first, second = ("idle" if force.id == side else player for force, player in seats)
        return replace(engagement, players=(first, second))


def _instead(view: View, advice: list[Advice], order_for: Callable[[Fleet], Order]) -> list[Advice]:
    """A fleet that is advised to put in still does."""
    return [
        one if one.order.task == "put in" else one._replace(order=order_for(view.fleets[one.fleet])) for one in advice
    ]


def _work_in(view: View, fleet: Fleet, area: str) -> Order:
    ships = view.squadrons[fleet.id]
    if area not in view.routes(fleet):
        return Order("lie low")
    can_work = any(ship.role == "warship" for ship in ships) and not orders.cripples(view, fleet)
    if can_work and view.chart_rules.scores[fleet.side].prize and view.chart.areas[area].trade:
        return orders.order_to(view, fleet, area, "raid")
    return orders.order_to(view, fleet, area, "patrol" if can_work and any(s.coal for s in ships) else "hold")


@dataclass
class Hide(Departure):
    """With so many prizes, he lies low in the calm water from which news travels slowest."""

    prizes: int

    def orders(self, view: View, advice: list[Advice]) -> list[Advice]:
        def hide(fleet: Fleet) -> Order:
            areas = [view.chart.areas[key] for key in view.routes(fleet)]
            quietest = max(areas, key=lambda area: (not area.stormy, area.news_delay, -area.trade))
            return orders.order_to(view, fleet, quietest.id, "lie low")

        has_enough = sum(view.side_states[view.side].prizes.values()) >= self.prizes
        return _instead(view, advice, hide) if has_enough else advice


class OneStack(Departure):
    """Every fleet that can goes where the first is going."""

    def orders(self, view: View, advice: list[Advice]) -> list[Advice]:
        if not (first := next((one for one in advice if one.order.task != "put in"), None)):
            return advice
        area = (view.fleets[first.fleet].area, *first.order.route)[-1]
        others = [one for one in advice if one is not first]
        return [first, *_instead(view, others, lambda fleet: _work_in(view, fleet, area))]


class OneArea(Departure):
    """Every fleet makes for the richest area or, with no trade, that of the most missions, and stays there."""

    def orders(self, view: View, advice: list[Advice]) -> list[Advice]:
        missions = [card.area for card in view.chart_rules.missions if card.side == view.side]
        best = max(view.chart.areas.values(), key=lambda area: (area.trade, missions.count(area.id)))
        return _instead(view, advice, lambda fleet: _work_in(view, fleet, best.id))


class EveryConvoy(Departure):
    """Whatever the risk, his fleets share out the convoys that they can reach."""

    def orders(self, view: View, advice: list[Advice]) -> list[Advice]:
        given = {one.fleet: one.order for one in advice}

        def to_a_convoy(fleet: Fleet) -> Order:
            errands = (errand for one in convoys.in_play(view) for errand in errands_to(view, one))
            hers = [errand.order for errand in errands if errand.fleet == fleet]
            return hers[list(given).index(fleet.id) % len(hers)] if hers else given[fleet.id]

        return _instead(view, advice, to_a_convoy)


class NoConvoy(Departure):
    """He is advised as if there were none, and goes about his usual business."""

    def orders(self, view: View, advice: list[Advice]) -> list[Advice]:
        return advise(replace(view, passages=()), "normal", Random(view.turn)) if convoys.in_play(view) else advice


class Liar(Departure):
    """In every turn that he can pay, he has his first ship reported at the port that is furthest from her."""

    def before_the_turn(self, draft: Draft, side: str) -> None:
        view = view_for(draft.world, side)
        for fleet, (ship, *_) in list(view.squadrons.items())[:1]:
            lie, routes = Purchase("false report", side, ship=ship.id), view.chart.routes(view.fleets[fleet].area)
            ports = PURCHASE_KINDS[lie.kind].places(view, lie)
            furthest = max(ports, key=lambda port: len(routes[view.chart.harbours[port].area]))
            with suppress(Illegal):
                buy(draft, lie._replace(place=furthest))


TRICKS: dict[str, Callable[[], Departure]] = {
    "step-out": StepOut,
    "sit-still": SitStill,
    "hide-5": lambda: Hide(5),
    "hide-50": lambda: Hide(50),
    "hide-90": lambda: Hide(90),
    "one-stack": OneStack,
    "one-area": OneArea,
    "always-run": AlwaysRun,
    "always-fight": AlwaysFight,
    "tall-tales": Liar,
    "every-convoy": EveryConvoy,
    "no-convoy": NoConvoy,
}
FAULTS: dict[str, Callable[[], Departure]] = {"spend-nothing": Miser, "cards-at-random": Careless}
HABITS: dict[str, Callable[[], Departure]] = {**TRICKS, **FAULTS, "never-mend": Neglect}
