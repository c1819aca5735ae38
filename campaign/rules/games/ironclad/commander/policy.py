"""The quick policy: look one move ahead, at the guns that will bear next turn."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from campaign.rules.games.ironclad.combat.targets import aim, best_fire
from campaign.rules.games.ironclad.commander.estimate import quarry_of, share_of_strength
from campaign.rules.games.ironclad.model.board import SQUARES, ZONES, ahead, bearing, midway, range_between
from campaign.rules.games.ironclad.model.position import Begin, Choice, LoseGuns, MoveFirst, Position, Ship
from campaign.rules.games.ironclad.model.scene import NIGHTFALL, Scene
from campaign.rules.games.ironclad.moves.movement import Manoeuvre, manoeuvres, rolled, turns_to_exit
from campaign.rules.games.ironclad.turn import sailing
from campaign.rules.games.ironclad.turn.criticals import gun_losses
from campaign.rules.games.ironclad.turn.ending import beaten
from campaign.rules.shared.goals import has_beaten

# What each thing is worth, in points of hull.
MEAN_BLOW = 2 / 3
HURT_TAKEN = 0.8
A_HIT_ON_THE_QUARRY = 2.0
OFF_THE_BOARD = -0.6
DUCKING = -20.0
LEAVING = -50.0
GROUNDING = -3.0
A_TURN_NEARER_THE_EXIT = 5.0
A_SQUARE_NEARER_THE_ENEMY = 0.05
FACING_OFF_THE_BOARD = -0.2
A_DEGREE_OFF_THE_ENEMY = 0.0005
LINED_UP_TO_RAM = 0.5
A_TOW = 2.0
NO_DIFFERENCE = 1e-9
CAREFUL_MARGIN = 2
AN_OPEN_BATTLE = (0.4, 0.9)
"""The shares of the strength between which a battle is neither lost nor as good as won."""


def quick_choice(scene: Scene, position: Position, rng: Random) -> Choice:
    if position.phase == "begin":
        return Begin()
    if position.phase == "initiative":
        return MoveFirst(1 - position.side)
    index = position.waiting[0]
    return ship_choice(scene, position, index, rng)


def ship_choice(scene: Scene, position: Position, index: int, rng: Random) -> Choice:
    if position.phase == "fire":
        return best_fire(scene, position.ships, index, first=quarry_of(scene, scene.sides[index]))
    if position.phase == "guns":
        return _lightest_loss(scene, position.ships[index], index)
    moves = manoeuvres(scene, position, index)
    if len(moves) == 1:
        return moves[0].choice
    scores = score_moves(scene, position, index, moves)
    best = max(scores) - NO_DIFFERENCE
    equals = [move for move, score in zip(moves, scores, strict=True) if score >= best]
    return equals[int(rng.random() * len(equals))].choice


def _lightest_loss(scene: Scene, ship: Ship, index: int) -> LoseGuns:
    batteries = scene.cards[index].batteries
    arcs = {"turret": 3, "pivot": 2}

    def cost(loss: LoseGuns) -> int:
        return sum((batteries[b].penetration + 1) * arcs.get(batteries[b].mounting, 1) for b in loss.batteries)

    return min(gun_losses(ship, index), key=cost)


def wants_to_leave(scene: Scene, position: Position, index: int) -> bool:
    ships, ship = position.ships, position.ships[index]
    errand = scene.setup.ships[index].errand
    if errand == "run" or not (any(ship.guns) or scene.cards[index].ram_bow):
        return bool(scene.exits[index])
    if errand == "careful" and ship.hull <= scene.critical_points[index] + CAREFUL_MARGIN:
        return any(ships[j].status == "fighting" and not scene.is_critical(ships, j) for j in scene.enemies[index])
    goals = scene.setup.sides[scene.sides[index]].goals
    return any(scene.ids[index] in goal.escape and has_beaten(goal, beaten(scene, ships)) for goal in goals)


def gives_a_tow(scene: Scene, position: Position, index: int, place: str) -> bool:
    stuck = (position.ships[n] for n in scene.stranded if n in scene.friends[index] and position.ships[n].aground)
    return any(sailing.can_tow(place, ship) for ship in stuck)


class Foe(NamedTuple):
    """An enemy on the board."""

    number: int
    guns: tuple[int, ...]
    place: str
    heading: int
    may_fire: bool
    steady: bool


class BerthScores(dict[tuple[str, int, bool], float]):
    """What it is worth to a ship to end her move on each place and heading, with her aim steady or not."""

    def __init__(
        self, scene: Scene, index: int, guns: tuple[int, ...], foes: Sequence[Foe], blockers: frozenset[str]
    ) -> None:
        self.scene, self.index, self.guns, self.foes, self.blockers = scene, index, guns, foes, blockers

    def __missing__(self, berth: tuple[str, int, bool]) -> float:
        score = self[berth] = OFF_THE_BOARD if berth[0] in ZONES else self._score(*berth)
        return score

    def _score(self, place: str, heading: int, steady: bool) -> float:
        scene, index, foes = self.scene, self.index, self.foes
        best: Sequence[float] = ()
        taken, nearest = 0.0, 3 if foes else 1 + (place != "b2")
        quarry = quarry_of(scene, scene.sides[index])
        for enemy, her_guns, her_place, her_heading, may_fire, is_steady in foes:
            nearest = min(nearest, range_between(place, her_place))
            if midway(place, her_place) in self.blockers:
                continue
            if ours := aim(scene, index, self.guns, place, heading, enemy, her_place, her_heading, steady):
                means = [A_HIT_ON_THE_QUARRY * mean for mean in ours.means] if enemy == quarry else ours.means
                best = list(map(max, best, means)) if best else means
            if may_fire and (
                hers := aim(scene, enemy, her_guns, her_place, her_heading, index, place, heading, is_steady)
            ):
                taken += hers.total
        promise = _promise(scene, index, (place, heading), [foe.place for foe in foes], bool(best))
        return sum(best) - HURT_TAKEN * taken - A_SQUARE_NEARER_THE_ENEMY * nearest + promise


def _berth_scores(scene: Scene, ships: Sequence[Ship], index: int) -> BerthScores:
    foes = tuple(
        Foe(j, ships[j].guns, ships[j].place, ships[j].heading, not scene.is_critical(ships, j), ships[j].steady)
        for j in scene.enemies[index]
        if ships[j].status == "fighting" and ships[j].place in SQUARES
    )
    blockers = scene.land.union([s.place for j, s in enumerate(ships) if j != index and s.status == "fighting"])
    is_silent = scene.is_critical(ships, index) or scene.has_broken_off(ships, index)
    guns = (0,) * len(ships[index].guns) if is_silent else ships[index].guns
    berths = BerthScores(scene, index, guns, foes, blockers)
    # Duels repeat the same few positions, so they are worth remembering.
    return scene.memo.setdefault(("berths", index, guns, foes, blockers), berths) if len(ships) <= 3 else berths


def score_moves(scene: Scene, position: Position, index: int, moves: Sequence[Manoeuvre]) -> list[float]:
    """Damage that she can expect to deal, less what she can expect to take, if nobody else moves."""
    ships, critical = position.ships, scene.is_critical(position.ships, index)
    boards = {"": _berth_scores(scene, ships, index)}
    if scene.rolling_sea:
        boards |= {roll: _berth_scores(scene, rolled(ships, roll), index) for roll in {m.roll for m in moves if m.roll}}
    scores, is_clear = [], not (scene.mines or scene.shoals[index] or position.booms)
    for move in moves:
        score = boards[move.roll][move.place, move.heading, scene.steady_aim and move.gentle]
        scores.append(score if is_clear and move.ram is None else score + _hazards(scene, position, index, move))
    if scene.stranded:
        scores = [s + A_TOW * gives_a_tow(scene, position, index, m.place) for s, m in zip(scores, moves, strict=True)]
    if critical or wants_to_leave(scene, position, index):
        turns = turns_to_exit(scene, position, index, moves)
        return [score - A_TURN_NEARER_THE_EXIT * min(n, NIGHTFALL) for score, n in zip(scores, turns, strict=True)]
    return [
        score + (LEAVING if move.leave else DUCKING) if move.place in ZONES else score
        for score, move in zip(scores, moves, strict=True)
    ]


def moves_to_try(scene: Scene, position: Position, index: int) -> list[Manoeuvre]:
    """What a search may choose from, the likeliest first."""
    moves = manoeuvres(scene, position, index)
    scores = dict(zip(moves, score_moves(scene, position, index, moves), strict=True))
    best, *others = sorted(moves, key=lambda move: -scores[move])
    if not _may_duck(scene, position, index):
        others = [move for move in others if move.leave or move.place not in ZONES]
    return [best, *others]


def _may_duck(scene: Scene, position: Position, index: int) -> bool:
    """Once, under fire, to come back on a better heading. In a lost or empty battle it only puts off the end."""
    if position.ships[index].zone_entries or position.last_attack < position.turn:
        return False
    least, most = AN_OPEN_BATTLE
    return least <= share_of_strength(scene, position.ships, scene.sides[index]) <= most


def _promise(scene: Scene, index: int, end: tuple[str, int], enemies: Sequence[str], bears: bool) -> float:
    """What her heading is worth to the move after. Without this a slow ship dithers, and the battle runs empty."""
    before_her = ahead(*end)
    score = FACING_OFF_THE_BOARD if before_her in ZONES or before_her in scene.barred else 0.0
    if scene.cards[index].ram_bow and before_her in enemies and before_her not in scene.barred:
        score += LINED_UP_TO_RAM
    if not bears:
        score -= A_DEGREE_OFF_THE_ENEMY * min((abs(bearing(*end, at)) for at in enemies if at != end[0]), default=180)
    return score


def _hazards(scene: Scene, position: Position, index: int, move: Manoeuvre) -> float:
    score = 0.0
    if move.ram is not None:
        chance = (7 - sailing.ram_need(scene, position.ships, move.ram, position.turn)) / 6
        dice = sailing.ram_dice(scene, index, move.heading, position.ships[move.ram])
        score += chance * MEAN_BLOW * (dice - sailing.recoil_dice(scene, index))
    if scene.mines:
        risk = (7 - sailing.MINE_NEED) / 6 * sailing.MINE_DICE * MEAN_BLOW
        score -= risk * sum(square in scene.mines for square in move.squares)
    if move.squares and move.place in scene.shoals[index]:
        score += GROUNDING
    if move.squares and move.place in position.booms:
        score -= MEAN_BLOW * sailing.recoil_dice(scene, index)
    return score
