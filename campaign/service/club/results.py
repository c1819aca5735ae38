"""Results typed from the table, corrections, and refloating."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from campaign.core.errors import Illegal, Unknown
from campaign.core.figures import show_date
from campaign.core.ledger import FATE, FLAG, HULL, SCAR, WOUND, Condition, Entry, Line, Place, Tail, fold
from campaign.core.names import clean_name, clean_text, counted, listed
from campaign.play.turn_loop import run_on
from campaign.service.club.sightings import correct_sightings
from campaign.service.home.umpire import require_umpire
from campaign.service.readers import readers_in_words
from campaign.service.session import Pending, Session
from campaign.theatre.battles import results
from campaign.theatre.battles.engagements import outcome
from campaign.theatre.battles.result_text import TypedResult
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.model.records import UMPIRE, Engagement, Ship
from campaign.theatre.model.standing import notes
from campaign.theatre.model.standing.wounds import as_she_was
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.world import World
from campaign.theatre.roster.columns import CLEARED
from campaign.theatre.roster.condition import Setting, differences, set_condition
from campaign.theatre.roster.editing import require_free
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.roster.open_campaign import set_calendar
from campaign.theatre.turn.meetings.aftermath import after_battle, foresee_landing

DAYS_A_YEAR = 365


class Proposal(NamedTuple):
    """An action that is shown before it is saved with `accept`."""

    pending: Pending
    changes: list[str]
    conflicts: list[str]
    ended: Engagement | None = None
    doubts: Sequence[str] = ()
    """What could have happened, but is more likely a slip."""
    warnings: Sequence[str] = ()
    """Where what is saved is not just what was typed. It needs no consent."""


class _Past:
    """The saved ledgers from a day on, each read at most once, and only if an entry goes in before its end."""

    def __init__(self, session: Session, since: date = date.min) -> None:
        self._world, self._archive, self._since = session.world, session.archive, since
        self.ledger, self.lines = cache(self._ledger), cache(self._lines)

    def _ledger(self, ship_id: str) -> Tail:
        if self._world.rules.template:
            # An older row of hers may have been folded over other columns.
            return Tail(self._archive.ledger(ship_id))
        return self._archive.ledger_since(self._world.ships[ship_id], self._since, self._world.rules)

    def _lines(self, ship_id: str) -> list[Line]:
        ship, (entries, brought_forward) = self._world.ships[ship_id], self.ledger(ship_id)
        return fold(ship.first_side, entries, self._world.rules.parts(ship.card), brought_forward)

    def ship_on(self, ship_id: str, day: date) -> Ship:
        ship = self._world.ships[ship_id]
        return (
            ship if day >= (ship.last_entry or day) else as_she_was(self._world.rules, ship, self.lines(ship_id), day)
        )


def require_amendable(session: Session) -> None:
    require_umpire(session)
    if session.world.is_charted and session.world.turn_state.phase != "over":
        require_orders_phase(session.world)


def _propose(
    session: Session, past: _Past, pending: Pending, ships: list[str], ended: Engagement | None = None
) -> Proposal:
    draft, changes, unchanged, conflicts = pending.draft, [], [], []
    view = session.view()
    for ship in ships:
        if not ended and _may_conflict(session.world, draft, ship):
            conflicts += _fresh_conflicts(session, past, draft, ship)
        old, new = session.world.ships[ship], draft.world.ships[ship]
        if words := differences(draft.world, old, new) + _cleared(draft, old):
            changes.append(f"{view.full_name(old) if view.known(ship) else old.name}: {', '.join(words)}")
        else:
            unchanged.append(old.name)
    if unchanged:
        changes.append(f"{listed(unchanged) if len(unchanged) < 4 else counted(len(unchanged), 'ship')}: no change")
    return Proposal(pending, changes, conflicts, ended)


def _cleared(draft: Draft, ship: Ship) -> list[str]:
    names = {e.part for e in draft.written if isinstance(e, Entry) and (e.ship, e.cause) == (ship.id, CLEARED)}
    return [f"{part.spoken} cleared afterwards" for part in draft.world.rules.parts(ship.card) if part.name in names]


def _may_conflict(world: World, draft: Draft, ship_id: str) -> bool:
    """Only a change to her past can, or a loss or a capture that is dated before today."""
    old, new = world.ships[ship_id], draft.world.ships[ship_id]
    lost_earlier = (old.fate, old.side) != (new.fate, new.side) and new.last_entry != world.state.date
    return ship_id in draft.unsettled or lost_earlier


def _turning_points(ship: Ship, lines: list[Line]) -> list[Line]:
    """The lines at which her fate or her side changed."""
    states = pairwise([Condition(ship.first_side), *(line.after for line in lines)])
    return [line for line, (a, b) in zip(lines, states, strict=True) if (a.fate, a.side) != (b.fate, b.side)]


def _fresh_conflicts(session: Session, past: _Past, draft: Draft, ship_id: str) -> list[str]:
    """Later doings that her ledger now makes impossible, and did not before."""
    ship, old, new = session.world.ships[ship_id], past.lines(ship_id), draft.refold(ship_id, *past.ledger(ship_id))
    was, now = _turning_points(ship, old), _turning_points(ship, new)
    same = [(line.entry, line.after.fate) for line in was] == [(line.entry, line.after.fate) for line in now]
    battles = [] if same else session.archive.fought_by(ship_id)
    known = {*_impossible_battles(session.world, ship, was, battles), *_wasted_entries(ship, old)}
    found = (*_impossible_battles(session.world, ship, now, battles), *_wasted_entries(ship, new))
    return [conflict for conflict in found if conflict not in known]


def _impossible_battles(
    world: World, ship: Ship, turning_points: list[Line], battles: list[Engagement]
) -> Iterator[str]:
    for battle in battles:
        earlier = [
            line
            for line in turning_points
            if (line.entry.date, line.entry.engagement or 10**9) < (battle.date, battle.id)
        ]
        state = earlier[-1].after if earlier else Condition(ship.first_side)
        side = next(battle.setup.sides[one.side] for one in battle.setup.ships if one.id == ship.id)
        fought = f"on {show_date(battle.date)}."
        if state.fate != "afloat":
            *_, loss = takewhile(lambda line: line.after.fate != "afloat", reversed(earlier))
            yield f"{ship.name} would be {state.fate} on {show_date(loss.entry.date)}, yet she fought {fought}"
        elif state.side != side.id and (owner := world.sides.get(state.side)):
            yield f"{ship.name} would belong to {owner.name}, yet she fought for {side.name} {fought}"


def _wasted_entries(ship: Ship, lines: list[Line]) -> Iterator[str]:
    for before, (entry, _, after, *_) in pairwise(lines):
        if before.after.fate == after.fate == "sunk" and entry.change and entry.engagement is None:
            yield f"{ship.name} would be sunk by {show_date(entry.date)}, so this would not count: {entry.cause}."


def _too_early(session: Session, ships: list[str], day: date | None) -> list[str]:
    """A club may enter last season's battles, but a date long before anything else is more likely a slip."""
    known = [session.world.ships[ship].joined for ship in ships]
    if day and (min(known, default=day) - day).days >= DAYS_A_YEAR:
        known += [entry.date for ship in ships for entry in session.archive.ledger(ship)]
    if not day or (years := (min(known) - day).days // DAYS_A_YEAR) < 1:
        return []
    first = f"the first date on record for {'her' if len(ships) == 1 else 'them'}, {show_date(min(known))}"
    return [f"{show_date(day)} is {counted(years, 'year')} before {first}. Is the year right?"]


def _blows_between_friends(session: Session, past: _Past, result: TypedResult) -> Iterator[str]:
    day = result.day or session.world.state.date
    for one in result.ships:
        if one.attacker:
            ship, attacker = past.ship_on(one.ship, day), past.ship_on(one.attacker, day)
            if ship.side == attacker.side:
                yield f"{attacker.name} is on the same side as {ship.name}, so this counts as an accident."


def _warnings(session: Session, past: _Past, result: TypedResult) -> Iterator[str]:
    world = session.world
    if (day := result.day or world.state.date) > world.state.date:
        yield f"This moves the date on from {show_date(world.state.date)} to {show_date(day)}, and mends nothing."
    for one in result.ships:
        ship = past.ship_on(one.ship, day)
        if ship.docked and not result.day and (one.attacker or any(sign == "-" for sign, _ in one.changes.values())):
            yield f"{ship.name} is in dock, and stays there."
        if one.captain:
            yield f"Captain {ship.captain} is {one.captain}."
        if one.attacker and one.seconds:
            names = session.view().names
            others = listed(names[key] for key in one.seconds)
            yield f"The damage to {names[one.ship]} is put down to {names[one.attacker]}, with {others} in the action."


def propose_result(
    session: Session, result: TypedResult, readers: notes.Readers | None = None, is_previewed: bool = False
) -> Proposal:
    """Where it is seen before it is saved, a later date moves an open campaign on, and overkill is only a warning."""
    past = _Past(session, result.day or session.world.state.date)
    proposal = _propose_result(session, past, result, readers, is_previewed)
    if result.note:
        whom = notes.its_writer_alone(session.world) if readers is None else readers
        proposal.changes.append(f"The note is for {readers_in_words(session.view(), whom)}.")
    warnings, day = list(_warnings(session, past, result)), result.day or session.world.state.date
    for one in result.ships:
        overkill = results.overkill(session.world, past.ship_on(one.ship, day), one)
        (warnings if is_previewed else proposal.conflicts).extend(overkill)
    return proposal._replace(doubts=list(_blows_between_friends(session, past, result)), warnings=warnings)


def _propose_result(
    session: Session, past: _Past, result: TypedResult, readers: notes.Readers | None, is_previewed: bool
) -> Proposal:
    pending, named = session.begin("enter a table result"), [one.ship for one in result.ships]
    if not (battle := results.battle_of(session.world, result)):
        require_amendable(session)
        state, day = session.world.state, result.day or session.world.state.date
        if is_previewed and day > state.date and not session.world.is_charted:
            set_calendar(pending.draft, day, state.days_a_turn, state.dock_rate)
        results.enter_alone(pending.draft, result, past.ship_on, readers)
        proposal = _propose(session, past, pending, named)
        proposal.conflicts.extend(_too_early(session, named, result.day))
        if (years := (day - state.date).days // DAYS_A_YEAR) > 0:
            proposal.conflicts.append(f"{show_date(day)} is {counted(years, 'year')} from now. Is the year right?")
        return proposal
    ended = results.enter_for_battle(pending.draft, result, battle, readers)
    proposal = _propose(session, past, pending, [ship.id for ship in battle.setup.ships], ended)
    proposal.changes.append(f"This ends {battle.title}. {outcome(ended)}.")
    if session.world.is_charted:
        proposal.changes.extend(foresee_landing(pending.draft.world, ended))
    if any(event.change for step in session.archive.steps(battle.id) for event in step.events):
        proposal.changes.append("It replaces the damage done on screen, so give the whole battle's.")
    return proposal


def propose_correction(
    session: Session,
    ship_id: str,
    entry_id: int,
    change: int | None = None,
    day: date | None = None,
    place: str | None = None,
    attacker: str | None = None,
    note: str | None = None,
    strike_out: bool = False,
    wound: str | None = None,
    spot: Place | Literal[""] | None = None,
    readers: notes.Readers | None = None,
) -> Proposal:
    """Supersede an entry. Whatever is not given stays as it was. An attacker or a spot of "" is none."""
    require_amendable(session)
    world, ship = session.world, session.world.ships[ship_id]
    require_free(world, ship, "have her history corrected")
    past = _Past(session)
    old = next((line.entry for line in past.lines(ship_id) if line.entry.id == entry_id), None)
    if old is None:
        raise Unknown(f"{ship.name} has no such entry.")
    if day and day > world.state.date:
        raise Illegal(f"{show_date(day)} is still to come.")
    if old.kind == FLAG and ship.role == "fort":
        raise Illegal("A fort goes only with its station.", "Hand the station back with an event.")
    if old.kind == FATE and old.becomes == "sunk" and strike_out:
        raise Illegal("She sank because she had no hull left.", "Correct the last hit, or refloat her.")
    cause = _cause_for(world, old, wound) if wound and wound != old.part else old.cause
    if old.refit:
        _require_refit_in_order(past.lines(ship_id), old, day or old.date, strike_out)
    if old.becomes == SCAR and (change or 0) < 0:
        raise Illegal("A patch cannot do damage.", "Strike it out with 0.")
    new = replace(
        old,
        change=0 if strike_out else old.change if change is None else change,
        becomes="" if strike_out and old.kind in (FATE, FLAG) else old.becomes,
        part=wound or old.part,
        cause=cause,
        spot=old.spot if spot is None else spot or None,
        date=day or old.date,
        place=old.place if place is None else place.strip() and clean_name(place, "A place"),
        attacker=old.attacker if attacker is None else attacker or None,
        note=old.note if note is None else clean_text(note),
    )
    if new == old:
        raise Illegal("That changes nothing.")
    pending = session.begin(f"correct the history of {ship.name}")
    if new.note != old.note:
        new = replace(new, note_number=notes.write(pending.draft, new.note, readers))
    pending.draft.enter(replace(new, corrects=old.corrects or old.id, id=0))
    if world.is_charted:
        pending.draft.tell(f"The umpire corrects an entry of {show_date(old.date)} for {ship.name}", UMPIRE, ship_id)
    proposal = _propose(session, past, pending, [ship_id])
    proposal.conflicts.extend(_too_early(session, [ship_id], day if day != old.date else None))
    was, now = past.lines(ship_id), pending.draft.refold(ship_id, *past.ledger(ship_id))
    correct_sightings(pending.draft, ship_id, was, now)
    if (spare := _idle_repairs(now) - _idle_repairs(was)) > 0 and old.change < 0 and now[-1].after.damage:
        proposal.changes.append(
            f"{counted(spare, 'point')} of her later repairs would have had nothing to mend."
            " To use that on other damage, type a result with a + for it."
        )
    if old.engagement and (battle := session.archive.engagement(old.engagement)):
        proposal.changes.append(f"The verdict of {battle.title} stands, unless you correct that too.")
    return proposal


def _idle_repairs(lines: Sequence[Line]) -> int:
    repairs = (line for line in lines if line.entry.change > 0 and line.entry.cause != CLEARED)
    return sum(line.entry.change - line.effect for line in repairs if line.after.fate != "sunk")


def _cause_for(world: World, old: Entry, wound: str) -> str:
    """Of an entry that is to be about another wound."""
    names = {
        one.key: one.name for one in (world.wound_rules.open_in({wound: 1, old.part: 1}) if world.wound_rules else ())
    }
    if old.kind != WOUND or wound not in names:
        raise Illegal("Only a wound that is not on her card can be changed for another.")
    return old.cause if old.cause == results.CAUSE else names[wound]


def _require_refit_in_order(lines: list[Line], refit: Entry, day: date, strike_out: bool) -> None:
    if strike_out:
        raise Illegal("A refit cannot be struck out.", "Edit her card again, or undo.")
    refits = [line.entry for line in lines if line.entry.refit]
    moved = sorted(refits, key=lambda entry: (day if entry == refit else entry.date, entry.corrects or entry.id))
    if moved != refits:
        raise Illegal("That would take it past another refit of hers.", "Give a date between the two.")


def accept(session: Session, proposal: Proposal) -> None:
    pending = proposal.pending
    if proposal.ended and session.world.is_charted:
        after_battle(pending.draft, proposal.ended)
        run_on(pending.draft, steps_of=session.archive.steps)
        pending = pending._replace(info=pending.info._replace(reveals=True))
    session.commit(pending)


def refloat(session: Session, ship_id: str, hull: int) -> None:
    """Bring back a ship that is sunk or interned, ready for use at once."""
    require_amendable(session)
    world, ship = session.world, session.world.ships[ship_id]
    if ship.fate == "afloat":
        raise Illegal(f"{ship.name} is afloat already.")
    if not 1 <= hull <= world.rules.hull(ship.card):
        raise Illegal(f"{ship.name} can have from 1 to {world.rules.hull(ship.card)} hull.")
    with session.act(f"refloat {ship.name}") as draft:
        set_condition(
            draft, ship_id, Setting({HULL: hull}, "afloat"), Entry(ship_id, world.state.date, "", 0, "released")
        )
        if world.is_charted and not world.squadron(ship.fleet) and ship.role != "fort":
            draft.put(replace(world.fleets[ship.fleet], harbour=None, order=Order(), port_turns=0))
        draft.tell(ShipEvent("refloated", (ship_id,)), ship=ship_id)
