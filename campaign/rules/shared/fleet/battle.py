"""A fleet action behind the battle interface. A rule set gives the stages of its turn, and its attacks."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from campaign.core.dice import Dice
from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.rules.battle import Battle, Decision, Event, Standing, Verdict
from campaign.rules.drawing import Counter, Drawing
from campaign.rules.shared.fleet import ending, firing
from campaign.rules.shared.fleet.attack import Attack, Earlier, Sight
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.rules.shared.fleet.position import UNIT, Aim, Begin, Fire, NotesT, Position, Ship, compass
from campaign.rules.shared.fleet.sequence import FIRE, MOVE, TORPEDO, Ask, Stage, go_on
from campaign.rules.shared.fleet.waters import FleetSetup, Waters, check_ground
from campaign.rules.shared.fleet.working_position import WorkingPosition

CardT = TypeVar("CardT", bound=FleetCard)

QUARRY = 3
"""How much more the commander wants a ship that his goal names."""


class FleetBattle(Battle[Position[NotesT], Any], Generic[CardT, NotesT]):
    primer: str
    """What someone who has read no rules must know before the first turn."""
    stages: Sequence[Stage]
    waters: Waters
    last_turn: int
    quiet_turns = 0
    scores_in = "point"
    """Blank if the battle is won by holding the table."""
    has_rams = False
    ties_go_to_the_holder = False

    def __init__(self, setup: FleetSetup) -> None:
        super().__init__(setup)
        check_ground(setup)
        self.cards: list[CardT] = [ship.card for ship in setup.ships]
        self.ids = [ship.id for ship in setup.ships]
        self.names = setup.names
        self.sides = [ship.side for ship in setup.ships]
        self.fleets = [[n for n, side in enumerate(self.sides) if side == wanted] for wanted in (0, 1)]
        self.boxes = [sum(part.size for part in card.parts if part.kind != "engine") for card in self.cards]
        wanted = {ship for force in setup.sides for goal in force.goals for ship in goal.beat}
        self.weights = [self.worth(n) * (QUARRY if ship in wanted else 1) for n, ship in enumerate(self.ids)]
        first_like: dict[CardT, int] = {}
        self.likes = [first_like.setdefault(card, n) for n, card in enumerate(self.cards)]
        self.punches: dict[object, float] = {}
        self.visibility = (setup.ground.visibility or 10**6) * UNIT

    @abstractmethod
    def blank_notes(self) -> NotesT: ...

    @abstractmethod
    def bands(self, index: int) -> Sequence[int]:
        """The ranges at which her fire changes, nearest first. The last is as far as she can reach."""

    @abstractmethod
    def aimed(self, position: Position[NotesT], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        """The attack, or why she cannot make it."""

    @abstractmethod
    def conceded(self, index: int, end: Standing) -> float:
        """What the enemy scores for her."""

    def worth(self, index: int) -> int:
        return 1

    def weapons(self, index: int, phase: str) -> Sequence[int]:
        return range(len(self.cards[index].weapons))

    def reach(self, index: int) -> int:
        return min(self.visibility, max(self.bands(index), default=0))

    def wanted_range(self, index: int) -> float:
        """What the commander closes to."""
        return 0.8 * min(self.bands(index), default=0)

    def caution(self, friends: int) -> float:
        """How the commander weighs the fire that a ship would draw against her own. Friends draw some of it."""
        return 0.45 / min(friends, 4)

    def attack(self, position: Position[NotesT], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        if sight.range > self.visibility:
            return "the target is out of sight"
        return self.aimed(position, aim, sight, earlier)

    def is_a_rammer(self, index: int) -> bool:
        """Built for it, so that the commander looks for the chance."""
        return False

    def ramming(self, position: Position[NotesT], index: int, target: int) -> Attack | None:
        """Her ram, in a game that has them."""
        return None

    def hits_the_hull(self, aim: Aim) -> bool:
        """If not, her owner chooses where the damage goes."""
        return True

    def land(self, working: WorkingPosition[NotesT], prospect: firing.Prospect, points: int, shot: Event) -> None:
        working.hurt(shot, points)
        working.sink_if_holed(prospect.aim.target)

    def speed(self, position: Position[NotesT], index: int) -> int:
        return int(self.cards[index].speed_after(position.ships[index].lost) * UNIT)

    def may_turn(self, position: Position[NotesT], index: int) -> bool:
        return True

    def met(self, working: WorkingPosition[NotesT], index: int, target: int) -> None:
        """A ship that was ordered to ram has reached an enemy."""

    def enemy_moves_before_fire(self, position: Position[NotesT], theirs: bool = False) -> bool:
        """Before the side that is moving fires, or before the enemy does."""
        second, later = position.side != position.first, [*self.stages[position.stage + 1 :], *self.stages]
        return later.index(Ask(MOVE, not second)) < later.index(Ask(FIRE, second ^ theirs))

    def opening(self) -> Position[NotesT]:
        pairs = zip(self.setup.ships, self.cards, strict=True)
        ships, divisions = self.waters.deploy(
            [Ship(0, 0, 0, card.lost(ship.damage), under_way=ship.start.under_way) for ship, card in pairs]
        )
        first = max(
            (0, 1), key=lambda side: (self.setup.sides[side].first_initiative, self.setup.sides[side].initiative)
        )
        return Position(1, -1, "begin", first, first, ships, divisions, self.blank_notes())

    def turn(self, position: Position[NotesT]) -> int:
        return position.turn

    def decision(self, position: Position[NotesT]) -> Decision | None:
        phase = position.phase
        return None if phase == "over" else Decision(position.side, position.turn, phase, phase == "begin")

    def options(self, position: Position[NotesT]) -> Sequence[Any]:
        if position.phase == MOVE:
            return self.waters.options(position)
        if position.phase == "begin":
            return [Begin()]
        return list(dict.fromkeys(firing.fire_plan(self, position, nearest) for nearest in (False, True)))

    def quick_choice(self, position: Position[NotesT], rng: Random) -> Any:
        if position.phase == MOVE:
            return self.waters.best_order(position, position.waiting[0], rng)
        return Begin() if position.phase == "begin" else firing.fire_plan(self, position)

    def judge(self, position: Position[NotesT], choice: Any) -> None:
        phase = position.phase
        if phase == "over":
            raise Illegal("The battle is over.")
        if phase == MOVE and not isinstance(choice, Begin | Fire):
            self.waters.judge(position, choice)
        elif phase in (FIRE, TORPEDO) and isinstance(choice, Fire):
            firing.judge_fire(self, position, choice)
        elif not (phase == "begin" and isinstance(choice, Begin)):
            raise Illegal(f"That cannot be done in the {phase} step.")

    def play(
        self, position: Position[NotesT], choice: Any, dice: Dice, log: list[Event] | None = None
    ) -> Position[NotesT]:
        working = WorkingPosition(self, position, dice, log)
        if not self.carry_out(working, choice):
            go_on(working)
        return working.now

    def carry_out(self, working: WorkingPosition[NotesT], choice: Any) -> object:
        """Returns true if this stage has more to be decided."""
        if isinstance(choice, Fire):
            working.change(aims=working.now.aims + choice.aims)
        elif not isinstance(choice, Begin):
            self.waters.sail(working, choice)
            working.close_up(lambda index: working.now.ships[index].status == "fighting")
        return working.now.waiting

    @property
    def is_on_points(self) -> bool:
        return bool(self.scores_in) and not any(force.goals for force in self.setup.sides)

    def standings(self, position: Position[NotesT]) -> list[Standing]:
        return [self._standing(index, ship) for index, ship in enumerate(position.ships)]

    def _standing(self, index: int, ship: Ship) -> Standing:
        damage = self.cards[index].damage(ship.lost)
        if ship.status == "fighting":
            return Standing(damage, "afloat", compass(ship.heading))
        if ship.status == "left":
            edge = self.waters.edge_crossed(ship)
            return Standing(
                damage, "afloat", ship.status, False, edge in (self.setup.sides[self.sides[index]].exits or edge)
            )
        return Standing(damage, "captured" if ship.status == "struck" else "sunk", ship.status, False)

    def verdict(self, position: Position[NotesT]) -> Verdict | None:
        return Verdict(position.winner, position.reason) if position.phase == "over" else None

    def winner(self, standings: Sequence[Standing]) -> int | None:
        return ending.winner(self, standings)

    def terms(self, side: int) -> str:
        if self.setup.sides[1 - side].goals:
            return "stop them"
        return f"score more {self.scores_in}s in {self.last_turn} turns" if self.scores_in else "hold the table"

    def score(self, position: Position[NotesT], side: int) -> str:
        if not self.is_on_points:
            return ""
        return counted(ending.score_of(self, self.standings(position), side), self.scores_in)

    def drawing(self, position: Position[NotesT]) -> Drawing:
        counters = tuple(
            Counter(index, x / UNIT, y / UNIT, ship.heading, ship.status in ("sunk", "burning"))
            for index, ship in enumerate(position.ships)
            if ship.status != "left"
            for x, y in [self.waters.point(ship.x, ship.y)]
        )
        return self.waters.backdrop()._replace(counters=counters)

    def describe(self, position: Position[NotesT], choice: Any) -> str:
        if isinstance(choice, Begin):
            return "Begin the battle"
        if not isinstance(choice, Fire):
            return self.waters.describe(position, choice)
        side = self.setup.sides[position.side].name
        if not choice.aims:
            return f"{side} holds its {'torpedoes' if position.phase == TORPEDO else 'fire'}"
        firers, targets = ({aim[role] for aim in choice.aims} for role in (0, 2))
        who, whom = (self.names[min(s)] if len(s) == 1 else counted(len(s), "ship") for s in (firers, targets))
        return f"{side} {'launches' if position.phase == TORPEDO else 'fires'} with {who} at {whom}"

    def explain(self, position: Position[NotesT], choice: Any) -> str:
        if position.phase == MOVE:
            if getattr(choice, "ram", False):
                return "she can come in squarely enough to ram"
            return Outlook(self, position, choice.ship).reason(self.waters.end_of(position, choice))
        if position.phase == TORPEDO:
            return "torpedoes are fired only once, so a long shot is held"
        return "each ship takes the target that she can hurt most, after the fire before hers"


AnyFleetBattle = FleetBattle[Any, Any]
