"""Checking a save against itself."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from campaign.core.ledger import FATE, FLAG, Condition, Entry, fold
from campaign.service import battles
from campaign.service.session import Session
from campaign.theatre.records import Engagement
from campaign.theatre.world import World


def check_save(session: Session) -> list[str]:
    """Everything that is wrong with a save."""
    archive, world = session.archive, session.world
    if faults := archive.faults():
        return faults
    ledgers = archive.ledgers()
    faults += _check_roster(world, ledgers)
    for engagement in archive.finished():
        faults += _check_result(session, engagement, ledgers)
    for engagement in world.engagements.values():
        battles.load(session, engagement.id)
    return faults


def _check_roster(world: World, ledgers: Mapping[str, Sequence[Entry]]) -> Iterator[str]:
    for ship in world.ships.values():
        lines = fold(ship.first_side, ledgers.get(ship.id, ()), world.rules.parts(ship.card))
        due = lines[-1].after if lines else Condition(ship.first_side)
        if (due.damage, due.fate) != (ship.damage, ship.fate) or (due.side != ship.side and due.side in world.sides):
            yield f"{ship.name}: the roster has {_words(ship.condition)}, but her ledger gives {_words(due)}."
        if ship.fleet not in world.fleets or world.fleets[ship.fleet].side != ship.side:
            yield f"{ship.name} is in no fleet of her own side."
        elif ship.role == "fort" and not ((at := world.fleets[ship.fleet].harbour) and world.holder(at) == ship.side):
            yield f"{ship.name} is not at a station of its own side."


def _words(condition: Condition) -> str:
    lost = ", ".join(f"{part} -{points}" for part, points in condition.damage.items()) or "no damage"
    return f"{lost} ({condition.fate}, {condition.side})"


def _check_result(session: Session, engagement: Engagement, ledgers: Mapping[str, Sequence[Entry]]) -> Iterator[str]:
    """What a battle first wrote in each ledger must lead from her start to its stored end. Corrections come on top."""
    steps = session.archive.steps(engagement.id)
    battle = session.world.rules.begin(engagement.setup)
    fought_out = steps and battle.verdict(steps[-1].position)
    if fought_out and [s.damage for s in battle.standings(steps[-1].position)] != [
        s.damage for s in engagement.standings
    ]:
        yield f"{engagement.title}: its result is not its last position."
    for ship, end in zip(engagement.setup.ships, engagement.standings, strict=True):
        entries = [e for e in ledgers.get(ship.id, ()) if e.engagement == engagement.id and not e.corrects]
        damage = Counter(ship.damage)
        for entry in entries:
            damage[entry.part] -= entry.change
        sunk = any(entry.part == FATE and entry.becomes == "sunk" for entry in entries)
        taken = any(entry.part == FLAG for entry in entries)
        lost = {part: points for part, points in damage.items() if points}
        if (lost, sunk, taken) != (end.damage, end.fate == "sunk", end.fate == "captured"):
            yield f"{ship.name}: her ledger does not match the end of {engagement.title}."
