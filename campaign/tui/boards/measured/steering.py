"""Giving a division its course."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.odds import at_least
from campaign.rules.shared.fleet.attack import odds_of
from campaign.rules.shared.fleet.position import UNIT, Ship, line_of, show_distance
from campaign.rules.shared.measured import geometry
from campaign.rules.shared.measured.sailing import Join, Steer
from campaign.rules.shared.measured.waters import MeasuredWaters
from campaign.tui.boards.fleet.panes import MovePane
from campaign.tui.boards.fleet.viewport import Point
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, styled, wrap
from campaign.tui.toolkit.words import percent

HELM = 15
"""The degrees that one key turns her."""


class SteerPane(MovePane[Steer | Join]):
    choice: Steer | Join

    @property
    def waters(self) -> MeasuredWaters:
        assert isinstance(self.battle.waters, MeasuredWaters)
        return self.battle.waters

    def plot(self, choice: Steer | Join) -> dict[int, Sequence[Ship]]:
        self.waters.judge(self.position, choice)
        if isinstance(choice, Join):
            return {choice.ship: [self.position.ships[choice.ship]]}
        self._passages = self.waters.plot(self.position, choice)
        return {p.ship: [self.position.ships[p.ship], p.corner, p.end] for p in self._passages}

    def titles(self) -> tuple[str, str]:
        line, name = line_of(self.position, self.ship), self.battle.names[self.ship]
        alone = isinstance(self.choice, Steer) and self.choice.alone and len(line) > 1
        title = f"{name}, detached" if alone else name + (f" and {len(line) - 1} astern" if len(line) > 1 else "")
        return title, "suggested" if self.suggested else ""

    def helm(self, width: int) -> list[Line]:
        order, names = self.choice, self.battle.names
        if isinstance(order, Join):
            return wrap((f"{self.waters.describe(self.position, order)}.", "bold"), width)
        speed = self.waters.measure(self.waters.longest_run(self.position, self.ship, order.turn))
        turn = f"{abs(order.turn)}° {'port' if order.turn < 0 else 'stbd'}" if order.turn else "no turn"
        when = (f" after {show_distance(order.after)}" if order.after else " at once") if order.turn else ""
        lines = [styled((show_distance(order.run), "bold"), f" of {speed}, ", (turn, "bold"), when)]
        stopped = [passage for passage in self._passages if passage.stopped_by is not None]
        if (target := self.waters.rammed(order, self._passages[0])) is not None:
            lines.append(self._ram(target))
        elif stopped and (obstacle := stopped[0].stopped_by) is not None:
            unmoved = obstacle in self.position.waiting and obstacle not in self.tracks
            words = (
                f"{names[stopped[0].ship]} is stopped by {names[obstacle]}{', who has yet to move' if unmoved else ''}."
            )
            lines += wrap((words, "warn"), width)
        elif self._passages[0].run < order.run:
            lines.append([("She stops short of the shore.", "warn")])
        elif order.ram or not self.battle.may_turn(self.position, self.ship):
            lines.append([("Set to ram, but reaches no enemy." if order.ram else "Her helm is jammed.", "warn")])
        return lines

    def _ram(self, target: int) -> Line:
        if not (attack := self.battle.ramming(self.moved, self.ship, target)):
            return [(f"Only grazes {self.battle.names[target]}: too fine", "warn")]
        return styled(
            ("Rams ", "bold"), self.name(target), f": {attack}, ", (percent(at_least(odds_of(attack), 1)), "bold")
        )

    def keys(self) -> list[Key]:
        line, others = line_of(self.position, self.ship), len(self.leaders) > 1 and self.waters.has_lines
        return [
            Key(LEFT, "turn", lambda: self._turn(-HELM), f"Turn {HELM}° to port"),
            Key(RIGHT, "turn", lambda: self._turn(HELM), f"Turn {HELM}° to starboard"),
            Key(UP, "speed", lambda: self._run(UNIT), "Go further"),
            Key(DOWN, "speed", lambda: self._run(-UNIT), "Go less far"),
            *([Key("r", "ram", self._toggle_ram, "Ram the enemy that she reaches")] if self.battle.has_rams else ()),
            *([Key("d", "detach", self._detach, "Detach a ship: each press takes the next")] if len(line) > 1 else ()),
            *super().keys(),
            Key("[", "when", lambda: self._delay(-UNIT), "Turn earlier in the move"),
            Key("]", "when", lambda: self._delay(UNIT), "Turn later in the move"),
            Key(",", "", lambda: self._turn(-1), "Turn 1° to port"),
            Key(".", "", lambda: self._turn(1), "Turn 1° to starboard"),
            *([Key("m", "", self._join, "Fall in astern of a line that has yet to move")] if others else ()),
        ]

    @property
    def _order(self) -> Steer:
        return self.choice if isinstance(self.choice, Steer) else Steer(self.ship)

    def _turn(self, by: int) -> None:
        """It comes to rest on the steps of the helm, so that straight ahead can always be found again."""
        turn = self._order.turn
        self.steer(self.waters.fitted(self.position, self._order, (turn // by + 1) * by))

    def _run(self, by: int) -> None:
        run = max(0, (self._order.run // by + 1) * by)
        self.steer(replace(self._order, run=run, after=min(run, self._order.after)))

    def _delay(self, by: int) -> None:
        self.steer(replace(self._order, after=max(0, min(self._order.run, self._order.after + by))))

    def _toggle_ram(self) -> None:
        self.steer(replace(self._order, ram=not self._order.ram))

    def _detach(self) -> None:
        line, order = line_of(self.position, self.ship), self._order
        number = line.index(self.ship) + 1 if order.alone else 0
        ship = line[number % len(line)]
        run = min(order.run, self.battle.speed(self.position, ship))
        turn = order.turn * self.battle.may_turn(self.position, ship)
        self.steer(Steer(ship, run, turn, min(run, order.after), alone=number < len(line)))

    def _join(self) -> None:
        leader, ships = line_of(self.position, self.ship)[0], self.position.ships
        others = sorted(set(self.leaders) - {leader}, key=lambda other: geometry.distance(ships[leader], ships[other]))
        number = others.index(self.choice.leader) + 1 if isinstance(self.choice, Join) else 0
        if number < len(others):
            self.steer(Join(leader, others[number]))
        else:
            self.take_up(leader)

    def point_at(self, point: Point, ship: int | None) -> None:
        """A friend that has yet to move is taken in hand. Anywhere else is steered for."""
        if ship in self.position.waiting and ship not in line_of(self.position, self.ship):
            self.take_up(line_of(self.position, ship)[0])
            return
        here, sharpest = self.position.ships[self.ship], self.waters.sharpest_turn
        if abs(turn := geometry.turn_towards(here, *point)) > sharpest:
            raise Illegal(f"That is abaft her beam, and she may turn {sharpest} degrees at most.")
        run = round(geometry.distance(here, here._replace(x=round(point[0]), y=round(point[1]))), -1)
        longest = max(0, self.waters.longest_run(self.position, self.ship, turn))
        self.steer(replace(self._order, run=min(longest, run), turn=turn, after=0))
