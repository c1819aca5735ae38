"""One ship in the list: her gauges, her guns, and what is the matter with her."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.core.ledger import HULL, Part
from campaign.core.modifiers import describe
from campaign.rules.battle import Standing
from campaign.rules.narration.words import mounting, weapon
from campaign.rules.ruleset import Rules
from campaign.rules.setup import Combatant
from campaign.tui.toolkit.styled_text import NO_BREAK, Line, Span, gauge, styled

GUN_PIPS, MOST_PIPS = 4, 6
GONE = {"left": "has left", "struck": "surrendered", "burning": "burnt out", "reserve": "in reserve"}


def _pips(left: int, lost: int) -> Line:
    return [("●" * left, "warn" if lost else ""), ("×" * lost, "bad")]


@dataclass(frozen=True)
class ShipLines:
    rules: Rules
    ship: Combatant[Any, Any]
    standing: Standing
    fresh: int
    """The hull that she has just lost."""
    troubles: Sequence[Span]
    """What her board says of her."""

    @cached_property
    def hull(self) -> int:
        return self.rules.hull(self.ship.card, self.standing.damage)

    @cached_property
    def full_hull(self) -> int:
        return self.rules.hull(self.ship.card)

    @cached_property
    def batteries(self) -> list[tuple[Part, int]]:
        """With what each has lost. Torpedoes are there to be spent, so they are not among them."""
        parts = (p for p in self.rules.parts(self.ship.card) if p.kind == "guns" and p.name != "torpedoes")
        return [(part, self.standing.damage.get(part.name, 0)) for part in parts]

    @cached_property
    def is_sound(self) -> bool:
        return not set(self.standing.damage) - {"torpedoes"}

    def hull_gauge(self, cells: int) -> Line:
        """It is green only if nothing at all is wrong with her."""

        def scaled(points: int) -> int:
            return -(-points * min(cells, self.full_hull) // self.full_hull)

        left, critical = scaled(self.hull), scaled(self.rules.critical_point(self.ship.card))
        left = min(left, scaled(self.full_hull) - (self.hull < self.full_hull))
        line = gauge(left, scaled(self.full_hull), critical, scaled(self.hull + self.fresh) - left)
        return line if self.is_sound else [(text, roles.replace("good", "warn")) for text, roles in line]

    def gun_gauge(self) -> Line:
        """All her guns in a few marks, of which any loss takes at least one."""
        size, lost = sum(part.size for part, _ in self.batteries), sum(lost for _, lost in self.batteries)
        pips = min(size, GUN_PIPS)
        crossed = min(-(-lost * pips // size), pips - (lost < size)) if size else 0
        return _pips(pips - crossed, crossed)

    def guns(self) -> Line:
        """Battery by battery, such as `bow ●● port ●●×`."""
        line: Line = []
        for part, lost in self.batteries:
            left = part.size - lost
            marks = _pips(left, lost) if part.size <= MOST_PIPS else [(f"{left}/{part.size}", "bad" if lost else "")]
            line += styled(
                (f"{mounting(part.name).removesuffix(' turret')} ".replace(" ", NO_BREAK), "muted"), marks, " "
            )
        return line

    def particulars(self) -> list[str]:
        """The rest of her card, and what her captain and her wounds do in battle."""
        modifiers = (f"{name}: {describe({effect: value})}" for name, effect, value in self.ship.modifiers)
        return [*self.rules.particulars(self.ship.card, self.standing.damage), *modifiers]

    @cached_property
    def states(self) -> list[Span]:
        """The worst first."""
        if not self.standing.present:
            where = "captured" if self.standing.fate == "captured" else self.standing.where
            where = "destroyed" if self.ship.fort and where == "sunk" else where
            return [(GONE.get(where, where), "muted" if self.standing.fate == "afloat" else "bad bold")]
        found = [*self._hull_states(), *self._lost_parts(), *self.troubles]
        if any(text == self.rules.critical_word for text, _ in found):
            found = [(text.removesuffix(": she is critical"), roles) for text, roles in found]
        return sorted(found, key=lambda state: ("bad" not in state[1], "warn" not in state[1]))

    def _hull_states(self) -> Iterator[Span]:
        critical, word = self.rules.critical_point(self.ship.card), self.rules.critical_word
        if critical and self.hull <= critical:
            yield word, "bad bold"
        elif self.hull == critical + 1 and not self.is_sound:
            yield (f"one more hit and she is {word}" if critical else "one more hit may sink her"), "warn"

    def _lost_parts(self) -> Iterator[Span]:
        gone = [weapon(part.name) for part, lost in self.batteries if lost == part.size]
        if gone:
            yield (f"{gone[0]} gone" if len(gone) == 1 else f"{len(gone)} batteries gone"), "warn"
        guns = {part.name for part in self.rules.parts(self.ship.card) if part.kind == "guns"}
        wounds = {wound.key: wound.name for wound in self.rules.wounds.wounds} if self.rules.wounds else {}
        for name in self.standing.damage:
            if name not in (HULL, *guns):
                yield wounds.get(name, f"{name} damaged"), "warn"
