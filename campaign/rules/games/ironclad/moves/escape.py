"""How many turns a ship needs to leave the battle, with no other ship in her way."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from campaign.rules.games.ironclad.model.board import ZONES
from campaign.rules.games.ironclad.moves.helm import Helm, courses

MOST_ZONE_ENTRIES = 2
NO_WAY_OUT = 99


class Waypoint(NamedTuple):
    """Where she is as a move begins. What cannot matter to her is left at its default."""

    place: str
    heading: int = 0
    entries: int = 0
    under_way: bool = True
    resting: bool = False
    """In a zone, and must stay there for this move."""
    odd_turn: bool = False


class Runner:
    """Finds her ways out as they are asked for, and remembers them. A battle asks for few of all that there are."""

    def __init__(self, helm: Helm, exits: frozenset[str], limping: bool) -> None:
        self.helm = helm
        """Her speed, handling and obstacles. Its square and heading are not used."""
        self.exits = exits
        self.limping = limping
        """She moves on even turns only."""
        self.turns_to_leave = cache(self._turns_to_leave)
        self._next = cache(lambda here: frozenset(self._next_waypoints(here)))

    def _turns_to_leave(self, place: str, heading: int, entries: int, under_way: bool, resting: bool, odd: bool) -> int:
        reached: set[Waypoint | None] = {self._at(place, heading, entries, under_way, resting, odd)}
        seen, turns = set(reached), 1
        while reached:
            if any(None in self._next(here) for here in reached):
                return turns
            reached = set[Waypoint | None]().union(*map(self._next, reached)) - seen
            seen |= reached
            turns += 1
        return NO_WAY_OUT

    def _at(self, place: str, heading: int, entries: int, under_way: bool, resting: bool, odd: bool) -> Waypoint:
        if place in ZONES:
            return Waypoint(place, 0, entries, True, resting, odd and self.limping)
        return Waypoint(place, heading, entries, under_way or self.helm.handling != "poor", False, odd and self.limping)

    def _next_waypoints(self, here: Waypoint) -> Iterator[Waypoint | None]:
        """Where each of her moves leads. None is out of the battle."""
        odd = not here.odd_turn
        if here.resting or here.odd_turn:
            yield self._at(here.place, here.heading, here.entries, False, False, odd)
        elif here.place in ZONES:
            for square in set(ZONES[here.place]) - self.helm.barred:
                yield from (self._at(square, heading, here.entries, True, False, odd) for heading in range(8))
        else:
            helm = self.helm._replace(square=here.place, heading=here.heading, under_way=here.under_way)
            for course in courses(helm):
                entries = here.entries + (course.place in ZONES)
                if course.place in self.exits:
                    yield None
                elif entries <= MOST_ZONE_ENTRIES:
                    yield self._at(course.place, course.heading, entries, bool(course.squares), True, odd)


runner_for = lru_cache(maxsize=512)(Runner)
"""Ships that steer alike share one, from battle to battle."""
