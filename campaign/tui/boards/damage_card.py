"""A damage card seen from above, bow to the right: a box for each gun in its place, and her other parts below."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.ledger import Damage, Part, Place
from campaign.tui.toolkit.styled_text import Line, fit, styled, width_of

WIDEST = 64
CALIBRES = {"BB": "from 9.4-inch", "PB": "from 9.4-inch", "CA": "to 10-inch", "CL": "to 6-inch", "DD": "to 4-inch"}
"""What the class that begins a gun's label means, whatever ship carries it."""


class Spot(NamedTuple):
    part: int
    x: int
    y: int
    width: int


def has_a_plan(parts: Sequence[Part]) -> bool:
    return any(part.place for part in parts)


class DamageCard:
    """For each part: the boxes lost before, lost with those just marked, and lost with those that are suggested too."""

    def __init__(
        self,
        parts: Sequence[Part],
        before: Sequence[int],
        marked: Sequence[int],
        suggested: Sequence[int],
        cursor: int | None,
        width: int,
    ) -> None:
        self._parts, self._lost, self._cursor = parts, (before, marked, suggested), cursor
        self._width = min(width, WIDEST)
        self.lines: list[Line] = []
        self.spots: list[Spot] = []
        if has_a_plan(parts):
            self._hull()
        loose = [number for number, part in enumerate(parts) if not part.place]
        label = max(len(parts[number].label or parts[number].name) for number in loose)
        for number in loose:
            self._row([(number, 0)], label)

    @classmethod
    def of(cls, parts: Sequence[Part], damage: Damage, width: int, before: Damage | None = None) -> "DamageCard":
        """As it stands, with whatever has been lost since `before` crossed out. The engine shows only in her speed."""
        parts = [part for part in parts if part.kind in ("hull", "guns")]
        now, was = (
            [lost.get(part.name, 0) for part in parts] for lost in (damage, damage if before is None else before)
        )
        return cls(parts, list(map(min, was, now)), now, now, None, width)

    def _boxes(self, number: int, label: int, room: int) -> Line:
        part, (before, marked, suggested) = self._parts[number], (lost[number] for lost in self._lost)
        name = (part.label or part.name, "reverse bold" if number == self._cursor else "muted")
        head = styled(fit(name, label) if label else name, "▸" if number == self._cursor else " ")
        if width_of(head) + part.size > room:
            return styled(head, (f"{part.size - suggested}/{part.size}", "bad bold" if suggested > before else ""))
        sound = ("■" * (part.size - suggested), "good" if not suggested else "")
        return styled(
            head,
            sound,
            ("○" * (suggested - marked), "warn bold"),
            ("×" * (marked - before), "bad bold"),
            ("·" * before, "muted"),
        )

    def _row(self, placed: Sequence[tuple[int, int]], label: int = 0, edges: str = "") -> None:
        line: Line = [(edges[:1], "muted")]
        for number, x in placed:
            boxes = self._boxes(number, label, self._width - 5 if edges else self._width)
            line += styled(" " * (x - width_of(line)))
            self.spots.append(Spot(number, width_of(line), len(self.lines), width_of(boxes)))
            line += boxes
        self.lines.append(
            styled(fit(line, self._width - 1 - (edges[1:] != "▶")), (edges[1:], "muted")) if edges else line
        )

    def _at(self, *places: Place) -> list[int]:
        return [number for place in places for number, part in enumerate(self._parts) if part.place == place]

    def _deck(self, numbers: Sequence[int], edges: str) -> None:
        """Aft guns go to the stern, fore guns to the bow, and the rest between."""
        room, rows = self._width - 5, list[dict[int, int]]([{}])
        for number in numbers:
            width = width_of(self._boxes(number, 0, room))
            if rows[-1] and sum(rows[-1].values()) + len(rows[-1]) + width > room:
                rows.append({})
            rows[-1][number] = width
        for row in rows:
            gap = 1 + (room - sum(row.values()) >= 2 * len(row))
            spare, x, placed = room - sum(row.values()) - gap * (len(row) - 1), 2, []
            for number, width in row.items():
                placed.append((number, x + {"aft": 0, "fore": spare}.get(self._parts[number].place or "", spare // 2)))
                x += width + gap
            self._row(placed, edges=edges)

    def _hull(self) -> None:
        def side(corner: str, name: str, bow: str, classes: Sequence[str]) -> None:
            """Its edge carries the key to some of her guns' labels, if there is room."""
            head, key = f"{corner}─ {name} ", "".join(f" {each}: guns {CALIBRES[each]} ─" for each in classes)
            key = key if len(head + key) < self._width - 3 else ""
            self.lines.append([(head.ljust(self._width - 3 - len(key), "─") + key + bow, "muted")])

        labelled = {part.label[:2] for part in self._parts if part.place}
        classes = [each for each in CALIBRES if each in labelled]
        side("╭", "port", "╮", classes[::2])
        self._deck(self._at("port"), "│╲")
        self._deck([*self._at("fore", "midships", "aft")][::-1], "│▶")
        self._deck(self._at("starboard"), "│╱")
        side("╰", "starboard", "╯", classes[1::2])

    def part_at(self, x: int, y: int) -> int | None:
        return next((spot.part for spot in self.spots if spot.y == y and 0 <= x - spot.x < spot.width), None)

    def beside(self, part: int, rows: int) -> int:
        """The nearest part in the next row up or down."""
        here, levels = next(s for s in self.spots if s.part == part), sorted({spot.y for spot in self.spots})
        y = levels[(levels.index(here.y) + rows) % len(levels)]
        return min((s for s in self.spots if s.y == y), key=lambda s: abs(s.x - here.x)).part
