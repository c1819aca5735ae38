"""Damage as a ledger: a ship's condition is her card plus her entries."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from campaign.core.dice import Roll

Fate = Literal["afloat", "sunk", "interned"]
PartKind = str
"""`hull`, or one that the rule set names in its order of repair."""
EntryKind = Literal["part", "fate", "flag", "crew"]
"""A change to a part of her card, to her fate or to her side, or a roll for her crew."""
Place = Literal["fore", "midships", "aft", "port", "starboard"]
Damage = Mapping[str, int]
"""Points lost, by the name of the part. A sound part is left out."""

HULL = "hull"
FATE: EntryKind = "fate"
FLAG: EntryKind = "flag"
CREW: EntryKind = "crew"


class Part(NamedTuple):
    """Something that takes lasting damage, and how many points of it she has when sound."""

    name: str
    kind: PartKind
    size: int
    place: Place | None = None
    """Where it stands, on a card that is seen from above."""
    label: str = ""
    """What a printed card calls it, if its name does not say enough."""


@dataclass(frozen=True, slots=True)
class Entry:
    ship: str
    date: datetime.date
    part: str
    """Blank unless its kind is `part`."""
    change: int
    cause: str
    place: str = ""
    becomes: str = ""
    """Her new fate in a `fate` entry or one that refloats her, and her new side in a `flag` entry."""
    attacker: str | None = None
    battery: str = ""
    range: str = ""
    rolls: tuple[Roll, ...] = ()
    engagement: int | None = None
    step: int | None = None
    note: str = ""
    corrects: int | None = None
    """The id of the original entry, whose place in the ledger this one takes."""
    id: int = 0
    kind: EntryKind = "part"

    @classmethod
    def of_kind(cls, kind: EntryKind, ship: str, day: datetime.date, cause: str, place: str, becomes: str) -> "Entry":
        """One that changes no part."""
        return cls(ship, day, "", 0, cause, place, becomes=becomes, kind=kind)


@dataclass(frozen=True, slots=True)
class Condition:
    side: str
    damage: Damage = field(default_factory=dict)
    fate: Fate = "afloat"


class Line(NamedTuple):
    """A live entry, with what it really did and the entries that it has superseded."""

    entry: Entry
    effect: int
    after: Condition
    superseded: tuple[Entry, ...] = ()


def enter(condition: Condition, entry: Entry, parts: Sequence[Part]) -> Line:
    """Apply one entry. A part is held between nothing and her card.

    She is sunk exactly when she has no hull, so an entry that says so only tells of it, and a correction to the fatal
    hit brings her back. Nothing changes a wreck but a hull entry that refloats her.
    """
    if entry.kind == FLAG:
        return Line(entry, 0, replace(condition, side=entry.becomes or condition.side))
    if condition.fate == "sunk" and (entry.part, entry.becomes) != (HULL, "afloat"):
        return Line(entry, 0, condition)
    if entry.kind == FATE and entry.becomes in ("afloat", "interned"):
        return Line(entry, 0, replace(condition, fate=cast(Fate, entry.becomes)))
    if not (size := next((part.size for part in parts if part.name == entry.part), 0)):
        return Line(entry, 0, condition)
    before = condition.damage.get(entry.part, 0)
    after = min(size, max(0, before - entry.change))
    damage = {part: lost for part, lost in {**condition.damage, entry.part: after}.items() if lost}
    fate: Fate = "interned" if condition.fate == "interned" else "afloat"
    return Line(
        entry,
        before - after,
        Condition(condition.side, damage, "sunk" if entry.part == HULL and after == size else fate),
    )


def fold(side: str, entries: Iterable[Entry], parts: Sequence[Part]) -> list[Line]:
    """Her history in date order, from her entries in the order in which they were written."""
    versions: dict[int, list[Entry]] = {}
    for unsaved, entry in enumerate(entries, 1):
        versions.setdefault(entry.corrects or entry.id or -unsaved, []).append(entry)
    lines = []
    condition = Condition(side)
    for *superseded, entry in sorted(versions.values(), key=lambda chain: chain[-1].date):
        lines.append(enter(condition, entry, parts)._replace(superseded=tuple(superseded)))
        condition = lines[-1].after
    return lines
