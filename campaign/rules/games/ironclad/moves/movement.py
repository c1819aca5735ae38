"""Which moves are legal for a ship among the others."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.names import listed
from campaign.rules.games.ironclad.model.board import (
    MOST_IN_A_SQUARE,
    SQUARES,
    ZONES,
    ahead,
    neighbouring_zones,
    opposite,
)
from campaign.rules.games.ironclad.model.position import AHEAD, ComeOn, Move, Position, Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.moves.escape import MOST_ZONE_ENTRIES, NO_WAY_OUT, runner_for
from campaign.rules.games.ironclad.moves.helm import EMPTY, Course, Helm, courses, steer

ALL_ZONES = frozenset(ZONES)
_helm = lru_cache(maxsize=20_000)(Helm)
"""Finding a helm again is quicker than making it."""


class Manoeuvre(NamedTuple):
    """A choice of move, and where it leaves her."""

    choice: Move | ComeOn
    place: str
    heading: int
    squares: tuple[str, ...] = ()
    ram: int | None = None
    leave: bool = False
    roll: str = ""
    """The way that the sea rolls."""
    gentle: bool = False
    """She has speed to spare."""


def _manoeuvre(helm: Helm, course: Course, choice: Move) -> Manoeuvre:
    _, place, heading, cost, squares, roll = course
    return Manoeuvre(choice, place, heading, squares, choice.ram, choice.leave, roll, cost < helm.points or not cost)


def is_limping(scene: Scene, ship: Ship, index: int) -> bool:
    return ship.engine_damaged and scene.cards[index].speed == 1


def speed_now(scene: Scene, ship: Ship, index: int, turn: int) -> int:
    """Her points for this turn, which are none if she cannot move."""
    if ship.aground or scene.fixed[index] or turn < ship.due:
        return 0
    speed = scene.cards[index].speed
    return (speed - 1 or 1 - turn % 2) if ship.engine_damaged else speed


def has_a_move(scene: Scene, ship: Ship, index: int, turn: int) -> bool:
    """A ship on a shoal has one: trying to refloat."""
    if ship.status != "fighting" or scene.fixed[index]:
        return False
    return ship.aground or (
        turn >= ship.due and not (ship.engine_damaged and turn % 2 and scene.cards[index].speed == 1)
    )


def exits_for(scene: Scene, ships: Sequence[Ship], index: int) -> frozenset[str]:
    return ALL_ZONES if scene.sea_room and scene.is_critical(ships, index) else scene.exits[index]


def _crowded(scene: Scene, ships: Sequence[Ship], index: int) -> frozenset[str]:
    stacked: dict[str, int] = {}
    for other in scene.friends[index] + (scene.enemies[index] if scene.shared_squares else ()):
        if ships[other].status == "fighting":
            place = ships[other].place
            stacked[place] = stacked.get(place, scene.stacking[index]) + scene.stacking[other]
    return frozenset(place for place, total in stacked.items() if total > MOST_IN_A_SQUARE and place in SQUARES)


def _held_by_enemies(scene: Scene, ships: Sequence[Ship], index: int) -> list[str]:
    return [ships[enemy].place for enemy in scene.enemies[index] if ships[enemy].status == "fighting"]


def _rolls(scene: Scene, ships: Sequence[Ship], index: int) -> frozenset[str]:
    """The sea never stands between a ship and her way out: it does not roll at an exit, or for a critical ship."""
    if scene.is_critical(ships, index):
        return EMPTY
    others = frozenset(s.place for n, s in enumerate(ships) if n != index and s.status == "fighting")
    return _ways_to_roll(others) - scene.exits[index]


@lru_cache(maxsize=1024)
def _ways_to_roll(others: frozenset[str]) -> frozenset[str]:
    squares = others.intersection(SQUARES)
    return frozenset(zone for zone in ZONES if all(ahead(square, opposite(zone)) in SQUARES for square in squares))


def rolled(ships: Sequence[Ship], roll: str) -> list[Ship]:
    """Everything on the board shifts a square the other way. A wreck may drift off it."""
    return [s._replace(place=ahead(s.place, opposite(roll))) if s.place in SQUARES else s for s in ships]


def ships_after(scene: Scene, ships: Sequence[Ship], move: Manoeuvre) -> list[Ship]:
    """Where they would all lie, leaving aside any dice."""
    index, moved = move.choice.ship, rolled(ships, move.roll) if move.roll else list(ships)
    moved[index] = ships[index]._replace(
        place=move.place, heading=move.heading, steady=scene.steady_aim and move.gentle
    )
    return moved


def helm_of(scene: Scene, position: Position, index: int) -> Helm:
    ship = position.ships[index]
    handling = "poor" if ship.steering_damaged else scene.handling[index]
    points, under_way = speed_now(scene, ship, index, position.turn), ship.under_way or handling != "poor"
    crowded = packed = rolls = EMPTY
    if scene.friends[index] or scene.shared_squares:
        crowded = _crowded(scene, position.ships, index)
    if scene.shared_squares:
        packed = crowded.intersection(_held_by_enemies(scene, position.ships, index))
        crowded -= packed
    if scene.rolling_sea:
        rolls = _rolls(scene, position.ships, index)
    stops = scene.shoals[index].union(position.booms) if position.booms else scene.shoals[index]
    place, heading, wind, barred, mines = ship.place, ship.heading, scene.winds[index], scene.barred, scene.mines
    return _helm(place, heading, points, handling, under_way, wind, barred, crowded, stops, mines, packed, rolls)


def must_ram(helm: Helm, course: Course) -> bool:
    return course.place in helm.packed and _could_ram(course)


def _could_ram(course: Course) -> bool:
    return course.path.endswith(AHEAD) and course.place in SQUARES and not course.roll


def ram_targets(scene: Scene, ships: Sequence[Ship], index: int, course: Course) -> list[int]:
    if not _could_ram(course) or scene.has_broken_off(ships, index):
        return []
    return [j for j in scene.enemies[index] if ships[j].place == course.place and ships[j].status == "fighting"]


def ways_on(scene: Scene, position: Position, index: int) -> list[str]:
    """The squares on which she may come on or, if there are none, the zones that she may shift to."""
    ships, zone = position.ships, position.ships[index].place
    closed = _held_by_enemies(scene, ships, index)
    closed += [*scene.barred, *position.booms, *(_crowded(scene, ships, index) if scene.friends[index] else ())]
    return [square for square in ZONES[zone] if square not in closed] or list(neighbouring_zones(zone))


@cache
def _arrivals_at(index: int, *places: str) -> tuple[Manoeuvre, ...]:
    """From a zone: one for each heading in each square."""
    ends = ((place, heading) for place in places for heading in range(8 if place in SQUARES else 1))
    return tuple(_arrival(ComeOn(index, *end)) for end in ends)


def _free_manoeuvres(scene: Scene, position: Position, index: int) -> tuple[Manoeuvre, ...]:
    """Every different move, before a critical ship is made to run."""
    ships, ship = position.ships, position.ships[index]
    if ship.place in ZONES:
        return _arrivals_at(index, *ways_on(scene, position, index))
    if ship.aground:
        return (Manoeuvre(Move(index), ship.place, ship.heading, gentle=True),)
    helm, exits = helm_of(scene, position, index), exits_for(scene, ships, index)
    found, in_reach = _steered_manoeuvres(index, helm, exits, ship.zone_entries < MOST_ZONE_ENTRIES)
    for enemy in scene.enemies[index]:
        other = ships[enemy]
        if other.place in in_reach and other.status == "fighting" and not scene.has_broken_off(ships, index):
            found += _rams(index, helm, enemy, other.place)
    return found


@lru_cache(maxsize=20_000)
def _steered_manoeuvres(
    index: int, helm: Helm, exits: frozenset[str], may_hide: bool
) -> tuple[tuple[Manoeuvre, ...], frozenset[str]]:
    """Her moves without a ram, and the squares in which she could ram."""
    found: dict[tuple[object, ...], Manoeuvre] = {}
    for course in courses(helm):
        path, place, heading, _, squares, roll = course
        way_on = helm.handling == "poor" and bool(squares)
        result = (place, heading, way_on, helm.mines.intersection(squares), roll)
        if (place in SQUARES or may_hide) and result not in found and not must_ram(helm, course):
            found[result] = _manoeuvre(helm, course, Move(index, path))
        if place in exits:
            found[(*result, "leave")] = _manoeuvre(helm, course, Move(index, path, leave=True))
    return tuple(found.values()), frozenset(course.place for course in courses(helm) if _could_ram(course))


@lru_cache(maxsize=20_000)
def _rams(index: int, helm: Helm, enemy: int, square: str) -> tuple[Manoeuvre, ...]:
    arrivals = (course for course in courses(helm) if course.place == square and _could_ram(course))
    return tuple(_manoeuvre(helm, course, Move(index, course.path, enemy)) for course in arrivals)


def turns_to_exit(scene: Scene, position: Position, index: int, moves: Sequence[Manoeuvre]) -> list[int]:
    """How many more turns she would need to leave, after each of these moves."""
    ship, shoals = position.ships[index], scene.shoals[index]
    limping = is_limping(scene, ship, index)
    helm = Helm(
        square="b2",
        heading=0,
        points=1 if limping else scene.cards[index].speed - ship.engine_damaged,
        handling="poor" if ship.steering_damaged else scene.handling[index],
        under_way=True,
        wind=scene.winds[index],
        barred=scene.barred | shoals,
        stops=frozenset(position.booms),
    )
    turns_from = runner_for(helm, exits_for(scene, position.ships, index), limping).turns_to_leave
    on_the_board, next_is_odd = ship.place in SQUARES, limping and position.turn % 2 == 0

    def turns(move: Manoeuvre) -> int:
        if move.leave:
            return 0
        if move.squares and move.place in shoals:
            return NO_WAY_OUT
        hides = on_the_board and move.place in ZONES
        return turns_from(move.place, move.heading, ship.zone_entries + hides, bool(move.squares), hides, next_is_odd)

    return list(map(turns, moves))


def manoeuvres(scene: Scene, position: Position, index: int) -> Sequence[Manoeuvre]:
    """Every different legal move. A critical ship has only those on a quickest way out."""
    found = _free_manoeuvres(scene, position, index)
    if position.ships[index].hull > scene.critical_points[index]:
        return found
    turns = turns_to_exit(scene, position, index, found)
    fewest = min(turns)
    return [move for move, needed in zip(found, turns, strict=True) if needed == fewest]


def result_of(scene: Scene, position: Position, choice: Move | ComeOn) -> Manoeuvre:
    """Where a move that is known to be legal leaves her."""
    if isinstance(choice, ComeOn):
        return _arrival(choice)
    if scene.rolling_sea or scene.steady_aim:
        return _steered(helm_of(scene, position, choice.ship), choice)
    ship = position.ships[choice.ship]
    return _unhindered(ship.place, ship.heading, choice)


@lru_cache(maxsize=50_000)
def _unhindered(square: str, heading: int, choice: Move) -> Manoeuvre:
    """Where a legal path leads does not depend on what might have stopped her."""
    return _steered(Helm(square, heading, len(choice.path), "handy", True), choice)


@cache
def _arrival(choice: ComeOn) -> Manoeuvre:
    return Manoeuvre(choice, choice.place, choice.heading, (choice.place,) if choice.place in SQUARES else ())


@lru_cache(maxsize=50_000)
def _steered(helm: Helm, choice: Move) -> Manoeuvre:
    return _manoeuvre(helm, steer(helm, choice.path), choice)


def plot(scene: Scene, position: Position, choice: Move | ComeOn) -> Manoeuvre:
    """Where a move would leave her. Raises `Illegal` for one that she could not make even if sound."""
    index, ship = choice.ship, position.ships[choice.ship]
    if isinstance(choice, ComeOn):
        if ship.place not in ZONES:
            raise Illegal("She is on the board already.")
        if choice.place not in (ways := ways_on(scene, position, index)) or choice.heading not in range(8):
            raise Illegal(f"From zone {ship.place} she can go only to {listed(ways, 'or')}.")
        return _arrival(choice)
    if ship.place in ZONES:
        raise Illegal("She must come on from her zone this turn.")
    if ship.aground and choice.path:
        raise Illegal("She is aground: trying to refloat is her whole move.")
    helm = helm_of(scene, position, index)
    course = steer(helm, choice.path)
    if choice.ram is None and must_ram(helm, course):
        raise Illegal(f"{course.place} is full: she may enter it only to ram.")
    if choice.ram is not None and choice.ram not in ram_targets(scene, position.ships, index, course):
        if scene.has_broken_off(position.ships, index):
            raise Illegal("She has broken off, and may neither fire nor ram.")
        raise Illegal("To ram, her move must end as she enters the enemy's square.")
    if choice.leave and course.place not in exits_for(scene, position.ships, index):
        raise Illegal("She can leave the battle only by one of her side's exits.")
    if course.place in ZONES and not choice.leave and ship.zone_entries >= MOST_ZONE_ENTRIES:
        raise Illegal("She has used both of her zone entries.")
    return _steered(helm, choice)


def judge_move(scene: Scene, position: Position, choice: Move | ComeOn) -> None:
    move = plot(scene, position, choice)
    if scene.is_critical(position.ships, choice.ship):
        best = manoeuvres(scene, position, choice.ship)[0]
        chosen, fewest = turns_to_exit(scene, position, choice.ship, [move, best])
        if chosen > fewest:
            raise Illegal("She is critical, and must make for her exit by a quickest way.")
