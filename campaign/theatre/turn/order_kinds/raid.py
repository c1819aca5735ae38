"""Taking merchant prizes."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.names import agreeing, counted, plain
from campaign.theatre.model import events
from campaign.theatre.model.definition.chart import Area
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.convoys import Sailing
from campaign.theatre.model.standing.influences import bunker
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster import captains
from campaign.theatre.roster.repair import mount_prize_gun
from campaign.theatre.turn.convoys import escort_of, lose_ships, wounds_of
from campaign.theatre.turn.intelligence import report_of, send_word, sight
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
        if draft.world.is_stripping(fleet):
            return
        draft.put(replace(fleet, raided=draft.world.turn))
        sailing = convoys.at_sea_in(draft.world, fleet.area)
        if sailing and convoys.may_raid(draft.world, fleet.side):
            raid = _raid_a_convoy(draft, fleet, sailing)
        else:
            raid = _raid_the_trade(draft, fleet)
        tell_of(draft, fleet, raid)
        if count := len(raid.prizes):
            deed = f"{counted(count, 'prize')}, {draft.world.chart.areas[fleet.area].name}"
            captains.credit(draft, raid.ships, "prizes", deed, prizes=count)


def _roll(draft: Draft, fleet: Fleet, dice: int, cargo: str = "") -> events.Raid:
    """The prizes are counted, but have still to be dealt with."""
    world, area, side = draft.world, draft.world.chart.areas[fleet.area], draft.world.side_states[fleet.side]
    faces, before = draft.dice().roll(dice, "raid", 0, fleet.id), side.prizes.get(area.id, 0)
    count = sum(face >= world.chart_rules.numbers.prize_on for face in faces)
    taken = tuple(_prize(draft, area, before + n, sum(side.prizes.values()) + n, cargo) for n in range(count))
    if taken:
        draft.put(replace(side, prizes={**side.prizes, area.id: before + count}))
    return events.Raid(fleet.name, tuple(s.id for s in world.squadron(fleet.id)), area.id, tuple(faces), taken)


def _raid_the_trade(draft: Draft, fleet: Fleet) -> events.Raid:
    world, rules = draft.world, draft.world.chart_rules
    alarm = world.side_states[fleet.side].alarm_in(fleet.area, world.turn, rules.numbers)
    raid = _roll(draft, fleet, max(0, world.chart.areas[fleet.area].trade - alarm))
    if not raid.prizes:
        return raid
    side = draft.world.side_states[fleet.side]
    draft.put(replace(side, alarms={**side.alarms, fleet.area: (alarm + 1, world.turn)}))
    if rules.prizes:
        return replace(raid, prizes=prizes.deal_with(draft, fleet, raid.prizes))
    _burn_all(draft, fleet, raid.prizes, len(raid.prizes) * rules.scores[fleet.side].prize)
    return raid


def _raid_a_convoy(draft: Draft, fleet: Fleet, sailing: Sailing) -> events.Raid:
    """Each sees the other. There are no prisoners, since the rest of the convoy picks up the boats."""
    world, escort = draft.world, escort_of(draft.world, sailing)
    escorts, wounds = len(escort) + convoys.guns_of(world, sailing), wounds_of(world, world.squadron(fleet.id))
    raid = _roll(draft, fleet, convoys.dice_against(sailing.left, escorts, wounds), sailing.convoy.cargo)
    outcome = events.ConvoyRaid(sailing.convoy.title, len(raid.prizes) * sailing.burnt, escorts, wounds)
    sight(draft, fleet.area, escort, closely=False, by=[world.commander_of(fleet)])
    if raid.prizes:
        lose_ships(draft, sailing, len(raid.prizes))
        _burn_all(draft, fleet, raid.prizes, outcome.points, outcome)
    else:
        report = report_of(draft, fleet.area, world.squadron(fleet.id))
        send_word(draft, fleet.side, events.ShipEvent("reported", raid.ships, fleet.area), report, delay=1)
    return replace(raid, convoy=outcome)


def _prize(draft: Draft, area: Area, number_here: int, number: int, cargo: str) -> events.Prize:
    """With no cargo given, the first in an area are those that history names."""
    world, chart_rules = draft.world, draft.world.chart_rules
    rng = generator(world.seed, "prize", area.id, number_here)
    if not cargo and number_here < len(area.cargoes):
        name, cargo = area.cargoes[number_here]
    else:
        names = chart_rules.prize_names or ("a merchantman",)
        name = names[(world.seed + number) % len(names)]
        cargo = cargo or rng.choice(chart_rules.cargoes or ("general goods",))
        # A long cruise outlasts the list, and no ship is burnt twice.
        name += NAMESAKES[min(number // len(names), len(NAMESAKES) - 1)] if chart_rules.prize_names else ""
    is_laden = chart_rules.prizes and plain(cargo) in chart_rules.prizes.coal
    has_coal = is_laden or draft.roll("prize coal", area.id, str(number_here)) >= chart_rules.numbers.coal_prize_on
    return events.Prize(name, cargo, 1000 * rng.randrange(8, 90), chart_rules.numbers.prize_coal if has_coal else 0)


def _burn_all(
    draft: Draft, fleet: Fleet, taken: Sequence[events.Prize], points: int, convoy: events.ConvoyRaid | None = None
) -> None:
    """From a convoy, or where there are no rules for prizes. One that carries coal fills the emptiest bunker."""
    for prize in taken:
        world = draft.world
        if prize.coal:
            ship = min(world.squadron(fleet.id), key=lambda s: s.coal - bunker(world, s))
            draft.put(replace(ship, coal=max(ship.coal, min(bunker(world, ship), ship.coal + prize.coal))))
        mount_prize_gun(draft, draft.world.squadron(fleet.id), prize.name, world.chart.areas[fleet.area].name)
    side, report = draft.world.side_states[fleet.side], report_of(draft, fleet.area, draft.world.squadron(fleet.id))
    draft.put(replace(side, points=side.points + points))
    # Her wounds and its guns are each a side's secret.
    told = convoy and convoy._replace(escorts=0, wounds=0)
    word = events.RaidReport(report.ships, fleet.area, tuple(prize.name for prize in taken), convoy=told)
    send_word(draft, side.id, word, report, points, delay=1 if convoy else 0)
