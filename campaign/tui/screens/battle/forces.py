"""The two sides' ships, and the card of the one in hand."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.names import counted
from campaign.rules.battle import Standing
from campaign.rules.ruleset import Rules
from campaign.theatre.model.records import PERSON, Engagement
from campaign.tui.boards.damage_card import DamageCard, has_a_plan
from campaign.tui.toolkit.keys import Key, moving_keys
from campaign.tui.toolkit.panel import Painter, Panel
from campaign.tui.toolkit.styled_text import (
    LONGEST_GAUGE,
    Line,
    StyledText,
    columns,
    gauge,
    phrases,
    rule,
    side_role,
    styled,
)

ROOM_FOR_A_PLAN = 14


class Forces(NamedTuple):
    rules: Rules
    engagement: Engagement
    letters: Sequence[str]
    standings: Sequence[Standing]
    fresh: Sequence[int]
    """The hull that each ship has just lost."""
    scores: Sequence[str]

    def draw(self, chosen: int | None, width: int, height: int) -> list[Line]:
        """Every ship, and as many cards as there is room for."""
        ships, widths = self.engagement.setup.ships, self._widths(width)
        lines: list[Line] = []
        for side in (0, 1):
            lines.append(self._title(side, width))
            lines += [self._row(n, n == chosen, widths) for n, ship in enumerate(ships) if ship.side == side]
        for index in sorted(range(len(ships)), key=lambda index: index != chosen):
            card = self._card(index, width, height - len(lines))
            if index != chosen and len(lines) + len(card) > height:
                break
            lines += card
        return lines

    def draw_some(self, chosen: int | None, width: int, height: int) -> list[Line]:
        """Within the height: both sides in a line each, her card, and the ships on either side of her."""
        count, card = len(self.standings), [] if chosen is None else self._card(chosen, width, height)
        if count + 2 + len(card) <= height:
            return self.draw(chosen, width, height)
        card = card if height >= len(card) + 5 else []
        room, widths = max(0, height - 2 - len(card)), self._widths(width)
        first = max(0, min((chosen or 0) - room // 2, count - room))
        rows = [self._row(n, n == chosen, widths) for n in range(count)[first : first + room]]
        return [*(self._title(side, width, counting=True) for side in (0, 1)), *rows, *card]

    def _title(self, side: int, width: int, counting: bool = False) -> Line:
        setup, players = self.engagement.setup, self.engagement.players
        force, who = setup.sides[side], "you" if players[side] == PERSON != players[1 - side] else players[side]
        present = sum(end.present for ship, end in zip(setup.ships, self.standings, strict=True) if ship.side == side)
        exits = f"exit {' '.join(force.exits)}" if force.exits else ""
        notes = [counted(present, "ship") if counting else "", self.scores[side] or exits]
        title = styled((force.name, f"bold {side_role(side)}"), (f": {who}" if who != PERSON else "", "muted"))
        return rule(title, width, (", ".join(filter(None, notes)), "muted") if any(notes) else "")

    def _widths(self, width: int) -> list[int]:
        cards = {ship.card for ship in self.engagement.setup.ships}
        bar = max(min(LONGEST_GAUGE, self.rules.hull(card)) + bool(self.rules.critical_point(card)) for card in cards)
        where = max(len(standing.where) for standing in self.standings) + (2 if width > 50 else 0)
        return [2, min(22, width - bar - where - 8), where, bar, -2]

    def _row(self, index: int, chosen: bool, widths: Sequence[int]) -> Line:
        ship, standing = self.engagement.setup.ships[index], self.standings[index]
        hull, critical = self.rules.hull(ship.card, standing.damage), self.rules.critical_point(ship.card)
        colour = side_role(ship.side) if standing.present else "muted"
        cells: list[StyledText] = [
            [("▸" if chosen else " ", "accent"), (self.letters[index], f"bold {colour}")],
            (self.engagement.setup.names[index], colour),
            (standing.where, "" if standing.present else "bad"),
            gauge(hull, self.rules.hull(ship.card), critical, self.fresh[index]),
            (str(hull), "bad bold" if hull <= critical else ""),
        ]
        return columns(cells, widths)

    def _card(self, index: int, width: int, room: int) -> list[Line]:
        ship, damage, rules = self.engagement.setup.ships[index], self.standings[index].damage, self.rules
        warning, parts = rules.warning(ship.card), rules.parts(ship.card)
        title = rule(
            (self.engagement.setup.names[index], side_role(ship.side)), width, (warning, "muted") if warning else ""
        )
        particulars, batteries = rules.particulars(ship.card, damage), rules.batteries(ship.card, damage) or ["no guns"]
        if has_a_plan(parts) and room >= ROOM_FOR_A_PLAN:
            return [title, *phrases(particulars + batteries, width), *DamageCard.of(parts, damage, width).lines]
        return [title, *phrases(particulars, width), *phrases(batteries, width)]


class ForcesPanel(Panel):
    """While it has the focus, its cursor picks any ship to look at."""

    def __init__(self, painter: Painter) -> None:
        super().__init__(painter, id="forces", classes="box padded")
        self.cursor, self.count = 0, 1

    def keys(self) -> list[Key]:
        return moving_keys(self._step, "ship")

    def _step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % self.count

    def on_mouse_scroll_down(self) -> None:
        self.shell.perform_soon(self, lambda: self._step(1))

    def on_mouse_scroll_up(self) -> None:
        self.shell.perform_soon(self, lambda: self._step(-1))
