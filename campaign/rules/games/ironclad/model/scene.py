"""What stays the same throughout one battle: the cards, the ground and the options."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Literal

from campaign.core.compass import COMPASS, CompassPoint
from campaign.core.errors import Illegal
from campaign.core.ledger import HULL
from campaign.core.names import nearest
from campaign.rules.card_schema import Size
from campaign.rules.games.ironclad.cards.card import ENGINE, STACKING, STEERING, Card, Mounting, handling_with
from campaign.rules.games.ironclad.cards.wounds import WOUNDS
from campaign.rules.games.ironclad.model.board import MOST_IN_A_SQUARE, SQUARES, ZONES, Square, bears_on, range_between
from campaign.rules.games.ironclad.model.editions import EDITIONS
from campaign.rules.games.ironclad.model.options import BOW_AND_BEAM, RAKE, ROLLING_SEA, SHARED_SQUARES, STEADY_AIM
from campaign.rules.games.ironclad.model.position import Position, Ship
from campaign.rules.layout import Light
from campaign.rules.setup import Setup

MOST_SHIPS_A_SIDE = 4
NIGHTFALL = 20
LIGHT_RULES: dict[Light, str] = {
    "day": "",
    "fog": "Fog: no gun reaches beyond the next square.",
    "dusk": "Dusk: beyond the next square, the range counts as 3.",
}
Place = Annotated[Literal[Square, CompassPoint], "a square or a zone"]


@dataclass(frozen=True)
class Start:
    at: Place
    heading: CompassPoint = "N"
    turn: int = 1
    """The turn in which she comes on from a zone, or may first move."""
    aground: bool = False
    """Aground for good, in a square that no ship may enter."""
    under_sail: bool = False
    breaks_off_when_critical: tuple[str, ...] = ()
    """Once all these ships are critical she may neither fire nor ram."""
    stranded: bool = False
    """Aground, until a friend next to her tows her off."""


@dataclass(frozen=True)
class Ground:
    land: tuple[Square, ...] = ()
    shoals: Mapping[Square, Size] = field(default_factory=dict)
    """The largest size that each shoal will float."""
    booms: tuple[Square, ...] = ()
    mines: tuple[Square, ...] = ()
    wind: CompassPoint | None = None
    """Where it blows from."""
    nightfall: int = NIGHTFALL
    """The last turn."""
    light: Light = "day"


IroncladSetup = Setup[Card, Start, Ground]


@lru_cache(maxsize=16)
def _aims_under(*conditions: Hashable) -> dict[tuple[Any, ...], Any]:
    """The same table for every battle that has them."""
    return {}


class Scene:
    """A set-up, unpacked for quick use."""

    def __init__(self, setup: IroncladSetup) -> None:
        self.setup = setup
        self.ground = ground = setup.ground
        self.edition = EDITIONS[setup.edition]
        self.sea_room = "sea-room" in setup.options
        self.wounds = "wounds" in setup.options
        self.gun_hits = "gun-hits" in setup.options and not self.wounds
        self.wide_bow = "wide-bow" in setup.options
        self.no_surrender = "no-surrender" in setup.options
        self.bow_and_beam = BOW_AND_BEAM in setup.options
        self.shared_squares = SHARED_SQUARES in setup.options
        self.rake = RAKE in setup.options
        self.steady_aim = STEADY_AIM in setup.options
        ships = setup.ships
        self.ids = [ship.id for ship in ships]
        self.names = setup.names
        self.cards = [ship.card for ship in ships]
        self.sides = [ship.side for ship in ships]
        self.critical_points = [ship.card.critical_point for ship in ships]
        self.handling = [handling_with(ship.card.handling, ship.bonus("handling")) for ship in ships]
        self.aims_high = [self.wounds and setup.sides[ship.side].aims_high for ship in ships]
        self.stacking = [STACKING[ship.card.size] for ship in ships]
        self.fleets = [tuple(i for i, ship in enumerate(ships) if ship.side == side) for side in (0, 1)]
        self.has_goals = any(force.goals for force in setup.sides)
        self.has_reserves = any(len(fleet) > MOST_SHIPS_A_SIDE for fleet in self.fleets)
        self.flagships = [self.ids[fleet[0]] for fleet in self.fleets if fleet]
        self.enemies = [self.fleets[1 - ship.side] for ship in ships]
        self.friends = [tuple(j for j in self.fleets[ship.side] if j != i) for i, ship in enumerate(ships)]
        self.exits = [frozenset(setup.sides[ship.side].exits) for ship in ships]
        self.land = frozenset[str](ground.land)
        self.mines = frozenset[str](ground.mines)
        self.forts = [ship.start.at in self.land for ship in ships]
        self.fixed = [ship.start.aground or not ship.card.speed for ship in ships]
        self.barred = self.land | {ship.start.at for ship in ships if ship.start.aground}
        self.shoals = [
            frozenset[str](square for square, size in ground.shoals.items() if STACKING[size] < stacking)
            for stacking in self.stacking
        ]
        self.winds = [COMPASS.index(ground.wind) if ground.wind and s.start.under_sail else None for s in ships]
        self.stranded = [index for index, ship in enumerate(ships) if ship.start.stranded]
        is_open_sea = not (self.barred or ground.shoals or ground.booms or ground.mines or self.stranded)
        self.rolling_sea = ROLLING_SEA in setup.options and is_open_sea and not any(self.fixed)
        self._check()
        self.breaks_off = [tuple(map(self.ids.index, ship.start.breaks_off_when_critical)) for ship in ships]
        self.memo: dict[tuple[Any, ...], Any] = {}
        """Answers that depend only on this scene and on their key."""
        self.aims = _aims_under(self.edition, ground.light, *setup.options, *self.cards, *self.aims_high, *self.forts)
        """What each ship can bring to bear on each other, from wherever they have been found to lie."""

    def range(self, origin: str, at: str) -> int:
        """As the guns count it."""
        return 3 if self.ground.light == "dusk" and range_between(origin, at) > 1 else self.edition.range(origin, at)

    def bears(self, mounting: Mounting, origin: str, heading: int, at: str) -> int:
        """NONE, HALF or FULL, with the arcs as the options have them."""
        return bears_on(mounting, origin, heading, at, self.wide_bow, self.bow_and_beam)

    def is_in_the_fog(self, origin: str, at: str) -> bool:
        return self.ground.light == "fog" and range_between(origin, at) > 1

    def reaches(self, penetration: int, origin: str, at: str) -> bool:
        return not self.is_in_the_fog(origin, at) and self.edition.reaches(penetration, self.range(origin, at))

    def is_critical(self, ships: Sequence[Ship], index: int) -> bool:
        return ships[index].hull <= self.critical_points[index]

    def has_broken_off(self, ships: Sequence[Ship], index: int) -> bool:
        watched = self.breaks_off[index]
        return bool(watched) and all(self.is_critical(ships, other) for other in watched)

    def opening(self) -> Position:
        ships = []
        for index, ship in enumerate(self.setup.ships):
            hull = ship.card.hull - ship.damage.get(HULL, 0)
            afloat = [other for other in self.fleets[ship.side] if not self.forts[other]]
            waits = index in afloat[MOST_SHIPS_A_SIDE:] and ship.start.at in ZONES
            silenced = self.forts[index] and hull <= ship.card.critical_point
            ships.append(
                Ship(
                    ship.start.at,
                    COMPASS.index(ship.start.heading),
                    hull,
                    ship.card.guns_left(ship.damage),
                    status="reserve" if waits else "silenced" if silenced else "fighting",
                    engine_damaged=ENGINE in ship.damage,
                    steering_damaged=STEERING in ship.damage,
                    aground=ship.start.aground or ship.start.stranded,
                    due=ship.start.turn,
                    rolled_critical=hull <= ship.card.critical_point,
                    first_volley=max(0, ship.bonus("first volley")),
                    wounds=tuple(wound.key for wound in WOUNDS.open_in(ship.damage)),
                )
            )
        return Position(1, "begin", 0, tuple(ships), booms=self.ground.booms)

    def _check(self) -> None:
        stacked: Counter[tuple[int, str]] = Counter()
        for index, ship in enumerate(self.setup.ships):
            start = ship.start
            berth = 0 if self.shared_squares else ship.side, start.at
            stacked[berth] += self.stacking[index]
            if start.at in SQUARES and stacked[berth] > MOST_IN_A_SQUARE:
                raise Illegal(f"There is no room for {ship.name} in {start.at}.", "Start her elsewhere.")
            if self.forts[index] and ship.card.speed:
                raise Illegal(f"{ship.name} starts on land.", "Start her afloat, or give a fort speed 0.")
            if start.at in ZONES and self.fixed[index]:
                raise Illegal(f"{ship.name} cannot move, so she cannot come on.", "Start her on a square.")
            if start.stranded and start.at in ZONES:
                raise Illegal(f"{ship.name} cannot be stranded in a zone.", "Start her on a square.")
            if not 1 <= start.turn <= 20:
                raise Illegal(f"{ship.name} cannot start in turn {start.turn}.", "Give a turn from 1 to 20.")
            for other in start.breaks_off_when_critical:
                if other not in self.ids:
                    raise Illegal(f"No ship here has the id {other!r}.", nearest(other, self.ids))
        for side in self.setup.sides:
            for zone in side.exits:
                if zone not in ZONES:
                    raise Illegal(f"The exit {zone!r} is not a zone.", nearest(zone, ZONES))
