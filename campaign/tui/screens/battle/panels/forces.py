"""Both sides' ships, in as much detail as there is room for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import zip_longest

from campaign.rules.narration.words import joined, spelled_out
from campaign.rules.ruleset import Rules
from campaign.theatre.model.records import PERSON, Engagement
from campaign.tui.boards.damage_card import DamageCard, has_a_plan
from campaign.tui.screens.battle.panels.ship_lines import GUN_PIPS, ShipLines
from campaign.tui.toolkit.keys import Key, moving_keys
from campaign.tui.toolkit.panel import Painter, Panel
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, fit, phrases, rule, side_role, styled, width_of, wrap

ROOM_FOR_A_PLAN = 14
SHORTEST_GAUGE = 4
INDENT = "   "


class Detail(IntEnum):
    """Each has all that the one before it has."""

    GAUGES = 0
    ALARMS = 1
    STATES = 2
    GUNS = 3
    PARTICULARS = 4


@dataclass(frozen=True)
class Forces:
    rules: Rules
    engagement: Engagement
    letters: Sequence[str]
    ships: Sequence[ShipLines]
    captains: Sequence[str]
    scores: Sequence[str]

    @cached_property
    def _fleets(self) -> list[list[int]]:
        return [[n for n, lines in enumerate(self.ships) if lines.ship.side == side] for side in (0, 1)]

    def draw(self, chosen: int | None, width: int, height: int) -> list[Line]:
        """The fullest list that fits. Failing any, each side's ships that matter most just now."""
        fitting = (lines for lines in self._lists(chosen, width, height) if len(lines) <= height)
        return next(fitting, None) or self._shortlist(chosen, width, height)

    def inspect(self, chosen: int, width: int, height: int) -> list[Line]:
        """Her whole card, under the part of the list that has her in it."""
        card = self._card(chosen, width, height)[: height - 3]
        rows, at = list[Line](), 0
        for side, fleet in enumerate(self._fleets):
            rows.append(self._title(side, width))
            at = len(rows) + fleet.index(chosen) if chosen in fleet else at
            rows += [self._row(n, n == chosen, width, Detail.GAUGES) for n in fleet]
        room = height - len(card)
        first = max(0, min(at - room // 2, len(rows) - room))
        return rows[first : first + room] + card

    def _lists(self, chosen: int | None, width: int, height: int) -> Iterator[list[Line]]:
        for detail in reversed(Detail):
            if len(self.ships) * max(1, detail - 1) > height:
                continue
            fleets = [
                [line for n in fleet for line in self._block(n, n == chosen, width, detail)] for fleet in self._fleets
            ]
            yield [self._title(0, width), *fleets[0], self._title(1, width), *fleets[1]]
            # Her letter, a capital or not, still tells her side.
            if detail < Detail.PARTICULARS and not any(self.scores):
                yield fleets[0] + fleets[1]

    def _shortlist(self, chosen: int | None, width: int, height: int) -> list[Line]:
        def urgency(index: int) -> tuple[object, ...]:
            ship = self.ships[index]
            return index != chosen, not ship.fresh, not ship.standing.present, ship.is_sound, ship.hull / ship.full_hull

        def listing(side: int, room: int, width: int) -> list[Line]:
            shown = sorted(sorted(self._fleets[side], key=urgency)[:room])
            return [self._title(side, width), *(self._row(n, n == chosen, width, Detail.GAUGES) for n in shown)]

        (name, hull, guns), half, room = self._longest, (width - 2) // 2, height - 2
        if len(INDENT) + name + min(hull, SHORTEST_GAUGE) + 2 + guns <= half:
            pairs = zip_longest(listing(0, height - 1, half), listing(1, height - 1, half), fillvalue=styled())
            return [styled(fit(left, half), "  ", right) for left, right in pairs]
        first = min(len(self._fleets[0]), max(room - room // 2, room - len(self._fleets[1])))
        return listing(0, first, width) + listing(1, room - first, width)

    def _title(self, side: int, width: int) -> Line:
        setup, players = self.engagement.setup, self.engagement.players
        force, who = setup.sides[side], "you" if players[side] == PERSON != players[1 - side] else players[side]
        fleet = self._fleets[side]
        present = sum(self.ships[n].standing.present for n in fleet)
        count = f"{present} of {len(fleet)} left" if present < len(fleet) else f"{present} ships"
        exits = f"exit {' '.join(force.exits)}" if force.exits else ""
        notes = ", ".join(filter(None, [count if len(fleet) > 3 else "", self.scores[side] or exits]))
        title = styled((force.name, f"bold {side_role(side)}"), (f": {who}" if who != PERSON else "", "muted"))
        notes = notes if width_of(title) + len(notes) + 3 <= width else notes.replace(" left", "")
        return rule(title, width, (notes, "muted") if notes else "")

    @cached_property
    def _longest(self) -> tuple[int, int, int]:
        """The longest name and hull, and the room that the guns' gauge needs."""
        guns = GUN_PIPS + 1 if any(ship.batteries for ship in self.ships) else 0
        return max(map(width_of, self.engagement.setup.names)), max(ship.full_hull for ship in self.ships), guns

    def _row(self, index: int, chosen: bool, width: int, detail: Detail) -> Line:
        """Her name is cut last: first go the figures, and then the gauge shortens."""
        ship, (name, hull, guns) = self.ships[index], self._longest
        guns, figures = guns if detail < Detail.GUNS else 0, 2 * len(str(hull)) + 2
        room = width - len(INDENT) - guns - 2
        cells = min(hull, LONGEST_GAUGE, max(SHORTEST_GAUGE, room - name))
        name = min(name, room - cells)
        colour = side_role(ship.ship.side) if ship.standing.present else "muted"
        line = styled(
            ("▸" if chosen else " ", "accent"),
            (f"{self.letters[index]} ", f"bold {colour}"),
            fit((self.engagement.setup.names[index], f"bold {colour}"), name),
            " ",
        )
        if not ship.standing.present:
            left = f" {ship.hull}/{ship.full_hull}" if ship.hull else ""
            return fit(
                styled(
                    line, ship.states[0], (left if width_of(line + ship.states) + len(left) <= width else "", "muted")
                ),
                width,
            )
        line += fit(ship.hull_gauge(cells), cells + 1)
        if room - name - cells >= figures:
            line += fit(f"{ship.hull}/{ship.full_hull}", figures, right=True)
        line += fit(styled(" ", ship.gun_gauge()), guns)
        note = ship.states[0] if detail == Detail.GAUGES and ship.states else (self.captains[index], "muted")
        return styled(line, " ", note) if width_of(line) + width_of(note) < width else line

    def _block(self, index: int, chosen: bool, width: int, detail: Detail) -> list[Line]:
        ship, room = self.ships[index], width - len(INDENT)
        lines: list[Line] = []
        if ship.standing.present and detail >= Detail.GUNS:
            guns = ship.guns() or [(", ".join(self.rules.batteries(ship.ship.card, ship.standing.damage)), "muted")]
            lines += wrap(guns, room) if width_of(guns) else []
        if ship.standing.present and detail >= Detail.PARTICULARS:
            lines += phrases([(words, "muted") for words in ship.particulars()], room)
        states = [[state] for state in ship.states if detail >= Detail.STATES or state[1] != "muted"]
        if states and detail >= Detail.ALARMS and ship.standing.present:
            lines += wrap(joined(states, "; ", "; "), room)
        return [self._row(index, chosen, width, detail), *(styled(INDENT, line) for line in lines)]

    def _card(self, index: int, width: int, room: int) -> list[Line]:
        ship, rules = self.ships[index], self.rules
        card, damage = ship.ship.card, ship.standing.damage
        hull = ", ".join(filter(None, [f"hull {ship.hull}/{ship.full_hull}", rules.warning(card)]))
        name = (self.engagement.setup.names[index], f"bold {side_role(ship.ship.side)}")
        lines = [rule(name, width), *phrases([hull, *ship.states], width)]
        batteries = [spelled_out(battery) for battery in rules.batteries(card, damage)] or ["no guns"]
        lines += phrases([*ship.particulars(), *batteries], width)
        plan = has_a_plan(rules.parts(card)) and room >= ROOM_FOR_A_PLAN
        return lines + (DamageCard.of(rules.parts(card), damage, width).lines if plan else [])


class ForcesPanel(Panel):
    """While it has the focus, its cursor picks any ship to look at."""

    def __init__(self, painter: Painter) -> None:
        super().__init__(painter, id="forces", classes="box")
        self.cursor, self.count = 0, 1

    def keys(self) -> list[Key]:
        return moving_keys(self._step, "ship")

    def _step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % self.count

    def on_mouse_scroll_down(self) -> None:
        self.shell.perform_soon(self, lambda: self._step(1))

    def on_mouse_scroll_up(self) -> None:
        self.shell.perform_soon(self, lambda: self._step(-1))
