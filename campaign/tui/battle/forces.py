"""The two sides' ships, and the card of the one in hand."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.names import short_name
from campaign.rules.battle import Standing
from campaign.rules.ruleset import Rules
from campaign.theatre.records import PERSON, Engagement
from campaign.tui.widgets.ink import Ink, Line, columns, gauge, ink, phrases, rule, side_role, width_of


class Forces(NamedTuple):
    rules: Rules
    engagement: Engagement
    letters: Sequence[str]
    standings: Sequence[Standing]
    fresh: Sequence[int]
    """The hull that each ship has just lost."""

    def draw(self, chosen: int | None, width: int, height: int) -> list[Line]:
        setup = self.engagement.setup
        lines: list[Line] = []
        for side, force in enumerate(setup.sides):
            player = self.engagement.players[side]
            who = "you" if player == PERSON and self.engagement.players[1 - side] != PERSON else player
            title = ink((force.name, f"bold {side_role(side)}"), (f": {who}" * (who != PERSON), "muted"))
            lines.append(rule(title, width, (f"exit {' '.join(force.exits)}", "muted") if force.exits else ""))
            lines += [self._row(n, n == chosen, width) for n, ship in enumerate(setup.ships) if ship.side == side]
        # With room to spare, the other ships' cards are shown too.
        for index in sorted(range(len(setup.ships)), key=lambda index: index != chosen):
            card = self._card(index, width)
            if index != chosen and len(lines) + len(card) > height:
                break
            lines += card
        return lines

    def _row(self, index: int, chosen: bool, width: int) -> Line:
        ship, standing = self.engagement.setup.ships[index], self.standings[index]
        hull, critical = self.rules.hull(ship.card, standing.damage), self.rules.critical_point(ship.card)
        bar = gauge(hull, self.rules.hull(ship.card), critical, self.fresh[index])
        longest = max(width_of(gauge(1, self.rules.hull(s.card), 1)) for s in self.engagement.setup.ships)
        colour = side_role(ship.side) if standing.present else "muted"
        where = max(len(other.where) for other in self.standings) + 2 * (width > 50)
        cells: list[Ink] = [
            [("▸" if chosen else " ", "accent"), (self.letters[index], f"bold {colour}")],
            (short_name(ship.name), colour),
            (standing.where, "" if standing.present else "bad"),
            bar,
            (str(hull), "bad bold" if hull <= critical else ""),
        ]
        return columns(cells, [2, min(20, width - longest - where - 8), where, longest, -2])

    def _card(self, index: int, width: int) -> list[Line]:
        ship, damage = self.engagement.setup.ships[index], self.standings[index].damage
        title = (short_name(ship.name), side_role(ship.side))
        return [
            rule(title, width, (f"critical at {self.rules.critical_point(ship.card)}", "muted")),
            *phrases(self.rules.particulars(ship.card, damage), width),
            *phrases(self.rules.batteries(ship.card, damage) or ["no guns"], width),
        ]
