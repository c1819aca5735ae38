"""The 3 x 3 game behind the battle interface."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

from campaign.core.compass import COMPASS
from campaign.core.dice import Dice
from campaign.core.errors import Illegal
from campaign.core.names import listed
from campaign.rules.battle import Battle, Decision, Event, Standing, Verdict
from campaign.rules.drawing import Drawing
from campaign.rules.games.ironclad.combat import targets
from campaign.rules.games.ironclad.commander import outlook, policy
from campaign.rules.games.ironclad.commander.duel import reckoning
from campaign.rules.games.ironclad.commander.estimate import estimate, turns_to_win
from campaign.rules.games.ironclad.drawing import drawing
from campaign.rules.games.ironclad.model.board import ZONES
from campaign.rules.games.ironclad.model.options import ROLLING_SEA
from campaign.rules.games.ironclad.model.position import (
    Begin,
    Choice,
    ComeOn,
    Fire,
    LoseGuns,
    Move,
    MoveFirst,
    Phase,
    Position,
)
from campaign.rules.games.ironclad.model.scene import LIGHT_RULES, NIGHTFALL, IroncladSetup, Scene
from campaign.rules.games.ironclad.model.working_position import WorkingPosition
from campaign.rules.games.ironclad.moves import movement
from campaign.rules.games.ironclad.table import table_set_up
from campaign.rules.games.ironclad.turn import criticals, ending, sailing, sequence
from campaign.rules.table_set_up import TableSetUp

PHASES = {Begin: "begin", Fire: "fire", LoseGuns: "guns", MoveFirst: "initiative", Move: "move", ComeOn: "move"}

FIRST_MOVERS = ((MoveFirst(1), MoveFirst(0)), (MoveFirst(0), MoveFirst(1)))
"""For each side that may win the initiative. The first makes the enemy move."""


@cache
def _decision(side: int, turn: int, phase: Phase) -> Decision | None:
    return None if phase == "over" else Decision(side, turn, phase, phase == "begin", phase in ("move", "initiative"))


class IroncladBattle(Battle[Position, Choice]):
    def __init__(self, setup: IroncladSetup) -> None:
        super().__init__(setup)
        if any(goal.slow_to is not None for force in setup.sides for goal in force.goals):
            raise Illegal("In the 3 x 3 game a ship is not beaten by slowing her.", "Take slow_to out.")
        self.scene = Scene(setup)
        self._opening = self.scene.opening()

    def opening(self) -> Position:
        return self._opening

    def turn(self, position: Position) -> int:
        return position.turn

    def decision(self, position: Position) -> Decision | None:
        return _decision(position.side, position.turn, position.phase)

    def options(self, position: Position) -> Sequence[Choice]:
        if position.phase == "begin":
            return [Begin()]
        if position.phase == "initiative":
            return FIRST_MOVERS[position.side]
        scene, ships, index = self.scene, position.ships, position.waiting[0]
        if position.phase == "move":
            return [move.choice for move in movement.manoeuvres(scene, position, index)]
        if position.phase == "guns":
            return criticals.gun_losses(ships[index], index)
        if len(scene.enemies[index]) == 1:
            return [targets.best_fire(scene, ships, index)]
        enemies = targets.targets_of(scene, ships, index)
        return list(dict.fromkeys(targets.best_fire(scene, ships, index, first) for first in (None, *enemies)))

    def judge(self, position: Position, choice: Choice) -> None:
        if position.phase == "over":
            raise Illegal("The battle is over.")
        if PHASES.get(type(choice)) != position.phase:
            raise Illegal(f"That cannot be done in the {position.phase} step.")
        if isinstance(choice, MoveFirst) and choice.side not in (0, 1):
            raise Illegal("One of the two sides must move first.")
        if isinstance(choice, Begin | MoveFirst):
            return
        if choice.ship not in position.waiting or self.scene.sides[choice.ship] != position.side:
            raise Illegal("It is not that ship's turn.")
        if isinstance(choice, Fire):
            targets.judge_fire(self.scene, position.ships, choice)
        elif not isinstance(choice, LoseGuns):
            movement.judge_move(self.scene, position, choice)
        elif (choice.ship, tuple(sorted(choice.batteries))) not in criticals.gun_losses(
            position.ships[choice.ship], choice.ship
        ):
            raise Illegal("She must lose two of the gun dice that she has.")

    def play(self, position: Position, choice: Choice, dice: Dice, log: list[Event] | None = None) -> Position:
        working = WorkingPosition(self.scene, position, dice, log)
        if isinstance(choice, (Move, ComeOn)):
            sequence.make_move(working, choice.ship, movement.result_of(self.scene, position, choice))
        elif isinstance(choice, MoveFirst):
            sequence.choose_first_mover(working, choice.side)
        elif isinstance(choice, Fire):
            sequence.order_fire(working, choice)
        elif isinstance(choice, LoseGuns):
            sequence.choose_gun_losses(working, choice)
        else:
            sequence.begin_turn(working)
        return working.freeze()

    def standings(self, position: Position) -> list[Standing]:
        return [self._standing(position, index) for index in range(len(position.ships))]

    def _standing(self, position: Position, index: int) -> Standing:
        scene, ships, ship = self.scene, position.ships, position.ships[index]
        left = (ship.hull, *ship.guns, not ship.engine_damaged, not ship.steering_damaged)
        parts = scene.cards[index].parts
        damage = {part.name: part.size - n for part, n in zip(parts, left, strict=True) if n < part.size}
        damage |= dict.fromkeys(ship.wounds, 1)
        if ship.status == "fighting":
            where = f"zone {ship.place}" if ship.place in ZONES else f"{ship.place} {COMPASS[ship.heading]}"
            return Standing(damage, "afloat", where)
        standing = Standing(damage, "afloat", ship.status, False, ending.has_escaped(scene, ships, index))
        if ship.status == "sunk":
            return standing._replace(fate="sunk")
        if ship.status == "struck" and position.phase != "over":
            return standing._replace(fate="struck")
        if ship.status == "struck" and ending.holder(scene, ships) != scene.sides[index]:
            return standing._replace(fate="captured")
        return standing

    def verdict(self, position: Position) -> Verdict | None:
        return Verdict(position.winner, position.reason) if position.phase == "over" else None

    def winner(self, standings: Sequence[Standing]) -> int | None:
        return ending.winner_from(self.scene, standings)

    def terms(self, side: int) -> str:
        return "hold the board, as the only side with a ship on it that is not critical"

    @property
    def remark(self) -> str:
        ground = self.scene.ground
        night = f" Night falls after turn {ground.nightfall}." if ground.nightfall < NIGHTFALL else ""
        light = LIGHT_RULES[ground.light] + (night if ground.light == "dusk" else "")
        if ROLLING_SEA in self.setup.options and not self.scene.rolling_sea:
            return f"{light} This is not open sea, so the board stays where it is.".strip()
        return light

    def drawing(self, position: Position) -> Drawing:
        return drawing(self.scene, position)

    def on_the_table(self) -> TableSetUp:
        return table_set_up(self.scene)

    def quick_choice(self, position: Position, rng: Random) -> Choice:
        return policy.quick_choice(self.scene, position, rng)

    def calculated_choice(self, position: Position) -> Choice | None:
        return reckoning.best_choice(self.scene, position)

    def promising(self, position: Position) -> Sequence[Choice]:
        if position.phase != "move":
            return self.options(position)
        return [move.choice for move in policy.moves_to_try(self.scene, position, position.waiting[0])]

    def estimate(self, position: Position, side: int) -> float | None:
        return estimate(self.scene, position, side)

    def turns_to_win(self, position: Position, side: int) -> float:
        return turns_to_win(self.scene, position.ships, side)

    def describe(self, position: Position, choice: Choice) -> str:
        scene = self.scene
        if isinstance(choice, Begin):
            return "Begin the battle"
        if isinstance(choice, MoveFirst):
            return f"{self.setup.sides[choice.side].name} moves first"
        name, batteries = scene.names[choice.ship], scene.cards[choice.ship].battery_names
        if isinstance(choice, Fire):
            firing = {t: [batteries[b] for b, at in enumerate(choice.targets) if at == t] for t in choice.targets}
            shots = [f"{listed(guns)} at {scene.names[t]}" for t, guns in firing.items() if t is not None]
            return f"{name} fires {', and '.join(shots)}" if shots else f"{name} holds her fire"
        if isinstance(choice, LoseGuns):
            return f"{name} loses {listed(f'{n} from {batteries[b]}' for b, n in Counter(choice.batteries).items())}"
        if position.ships[choice.ship].aground:
            return f"{name} tries to refloat"
        move = movement.plot(scene, position, choice)
        return f"{name} {sailing.account_of(scene, position.ships[choice.ship], move)}"

    def explain(self, position: Position, choice: Choice) -> str:
        if isinstance(choice, Move | ComeOn):
            return outlook.reason_for(self.scene, position, movement.plot(self.scene, position, choice))
        if isinstance(choice, MoveFirst):
            first = choice.side == position.side
            return "moving first can ram, or bar a square" if first else "moving last, you see where they lie"
        return "the guns that matter least" if isinstance(choice, LoseGuns) else "each battery where it hurts most"
