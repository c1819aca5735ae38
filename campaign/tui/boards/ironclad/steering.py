"""Steering a ship, with the odds that each move would give."""

from collections.abc import Sequence

from campaign.core.compass import COMPASS
from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.combat import targets
from campaign.rules.games.ironclad.commander import outlook, policy
from campaign.rules.games.ironclad.model.board import SQUARES, ZONES, opposite
from campaign.rules.games.ironclad.model.position import AHEAD, PORT, STARBOARD, Choice, ComeOn, Move, Ship
from campaign.rules.games.ironclad.moves import movement
from campaign.rules.games.ironclad.moves.escape import MOST_ZONE_ENTRIES
from campaign.rules.games.ironclad.moves.helm import steer
from campaign.rules.games.ironclad.turn import sailing
from campaign.rules.narration.words import ship_name
from campaign.tui.boards.ironclad.panes import IroncladPane, shared_out, with_notes
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, styled, wrap
from campaign.tui.toolkit.words import capital


class MovePane(IroncladPane):
    verb = "move"
    choice: Move | ComeOn

    def propose(self, choice: Choice) -> None:
        assert isinstance(choice, Move | ComeOn)
        self._steer_to(choice)
        self._untouched = True
        critical = self.scene.is_critical(self.position.ships, choice.ship)
        self.topic = "Critical point" if critical else "Zones" if isinstance(choice, ComeOn) else "Movement"

    def _steer_to(self, choice: Move | ComeOn) -> None:
        self.plan = movement.plot(self.scene, self.position, choice)
        self.choice, self.ship, self._untouched = choice, choice.ship, False

    def titles(self) -> tuple[str, str]:
        name = self.scene.names[self.choice.ship]
        if self.choice == self.suggestion and (self._untouched or isinstance(self.choice, ComeOn)):
            return name, "suggested"
        if isinstance(self.choice, ComeOn):
            return name, ""
        helm = movement.helm_of(self.scene, self.position, self.choice.ship)
        return name, f"{steer(helm, self.choice.path).cost} of {helm.points} points"

    def draw(self, width: int, height: int) -> list[Line]:
        """The move, any warning and the odds come first. Then, as there is room, why a gun is idle, and a hint."""
        ship = self.position.ships[self.choice.ship]
        ships = movement.ships_after(self.scene, self.position.ships, self.plan)
        is_stuck = ship.aground and not sailing.refloat_need(self.scene, self.position.ships, self.plan.choice.ship)
        move = (
            "waits for a tow"
            if is_stuck
            else "tries to refloat"
            if ship.aground
            else sailing.account_of(self.scene, ship, self.plan)
        )
        lines, (hint, tone) = wrap((capital(move), "bold"), width), self._hint()
        if tone != "muted" or self.plan.place in ZONES:
            lines, hint = lines + wrap((hint, tone), width), ""
        lines += self._odds(ships, width, height - len(lines))
        idle = () if self.plan.place in ZONES or tone == "bad" else self.idle_guns(ships)
        return with_notes(lines, [*idle, hint], width, height)

    def _odds(self, ships: Sequence[Ship], width: int, room: int) -> list[Line]:
        scene, index = self.scene, self.choice.ship
        rows = [
            self.odds_row(
                f"Ram {scene.names[blow.target]}" if blow.target != index else ("Her own bow", "warn"),
                [blow],
                ships,
                width,
            )
            for blow in outlook.ram_prospects(scene, self.position, self.plan)
        ]
        shots = outlook.prospects(scene, ships, targets.best_fire(scene, ships, index))
        rows += self.exchange_rows(shots, ships, width, room)
        threats, rams = self.threats(ships), self._ram_rows(ships, width)
        heading = [self.odds_heading("Next turn's fire", width)] if rows or threats or rams else []
        room, edges = room - len(rows) - 1, self.edge_lines([*shots, *threats], width)
        against = self.threat_rows(ships, width, room - bool(rams) - bool(edges))
        return [*heading, *rows, *shared_out(room, against, rams, edges)]

    def _ram_rows(self, ships: Sequence[Ship], width: int) -> list[Line]:
        """The rams that the enemy could make before then."""
        planned, setup, rows = self.position._replace(ships=tuple(ships)), self.scene.setup, []
        for index in self.our_ships():
            for ram in outlook.ram_threats(self.scene, planned, index):
                whom = "" if index == self.ship else styled(" ", ship_name(setup, index))
                label = styled(ship_name(setup, ram.firer), (" may ram", "warn"), whom)
                rows.append(self.odds_row(label, [ram], ships, width))
        return rows

    def _hint(self) -> tuple[str, str]:
        scene, position, index = self.scene, self.position, self.choice.ship
        if self.plan.leave:
            return "She leaves, and does not come back.", "warn"
        if self.plan.place in ZONES and isinstance(self.choice, Move):
            may_leave = self.plan.place in movement.exits_for(scene, position.ships, index)
            rest = "No fire reaches a zone. She stays there for a turn, then comes back on any heading."
            return rest + (" Press ↑ again to leave the battle." if may_leave else ""), "muted"
        if self.plan.place in ZONES:
            return "Every square by her zone is held, so she shifts to the next.", "muted"
        if scene.is_critical(position.ships, index):
            return "Critical: she must make for her exit.", "bad"
        if self.plan.squares and self.plan.place in scene.shoals[index]:
            return "She will go aground there.", "warn"
        if self.plan.squares and self.plan.place in position.booms:
            return "She rams the boom, and may be hurt.", "warn"
        if scene.mines.intersection(self.plan.squares):
            return "Mines: a 5 or 6 finds one.", "warn"
        if self.plan.roll:
            return f"The others shift a square {COMPASS[opposite(self.plan.roll)]}.", "accent"
        if self._must_ram():
            return f"{self.plan.place} is full: she can only ram.", "warn"
        if scene.steady_aim and self.plan.squares and not self.plan.gentle and isinstance(self.choice, Move):
            return "At full speed her aim is not steady.", "muted"
        if any(scene.sides[other] != position.side for other in position.waiting):
            return "They move next: it may change.", "muted"
        return "They have made their move.", "muted"

    def keys(self) -> list[Key]:
        if isinstance(self.choice, ComeOn):
            several = "square" if len(movement.ways_on(self.scene, self.position, self.choice.ship)) > 1 else ""
            return [
                Key(LEFT, "heading", lambda: self._come_on(0, -1), "Head more to port"),
                Key(RIGHT, "heading", lambda: self._come_on(0, 1), "Head more to starboard"),
                Key(UP, several, lambda: self._come_on(1, 0), "Come on at another square"),
                Key(DOWN, several, lambda: self._come_on(-1, 0)),
                *super().keys(),
            ]
        return [
            Key(LEFT, "turn", lambda: self._helm(PORT), "Turn to port"),
            Key(RIGHT, "turn", lambda: self._helm(STARBOARD), "Turn to starboard"),
            Key(UP, "ahead", lambda: self._helm(AHEAD), "Ahead one square"),
            Key(DOWN, "back", self._take_back, "Take back a step of this move"),
            Key("r", "ram" if self._rammable() else "", self._ram, "Ram the enemy whose square she enters"),
            *super().keys(),
        ]

    def _come_on(self, squares: int, points: int) -> None:
        assert isinstance(self.choice, ComeOn)
        index, place, heading = self.choice
        ways = movement.ways_on(self.scene, self.position, index)
        self._steer_to(ComeOn(index, ways[(ways.index(place) + squares) % len(ways)], (heading + points) % 8))

    def _helm(self, step: str) -> None:
        """The first key drops the suggestion, and steers from where she lies."""
        assert isinstance(self.choice, Move)
        index, path = self.choice.ship, "" if self._untouched else self.choice.path
        if path and self.plan.place in ZONES and step == AHEAD:
            self._steer_to(Move(index, path, leave=True))
            return
        undoes_a_turn = {path[-1:], step} == {PORT, STARBOARD}
        move = Move(index, path[:-1] if undoes_a_turn else path + step)
        scene, ships, helm = self.scene, self.position.ships, movement.helm_of(self.scene, self.position, index)
        course = steer(helm, move.path)
        if movement.must_ram(helm, course):
            move = move._replace(ram=next(iter(movement.ram_targets(scene, ships, index, course)), None))
        must_leave = scene.is_critical(ships, index) or ships[index].zone_entries >= MOST_ZONE_ENTRIES
        self._steer_to(move._replace(leave=must_leave and course.place in movement.exits_for(scene, ships, index)))

    def _take_back(self) -> None:
        assert isinstance(self.choice, Move)
        self._steer_to(Move(self.choice.ship, "" if self._untouched else self.choice.path[:-1]))

    def _must_ram(self) -> bool:
        helm = movement.helm_of(self.scene, self.position, self.choice.ship)
        return self.plan.ram is not None and self.plan.place in helm.packed

    def _rammable(self) -> list[int]:
        assert isinstance(self.choice, Move)
        course = steer(movement.helm_of(self.scene, self.position, self.choice.ship), self.choice.path)
        return movement.ram_targets(self.scene, self.position.ships, self.choice.ship, course)

    def _ram(self) -> None:
        assert isinstance(self.choice, Move)
        if not self._rammable():
            raise Illegal("To ram, her move must end as she enters the enemy's square.")
        victims: list[int | None] = [*self._rammable()] if self._must_ram() else [None, *self._rammable()]
        self._steer_to(self.choice._replace(ram=victims[(victims.index(self.choice.ram) + 1) % len(victims)]))

    def point_at(self, place: str) -> None:
        """Each click on a place takes the next best move that ends there."""
        moves = [m for m in movement.manoeuvres(self.scene, self.position, self.choice.ship) if m.place == place]
        if not moves:
            raise Illegal(f"She cannot reach {place if place in SQUARES else f'zone {place}'} this turn.")
        scores = dict(zip(moves, policy.score_moves(self.scene, self.position, self.choice.ship, moves), strict=True))
        moves.sort(key=lambda move: -scores[move])
        self._steer_to(moves[(moves.index(self.plan) + 1) % len(moves) if self.plan in moves else 0].choice)
