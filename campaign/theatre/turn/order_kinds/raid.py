"""Taking merchant prizes."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.names import counted
from campaign.theatre.model import events
from campaign.theatre.model.chart import Area
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.influences import bunker
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster import captains
from campaign.theatre.roster.repair import mount_prize_gun
from campaign.theatre.turn.intelligence import report_of, send_word
from campaign.theatre.turn.order_kinds.base import OrderKind


class Raid(OrderKind):
    name = "raid"
    about = "Take merchant ships here."
    needs_a_warship = True

    def targets(self, view: View, fleet: Fleet, area: str) -> Sequence[str | None]:
        return [None] if view.chart_rules.scores[fleet.side].prize and view.chart.areas[area].trade else []

    def why_not(self, view: View, fleet: Fleet, order: Order, area: str) -> str:
        return f"{view.side_name(fleet.side)} has no trade to raid in {view.chart.areas[area].name}."

    def if_unopposed(self, draft: Draft, fleet: Fleet) -> None:
        world, numbers, turn = draft.world, draft.world.chart_rules.numbers, draft.world.state.turn
        area, side = world.chart.areas[fleet.area], world.side_states[fleet.side]
        alarm, taken = side.alarm_in(area.id, turn, numbers), side.prizes.get(area.id, 0)
        faces = draft.dice().roll(max(0, area.trade - alarm), "raid", 0, fleet.id)
        count, report = (
            sum(face >= numbers.prize_on for face in faces),
            report_of(draft, area.id, world.squadron(fleet.id)),
        )
        draft.put(replace(fleet, raided=turn))
        prizes = tuple(_prize(draft, fleet, area, taken + n, sum(side.prizes.values()) + n) for n in range(count))
        draft.tell(events.Raid(fleet.name, report.ships, area.id, tuple(faces), prizes), fleet.side)
        if prizes:
            points = count * world.chart_rules.scores[fleet.side].prize
            totals, alarms = {**side.prizes, area.id: taken + count}, {**side.alarms, area.id: (alarm + 1, turn)}
            draft.put(replace(side, points=side.points + points, prizes=totals, alarms=alarms))
            burnt = events.RaidReport(report.ships, area.id, tuple(prize.name for prize in prizes))
            send_word(draft, fleet.side, burnt, report, points)
            captains.credit(draft, report.ships, "prizes", f"{counted(count, 'prize')}, {area.name}", prizes=count)


def _prize(draft: Draft, fleet: Fleet, area: Area, number_here: int, number: int) -> events.Prize:
    """One that carries coal fills the emptiest bunker."""
    world, chart_rules = draft.world, draft.world.chart_rules
    rng, coal = generator(world.seed, "prize", area.id, number_here), 0
    if number_here < len(area.cargoes):
        name, cargo = area.cargoes[number_here]
    else:
        names = chart_rules.prize_names or ("a merchantman",)
        name, cargo = names[(world.seed + number) % len(names)], rng.choice(chart_rules.cargoes or ("general goods",))
    if draft.roll("prize coal", area.id, str(number_here)) >= chart_rules.numbers.coal_prize_on:
        ship, coal = (
            min(world.squadron(fleet.id), key=lambda s: s.coal - bunker(world, s)),
            chart_rules.numbers.prize_coal,
        )
        draft.put(replace(ship, coal=max(ship.coal, min(bunker(world, ship), ship.coal + coal))))
    mount_prize_gun(draft, draft.world.squadron(fleet.id), name, area.name)
    return events.Prize(name, cargo, 1000 * rng.randrange(8, 90), coal)
