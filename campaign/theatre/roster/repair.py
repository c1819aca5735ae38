"""A turn's work on a ship where she lies: her hull a point at a time, and beside it one wound at a time."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from campaign.core.dice import Roll
from campaign.core.ledger import HULL, SCAR, Entry, PartKind, enter
from campaign.rules.wounds import Harm
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FundsEvent, WoundEvent
from campaign.theatre.model.records import Remedy, Ship
from campaign.theatre.model.standing.funds import change_funds
from campaign.theatre.model.standing.influences import Knowledge, amount, port_stay
from campaign.theatre.roster.track_repair import Means, restored_in_a_turn


class _AnyKind:
    def __contains__(self, kind: object) -> bool:
        return True


EVERYTHING: Container[PartKind] = _AnyKind()


class Berth(NamedTuple):
    """What can be done for a ship where she lies. She can patch in any."""

    place: str
    cause: str = ""
    rate: int = 0
    """Points of her card that are repaired in a turn."""
    kinds: Container[PartKind] = (HULL,)
    has_hands: bool = False
    has_a_dock: bool = False
    is_neutral: bool = False
    goodwill: int = 0
    price: int = 0
    """Of mending one wound, to be paid when the work begins."""
    funds: int = 0
    """What her side has to pay it with."""


class Job(NamedTuple):
    harm: Harm
    work: Literal["patched", "mended", "made up"]
    turns: int


def _usual_berth(known: Knowledge, harbour: Harbour) -> Berth:
    name, numbers = harbour.name, known.chart_rules.numbers
    if harbour.kind == "yard":
        return Berth(name, "repaired in her own yard", numbers.yard_repair, EVERYTHING, True, has_a_dock=True)
    if harbour.kind == "station":
        return Berth(name, "repaired at a station", numbers.station_repair, has_hands=True)
    if harbour.kind == "port":
        machinery = (HULL, "engine", "steering")
        return Berth(name, "repaired in a neutral port", numbers.port_repair, machinery, True, harbour.dock, True)
    return Berth(name, "repaired at anchor", numbers.anchorage_repair)


def berth_in(known: Knowledge, harbour: Harbour, side: str) -> Berth:
    berth, state = _usual_berth(known, harbour), known.side_states[side]
    funds, neutrals = known.chart_rules.funds, known.chart_rules.neutrals
    if berth.is_neutral and harbour.power == known.sides[side].name:
        berth = berth._replace(cause="repaired in her own port", is_neutral=False)
    if neutrals and berth.is_neutral and ((goodwill := state.goodwill_at(harbour)) or berth.has_a_dock):
        berth = berth._replace(goodwill=goodwill, has_a_dock=berth.has_a_dock and goodwill >= neutrals.dock_from)
    if funds and berth.has_a_dock:
        return berth._replace(price=funds.prices.dock if berth.is_neutral else funds.prices.yard, funds=state.funds)
    if state.holdings.colliers and state.holdings.collier_at(harbour.id, known.turn):
        return berth._replace(rate=max(berth.rate, known.chart_rules.numbers.port_repair), has_hands=True)
    return berth


def open_dock(rate: int) -> Berth:
    return Berth("Dock", "repaired in dock", rate, EVERYTHING, has_hands=True, has_a_dock=True)


def open_wounds(known: Knowledge, ship: Ship) -> list[Harm]:
    """Those that must be patched or mended. A fort's garrison mends its guns as it does its walls."""
    if not known.wound_rules or ship.role == "fort" or ship.damage.keys() <= {HULL}:
        return []
    return known.wound_rules.carried(known.rules.parts(ship.card), ship.damage)


def work_list(known: Knowledge, ship: Ship, kinds: Container[PartKind] = EVERYTHING) -> list[str]:
    """The part that each point of work would repair, in order. Wounds are not among them.

    Hull until she is seaworthy, then the rule set's other kinds and the rest of the hull, unless she has an order.
    """
    if not ship.damage:
        return []
    rules, wounded = known.rules, {harm.part for harm in open_wounds(known, ship)}
    hull, *others = (part for part in rules.parts(ship.card) if part.name not in wounded)
    lost = max(0, ship.damage.get(HULL, 0) + min(0, amount(known, ship, "hull")))
    urgent = min(lost, max(0, rules.seaworthy(ship.card) - rules.hull(ship.card, ship.damage)))
    work = [hull] * urgent
    for kind in rules.repair_order:
        work += [part for part in others if part.kind == kind for _ in range(ship.damage.get(part.name, 0))]
    work += [hull] * (lost - urgent)
    work.sort(key=lambda part: part.kind != ship.mend_first)
    return [part.name for part in work if part.kind in kinds]


