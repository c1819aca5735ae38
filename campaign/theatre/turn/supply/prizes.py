"""What becomes of a prize: she is burnt, bonded or stripped, or held for a word from the admiral."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from campaign.core.dice import generator
from campaign.core.errors import Illegal
from campaign.core.ledger import HULL, Entry
from campaign.core.names import plain
from campaign.theatre.model.calendar import date_after
from campaign.theatre.model.definition.funds_rules import PrizeRules
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FundsEvent, Prize, RaidReport
from campaign.theatre.model.holdings import HeldPrize, Policy
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.funds import change_funds, change_goodwill, change_holdings
from campaign.theatre.model.standing.influences import Knowledge, bunker
from campaign.theatre.model.turn_state import Report
from campaign.theatre.model.world import Public
from campaign.theatre.roster.fleets import require_orders_phase, take_in_coal
from campaign.theatre.roster.repair import lost_gun, mount_gun, mount_prize_gun, work_list
from campaign.theatre.turn.intelligence import report_of, send_word

Plunder = Literal["coal", "timber", "a gun"]


def rules_of(known: Public) -> PrizeRules:
    assert known.chart_rules.prizes, "this campaign has no rules for prizes"
    return known.chart_rules.prizes


def takes_prizes(known: Public, side: str) -> bool:
    return bool(known.is_charted and known.chart_rules.prizes and known.chart_rules.scores[side].prize)


def company_of(known: Knowledge, ship: str) -> list[Ship]:
    fleet = known.ships[ship].fleet
    return [other for other in known.ships.values() if (other.fleet, other.fate) == (fleet, "afloat")]


def room_in(known: Public, ships: Sequence[Ship]) -> int:
    """For more crews."""
    return sum(max(0, rules_of(known).room - ship.prisoners) for ship in ships)


def points_for(known: Public, side: str, prize: Prize) -> int:
    return known.chart_rules.scores[side].prize * (2 if prize.dollars >= rules_of(known).rich_from else 1)


def bond_for(known: Public, prize: Prize) -> int:
    return 1 + prize.dollars // rules_of(known).dollars_a_fund if known.chart_rules.funds else 0


def plunder(known: Knowledge, ships: Sequence[Ship], prize: Prize, badly: bool = False) -> Plunder | None:
    """What stripping her would give these ships that they lack, or lack `badly`."""
    rules, cargo = rules_of(known), plain(prize.cargo)
    if cargo in rules.coal:
        # Even a prize that is burnt gives a little.
        little = known.chart_rules.numbers.prize_coal
        is_short = (bunker(known, s) - s.coal > little and (s.coal <= little or not badly) for s in ships)
        return "coal" if any(is_short) else None
    if cargo in rules.timber:
        work = max(len(work_list(known, ship, (HULL,))) for ship in ships)
        return "timber" if work >= max(1, badly * rules.stripped_hull) else None
    return "a gun" if cargo in rules.guns and lost_gun(known, ships) else None


def choices(known: Knowledge, held: HeldPrize) -> list[Policy]:
    ships = company_of(known, held.captor)
    if not room_in(known, ships):
        return ["bond"]
    return ["burn", "bond", "strip"] if plunder(known, ships, held.prize) else ["burn", "bond"]


def by_standing_order(known: Knowledge, held: HeldPrize) -> Policy:
    """With nothing worth stripping she is burnt, and with no room for her crew she is bonded."""
    open_to_her, policy = choices(known, held), known.ships[held.captor].policy
    return policy if policy in open_to_her else open_to_her[0]


def set_policy(draft: Draft, fleet: str, policy: Policy) -> None:
    if not takes_prizes(draft.world, draft.world.fleets[fleet].side):
        raise Illegal("This fleet takes no prizes.")
    for ship in [ship for ship in draft.world.squadron(fleet) if ship.policy != policy]:
        draft.put(replace(ship, policy=policy))


def deal_with(draft: Draft, fleet: Fleet, taken: Sequence[Prize]) -> tuple[Prize, ...]:
    """The prizes of one raid, each with her fate. The first that is notable is held, if there is a turn to come.

    Only a senior commander is asked, since the funds and the goodwill are his to think of.
    """
    captor = next(ship.id for ship in draft.world.squadron(fleet.id) if ship.role == "warship")
    may_hold = draft.world.turn < draft.world.chart_rules.turns and draft.world.commander_of(fleet) == fleet.side
    dealt_with = []
    for number, prize in enumerate(taken):
        held = HeldPrize(prize, captor, fleet.area, _owner_of_cargo(draft, fleet, number))
        if may_hold and _is_notable(draft.world, held):
            waiting, may_hold = draft.world.side_states[fleet.side].holdings.prizes, False
            change_holdings(draft, fleet.side, prizes=(*waiting, held))
            dealt_with.append(prize._replace(fate="held"))
        else:
            # A neutral's papers come up only when there is a choice to be made about them.
            unasked = replace(held, power="")
            dealt_with.append(_dispose(draft, unasked, by_standing_order(draft.world, held), draft.world.turn + 1))
    _score(draft, fleet.side, dealt_with, report_of(draft, fleet.area, draft.world.squadron(fleet.id)))
    return tuple(dealt_with)


def _owner_of_cargo(draft: Draft, fleet: Fleet, number: int) -> str:
    world = draft.world
    if not (world.chart_rules.neutrals and world.chart.powers):
        return ""
    if sum(draft.dice().roll(2, "neutral cargo", 0, fleet.id, str(number))) < rules_of(world).neutral_on:
        return ""
    return generator(world.seed, "neutral cargo", world.turn, fleet.id).choice(world.chart.powers)


def _is_notable(known: Knowledge, held: HeldPrize) -> bool:
    ships = company_of(known, held.captor)
    is_wanted = known.ships[held.captor].policy != "strip" and plunder(known, ships, held.prize, badly=True)
    # Late in a game a bond buys nothing, so there is no question about a rich one.
    is_rich = held.prize.dollars >= rules_of(known).rich_from and known.turn * 4 <= known.chart_rules.turns * 3
    return bool(room_in(known, ships) and (held.power or is_wanted or is_rich))


def _dispose(draft: Draft, held: HeldPrize, policy: Policy, next_turn: int) -> Prize:
    world, captor, prize = draft.world, draft.world.ships[held.captor], held.prize
    if held.power and (state := world.side_states[captor.side]):
        change_goodwill(draft, captor.side, held.power, 1 if policy == "bond" else -1)
        if (level := draft.world.side_states[captor.side].goodwill[held.power]) != state.goodwill.get(held.power, 0):
            draft.tell(FundsEvent("goodwill", what=held.power, amount=level), world.commander_over(captor))
    if policy == "bond":
        change_funds(draft, captor.side, bond_for(world, prize))
        return prize._replace(fate="bonded", coal=0)
    ships, place = company_of(world, captor.id), world.chart.areas[held.area].name
    gaoler = min(ships, key=lambda ship: ship.prisoners)
    draft.put(replace(gaoler, prisoners=gaoler.prisoners + 1))
    if policy == "strip":
        return _strip(draft, held, next_turn)
    take_in_coal(draft, captor.fleet, prize.coal)
    mount_prize_gun(draft, company_of(draft.world, captor.id), prize.name, place)
    return prize


def _strip(draft: Draft, held: HeldPrize, turn: int) -> Prize:
    world, rules, prize = draft.world, rules_of(draft.world), held.prize
    ships, place = company_of(world, held.captor), world.chart.areas[held.area].name
    wanted = plunder(world, ships, prize)
    if wanted == "timber":
        ship = max(ships, key=lambda ship: len(work_list(world, ship, (HULL,))))
        points = min(rules.stripped_hull, len(work_list(world, ship, (HULL,))))
        draft.enter(Entry(ship.id, world.state.date, HULL, points, f"timber from {prize.name}", place))
    elif wanted == "a gun":
        mount_gun(draft, ships, prize.name, place)
    coal = take_in_coal(draft, ships[0].fleet, rules.stripped_coal if wanted == "coal" else prize.coal)
    for ship in company_of(draft.world, held.captor):
        draft.put(replace(ship, stripping=turn))
    what = f"{prize.name} of {wanted}"
    draft.tell(FundsEvent("stripped", (held.captor,), held.area, what, turn), world.commander_over(ships[0]))
    return prize._replace(fate="stripped", coal=coal)


def _score(draft: Draft, side: str, prizes: Sequence[Prize], report: Report) -> None:
    """A bonded prize scores half, and carries the news herself."""
    world, state = draft.world, draft.world.side_states[side]
    burnt = [prize for prize in prizes if prize.fate in ("burnt", "stripped")]
    bonded = [prize for prize in prizes if prize.fate == "bonded"]
    in_full = sum(points_for(world, side, prize) for prize in burnt)
    by_halves, over = divmod(state.holdings.half_point + sum(points_for(world, side, prize) for prize in bonded), 2)
    draft.put(replace(state, points=state.points + in_full + by_halves))
    change_holdings(draft, side, half_point=bool(over))
    if burnt:
        send_word(draft, side, RaidReport(report.ships, report.area, tuple(p.name for p in burnt)), report, in_full)
    if bonded:
        word = RaidReport(report.ships, report.area, tuple(prize.name for prize in bonded), "bond report")
        send_word(draft, side, word, report, by_halves, delay=1)


def waiting_prizes(known: Knowledge, side: str) -> list[HeldPrize]:
    """One whose captor an umpire has since sunk, say, gets away."""
    held = ((prize, known.ships.get(prize.captor)) for prize in known.side_states[side].holdings.prizes)
    return [prize for prize, captor in held if captor and (captor.side, captor.fate) == (side, "afloat")]


def settle(draft: Draft, side: str, held: HeldPrize, policy: Policy) -> None:
    """She was taken at the end of the last turn, and the news of her has that date."""
    world, waiting = draft.world, waiting_prizes(draft.world, side)
    require_orders_phase(world)
    if held not in waiting:
        raise Illegal("No such prize is waiting.")
    if policy not in (open_to_her := choices(world, held)):
        raise Illegal("She has nothing that we can use." if "burn" in open_to_her else "There is no room for her crew.")
    change_holdings(draft, side, prizes=tuple(other for other in waiting if other != held))
    prize = _dispose(draft, held, policy, world.turn)
    if policy != "strip":
        draft.tell(FundsEvent("prize settled", (held.captor,), held.area, f"{policy}s {prize.name}"), side)
    day = date_after(world.definition, world.state.date, world.state.days_a_turn, -1)
    ships = tuple(ship.id for ship in company_of(world, held.captor))
    _score(draft, side, [prize], Report(world.turn - 1, day, held.area, ships))


def settle_the_rest(draft: Draft) -> None:
    """A prize about which nothing was said is left to her captor's standing order."""
    for side in draft.world.sides:
        for held in waiting_prizes(draft.world, side):
            settle(draft, side, held, by_standing_order(draft.world, held))
        change_holdings(draft, side, prizes=())
