"""Which moves are legal for a ship among the others."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.names import listed
from campaign.rules.games.ironclad.model.board import MOST_IN_A_SQUARE, SQUARES, ZONES, neighbouring_zones
from campaign.rules.games.ironclad.model.position import AHEAD, ComeOn, Move, Position, Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.moves.escape import MOST_ZONE_ENTRIES, NO_WAY_OUT, Runner, turns_to_leave
from campaign.rules.games.ironclad.moves.helm import EMPTY, Course, Helm, courses, steer

ALL_ZONES = frozenset(ZONES)


class Manoeuvre(NamedTuple):
    """A choice of move, and where it leaves her."""

    choice: Move | ComeOn
    place: str
    heading: int
    squares: tuple[str, ...] = ()
    ram: int | None = None
    leave: bool = False


def is_limping(scene: Scene, ship: Ship, index: int) -> bool:
    return ship.engine_damaged and scene.cards[index].speed == 1


def speed_now(scene: Scene, ship: Ship, index: int, turn: int) -> int:
    """Her points for this turn, which are none if she cannot move."""
    if ship.aground or scene.fixed[index] or turn < ship.due:
        return 0
    if is_limping(scene, ship, index):
        return 1 - turn % 2
    return scene.cards[index].speed - ship.engine_damaged


def has_a_move(scene: Scene, ship: Ship, index: int, turn: int) -> bool:
    """A ship on a shoal has one: trying to refloat."""
    if ship.status != "fighting" or scene.fixed[index]:
        return False
    return ship.aground or speed_now(scene, ship, index, turn) > 0


def exits_for(scene: Scene, ships: Sequence[Ship], index: int) -> frozenset[str]:
    return ALL_ZONES if scene.sea_room and scene.is_critical(ships, index) else scene.exits[index]


def _crowded(scene: Scene, ships: Sequence[Ship], index: int) -> frozenset[str]:
    if not scene.friends[index]:
        return EMPTY
    stacked: dict[str, int] = {}
    for friend in scene.friends[index]:
        if ships[friend].status == "fighting":
            place = ships[friend].place
            stacked[place] = stacked.get(place, scene.stacking[index]) + scene.stacking[friend]
    return frozenset(place for place, total in stacked.items() if total > MOST_IN_A_SQUARE and place in SQUARES)


def helm_of(scene: Scene, position: Position, index: int) -> Helm:
    ship = position.ships[index]
    handling = "poor" if ship.steering_damaged else scene.handling[index]
    return Helm(
        ship.place,
        ship.heading,
        points=speed_now(scene, ship, index, position.turn),
        handling=handling,
        under_way=ship.under_way or handling != "poor",
        wind=scene.winds[index],
        barred=scene.barred,
        crowded=_crowded(scene, position.ships, index),
        stops=scene.shoals[index].union(position.booms) if position.booms else scene.shoals[index],
        mines=scene.mines,
    )


def ram_targets(scene: Scene, ships: Sequence[Ship], index: int, course: Course) -> list[int]:
    if not course.path.endswith(AHEAD) or course.place in ZONES or scene.has_broken_off(ships, index):
        return []
    return [j for j in scene.enemies[index] if ships[j].place == course.place and ships[j].status == "fighting"]


def ways_on(scene: Scene, position: Position, index: int) -> list[str]:
    """The squares on which she may come on or, if there are none, the zones that she may shift to."""
    ships, zone = position.ships, position.ships[index].place
    held = {ships[enemy].place for enemy in scene.enemies[index] if ships[enemy].status == "fighting"}
    closed = held.union(scene.barred, position.booms, _crowded(scene, ships, index))
    return [square for square in ZONES[zone] if square not in closed] or list(neighbouring_zones(zone))


def _free_manoeuvres(scene: Scene, position: Position, index: int) -> list[Manoeuvre]:
    """Every different move, before a critical ship is made to run."""
    ships, ship = position.ships, position.ships[index]
    if ship.place in ZONES:
        return [
            Manoeuvre(ComeOn(index, place, heading), place, heading, (place,) if place in SQUARES else ())
            for place in ways_on(scene, position, index)
            for heading in (range(8) if place in SQUARES else (0,))
        ]
    if ship.aground:
        return [Manoeuvre(Move(index), ship.place, ship.heading)]
    helm, exits = helm_of(scene, position, index), exits_for(scene, ships, index)
    may_hide = ship.zone_entries < MOST_ZONE_ENTRIES
    key = ("moves", index, helm, exits, may_hide)
    if key not in scene.memo:
        scene.memo[key] = _steered_manoeuvres(index, helm, exits, may_hide)
    plain, arrivals = scene.memo[key]
    found: list[Manoeuvre] = plain
    for enemy in scene.enemies[index]:
        if ships[enemy].status == "fighting" and (rams := arrivals.get(ships[enemy].place)):
            if scene.has_broken_off(ships, index):
                break
            found = found + [Manoeuvre(Move(index, c.path, enemy), c.place, c.heading, c.squares, enemy) for c in rams]
    return found


def _steered_manoeuvres(
    index: int, helm: Helm, exits: frozenset[str], may_hide: bool
) -> tuple[list[Manoeuvre], dict[str, list[Course]]]:
    """Her moves without a ram, and the courses on which she could ram in each square."""
    found: dict[tuple[object, ...], Manoeuvre] = {}
    arrivals: dict[str, list[Course]] = {}
    for course in courses(helm):
        path, place, heading, _, squares = course
        way_on = helm.handling == "poor" and bool(squares)
        result = (place, heading, way_on, helm.mines.intersection(squares))
        if place in SQUARES or may_hide:
            found.setdefault(result, Manoeuvre(Move(index, path), place, heading, squares))
        if place in exits:
            found[(*result, "leave")] = Manoeuvre(Move(index, path, None, True), place, heading, squares, None, True)
        if place in SQUARES and path.endswith(AHEAD):
            arrivals.setdefault(place, []).append(course)
    return list(found.values()), arrivals


def turns_to_exit(scene: Scene, position: Position, index: int, moves: Sequence[Manoeuvre]) -> list[int]:
    """How many more turns she would need to leave, after each of these moves."""
    ship = position.ships[index]
    limping = is_limping(scene, ship, index)
    helm = Helm(
        square="b2",
        heading=0,
        points=1 if limping else scene.cards[index].speed - ship.engine_damaged,
        handling="poor" if ship.steering_damaged else scene.handling[index],
        under_way=True,
        wind=scene.winds[index],
        barred=scene.barred | scene.shoals[index],
        stops=frozenset(position.booms),
    )
    runner = Runner(helm, exits_for(scene, position.ships, index), limping)
    turns_from = turns_to_leave(runner)

    def turns(move: Manoeuvre) -> int:
        if move.leave:
            return 0
        if move.squares and move.place in scene.shoals[index]:
            return NO_WAY_OUT
        hides = move.place in ZONES and ship.place in SQUARES
        entries = ship.zone_entries + hides
        waypoint = runner.at(move.place, move.heading, entries, bool(move.squares), hides, position.turn + 1)
        return turns_from.get(waypoint, NO_WAY_OUT)

    return list(map(turns, moves))


def manoeuvres(scene: Scene, position: Position, index: int) -> list[Manoeuvre]:
    """Every different legal move. A critical ship has only those on a quickest way out."""
    found = _free_manoeuvres(scene, position, index)
    if not scene.is_critical(position.ships, index):
        return found
    turns = turns_to_exit(scene, position, index, found)
    fewest = min(turns)
    return [move for move, needed in zip(found, turns, strict=True) if needed == fewest]


def plot(scene: Scene, position: Position, choice: Move | ComeOn) -> Manoeuvre:
    """Where a move would leave her. Raises `Illegal` for one that she could not make even if sound."""
    index, ship = choice.ship, position.ships[choice.ship]
    if isinstance(choice, ComeOn):
        if ship.place not in ZONES:
            raise Illegal("She is on the board already.")
        if choice.place not in (ways := ways_on(scene, position, index)) or choice.heading not in range(8):
            raise Illegal(f"From zone {ship.place} she can go only to {listed(ways, 'or')}.")
        return Manoeuvre(choice, choice.place, choice.heading, (choice.place,) if choice.place in SQUARES else ())
    if ship.place in ZONES:
        raise Illegal("She must come on from her zone this turn.")
    if ship.aground and choice.path:
        raise Illegal("She is aground: trying to refloat is her whole move.")
    course = steer(helm_of(scene, position, index), choice.path)
    if choice.ram is not None and choice.ram not in ram_targets(scene, position.ships, index, course):
        if scene.has_broken_off(position.ships, index):
            raise Illegal("She has broken off, and may neither fire nor ram.")
        raise Illegal("To ram, her move must end as she enters the enemy's square.")
    if choice.leave and course.place not in exits_for(scene, position.ships, index):
        raise Illegal("She can leave the battle only by one of her side's exits.")
    if course.place in ZONES and not choice.leave and ship.zone_entries >= MOST_ZONE_ENTRIES:
        raise Illegal("She has used both of her zone entries.")
    return Manoeuvre(choice, course.place, course.heading, course.squares, choice.ram, choice.leave)


def judge_move(scene: Scene, position: Position, choice: Move | ComeOn) -> None:
    move = plot(scene, position, choice)
    if scene.is_critical(position.ships, choice.ship):
        best = manoeuvres(scene, position, choice.ship)[0]
        chosen, fewest = turns_to_exit(scene, position, choice.ship, [move, best])
        if chosen > fewest:
            raise Illegal("She is critical, and must make for her exit by a quickest way.")
