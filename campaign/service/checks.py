"""Checking a save against itself."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.core.ledger import FATE, FLAG, Condition, Entry, fold
from campaign.rules.ruleset import battle_for
from campaign.service.battle import battles
from campaign.service.session import Session
from campaign.theatre.battles.results import TYPED
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.world import World

FAULTS_NAMED = 20


def require_sound(session: Session) -> None:
    if faults := check_save(session):
        raise session.save.database.damaged("".join(f"\n{fault}" for fault in faults[:FAULTS_NAMED]) + "\n")


def check_save(session: Session) -> list[str]:
    """Everything that is wrong with a save that opens. Reading all of its past finds any row that cannot be read."""
    with session.kept_open():
        return _check_all(session)


def _check_all(session: Session) -> list[str]:
    archive, world = session.archive, session.world
    if faults := archive.faults():
        return faults
    ledgers, finished = archive.ledgers(), archive.finished(earlier_too=True)
    faults += _check_roster(world, ledgers)
    faults += _check_references(session, ledgers, {engagement.id for engagement in finished})
    for engagement in world.engagements.values():
        battles.load(session, engagement.id)
    for engagement in finished:
        faults += _check_result(session, engagement, ledgers)
    return faults


def _check_references(session: Session, ledgers: Mapping[str, Sequence[Entry]], finished: set[int]) -> Iterator[str]:
    archive, world = session.archive, session.world
    entries, news = [entry for ledger in ledgers.values() for entry in ledger], session.worded(archive.news(None))
    if {entry.ship for entry in entries} - archive.ships_ever():
        yield "There is a ledger for a ship that is not there."
    ended = {entry.engagement for entry in entries} | {item.engagement for item in news if item.kind == "battle"}
    if ended - {None, *finished}:
        yield "A ledger or the news tells of a battle that is not there."
    if archive.count_finished() != len(archive.finished()):
        yield "The news does not tell of each battle once."
    places = {
        area for track_point in archive.tracks() for ships in track_point.areas.values() for area in ships.values()
    }
    if places - set(world.chart.areas if world.is_charted else ()):
        yield "A track passes through a place that is not on the chart."


def _check_roster(world: World, ledgers: Mapping[str, Sequence[Entry]]) -> Iterator[str]:
    for ship in world.ships.values():
        lines = fold(ship.first_side, ledgers.get(ship.id, ()), world.rules.parts(ship.card))
        due = lines[-1].after if lines else Condition(ship.first_side)
        if ship.condition != (due if due.side in world.sides else replace(due, side=ship.side)):
            yield f"{ship.name}: the roster has {_words(ship.condition)}, but her ledger gives {_words(due)}."
        if ship.role == "fort" and not ((at := world.fleets[ship.fleet].harbour) and world.holder(at) == ship.side):
            yield f"{ship.name} is not at a station of its own side."


def _words(condition: Condition) -> str:
    lost = ", ".join(f"{part} -{points}" for part, points in condition.damage.items()) or "no damage"
    lost += "".join(f", {scar} patched" for scar in condition.scars)
    return f"{lost} ({condition.fate}, {condition.side})"


def _check_result(session: Session, engagement: Engagement, ledgers: Mapping[str, Sequence[Entry]]) -> Iterator[str]:
    """What a battle first wrote in each ledger must lead from her start to its stored end. Corrections come on top."""
    steps = session.archive.steps(engagement.id)
    battle = battle_for(session.world.rules, engagement.setup)
    if len(engagement.standings) != len(engagement.setup.ships):
        yield f"{engagement.title}: its result does not fit its ships."
        return
    if not steps and not (*engagement.overruled, engagement.result)[0].endswith(TYPED):
        yield f"{engagement.title} was fought on screen, but its steps are not there."
    fought_out = steps and battle.verdict(steps[-1].position)
    if fought_out and [s.damage for s in battle.standings(steps[-1].position)] != [
        s.damage for s in engagement.standings
    ]:
        yield f"{engagement.title}: its result is not its last position."
    for ship, end in zip(engagement.setup.ships, engagement.standings, strict=True):
        entries = [e for e in ledgers.get(ship.id, ()) if e.engagement == engagement.id and not e.corrects]
        if any((entry.step or 0) > len(steps) for entry in entries):
            yield f"{ship.name}: her ledger tells of steps that {engagement.title} does not have."
        damage = Counter(ship.damage)
        for entry in entries:
            damage[entry.part] -= entry.change
        sunk = any(entry.kind == FATE and entry.becomes == "sunk" for entry in entries)
        taken = any(entry.kind == FLAG for entry in entries)
        lost = {part: points for part, points in damage.items() if points}
        if (lost, sunk, taken) != (end.damage, end.fate == "sunk", end.fate == "captured"):
            yield f"{ship.name}: her ledger does not match the end of {engagement.title}."
