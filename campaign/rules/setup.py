"""What a battle starts from, in the same terms for every rule set."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from campaign.core.ledger import Damage
from campaign.core.modifiers import Effect, Modifier, values_of
from campaign.core.names import plain, short_name, told_apart
from campaign.rules.die_table import DieTable
from campaign.rules.layout import Light, Stage, Terrain

CardT = TypeVar("CardT")
StartT = TypeVar("StartT")
GroundT = TypeVar("GroundT")

Errand = Literal["fight", "careful", "run"]
"""What the computer is to do with a ship. A careful one fights, but breaks off before she is lost."""

SituationKind = Literal["meeting", "running fight", "break-out", "at anchor", "station"]


@dataclass(frozen=True)
class Goal:
    """One way for a side to win. Every part that is given must be met."""

    beat: tuple[str, ...] = ()
    """Enemies to sink, take or silence."""
    any_one: bool = False
    slow_to: int | None = None
    """An enemy that is slowed to this speed counts as beaten too."""
    escape: tuple[str, ...] = ()
    """Ships that must leave by an exit."""
    survive: tuple[str, ...] = ()
    hold: bool = False


@dataclass(frozen=True)
class Force:
    """A side in one battle. With no goals, it wins by holding the board."""

    id: str
    name: str
    exits: tuple[str, ...] = ()
    goals: tuple[Goal, ...] = ()
    initiative: int = 0
    first_initiative: bool = False
    aims_high: bool = False
    """In a running fight, it fires at rigging and funnel."""


@dataclass(frozen=True)
class Combatant(Generic[CardT, StartT]):
    id: str
    name: str
    side: int
    card: CardT
    start: StartT
    damage: Damage = field(default_factory=dict)
    errand: Errand = "fight"
    fort: bool = False
    fleet: str = ""
    """Ships that share one keep together, and on measured waters form a division."""
    modifiers: tuple[Modifier, ...] = ()
    """What her captain and her wounds do in battle."""
    sails: bool = False
    scars: tuple[str, ...] = ()
    """Her patches that may give way."""

    def bonus(self, effect: Effect) -> int:
        return sum(values_of(self.modifiers, effect).values())


@dataclass(frozen=True)
class Setup(Generic[CardT, StartT, GroundT]):
    """Events and positions refer to sides and ships by their places in these tuples."""

    rules: str
    edition: str
    options: tuple[str, ...]
    sides: tuple[Force, Force]
    ships: tuple[Combatant[CardT, StartT], ...]
    ground: GroundT
    table: DieTable | None = None

    @cached_property
    def names(self) -> list[str]:
        """What to call each ship."""
        return told_apart([(ship.name, self.sides[ship.side].name) for ship in self.ships])

    def full_name(self, ship: int) -> str:
        """With her prefix, and anything more that tells her from a namesake."""
        return max(self.ships[ship].name, self.names[ship], key=len)


@dataclass(frozen=True)
class Situation:
    """How two forces met, from which a rule set lays out the battle."""

    kind: SituationKind = "meeting"
    quarry: int = 0
    """The side that is running, at anchor or defending its station."""
    river: bool = False
    night_after: int = 0
    """The turns of daylight that are left, if they are fewer than usual."""
    plain: bool = False
    """Fleets start on parallel courses however they met, as in a campaign that has no contact rules."""
    terrain: Terrain | None = None
    """This and what follows are only for a rule set that `has_layouts`."""
    light: Light = "day"
    stage: Stage | None = None
    """It takes the place of the kind's own starts. The quarry is then the side that keeps the charge."""
    charge: str = ""


ALPHABET = "abcdefghijklmnopqrstuvwxyzäëïöüçñøåæ0123456789"


def letters_for(setup: Setup[Any, Any, Any], capitals: int) -> list[str]:
    """A mark for each ship, from her name if possible. One side's are capitals."""
    letters: list[str] = []
    for ship in setup.ships:
        wanted = [
            c.upper() if ship.side == capitals else c for c in plain(short_name(ship.name)) + ALPHABET if c in ALPHABET
        ]
        letters.append(next((letter for letter in wanted if letter not in letters), wanted[0]))
    return letters
