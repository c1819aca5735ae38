"""The owner's marking of hits on a damage card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaign.core.dice import Roll
from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.rules.shared.fleet.attack import Arc
from campaign.rules.shared.fleet.position import Lost
from campaign.rules.shared.jutland.card import ENGINE, FLOTATION, TORPEDOES, JutlandCard

# What the commander would give for a box. One of the last in its system is dearer.
PRICES = {FLOTATION: 1.2, "main": 1.0, "secondary": 0.4, "tertiary": 0.2, TORPEDOES: 0.8}


class Hits(NamedTuple):
    """One battery's points, which the target's owner has yet to mark."""

    ship: int
    battery: int
    target: int
    points: int
    range: str
    quarter: Arc
    """Where the firer lies, as the target sees her."""
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class Mark:
    parts: tuple[int, ...]
    """For each point in turn, the part that it goes on."""


class Sheet(NamedTuple):
    """A card, part of the way through being marked."""

    lost: Lost
    last: str = ""
    """The system that took the last point of this ship's attack."""
    taken: int = 0
    """The points that she has marked in this battle."""


class Marker:
    """The rules for marking one battery's hits. As it stands, any point may go on any gun or flotation box."""

    reminder = ""
    """A rule that bears on these hits, and that the player might not expect."""

    def __init__(self, card: JutlandCard, hits: Hits, start: Sheet, exempt: Iterable[str] = ()) -> None:
        self.card, self.hits, self.start = card, hits, start
        self._exempt = {ENGINE, *exempt}

    def forbids(self, sheet: Sheet, part: int) -> str:
        """The rule against putting the next point there, if there is one."""
        system, marked = self.card.systems[part], self.card.parts[part]
        if system in self._exempt:
            return f"Hits do not go on her {system}"
        return f"Her {marked.name} has no box left" if sheet.lost[part] == marked.size else ""

    def boxes(self, part: int) -> int:
        """How many a point marks there."""
        return 1

    def open_parts(self, sheet: Sheet) -> list[int]:
        return [part for part in range(len(self.card.parts)) if not self.forbids(sheet, part)]

    @property
    def leaves_no_choice(self) -> bool:
        return not any(self.card.left(self.start.lost, system) for system in set(self.card.weapons) - self._exempt)

    def marked(self, sheet: Sheet, part: int) -> Sheet:
        """Boxes that the part has no room for go on the rest of its system."""
        card, lost, boxes = self.card, list(sheet.lost), self.boxes(part)
        for other in (part, *(n for n, system in enumerate(card.systems) if system == card.systems[part])):
            taken = min(boxes, card.parts[other].size - lost[other])
            lost[other], boxes = lost[other] + taken, boxes - taken
        return Sheet(tuple(lost), card.systems[part], sheet.taken + 1)

    def is_done(self, sheet: Sheet) -> bool:
        return sheet.taken - self.start.taken == self.hits.points or not self.card.hull_left(sheet.lost)

    def after(self, parts: Iterable[int]) -> Sheet:
        """Raises `Illegal`, with the rule, at the first point that may not go where it is put."""
        sheet = self.start
        for part in parts:
            if self.is_done(sheet):
                raise Illegal("There are no more points to mark.")
            if rule := self.forbids(sheet, part) if 0 <= part < len(self.card.parts) else "She has no such part":
                raise Illegal(f"{rule}.")
            sheet = self.marked(sheet, part)
        return sheet

    def judge(self, mark: Mark) -> None:
        if not self.is_done(self.after(mark.parts)):
            raise Illegal(f"She has {counted(self.hits.points - len(mark.parts), 'point')} still to mark.")

    def _price(self, sheet: Sheet, part: int, needs_speed: bool) -> float:
        system, left = self.card.systems[part], self.card.left(sheet.lost, self.card.systems[part])
        if system == FLOTATION:
            return 100 if left == 1 else PRICES[system] * (1 + 3 / left) * (3 if needs_speed else 1)
        bears_less = self.card.parts[part].place in ("port", "starboard")
        return PRICES[system] * min(left, self.boxes(part)) * (1 + 1 / left) - bears_less / 100

    def finished(self, begun: tuple[int, ...] = (), needs_speed: bool = False) -> Mark:
        """With each point that is left put where it costs least."""
        parts, sheet = list(begun), self.after(begun)
        while not self.is_done(sheet):
            prices = {part: self._price(sheet, part, needs_speed) for part in self.open_parts(sheet)}
            parts.append(min(prices, key=prices.__getitem__))
            sheet = self.marked(sheet, parts[-1])
        return Mark(tuple(parts))
