"""Where two ships can lie, and what each can do from there. None of it depends on their hulls."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from campaign.core.compass import COMPASS
from campaign.core.odds import NOTHING, Odds
from campaign.rules.games.ironclad.combat.targets import aim, odds_of
from campaign.rules.games.ironclad.commander import policy
from campaign.rules.games.ironclad.model.board import SQUARES, STEPS, ahead, midway, opposite
from campaign.rules.games.ironclad.model.position import Position, Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.moves.escape import MOST_ZONE_ENTRIES
from campaign.rules.games.ironclad.moves.movement import Manoeuvre, has_a_move, manoeuvres

US, THEM = 0, 1


class Berth(NamedTuple):
    """What cannot matter to her is left at its default, so that there are few."""

    place: str
    heading: int = 0
    under_way: bool = True
    steady: bool = False
    wait: int = 0
    """The moves that she has yet to sit out."""
    zone_entries: int = MOST_ZONE_ENTRIES
    """The enemy is taken to have used all of hers."""


Berths = tuple[Berth, Berth]
"""Ours and theirs."""
Step = tuple[Manoeuvre, Berth]
CENTRE = Berth("b2")


class Symmetry(NamedTuple):
    points: int
    """The board is turned by so many points of the compass."""
    mirrored: bool

    def of_point(self, point: int) -> int:
        return (self.points + (-point if self.mirrored else point)) % 8


@cache
def _image(berth: Berth, symmetry: Symmetry) -> Berth:
    if berth.place not in SQUARES:
        return berth._replace(place=COMPASS[symmetry.of_point([*map(str, COMPASS)].index(berth.place))])
    place, (x, y) = berth.place, SQUARES[berth.place]
    if place != CENTRE.place:
        place = ahead(CENTRE.place, symmetry.of_point(STEPS.index((x - 1, y - 1))))
    return berth._replace(place=place, heading=symmetry.of_point(berth.heading))


class Waters:
    """For the pair of ships with those numbers. Any others are out of the battle."""

    def __init__(self, scene: Scene, ships: Sequence[Ship], pair: tuple[int, int]) -> None:
        self.scene, self.ships, self.pair = scene, ships, pair
        self.is_poor = [ships[n].steering_damaged or scene.handling[n] == "poor" for n in pair]
        is_featureless = not (scene.barred or scene.ground.wind or scene.rolling_sea)
        mirrors = (False, True) if is_featureless and all(map(self._has_equal_beams, pair)) else (False,)
        self.symmetries = [Symmetry(*each) for each in product(range(0, 8 if is_featureless else 1, 2), mirrors)]
        self.steps = cache(self._steps)
        self.obvious_steps = cache(self._obvious_steps)
        self._view_from = cache(lambda berth: min((_image(berth, each), each) for each in self.symmetries))

    def _has_equal_beams(self, index: int) -> bool:
        guns = list(zip(self.scene.cards[index].batteries, self.ships[index].guns, strict=True))
        port, starboard = (
            sorted((gun.penetration, left) for gun, left in guns if gun.mounting == beam)
            for beam in ("port", "starboard")
        )
        return port == starboard

    def standard(self, ours: Berth, theirs: Berth) -> Berths:
        """The same for positions that differ only in which way round the board is seen."""
        image, symmetry = self._view_from(ours)
        return image, _image(theirs, symmetry)

    def berth_in(self, position: Position, who: int) -> Berth:
        ship = position.ships[self.pair[who]]
        wait, entries = max(0, ship.due - position.turn - 1), ship.zone_entries if who == US else MOST_ZONE_ENTRIES
        if ship.place not in SQUARES:
            return Berth(ship.place, wait=wait, zone_entries=entries)
        return Berth(ship.place, ship.heading, ship.under_way or not self.is_poor[who], ship.steady, wait, entries)

    def position(self, who: int, berth: Berth, other: Berth) -> Position:
        ships = list(self.ships)
        for index, lying in ((self.pair[who], berth), (self.pair[1 - who], other)):
            ships[index] = ships[index].moved(lying.place, lying.heading, lying.under_way)
        return Position(1, "move", 0, tuple(ships))

    def _steps(self, who: int, berth: Berth, enemy_at: str) -> list[Step]:
        """None if she has no move. Leaving the battle is not one."""
        index, position = self.pair[who], self.position(who, berth, Berth(enemy_at))
        if berth.wait or not has_a_move(self.scene, position.ships[index], index, position.turn):
            return []
        moves = (move for move in manoeuvres(self.scene, position, index) if not move.leave)
        steps = ((move, self._berth_after(who, berth, move)) for move in moves)
        return [(move, end) for move, end in steps if end.zone_entries <= MOST_ZONE_ENTRIES]

    def _berth_after(self, who: int, berth: Berth, move: Manoeuvre) -> Berth:
        if move.place not in SQUARES:
            hides = int(berth.place in SQUARES)
            return Berth(move.place, wait=hides, zone_entries=berth.zone_entries + hides)
        under_way, steady = bool(move.squares) or not self.is_poor[who], self.scene.steady_aim and move.gentle
        return Berth(move.place, move.heading, under_way, steady, 0, berth.zone_entries)

    def _obvious_steps(self, theirs: Berth, our_place: str, our_heading: int) -> list[Step]:
        """Those among which the quick policy would choose for the enemy."""
        steps, position = (
            self.steps(THEM, theirs, our_place),
            self.position(THEM, theirs, Berth(our_place, our_heading)),
        )
        scores = policy.score_moves(self.scene, position, self.pair[THEM], [move for move, _ in steps])
        best = max(scores) - policy.NO_DIFFERENCE
        return [step for step, score in zip(steps, scores, strict=True) if score >= best]

    def after(self, who: int, step: Step, other: Berth) -> Berths:
        move, end = step
        if move.roll and other.place in SQUARES:
            other = other._replace(place=ahead(other.place, opposite(move.roll)))
        return self.standard(end, other) if who == US else self.standard(other, end)

    def salvo(self, who: int, berth: Berth, other: Berth) -> Odds:
        firer, target = self.pair[who], self.pair[1 - who]
        found = aim(self.scene, firer, self.ships[firer].guns, *berth[:2], target, *other[:2], berth.steady)
        return odds_of(found) if found and midway(berth.place, other.place) not in self.scene.land else NOTHING
