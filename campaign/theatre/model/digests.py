"""Battles and ledgers in brief. A long service record is read from these, which cost far less than the records."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from campaign.core.ledger import FLAG, HULL, Entry, Line
from campaign.rules.battle import Standing

Occasion = int | tuple[date, str]
"""An engagement, or the day and place of a result that had none."""


def occasion(entry: Entry) -> Occasion:
    return entry.engagement or (entry.date, entry.place)


class Meeting(NamedTuple):
    """An engagement that is over."""

    id: int
    date: date
    place: str
    winner: str | None
    ships: Sequence[tuple[str, str]]
    """Each with her side."""
    standings: Sequence[Standing]
    turns: int
    """0 unless it was fought to an end on screen."""
    mission: int | None = None


class TableResults(NamedTuple):
    """Enough to count every ship's actions that had no battle. Each is known by its day, as stored, and its place."""

    harm: list[tuple[tuple[str, str], str, str | None]]
    """Who was hurt or taken, and who hit her."""
    named: list[tuple[tuple[str, str], list[str]]]
    """The ships of each typed result."""
    flags: list[tuple[str, str, str]]
    """Oldest first: a ship, a day, and the side to which she went."""


class Toll(NamedTuple):
    """What one occasion cost a ship, as one enemy of hers would count it."""

    ship: str
    occasion: Occasion
    dealt: int
    """The hull that this enemy took from her."""
    hit: bool
    """This enemy hurt her, in any part."""
    last_attacker: str | None
    sunk: bool
    taken: bool
    wounds: tuple[tuple[str, int], ...] = ()
    """Each blow of this enemy's that was not to her hull: the part and the points, sorted."""


def tolls(lines: Iterable[Line], enemy: str) -> Iterator[Toll]:
    """From her whole ledger. Where nothing in it has been corrected, `Archive.tolls` finds the same more quickly."""
    groups: dict[Occasion, list[Line]] = {}
    for line in lines:
        if line.effect < 0 or (line.entry.kind == FLAG and line.entry.becomes):
            groups.setdefault(occasion(line.entry), []).append(line)
    for when, harm in groups.items():
        hull = [line for line in harm if line.entry.part == HULL]
        hers = [line for line in harm if line.entry.attacker == enemy and line.effect < 0]
        yield Toll(
            ship=harm[0].entry.ship,
            occasion=when,
            dealt=-sum(line.effect for line in hull if line.entry.attacker == enemy),
            hit=any(line.entry.attacker == enemy for line in harm),
            last_attacker=next((line.entry.attacker for line in reversed(hull) if line.entry.attacker), None),
            sunk=any(line.after.fate == "sunk" for line in hull),
            taken=any(line.entry.kind == FLAG for line in harm),
            wounds=tuple(sorted((line.entry.part, -line.effect) for line in hers if line.entry.part != HULL)),
        )
