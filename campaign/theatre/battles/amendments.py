"""A battle that is over, as its ships' ledgers have it since they were corrected."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.core.ledger import FLAG, Condition, Line
from campaign.rules.battle import Standing
from campaign.theatre.model.records import Engagement


def amended(battle: Engagement, ledgers: Mapping[str, Sequence[Line]]) -> Engagement:
    """Given the whole ledger of each ship that has a correction. The verdict stands."""
    ships, ends = list(battle.setup.ships), list(battle.standings)
    for index, ship in enumerate(battle.setup.ships):
        lines = ledgers.get(ship.id, ())
        if places := [number for number, line in enumerate(lines) if line.entry.engagement == battle.id]:
            before = lines[places[0] - 1].after if places[0] else Condition("")
            ships[index] = replace(ship, damage=before.damage)
            ends[index] = _standing(ends[index], [lines[number] for number in places])
    return replace(battle, setup=replace(battle.setup, ships=tuple(ships)), standings=tuple(ends))


def _standing(end: Standing, lines: Sequence[Line]) -> Standing:
    after = lines[-1].after
    if after.fate == "sunk":
        return Standing(after.damage, "sunk", "sunk", present=False)
    is_taken = any(line.entry.kind == FLAG and line.entry.becomes for line in lines)
    if end.fate == "afloat" or is_taken:
        return end._replace(damage=after.damage)
    return Standing(after.damage, "afloat", "")
