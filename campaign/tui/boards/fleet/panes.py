"""What the panes of a fleet action share."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from campaign.core.names import counted, listed
from campaign.core.odds import together
from campaign.rules.narration.words import joined
from campaign.rules.shared.fleet.attack import mean_of, odds_of
from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.firing import Gunnery, Prospect
from campaign.rules.shared.fleet.position import Position, Ship, line_of, show_distance
from campaign.tui.boards.fleet.picture import Highlights
from campaign.tui.boards.fleet.states import why_idle
from campaign.tui.boards.fleet.viewport import Point
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.boards.odds_table import WIDE, OddsTable
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line, StyledText, side_role, styled, wrap
from campaign.tui.toolkit.words import capital

ALREADY_SHOWN = ("it has been knocked out", "she has none left")
"""Reasons for a silent weapon that her gauge gives."""


class FleetPane(DecisionPane):
    def __init__(self, battle: AnyFleetBattle, position: Position[Any], letters: Sequence[str]) -> None:
        self.battle, self.position, self.letters = battle, position, letters
        self.side = battle.setup.sides[position.side].name
        self.suggest(battle.quick_choice(position, Random(0)))

    def status(self) -> str:
        return f"{self.side} to {self.verb}"

    def highlights(self) -> Highlights:
        return Highlights(self.ship)

    def point_at(self, point: Point, ship: int | None) -> None:
        """The mouse, on the sea or on a ship."""

    def name(self, index: int) -> Line:
        return [(self.battle.names[index], side_role(self.battle.sides[index]))]

    def heading(self, label: str, width: int) -> Line:
        return odds_table(width).heading(label)

    def row(self, label: StyledText, prospects: Sequence[Prospect], width: int) -> Line:
        distance = show_distance(min(prospect.sight.range for prospect in prospects) // 10 * 10)
        return odds_table(width).row(label, together(odds_of(p.attack) for p in prospects), distance)


def odds_table(width: int) -> OddsTable:
    return OddsTable(width, "Range", long_labels=True)


class Move(Protocol):
    @property
    def ship(self) -> int: ...


MoveT = TypeVar("MoveT", bound=Move)


class MovePane(FleetPane, Generic[MoveT]):
    """An order to move, with the fire that it would give and draw."""

    verb = "move"
    topic = "Movement"
    ship: int
    suggested = True

    def propose(self, choice: MoveT) -> None:
        self.steer(choice)
        self.suggested = True

    def steer(self, choice: MoveT) -> None:
        self.tracks = self.plot(choice)
        self.choice, self.ship, self.suggested = choice, choice.ship, False
        self.has_more = len(self.tracks) < len(self.position.waiting)

    @abstractmethod
    def plot(self, choice: MoveT) -> dict[int, Sequence[Ship]]:
        """The track of each ship that it moves. Raises `Illegal`."""

    @abstractmethod
    def helm(self, width: int) -> list[Line]:
        """The order as it stands, and anything to beware of."""

    @property
    def leaders(self) -> list[int]:
        return [line[0] for line in self.position.divisions if line[0] in self.position.waiting]

    def status(self) -> str:
        return super().status() + (f", {len(self.leaders)} to go" if len(self.leaders) > 1 else "")

    def highlights(self) -> Highlights:
        return Highlights(self.ship, list(self.tracks.values()))

    def take_up(self, ship: int) -> None:
        self.suggest(self.battle.waters.best_order(self.position, ship, Random(0)))

    def keys(self) -> list[Key]:
        leaders = self.leaders
        if len(leaders) == 1:
            return []
        following = leaders[(leaders.index(line_of(self.position, self.ship)[0]) + 1) % len(leaders)]
        return [Key("space", "next", lambda: self.take_up(following), "Order another first")]

    @property
    def moved(self) -> Position[Any]:
        ships = (self.tracks[n][-1] if n in self.tracks else ship for n, ship in enumerate(self.position.ships))
        return self.position._replace(ships=tuple(ships))

    def draw(self, width: int, height: int) -> list[Line]:
        battle, helm, gunnery = self.battle, self.helm(width), Gunnery(self.battle, self.moved)
        if battle.waters.edge_crossed(self.tracks[self.ship][-1]):
            return [*helm, [("She leaves, and does not come back.", "warn")]]
        if strays := [n for n, track in self.tracks.items() if battle.waters.edge_crossed(track[-1])]:
            helm.append([(f"{battle.names[strays[0]]} would leave the battle.", "warn")])
        enemies, weapons = gunnery.in_reach(self.ship), battle.cards[self.ship].weapons
        shots = {battery: gunnery.best(self.ship, battery, enemies) for battery in range(len(weapons))}
        rows = [
            self.row(styled(weapon_label(weapons, battery, width), "→", self.name(shot.aim.target)), [shot], width)
            for battery, shot in shots.items()
            if shot
        ]
        idle = self._idle_lines(gunnery, [battery for battery, shot in shots.items() if not shot], width)
        # With no shot at all, the reason matters more than the last of the threats.
        room = height - len(helm) - 1 - (len(rows) or len(idle))
        drawn = list(filter(None, map(gunnery.threats_to, self.tracks)))
        threats = self._threat_rows(drawn, width, max(1, room))
        lines = [*helm, *([self.heading("If she ends there", width)] if rows or threats else ())]
        lines += (rows or idle)[: max(1, height - len(lines) - 1)] + (threats or [[("No enemy gun bears.", "muted")]])
        later = battle.enemy_moves_before_fire(self.position)
        hint = "They move before she fires." if later else "She fires before they move."
        firers = dict.fromkeys(threat.aim.ship for its in drawn for threat in its)
        unnamed = sum(len({threat.aim.ship for threat in its}) for its in drawn) > len(threats)
        names = wrap(styled(("Fire from ", "muted"), joined(map(self.name, firers)), "."), width) if unnamed else []
        for extra in (idle if rows else [], names, [[(hint, "muted")]]):
            lines += extra if len(lines) + len(extra) <= height else []
        return lines

    def _idle_lines(self, gunnery: Gunnery, batteries: Sequence[int], width: int) -> list[Line]:
        weapons, reasons = self.battle.cards[self.ship].weapons, dict[str, list[str]]()
        for battery in batteries:
            if (reason := why_idle(gunnery, self.ship, battery)) not in ALREADY_SHOWN:
                reasons.setdefault(reason, []).append(weapons[battery])
        return [
            line
            for reason, idle in reasons.items()
            for which in ["" if len(idle) == len(weapons) else f" from her {listed(idle)}"]
            for line in wrap((f"No shot{which}: {reason}.", "muted"), width)
        ]

    def _threat_rows(self, drawn: list[list[Prospect]], width: int, room: int) -> list[Line]:
        """The fire that each ship of this move would draw, the worst first, if all that bear turned on her."""
        drawn = sorted(drawn, key=lambda threats: -sum(mean_of(threat.attack) for threat in threats))
        by_firer = [list(its) for threats in drawn for _, its in groupby(threats, lambda threat: threat.aim.ship)]
        drawn, rows = by_firer if len(by_firer) <= room else drawn, []
        for threats in drawn[: room if len(drawn) <= room else max(1, room - 1)]:
            firers = {threat.aim.ship for threat in threats}
            who = self.name(*firers) if len(firers) == 1 else [(f"{len(firers)} ships", "warn")]
            rows.append(self.row(styled(who, "→", self.name(threats[0].aim.target)), threats, width))
        more = len(drawn) - len(rows)
        return rows + ([[(f"and {counted(more, 'more ship')} under fire", "warn")]] if more else [])


def weapon_label(weapons: Sequence[str], battery: int, width: int) -> str:
    return capital(short_weapon(weapons, battery, width) or "guns")


def short_weapon(weapons: Sequence[str], battery: int, width: int) -> str:
    """Nothing, for a ship that has only the one."""
    name = weapons[battery] if len(weapons) > 1 else ""
    return (
        name
        if width >= WIDE
        else {"starboard": "stbd", "secondary": "2nd", "tertiary": "3rd", "torpedoes": "torp"}.get(name, name)
    )
