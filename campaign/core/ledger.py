"""Damage as a ledger: a ship's condition is her card plus her entries."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from campaign.core.dice import Roll

Fate = Literal["afloat", "sunk", "interned"]
PartKind = str
"""`hull`, or one that the rule set names in its order of repair."""
EntryKind = Literal["part", "wound", "refit", "fate", "flag", "crew"]
"""A change to a part of her card, a wound that is not on it, a new card, a new fate or side, or a roll for her crew."""
Place = Literal["fore", "midships", "aft", "port", "starboard"]
Nature = Literal["", "stores", "count"]
"""Stores are spent and not hit. A count, such as fires, rises as she is hurt."""
Damage = Mapping[str, int]
"""Points lost, by the name of the part, and 1 for each open wound that is no part. What is sound is left out."""

HULL = "hull"
FATE: EntryKind = "fate"
FLAG: EntryKind = "flag"
CREW: EntryKind = "crew"
WOUND: EntryKind = "wound"
REFIT: EntryKind = "refit"
SCAR = "scar"
"""What a wound becomes in the entry that patches it."""


class Part(NamedTuple):
    """Something that takes lasting damage, and how many points of it she has when sound."""

    name: str
    kind: PartKind
    size: int
    place: Place | None = None
    """Where it stands, on a card that is seen from above."""
    label: str = ""
    """What a printed card calls it, if its name does not say enough."""
    column: str = ""
    """The key of its column, if it is a club's own track. Its label is then the club's heading."""
    nature: Nature = ""

    @property
    def counts_up(self) -> bool:
        """It is shown as what she has lost, and not as what she has left."""
        return self.nature == "count"

    @property
    def word(self) -> str:
        """What a person types for it, and a script is told."""
        return self.label.lower() if self.column else self.name

    @property
    def spoken(self) -> str:
        """As it stands in a sentence: "crew", but "A turret" and "AA guns"."""
        is_a_plain_word = len(first := self.label.partition(" ")[0]) > 1 and first.istitle()
        return self.word if is_a_plain_word or not self.column else self.label

    def reading(self, lost: int) -> int:
        return lost if self.counts_up else self.size - lost

    def shown(self, change: int) -> int:
        """A change in her ledger as people see it, or the other way about."""
        return -change if self.counts_up else change

    def state(self, lost: int) -> str:
        """Such as "14/25" or, for a count, "2"."""
        return str(lost) if self.counts_up else f"{self.size - lost}/{self.size}"


@dataclass(frozen=True, slots=True)
class Refit:
    """The card that she gave up, as its rule set writes it, and the parts that it had."""

    old_card: Mapping[str, str]
    old_parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    ship: str
    date: datetime.date
    part: str
    """Blank unless its kind is `part` or `wound`."""
    change: int
    cause: str
    place: str = ""
    becomes: str = ""
    """Her new fate in a `fate` entry or one that refloats her, her new side in a `flag` one, `scar` in a patch."""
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
    spot: Place | None = None
    """Where on her the hit landed, if that is known."""
    refit: Refit | None = None
    note_number: int = 0
    """By which its note's readers are kept. With 0, whoever sees the entry may read it."""

    @classmethod
    def of_kind(cls, kind: EntryKind, ship: str, day: datetime.date, cause: str, place: str, becomes: str) -> "Entry":
        """One that changes no part."""
        return cls(ship, day, "", 0, cause, place, becomes=becomes, kind=kind)


@dataclass(frozen=True, slots=True)
class Condition:
    side: str
    damage: Damage = field(default_factory=dict)
    fate: Fate = "afloat"
    scars: tuple[str, ...] = ()
    """The wounds that are patched."""


class Line(NamedTuple):
    """A live entry, with what it really did and the entries that it has superseded."""

    entry: Entry
    effect: int
    after: Condition
    superseded: tuple[Entry, ...] = ()
    reopens: bool = False
    """It opened a wound that had been patched."""
    parts: Sequence[Part] = ()
    """Those of the card that she then had, in a line of a whole ledger."""

    @property
    def part(self) -> Part | None:
        return next((part for part in self.parts if part.name == self.entry.part), None)

    @property
    def changes_the_hull(self) -> bool:
        """A club chose another column for it, which is no secret."""
        return bool(self.entry.refit and self.parts and self.entry.refit.old_parts[0].column != self.parts[0].column)

    @property
    def is_of_stores(self) -> bool:
        return self.entry.part != HULL and (part := self.part) is not None and part.nature == "stores"


def is_corrected(line: Line) -> bool:
    """What it did, or who did it, is not as it was first written. A new note or place does not count."""
    now, first = line.entry, line.superseded[0] if line.superseded else line.entry
    return (now.part, now.change, now.becomes, now.attacker) != (
        first.part,
        first.change,
        first.becomes,
        first.attacker,
    )