def points_mended(known: Knowledge, ship: Ship, berth: Berth) -> dict[str, int]:
    """What one turn there would restore of each part."""
    if known.rules.template:
        means = Means(berth.rate, berth.has_a_dock, has_stores=berth.has_hands and not berth.is_neutral)
        return restored_in_a_turn(known.rules, ship, means)
    return Counter(work_list(known, ship, berth.kinds)[: berth.rate])


def sensible_remedy(harm: Harm, berth: Berth) -> Remedy:
    """A proper job in her own dock, if it can be paid for, and elsewhere whatever gets her away soonest."""
    at_home = berth.has_a_dock and not berth.is_neutral and berth.price <= berth.funds
    return "patch" if harm.wound.can_be_patched and not at_home else "mend"


def remedy_for(ship: Ship, harm: Harm, berth: Berth) -> Remedy:
    """With no orders she takes on nothing that leaves a scar, makes news or costs funds."""
    if harm.part in ship.remedies:
        return ship.remedies[harm.part]
    if ship.mending == "captain":
        return sensible_remedy(harm, berth)
    return "mend" if ship.mending == "ask" and not (berth.is_neutral or berth.price) else "leave"


def jobs(known: Knowledge, ship: Ship, berth: Berth) -> list[Job]:
    """What would be done for her wounds there, in order: the one in hand, and then the quickest."""
    if not (rules := known.wound_rules):
        return []
    found = []
    for harm in open_wounds(known, ship):
        is_paid_for = harm.part == ship.in_hand
        remedy = remedy_for(ship, harm, berth._replace(funds=berth.price) if is_paid_for else berth)
        if harm.wound.made_up_in_port:
            found += [Job(harm, "made up", 0)] if berth.has_hands else []
        elif remedy == "patch":
            found.append(Job(harm, "patched", rules.patch_turns))
        elif remedy == "mend" and berth.has_a_dock and (is_paid_for or berth.price <= berth.funds):
            found.append(Job(harm, "mended", rules.mend_turns))
    return sorted(
        found, key=lambda job: (job.harm.part != ship.in_hand, job.harm.wound.key != ship.mend_first, job.turns)
    )


def has_work(known: Knowledge, ship: Ship, berth: Berth) -> bool:
    return bool(jobs(known, ship, berth) or (berth.rate and points_mended(known, ship, berth)))


def needs_the_dock(known: Knowledge, ship: Ship, berth: Berth) -> bool:
    return any(job.work == "mended" for job in jobs(known, ship, berth))


class Shift(NamedTuple):
    """One turn's work."""

    entries: list[Entry]
    finished: list[Job]
    ship: Ship
    """As it leaves her."""
    cost: int = 0


def shift(known: Knowledge, ship: Ship, berth: Berth, day: date) -> Shift:
    """The turn itself and every forecast use this, so that they cannot disagree."""
    waiting = jobs(known, ship, berth)
    finished, in_hand, spent, cost = [job for job in waiting if not job.turns], "", 0, 0
    if job := next((job for job in waiting if job.turns), None):
        in_hand, spent = job.harm.part, 1 + (ship.turns_spent if job.harm.part == ship.in_hand else 0)
        cost = berth.price if job.work == "mended" and spent == 1 else 0
        if spent >= job.turns:
            finished, in_hand, spent = [*finished, job], "", 0
    entries = [entry_for(ship, job, day, berth.place) for job in finished]
    # Her wounds come first, since one of them may be what holds back her hull.
    if (in_hand, spent) != (ship.in_hand, ship.turns_spent):
        ship = replace(ship, in_hand=in_hand, turns_spent=spent)
    ship = _after(known, ship, entries)
    work = points_mended(known, ship, berth)
    points = [Entry(ship.id, day, part, change, berth.cause, berth.place) for part, change in work.items()]
    return Shift(entries + points, finished, _after(known, ship, points), cost)


