"""How many turns a ship needs to leave the battle, with no other ship in her way."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from campaign.rules.games.ironclad.model.board import SQUARES, ZONES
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


class Runner(NamedTuple):
    helm: Helm
    """Her speed, handling and obstacles. Its square and heading are not used."""
    exits: frozenset[str]
    limping: bool
    """She moves on even turns only."""

    def at(self, place: str, heading: int, entries: int, under_way: bool, resting: bool, turn: int) -> Waypoint:
        odd_turn = self.limping and turn % 2 == 1
        if place in ZONES:
            return Waypoint(place, 0, entries, True, resting, odd_turn)
        return Waypoint(place, heading, entries, under_way or self.helm.handling != "poor", False, odd_turn)


def _next_waypoints(runner: Runner, here: Waypoint) -> Iterator[Waypoint | None]:
    """Where each of her moves leads. None is out of the battle."""
    helm, turn = runner.helm, here.odd_turn + 1
    if here.resting or here.odd_turn:
        yield runner.at(here.place, here.heading, here.entries, False, False, turn)
    elif here.place in ZONES:
        for square in set(ZONES[here.place]) - helm.barred:
            yield from (runner.at(square, heading, here.entries, True, False, turn) for heading in range(8))
    else:
        for course in courses(helm._replace(square=here.place, heading=here.heading, under_way=here.under_way)):
            entries = here.entries + (course.place in ZONES)
            if course.place in runner.exits:
                yield None
            elif entries <= MOST_ZONE_ENTRIES:
                yield runner.at(course.place, course.heading, entries, bool(course.squares), True, turn)


@lru_cache(maxsize=1024)
def turns_to_leave(runner: Runner) -> dict[Waypoint, int]:
    """The fewest turns from each waypoint that has a way out."""
    everywhere = {
        runner.at(place, heading, entries, flag, flag, turn)
        for place in (*SQUARES, *ZONES)
        for heading in range(8)
        for entries in range(MOST_ZONE_ENTRIES + 1)
        for flag in (False, True)
        for turn in (0, 1)
    }
    leads_to: defaultdict[Waypoint | None, list[Waypoint]] = defaultdict(list)
    for here in everywhere:
        for there in _next_waypoints(runner, here):
            leads_to[there].append(here)
    turns = dict.fromkeys(leads_to[None], 1)
    queue = deque(turns)
    while queue:
        there = queue.popleft()
        for here in leads_to[there]:
            if here not in turns:
                turns[here] = turns[there] + 1
                queue.append(here)
    return turns