class Tail(NamedTuple):
    """The end of a ledger in the order written, or the whole of it if nothing is brought forward."""

    entries: Sequence[Entry]
    brought_forward: Line | None = None
    """It stands for every line before these."""


def enter(condition: Condition, entry: Entry, parts: Sequence[Part]) -> Line:
    """Apply one entry. A part is held between nothing and her card.

    She is sunk exactly when she has no hull, so an entry that says so only tells of it, and a correction to the fatal
    hit brings her back. Nothing changes a wreck but a hull entry that refloats her.
    """
    if entry.kind == FLAG:
        return Line(entry, 0, replace(condition, side=entry.becomes or condition.side))
    if entry.refit:
        return Line(entry, 0, replace(condition, damage=_refitted(condition.damage, entry.refit.old_parts, parts)))
    if condition.fate == "sunk" and (entry.part, entry.becomes) != (HULL, "afloat"):
        return Line(entry, 0, condition)
    if entry.kind == FATE and entry.becomes in ("afloat", "interned"):
        return Line(entry, 0, replace(condition, fate=cast(Fate, entry.becomes)))
    size = 1 if entry.kind == WOUND else next((part.size for part in parts if part.name == entry.part), 0)
    if not size:
        return Line(entry, 0, condition)
    before = condition.damage.get(entry.part, 0)
    after = min(size, max(0, before - entry.change))
    damage = {part: lost for part, lost in {**condition.damage, entry.part: after}.items() if lost}
    fate: Fate = "interned" if condition.fate == "interned" else "afloat"
    if entry.part == HULL and after == size:
        fate = "sunk"
    now = Condition(condition.side, damage, fate, _scars(condition.scars, entry, before - after))
    return Line(entry, before - after, now, reopens=after > before and entry.part in condition.scars)


def _scars(scars: tuple[str, ...], entry: Entry, effect: int) -> tuple[str, ...]:
    """A patch leaves one, if there was a wound to patch. Any other change to that part does away with it."""
    if entry.becomes == SCAR:
        return tuple(sorted({*scars, entry.part})) if effect > 0 else scars
    return tuple(scar for scar in scars if scar != entry.part) if scars and entry.change else scars


def _refitted(damage: Damage, old: Sequence[Part], new: Sequence[Part]) -> Damage:
    """She keeps her damage. What no longer fits its part goes to those of its kind that have grown: a gun was moved."""
    if old[0].column != new[0].column:
        return with_another_hull(damage, old, new)
    was, now = ({part.name: part.size for part in parts} for parts in (old, new))
    kept = {name: min(lost, now.get(name, 0)) if name in was else lost for name, lost in damage.items()}
    if HULL in damage:
        # A refit never sinks or raises her, whatever a correction has since done to the damage before it.
        kept[HULL] = now[HULL] if damage[HULL] == was[HULL] else min(damage[HULL], now[HULL] - 1)
    moved = Counter[PartKind]()
    for part in old[1:]:
        moved[part.kind] += damage.get(part.name, 0) - kept.get(part.name, 0)
    for part in new[1:]:
        taken = max(0, min(moved[part.kind], part.size - was.get(part.name, 0)))
        kept[part.name] = kept.get(part.name, 0) + taken
        moved[part.kind] -= taken
    return {name: lost for name, lost in kept.items() if lost}


def with_another_hull(damage: Damage, old: Sequence[Part], new: Sequence[Part]) -> Damage:
    """The damage to each of a club's tracks stays with that track. She neither sinks nor rises for it."""
    lost = {part.column: damage.get(part.name, 0) for part in old}
    kept = {part.name: min(part.size, lost.get(part.column, 0)) for part in new}
    kept[HULL] = new[0].size if damage.get(HULL) == old[0].size else min(kept[HULL], new[0].size - 1)
    return {name: points for name, points in kept.items() if points}


def fold(side: str, entries: Iterable[Entry], parts: Sequence[Part], brought_forward: Line | None = None) -> list[Line]:
    """Her history in date order, from her entries in the order in which they were written, and her present parts."""
    versions: dict[int, list[Entry]] = {}
    for unsaved, entry in enumerate(entries, 1):
        versions.setdefault(entry.corrects or entry.id or -unsaved, []).append(entry)
    chains = sorted(versions.values(), key=lambda chain: chain[-1].date)
    cards = iter([*(refit.old_parts for chain in chains if (refit := chain[-1].refit)), parts])
    lines, parts = [brought_forward] if brought_forward else [], next(cards)
    condition = brought_forward.after if brought_forward else Condition(side)
    for *superseded, entry in chains:
        if entry.refit:
            parts = next(cards)
        lines.append(enter(condition, entry, parts)._replace(superseded=tuple(superseded), parts=parts))
        condition = lines[-1].after
    return lines
