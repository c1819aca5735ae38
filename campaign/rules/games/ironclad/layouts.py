"""Laying out the board for ships that meet in a campaign."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple, cast

from campaign.core.compass import CompassPoint
from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.cards.card import STACKING, Card
from campaign.rules.games.ironclad.model.board import MOST_IN_A_SQUARE, Square
from campaign.rules.games.ironclad.model.scene import MOST_SHIPS_A_SIDE, Ground, IroncladSetup, Start
from campaign.rules.layout import Spot, Stage
from campaign.rules.setup import Combatant, Setup, Situation, SituationKind


class Station(NamedTuple):
    """Where a side starts: on these squares while there is room, and otherwise in its zone."""

    zone: CompassPoint
    exit: CompassPoint
    squares: tuple[Square, ...] = ()
    heading: CompassPoint = "N"
    first_move: int = 1


ATTACKER = Station("SW", "SW")
# The quarry's station, then the other side's.
LAYOUTS: dict[SituationKind, tuple[Station, Station]] = {
    "meeting": (Station("NE", "NE"), ATTACKER),
    "running fight": (Station("W", "N", ("a2", "a1")), Station("E", "S", ("c2", "c1"))),
    "break-out": (Station("S", "N"), Station("N", "S", ("b2", "a2", "c2"), "S")),
    "at anchor": (Station("NE", "NE", ("b2", "c2", "b3"), "N", first_move=2), ATTACKER),
    "station": (Station("NE", "NE", ("c3", "c2", "b3"), "SW"), ATTACKER),
}
# The bank would lie across her bows on a2.
RUNNING_UP_A_RIVER = Station("S", "N", ("b2",))
RIVER = Ground(land=("a3", "c1"), shoals={"b1": "small"})
DUSK_LASTS = 8
A_MISSION_LASTS = 12
FORT_SQUARES: tuple[Square, ...] = ("b2", "a3", "c1")
MOORINGS: dict[CompassPoint, tuple[Square, ...]] = {
    "NE": ("c3", "c2", "b3"),
    "SW": ("a1", "a2", "b1"),
    "N": ("b3", "c3"),
    "S": ("b1", "a1"),
    "W": ("a3",),
    "E": ("c3",),
}


def _ground(situation: Situation) -> Ground:
    ground = RIVER if situation.river else Ground()
    if terrain := cast(Any, situation.terrain):
        ground = Ground(terrain.land, terrain.shoals, terrain.booms, terrain.mines, terrain.wind or None)
    limits = (
        situation.night_after,
        situation.light == "dusk" and DUSK_LASTS,
        bool(situation.stage) and A_MISSION_LASTS,
    )
    return replace(ground, light=situation.light, nightfall=min([ground.nightfall, *filter(None, limits)]))


def _staged(setup: IroncladSetup, situation: Situation, stage: Stage) -> IroncladSetup:
    postings = (stage.comers, stage.keepers) if situation.quarry else (stage.keepers, stage.comers)
    spots = [iter(posting.starts) for posting in postings]

    def start_of(ship: Combatant[Card, Any]) -> Start:
        is_the_charge = ship.id == situation.charge
        spot: Spot = stage.charge if is_the_charge else next(spots[ship.side], postings[ship.side].starts[-1])
        under_sail = is_the_charge and ship.sails and setup.ground.wind is not None
        at, heading = cast(Square, spot.at), cast(CompassPoint, spot.heading)
        return Start(at, heading, spot.turn, under_sail=under_sail, stranded=spot.stranded)

    first, second = (replace(force, exits=p.exits) for force, p in zip(setup.sides, postings, strict=True))
    return replace(setup, sides=(first, second), ships=tuple(replace(s, start=start_of(s)) for s in setup.ships))


def arrange(setup: Setup[Card, Any, Any], situation: Situation) -> IroncladSetup:
    ground = _ground(situation)
    if situation.stage:
        return _staged(replace(setup, ground=ground), situation, situation.stage)
    quarry, other = LAYOUTS[situation.kind]
    quarry = RUNNING_UP_A_RIVER if situation.river and situation.kind == "running fight" else quarry
    stations = (other, quarry) if situation.quarry else (quarry, other)
    chosen = [cast(Square, situation.terrain.fort)] if situation.terrain and situation.terrain.fort else []
    fort_squares = list(dict.fromkeys([*chosen, *FORT_SQUARES]))
    stacked: Counter[tuple[int, str]] = Counter()
    placed: Counter[int] = Counter()

    def start_of(ship: Combatant[Card, Any]) -> Start:
        station, room = stations[ship.side], MOST_IN_A_SQUARE - STACKING[ship.card.size]
        squares = station.squares if ship.card.speed else (*station.squares, *MOORINGS[station.zone])
        free = [square for square in squares if stacked[ship.side, square] <= room and square not in ground.land]
        placed[ship.side] += 1
        if ship.card.speed and (not free or placed[ship.side] > MOST_SHIPS_A_SIDE):
            return Start(station.zone)
        if not free:
            raise Illegal(f"There is no room on the board for {ship.name}, who cannot move.", "Leave her out.")
        square = min(free, key=lambda square: stacked[ship.side, square])
        stacked[ship.side, square] += STACKING[ship.card.size]
        return Start(square, station.heading, station.first_move)

    starts = {}
    for ship in setup.ships:
        if ship.fort and fort_squares:
            square = fort_squares.pop(0)
            starts[ship.id], ground = Start(square, "SW"), replace(ground, land=tuple({*ground.land, square}))
    ships = tuple(replace(ship, start=starts.get(ship.id) or start_of(ship)) for ship in setup.ships)
    first, second = (replace(force, exits=(s.exit,)) for force, s in zip(setup.sides, stations, strict=True))
    return replace(setup, sides=(first, second), ships=ships, ground=replace(ground, land=tuple(sorted(ground.land))))
