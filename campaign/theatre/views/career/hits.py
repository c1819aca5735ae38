"""Her hits, numbered in order, and which of them she still bore at some point in her ledger."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal, NamedTuple

from campaign.core.ledger import HULL, Condition, Line, Place

HitState = Literal["open", "scar", "mended"]
MARKS: dict[HitState, str] = {"open": "{}", "scar": "({})", "mended": "·{}"}


class Hit(NamedTuple):
    number: int
    part: str
    spot: Place | None
    state: HitState
    chosen: bool = False

    @property
    def mark(self) -> str:
        return MARKS[self.state].format(self.number)

    @property
    def has_a_place(self) -> bool:
        """A wound has its own, but a typed result need not say where her hull was hit."""
        return bool(self.spot) or self.part != HULL


def is_hit(line: Line) -> bool:
    """A gale strains her whole hull, and a patch that fails is the old hit over again."""
    entry = line.entry
    is_a_blow = line.effect < 0 and not line.reopens and not line.is_of_stores
    return is_a_blow and bool(entry.part != HULL or entry.attacker or entry.spot)


def hit_numbers(lines: Sequence[Line]) -> dict[int, int]:
    """By the id of the entry."""
    return {line.entry.id: number for number, line in enumerate(filter(is_hit, lines), 1)}


def hits_borne(
    lines: Sequence[Line], numbers: Mapping[int, int], condition: Condition, chosen: Container[int] = ()
) -> list[Hit]:
    """Those that matter most come first. The oldest damage is taken to be the first that was mended."""
    left, scars, hits = dict(condition.damage), set(condition.scars), []
    for line in reversed(lines):
        entry = line.entry
        state: HitState = "open" if left.get(entry.part, 0) > 0 else "scar" if entry.part in scars else "mended"
        if entry.id in numbers:
            hits.append(Hit(numbers[entry.id], entry.part, entry.spot, state, entry.id in chosen))
            scars.discard(entry.part)
        if line.effect < 0 and not line.reopens:
            left[entry.part] = left.get(entry.part, 0) + line.effect
    return sorted(hits, key=lambda hit: (not hit.chosen, hit.state == "mended", hit.part == HULL))
