"""What the steps of a fleet action ask of it: its ships, its waters, and the questions that a rule set answers."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from campaign.rules.battle import Battle, Event, Standing
from campaign.rules.shared.fleet.attack import Arc, Attack, Earlier, Sight
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.position import UNIT, Aim, NotesT, Position
from campaign.rules.shared.fleet.waters import EDGES, FleetSetup, Waters, check_ground
from campaign.rules.shared.fleet.working_position import WorkingPosition

GOAL_WEIGHT = 3
"""How much more the commander wants a ship that his goal names."""
ALL_ROUND: dict[Arc, Arc] = {"ahead": "port", "astern": "starboard"}
"""A fort has no ends."""
OUT_OF_SIGHT = "the target is out of sight"


class FleetBase(Battle[Position[NotesT], object]):
    primer: str
    """What someone who has read no rules must know before the first turn."""
    waters: Waters[Any]
    turn_limit: int
    quiet_turns = 0
    scores_in = "point"
    """Blank if the battle is won by being the last side left."""
    has_rams = False
    fire_crowds = False
    """A ship fires worse for each that has fired at her target before her."""
    state_of_target_counts = False
    """An attack depends on the target's damage, or on whether she is under way."""
    ties_go_to_the_holder = False
    wears_down = False
    """A ship takes many turns to sink, and has lost most of her guns by then."""

    def __init__(self, setup: FleetSetup) -> None:
        super().__init__(setup)
        check_ground(setup)
        self.cards: Sequence[FleetCard] = [ship.card for ship in setup.ships]
        self.ids = [ship.id for ship in setup.ships]
        self.names = setup.names
        self.sides = [ship.side for ship in setup.ships]
        self.fleets = [[n for n, side in enumerate(self.sides) if side == wanted] for wanted in (0, 1)]
        self.boxes = [sum(part.size for part in card.parts if part.kind != "engine") for card in self.cards]
        wanted = {ship for force in setup.sides for goal in force.goals for ship in goal.beat}
        self.weights = [self.worth(n) * (GOAL_WEIGHT if ship in wanted else 1) for n, ship in enumerate(self.ids)]
        self.forts = {n for n, ship in enumerate(setup.ships) if ship.fort and setup.ground.shore}
        """With no shore to stand on, one fights as a ship."""
        open_edges = tuple(edge for edge in EDGES if edge != setup.ground.shore)
        self.exits = [force.exits or open_edges for force in setup.sides]
        self.skills = [ship.bonus("gunnery") for ship in setup.ships]
        """What her captain and her wounds add to a roll on a gunnery table."""
        firsts: dict[object, int] = {}
        self.first_of_kind = [
            firsts.setdefault((card, n in self.forts, self.skills[n]), n) for n, card in enumerate(self.cards)
        ]
        """For each ship, the first that fires as she does. They share what is known of their fire."""
        self.known_damage: dict[object, float] = {}
        self.has_goals = any(force.goals for force in setup.sides)
        self.visibility = (setup.ground.visibility or 10**6) * UNIT

    @abstractmethod
    def enemy_moves_before_fire(self, position: Position[NotesT], theirs: bool = False) -> bool:
        """Before the side that is moving fires, or before the enemy does."""

    @abstractmethod
    def bands(self, index: int) -> Sequence[int]:
        """The ranges at which her fire changes, nearest first. The last is as far as she can reach."""

    @abstractmethod
    def attack_in_sight(self, position: Position[NotesT], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        """The attack, or why she cannot make it."""

    @abstractmethod
    def conceded(self, index: int, end: Standing) -> float:
        """What the enemy scores for her."""

    def worth(self, index: int) -> int:
        return 1

    def weapons(self, index: int, phase: str) -> Sequence[int]:
        return range(len(self.cards[index].weapons))

    @property
    def last_turn(self) -> int:
        return min(self.turn_limit, self.setup.ground.nightfall or self.turn_limit)

    def sight_limit(self, position: Position[NotesT], index: int) -> int:
        return self.visibility

    def conditions(self, position: Position[NotesT]) -> list[str]:
        """What limits the ships now, each in a few words."""
        return [f"visibility {self.setup.ground.visibility} {self.waters.unit}"] if self.setup.ground.visibility else []

    def handicaps(self, position: Position[NotesT], index: int) -> list[str]:
        """What those do to her and not to every ship."""
        return []

    def reach(self, position: Position[NotesT], index: int) -> int:
        return min(self.sight_limit(position, index), max(self.bands(index), default=0))

    def wanted_range(self, index: int) -> float:
        """What the commander closes to."""
        return 0.8 * min(self.bands(index), default=0)

    def caution(self, friends: int) -> float:
        """How the commander weighs the fire that a ship would draw against her own. Friends draw some of it."""
        return 0.45 / min(friends, 4)

    def attack(self, position: Position[NotesT], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        if sight.range > self.sight_limit(position, aim.ship):
            return OUT_OF_SIGHT
        return self.attack_if_seen(position, aim, sight, earlier)

    def attack_if_seen(self, position: Position[NotesT], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        if aim.ship in self.forts:
            sight = Sight(sight.range, ALL_ROUND.get(sight.arc, sight.arc))
        return self.attack_in_sight(position, aim, sight, earlier)

    def is_a_rammer(self, index: int) -> bool:
        """Built for it, so that the commander looks for the chance."""
        return False

    def ramming(self, position: Position[NotesT], index: int, target: int) -> Attack | None:
        """Her ram, in a game that has them."""
        return None

    def rams(self, position: Position[NotesT]) -> Sequence[tuple[int, int]]:
        """Each ship that has reached an enemy and has yet to strike, and that enemy."""
        return ()

    def staying_power(self, position: Position[NotesT], index: int) -> int:
        """The points of gunfire that it would take to sink her."""
        return self.cards[index].hull_left(position.ships[index].lost)

    def hits_the_hull(self, aim: Aim) -> bool:
        """If not, her owner chooses where the damage goes."""
        return True

    def apply_damage(self, working: WorkingPosition[NotesT], aim: Aim, sight: Sight, points: int, shot: Event) -> None:
        working.hurt(shot, points)
        working.sink_if_holed(aim.target)

    def speed(self, position: Position[NotesT], index: int) -> int:
        return 0 if index in self.forts else int(self.cards[index].speed_after(position.ships[index].lost) * UNIT)

    def may_turn(self, position: Position[NotesT], index: int) -> bool:
        return True

    def ram_arrived(self, working: WorkingPosition[NotesT], index: int, target: int) -> None:
        """A ship that was ordered to ram has reached an enemy."""

    @property
    def is_on_points(self) -> bool:
        return bool(self.scores_in) and not self.has_goals
