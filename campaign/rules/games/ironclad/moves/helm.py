"""Where a path takes a ship, and every path that she can steer. Other ships matter only as obstacles."""

from functools import lru_cache
from typing import NamedTuple

from campaign.core.errors import Illegal, Malformed
from campaign.core.names import counted
from campaign.rules.games.ironclad.cards.card import Handling
from campaign.rules.games.ironclad.model.board import SQUARES, ZONES, ahead, ahead_on_a_rolling_sea
from campaign.rules.games.ironclad.model.position import AHEAD, PORT, STARBOARD

EMPTY: frozenset[str] = frozenset()


class Helm(NamedTuple):
    """Everything that decides how one ship may move this turn."""

    square: str
    heading: int
    points: int
    handling: Handling
    under_way: bool
    wind: int | None = None
    barred: frozenset[str] = EMPTY
    crowded: frozenset[str] = EMPTY
    """Squares with no room for her among the ships that count."""
    stops: frozenset[str] = EMPTY
    """Shoals and booms, which end her move."""
    mines: frozenset[str] = EMPTY
    packed: frozenset[str] = EMPTY
    """Squares so full that she may enter them only to ram."""
    rolls: frozenset[str] = EMPTY
    """The zones towards which the sea would roll, instead of her entering them."""


class Course(NamedTuple):
    path: str
    place: str
    heading: int
    cost: int
    squares: tuple[str, ...]
    """The squares that she enters, in order."""
    roll: str = ""
    """The way that the sea has rolled. Her place is on the board as it then lies."""


@lru_cache(maxsize=50_000)
def steer(helm: Helm, path: str) -> Course:
    """Follow a path, or raise `Illegal` with the rule that it breaks."""
    place, heading, cost = helm.square, helm.heading, 0
    squares: list[str] = []
    just_turned, roll = False, ""
    free_turn = helm.handling == "handy"
    for step in path:
        if place in ZONES:
            raise Illegal("Entering a zone ends her move.")
        if squares and place in helm.stops:
            raise Illegal(f"Her move ends in {place}.")
        if squares and place in helm.packed and not roll:
            raise Illegal(f"{place} is full: she may enter it only to ram, which ends her move.")
        if step == AHEAD:
            if roll:
                raise Illegal("Once the sea has rolled, she may only turn.")
            left, place = place, _enter(helm, place, heading)
            if place in helm.rolls:
                roll, place = place, ahead_on_a_rolling_sea(left, heading)
            squares += [place] if place in SQUARES else []
            cost, just_turned = cost + 1, False
            continue
        if step not in (PORT, STARBOARD):
            raise Malformed(f"{step!r} is not a helm order.", "Use A for ahead, P for port and S for starboard.")
        if just_turned and not free_turn:
            raise Illegal("She must move a square between turns.")
        if helm.handling == "poor" and not (helm.under_way or squares) and _is_clear_ahead(helm, place, heading):
            raise Illegal("She handles poorly, and must move a square before she turns.")
        if just_turned:
            free_turn = False
        elif heading != helm.wind:
            cost += 1
        heading, just_turned = (heading + (1 if step == STARBOARD else -1)) % 8, True
    if free_turn and cost > path.count(AHEAD):
        cost -= 1
    if cost > helm.points:
        raise Illegal(f"She has only {counted(helm.points, 'point')} of speed.")
    return Course(path, place, heading, cost, tuple(squares), roll)


def _enter(helm: Helm, square: str, heading: int) -> str:
    place = ahead(square, heading)
    if heading == helm.wind:
        raise Illegal("She cannot sail straight into the wind.")
    if place in helm.barred:
        raise Illegal(f"No ship may enter {place}.")
    if place in helm.crowded:
        raise Illegal(f"The ships in {place} leave no room for her.")
    return place


def _is_clear_ahead(helm: Helm, square: str, heading: int) -> bool:
    try:
        return _enter(helm, square, heading) in SQUARES.keys() - helm.packed
    except Illegal:
        return False


@lru_cache(maxsize=20_000)
def courses(helm: Helm) -> tuple[Course, ...]:
    """The shortest path to each different result, starting with lying still."""
    found: dict[tuple[object, ...], Course] = {}
    paths = [""]
    for path in paths:
        try:
            course = steer(helm, path)
        except Illegal:
            continue
        heading = course.heading if course.place in SQUARES else None
        mined = helm.mines.intersection(course.squares)
        way_on = helm.handling == "poor" and bool(course.squares)
        found.setdefault((course.place, heading, mined, way_on, path.endswith(AHEAD), course.roll), course)
        paths += [path + step for step in _steps_worth_trying(helm, course)]
    return tuple(found.values())


def _steps_worth_trying(helm: Helm, course: Course) -> str:
    """It leaves out only what `steer` is sure to refuse, since refusing is slow."""
    may_turn_freely = helm.handling == "handy" or course.heading == helm.wind
    if course.place in ZONES or (course.cost == helm.points and not may_turn_freely):
        return ""
    if course.path.endswith((PORT, STARBOARD)) and helm.handling != "handy":
        return AHEAD
    return AHEAD + PORT + STARBOARD
