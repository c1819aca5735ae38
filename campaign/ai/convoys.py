"""Whether a raider goes for a convoy, and how many hunters go to guard one."""

from collections.abc import Iterator, Mapping, Sequence

from campaign.ai.beliefs import enemy_warships
from campaign.ai.plans import Fitness, Plan
from campaign.ai.raiding import cost_of_a_meeting
from campaign.core.names import counted
from campaign.theatre.model.events import convoy_name
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.convoys import Sailing
from campaign.theatre.model.standing.influences import in_company
from campaign.theatre.model.standing.score import lead_of
from campaign.theatre.model.view import View
from campaign.theatre.turn.convoys import wounds_of
from campaign.theatre.turn.meetings.search import chance_to_find

GUARDING = 0.6
"""The share of the enemy's hunters that a raider expects to find with the convoys."""
COMING = 0.6
"""The share of the enemy's raiders that a hunter expects them to draw."""
FROM_AFAR = 0.4
"""What a raider counts for who was last heard of too far off."""
A_RAIDERS_SHARE, A_HUNTERS_SHARE = 0.016, 0.007
"""Of all that is at stake in the convoys, for a turn of her service."""
A_FUND, MANY_TO_ARM = 0.6, 4
"""What a fund is worth, in points, while so many convoys are still to sail."""
A_CATCH = 0.12
"""The share of a raider's worth that the first escort expects of each turn in her company."""
DARING, A_LONG_LEAD = 0.6, 50
"""A raider who is that far behind takes this share off her risks, and one as far ahead adds it."""


def _in_reach(view: View, fleet: Fleet, may_steam: bool) -> Iterator[Sailing]:
    """Those for which it is time to start, and not too late."""
    for one in convoys.in_play(view):
        if (route := view.routes(fleet).get(one.convoy.area)) is not None:
            soonest, under_sail = convoys.arrival(view.turn, route, may_steam), convoys.arrival(view.turn, route)
            if one.convoy.first - 1 <= under_sail and soonest <= one.convoy.last:
                yield one


def _share_of(view: View, sailing: Sailing) -> float:
    """Of all that is at stake in the convoys that are at sea with it."""
    rivals = (one for one in convoys.in_play(view) if one.convoy.overlaps(sailing.convoy))
    return sailing.left * max(1, sailing.burnt) / sum(one.left * max(1, one.burnt) for one in rivals)


def _a_die(view: View, sailing: Sailing) -> float:
    """What it moves the lead by."""
    return (7 - view.chart_rules.numbers.prize_on) / 6 * (sailing.burnt + sailing.safe)


def a_turn_of_service(view: View) -> float:
    """What the convoys add to the worth of a ship's turn."""
    at_stake = sum(one.left * (one.burnt + one.safe) for one in convoys.in_play(view))
    return at_stake * (A_RAIDERS_SHARE if view.chart_rules.scores[view.side].prize else A_HUNTERS_SHARE)


def a_fund(view: View) -> float:
    """In points, to a side that has a convoy still to arm."""
    rules = view.chart_rules.convoys
    if not (rules and rules.guns_price and rules.owner == view.side):
        return 0
    return A_FUND * min(1, sum(convoy.first >= view.turn for convoy in rules.sailings) / MANY_TO_ARM)


def raids(view: View, fleet: Fleet, crowding: Mapping[str, int]) -> Iterator[Plan]:
    if not convoys.in_play(view) or not convoys.may_raid(view, fleet.side):
        return
    found = sum(in_company(view, view.squadrons[fleet.id], "found").values())
    wounds = wounds_of(view, view.squadrons[fleet.id])
    nerve = 1 + DARING * max(-1, min(1, lead_of(view) / A_LONG_LEAD))
    for sailing in _in_reach(view, fleet, may_steam=False):
        area, escorts = sailing.convoy.area, _escorts_expected(view, sailing)
        is_fresh = area == fleet.area and 0 < fleet.raided == view.turn - 1
        modifier = found + view.chart.areas[area].search + is_fresh + (escorts > 1.5)
        met = min(1.0, escorts + 0.2) * chance_to_find(view.chart_rules.numbers, modifier)
        dice = convoys.dice_against(sailing.left, round(escorts), wounds) / (1 + crowding.get(area, 0))
        worth = (1 - met) * dice * _a_die(view, sailing) - nerve * met * cost_of_a_meeting(view, fleet)
        name = convoy_name(sailing.convoy.title)
        if convoys.arrival(view.turn, view.routes(fleet)[area]) < sailing.convoy.first:
            yield Plan(worth / 2, area, "lie low", f"to wait for {name}")
        else:
            yield Plan(worth, area, "raid", f"{name}, {counted(sailing.left, 'ship')}, is worth the risk")


def _escorts_expected(view: View, sailing: Sailing) -> float:
    """As many as she saw there last turn, if she was there."""
    seen = (r for r in view.enemy_reports if r.first_hand and (r.area, r.turn) == (sailing.convoy.area, view.turn - 1))
    hunters = {ship.id for ship in enemy_warships(view)}
    counted_there = len({ship for report in seen for ship in report.ships} & hunters)
    return counted_there or len(hunters) * GUARDING * _share_of(view, sailing)


def raiders_expected(view: View, sailing: Sailing) -> float:
    """More, if they were last heard of near it."""
    routes, turns = view.chart.routes(sailing.convoy.area), sailing.convoy.last - view.turn + 1
    areas = (view.strangers[ship.id].area for ship in enemy_warships(view))
    near = (1 if len(routes.get(area, ())) <= turns else FROM_AFAR for area in areas)
    return sum(near) * COMING * _share_of(view, sailing)


def is_on_guard(view: View, fleet: Fleet) -> bool:
    """Her convoy is at sea. An escort needs no coal to count, so that can wait, and so can her wounds."""
    return bool(convoys.at_sea_in(view, fleet.area)) and convoys.may_guard(view, fleet.side)


def guards(view: View, fleet: Fleet, fitness: Fitness, taken: Sequence[Plan]) -> Iterator[Plan]:
    if not convoys.in_play(view) or not convoys.may_guard(view, fleet.side):
        return
    for sailing in _in_reach(view, fleet, may_steam=True):
        sent = sum(plan.area == sailing.convoy.area for plan in taken)
        saved = _a_die(view, sailing) if sailing.left - sent - convoys.guns_of(view, sailing) > 1 else 0
        caught = A_CATCH * view.chart_rules.scores[fleet.side].warship * fitness.appetite * fitness.hunting
        worth = raiders_expected(view, sailing) * (saved + caught / (1 + sent))
        yield Plan(worth, sailing.convoy.area, "patrol", f"to guard {convoy_name(sailing.convoy.title)}")
