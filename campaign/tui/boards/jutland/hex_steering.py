"""Steering one ship from hex to hex."""

from collections.abc import Sequence

from campaign.core.errors import Illegal
from campaign.rules.games.jutland_hex.grid import AHEAD, PORT, STARBOARD, Grid, Sail
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.rules.shared.fleet.position import UNIT, Ship
from campaign.tui.boards.fleet.panes import MovePane
from campaign.tui.boards.fleet.viewport import Point
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, styled
from campaign.tui.toolkit.words import capital


class HexPane(MovePane[Sail]):
    choice: Sail

    @property
    def grid(self) -> Grid:
        assert isinstance(self.battle.waters, Grid)
        return self.battle.waters

    def plot(self, choice: Sail) -> dict[int, Sequence[Ship]]:
        self.grid.judge_so_far(self.position, choice)
        return {choice.ship: self.grid.track(self.position, choice)}

    def titles(self) -> tuple[str, str]:
        points = f"{len(self.choice.path)} of {self.battle.speed(self.position, self.ship) // UNIT} points"
        return self.battle.names[self.ship], f"suggested, {points}" if self.suggested else points

    def helm(self, width: int) -> list[Line]:
        lines = [styled((capital(self.grid.account(self.position, self.choice)), "bold"))]
        if not self.battle.may_turn(self.position, self.ship):
            return [*lines, [("Her helm is jammed.", "warn")]]
        left = self.grid.battle.long_moves_left(self.position, self.ship)
        return lines if left is None else [*lines, [(f"Long moves left, of three: {left}"[:width], "muted")]]

    def keys(self) -> list[Key]:
        return [
            Key(LEFT, "turn", lambda: self._helm(PORT), "Turn 60° to port"),
            Key(RIGHT, "turn", lambda: self._helm(STARBOARD), "Turn 60° to starboard"),
            Key(UP, "ahead", lambda: self._helm(AHEAD), "Ahead one hex"),
            Key(DOWN, "back", lambda: self.steer(Sail(self.ship, self._path[:-1])), "Take back a step of this move"),
            *super().keys(),
        ]

    @property
    def _path(self) -> str:
        """The first key drops the suggestion, and steers from where she lies."""
        return "" if self.suggested else self.choice.path

    def _helm(self, step: str) -> None:
        path = self._path
        self.steer(Sail(self.ship, path[:-1] if {path[-1:], step} == {PORT, STARBOARD} else path + step))

    def point_at(self, point: Point, ship: int | None) -> None:
        """Each click on a hex takes the next best move that ends there."""
        x = round(point[0])
        y = 2 * round((point[1] + 0.5 - x % 2) / 2) + x % 2
        outlook = Outlook(self.battle, self.position, self.ship)
        moves = sorted(
            (m for m in self.grid.moves(self.position, self.ship) if m[1][:2] == (x, y)),
            key=lambda m: -outlook.score(m[1]),
        )
        if orders := [order for order, _ in moves]:
            self.steer(orders[(orders.index(self.choice) + 1) % len(orders) if self.choice in orders else 0])
        elif ship is not None and ship in self.position.waiting:
            self.take_up(ship)
        else:
            raise Illegal("She cannot end her move in that hex.")