def entry_for(ship: Ship, job: Job, day: date, place: str) -> Entry:
    harm, scar = job.harm, SCAR if job.work == "patched" else ""
    cause = f"{harm.word} {job.work}"
    return Entry(ship.id, day, harm.part, 1, cause, place, scar, kind=harm.kind)


def _after(known: Knowledge, ship: Ship, entries: Sequence[Entry]) -> Ship:
    now = ship.condition
    for entry in entries:
        now = enter(now, entry, known.rules.parts(ship.card)).after
    return replace(ship, damage=now.damage, scars=now.scars) if entries else ship


def shifts(known: Knowledge, ship: Ship, berth: Berth) -> Iterator[Shift]:
    """Every turn of work that she would have there, if nothing sent her away. Its entries have no true date."""
    while has_work(known, ship, berth):
        yield (done := shift(known, ship, berth, date.min))
        ship, berth = done.ship, berth._replace(funds=berth.funds - done.cost)


def stay_at(known: Knowledge, ship: Ship, berth: Berth, port_turns: int = 0) -> list[Shift]:
    """Those for which she may stay. A neutral allows a few turns, or until her fleet is done with its dock."""
    work = list(shifts(known, ship, berth))
    if not berth.is_neutral:
        return work
    consorts = [s for s in known.ships.values() if s.fleet == ship.fleet and s.fate == "afloat" and s.id != ship.id]
    in_dock = (
        turn
        for turns in (work, *(shifts(known, consort, berth) for consort in consorts))
        for turn, done in enumerate(turns, 1)
        if any(job.work == "mended" for job in done.finished)
    )
    return work[: max([0, port_stay(known, known.fleets[ship.fleet], berth.goodwill) - 1 - port_turns, *in_dock])]


def work_on(draft: Draft, ship: Ship, berth: Berth) -> None:
    if not ship.damage:
        return
    done = shift(draft.world, ship, berth, draft.world.state.date)
    if (done.ship.in_hand, done.ship.turns_spent) != (ship.in_hand, ship.turns_spent):
        draft.put(replace(ship, in_hand=done.ship.in_hand, turns_spent=done.ship.turns_spent))
    if done.cost:
        change_funds(draft, ship.side, -done.cost)
        work = f"work on {draft.world.naming().ships([ship.id])} at {berth.place}"
        draft.tell(FundsEvent("bought", what=work, amount=done.cost), draft.world.commander_over(ship))
    for entry in done.entries:
        draft.enter(entry)
    reader, place = (draft.world.commander_over(ship), berth.place) if draft.world.is_charted else (None, "")
    for job in done.finished:
        draft.tell(WoundEvent(job.work, ship.id, job.harm.word, place), reader, ship.id)


def break_off(draft: Draft, ship: Ship) -> None:
    """She is no longer where it was being done, so work on a wound must start again."""
    if ship.in_hand:
        draft.put(replace(ship, in_hand="", turns_spent=0))


def lost_gun(known: Knowledge, ships: Sequence[Ship]) -> tuple[Ship, Harm] | None:
    return next(((s, harm) for s in ships for harm in open_wounds(known, s) if harm.wound.key == "guns"), None)


def mount_gun(draft: Draft, ships: Sequence[Ship], source: str, place: str, *rolls: Roll) -> tuple[Ship, Harm] | None:
    """In place of the first that any of these ships has lost."""
    if wanted := lost_gun(draft.world, ships):
        (ship, harm), day = wanted, draft.world.state.date
        draft.enter(Entry(ship.id, day, harm.part, 1, f"{harm.word} taken from {source}", place, rolls=rolls))
    return wanted


def mount_prize_gun(draft: Draft, ships: Sequence[Ship], prize: str, place: str) -> None:
    """A prize may carry a gun that will serve in place of one that was dismounted."""
    rules = draft.world.wound_rules
    ship, harm = lost_gun(draft.world, ships) or (None, None)
    if rules and ship and harm and (face := draft.roll("prize gun", ship.id, prize)) >= rules.prize_gun_on:
        mount_gun(draft, ships, prize, place, Roll("prize gun", (face,), need=rules.prize_gun_on))
        draft.tell(WoundEvent("prize gun", ship.id, harm.word, place), draft.world.commander_over(ship), ship.id)
