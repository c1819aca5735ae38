"""Taking merchant prizes."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.names import agreeing, counted, plain
from campaign.theatre.model import events
from campaign.theatre.model.definition.chart import Area
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.influences import bunker
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster import captains
from campaign.theatre.roster.repair import mount_prize_gun
from campaign.theatre.turn.intelligence import report_of, send_word
from campaign.theatre.turn.order_kinds.base import OrderKind
from campaign.theatre.turn.signals import tell_of
from campaign.theatre.turn.supply import prizes

NAMESAKES = ("", " II", " III", " IV")


class Raid(OrderKind):
    name = "raid"
    about = "Take merchant ships here."
    needs_a_warship = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        return [None] if view.chart_rules.scores[fleet.side].prize and view.chart.areas[area].trade else []

    def why_not(self, view: View, fleet: Fleet, order: Order, area: str) -> str:
        return f"{agreeing(view.side_name(fleet.side), 'has')} no trade to raid in {view.chart.areas[area].name}."

    def meaning(self, view: View, fleet: Fleet, order: Order) -> str:
        if not view.chart_rules.prizes:
            return self.about
        ships = view.squadrons[fleet.id]
        policy, room = ships[0].policy, prizes.room_in(view, ships)
        if policy == "bond" or not room:
            return f"Take merchant ships here, and bond them{'' if room else ': there is no room for prisoners'}."
        verb = view.naming.prizes.verb(policy)
        return f"Take merchant ships here, and {verb} them. There is room for {counted(room, 'more crew')}."

    def if_unopposed(self, draft: Draft, fleet: Fleet) -> None:
        world, numbers, turn = draft.world, draft.world.chart_rules.numbers, draft.world.state.turn
        if world.is_stripping(fleet):
            return
        area, side = world.chart.areas[fleet.area], world.side_states[fleet.side]
        alarm, before = side.alarm_in(area.id, turn, numbers), side.prizes.get(area.id, 0)
        faces = draft.dice().roll(max(0, area.trade - alarm), "raid", 0, fleet.id)
        count, ships = sum(face >= numbers.prize_on for face in faces), tuple(s.id for s in world.squadron(fleet.id))
        draft.put(replace(fleet, raided=turn))
        taken = tuple(_prize(draft, area, before + n, sum(side.prizes.values()) + n) for n in range(count))
        if taken:
            totals, alarms = {**side.prizes, area.id: before + count}, {**side.alarms, area.id: (alarm + 1, turn)}
            draft.put(replace(side, prizes=totals, alarms=alarms))
            taken = (prizes.deal_with if world.chart_rules.prizes else _burn_all)(draft, fleet, taken)
        tell_of(draft, fleet, events.Raid(fleet.name, ships, area.id, tuple(faces), taken))
        if taken:
            captains.credit(draft, ships, "prizes", f"{counted(count, 'prize')}, {area.name}", prizes=count)


def _prize(draft: Draft, area: Area, number_here: int, number: int) -> events.Prize:
    world, chart_rules = draft.world, draft.world.chart_rules
    rng = generator(world.seed, "prize", area.id, number_here)
    if number_here < len(area.cargoes):
        name, cargo = area.cargoes[number_here]
    else:
        names = chart_rules.prize_names or ("a merchantman",)
        name, cargo = names[(world.seed + number) % len(names)], rng.choice(chart_rules.cargoes or ("general goods",))
        # A long cruise outlasts the list, and no ship is burnt twice.
        name += NAMESAKES[min(number // len(names), len(NAMESAKES) - 1)] if chart_rules.prize_names else ""
    is_laden = chart_rules.prizes and plain(cargo) in chart_rules.prizes.coal
    has_coal = is_laden or draft.roll("prize coal", area.id, str(number_here)) >= chart_rules.numbers.coal_prize_on
    return events.Prize(name, cargo, 1000 * rng.randrange(8, 90), chart_rules.numbers.prize_coal if has_coal else 0)


def _burn_all(draft: Draft, fleet: Fleet, taken: Sequence[events.Prize]) -> tuple[events.Prize, ...]:
    """In a campaign with no rules for prizes. One that carries coal fills the emptiest bunker."""
    for prize in taken:
        world = draft.world
        if prize.coal:
            ship = min(world.squadron(fleet.id), key=lambda s: s.coal - bunker(world, s))
            draft.put(replace(ship, coal=max(ship.coal, min(bunker(world, ship), ship.coal + prize.coal))))
        mount_prize_gun(draft, draft.world.squadron(fleet.id), prize.name, world.chart.areas[fleet.area].name)
    side, report = draft.world.side_states[fleet.side], report_of(draft, fleet.area, draft.world.squadron(fleet.id))
    points = len(taken) * draft.world.chart_rules.scores[fleet.side].prize
    draft.put(replace(side, points=side.points + points))
    send_word(draft, side.id, events.RaidReport(report.ships, fleet.area, tuple(p.name for p in taken)), report, points)
    return tuple(taken)
