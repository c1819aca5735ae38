"""Taking and giving up missions, who could do one, and the umpire's hand in them."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.ai.beliefs import strength
from campaign.ai.missions import ODDS_FOR_A_MISSION
from campaign.core.errors import Illegal
from campaign.core.names import clean_text
from campaign.play.turn_loop import suggest_mission
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.model.records import UMPIRE, Fleet
from campaign.theatre.model.turn_state import Mission, Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn import orders
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.missions import dealing, judging, land_war
from campaign.theatre.turn.orders import later_route


class Candidate(NamedTuple):
    """A fleet that could be sent on a mission's next step."""

    fleet: Fleet
    order: Order
    turns: int
    odds: float | None
    """Its strength against that of the ships that it must beat, if there are any."""

    @property
    def is_sent(self) -> bool:
        has, wanted = self.fleet.order, self.order
        return (has.task, has.route[-1:]) == (wanted.task, wanted.route[-1:])


def _own_side(session: Session, card: int) -> str:
    view = session.view()
    if (side := session.world.chart_rules.missions[card].side) not in view.side_states:
        raise Illegal("That is not one of your missions.")
    if view.viewer not in (side, UMPIRE):
        raise Illegal("Your senior commander chooses the missions.")
    return side


def suggested(session: Session) -> list[int]:
    """The card that the computer would take from each offer in view."""
    view = session.view()
    cards = (suggest_mission(session.world, side) for side in view.side_states if view.viewer in (side, UMPIRE))
    return [card for card in cards if card is not None]


def take(session: Session, card: int) -> None:
    with session.act("take a mission") as draft:
        dealing.take(draft, _own_side(session, card), card)


def decline(session: Session, card: int) -> None:
    """The whole offer that this card is in."""
    with session.act("decline an offer of missions") as draft:
        dealing.decline(draft, _own_side(session, card))


def give_up(session: Session, card: int) -> None:
    with session.act("give up a mission") as draft:
        judging.give_up(draft, _own_side(session, card), card)


def candidates(view: View, mission: Mission) -> list[Candidate]:
    """Those that can be there in time, the nearest that is strong enough first."""
    card, found = view.chart_rules.missions[mission.card], []
    if not (goal := MISSION_KINDS[card.kind].objective(view, mission, card)):
        return []
    against = strength(view, [view.strangers[goal.quarry]]) if goal.quarry else goal.opposition
    left = mission.due - view.turn + 1
    for fleet, ships in ((view.fleets[key], ships) for key, ships in view.squadrons.items()):
        is_able = any(ship.id == goal.carrier if goal.carrier else ship.role == card.by for ship in ships)
        route = view.routes(fleet).get(goal.area)
        if fleet.side != card.side or not is_able or route is None or orders.cripples(view, fleet):
            continue
        # It sails, unless only steam will do.
        has_coal = all(ship.coal >= orders.coal_for(view, ship, len(route), steam=True) for ship in ships)
        steam = has_coal and len(route) > 1 and len(route) + goal.turns > left
        order = Order(goal.task or ("patrol" if goal.quarry else "hold"), route, steam=steam)
        if (turns := max(1, (len(route) + 1) // 2 if steam else len(route))) <= left:
            found.append(Candidate(fleet, order, turns, strength(view, ships) / against if against else None))
    return sorted(found, key=lambda one: (one.odds is not None and one.odds < ODDS_FOR_A_MISSION, one.turns))


def unattended(view: View) -> Iterator[tuple[Mission, bool]]:
    """Each mission in hand that no fleet is bound for, and whether the nearest has no turn to spare."""
    is_his = view.phase == "orders" and view.side in view.own_sides and not view.sides[view.side].juniors
    for mission in view.side_states[view.side].missions if is_his else ():
        card, fleets = view.chart_rules.missions[mission.card], (view.fleets[key] for key in view.squadrons)
        goal = MISSION_KINDS[card.kind].objective(view, mission, card)
        # A quarry may yet come to us.
        if not goal or goal.quarry or any(goal.area in (f.area, *f.order.route, *later_route(f)) for f in fleets):
            continue
        if able := candidates(view, mission):
            yield mission, view.turn + min(one.turns for one in able) + goal.turns - 2 == mission.due


def last_calls(view: View) -> list[str]:
    """The titles of the missions for which a fleet should be sent now."""
    return [view.chart_rules.missions[mission.card].title for mission, is_last in unattended(view) if is_last]


def could_be_given(view: View) -> list[Mission]:
    missions = (dealing.fresh(view, number) for number in range(len(view.chart_rules.missions)))
    return [mission for mission in missions if dealing.can_be_done(view, mission)]


def give(session: Session, mission: Mission) -> None:
    require_umpire(session)
    require_orders_phase(session.world)
    if mission not in could_be_given(session.view()):
        raise Illegal("That mission cannot be done now.")
    with session.act("give a mission") as draft:
        dealing.give(draft, mission)


def move_the_front(session: Session, gainer: str, steps: int, text: str = "") -> None:
    """As a campaign that is fought on land elsewhere has gone."""
    require_umpire(session)
    require_orders_phase(world := session.world)
    if not (war := world.chart_rules.land_war):
        raise Illegal("This campaign has no war on land.")
    if war.pushed(world.front, gainer, steps) == world.front:
        raise Illegal(f"The front can go no further than {war.post(world.front).name}.")
    with session.act("move the front on land") as draft:
        draft.tell(clean_text(text) or "The umpire reports a battle on land")
        land_war.push(draft, gainer, steps)
