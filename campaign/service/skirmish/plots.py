"""A plot is a skirmish without its warships: the aim, the waters, and which way round the board lies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from campaign.content.skirmishes import QUARRY, Aim, Era, Role, Table, Waters, deck
from campaign.core.compass import COMPASS, in_words
from campaign.core.names import new_id, short_name
from campaign.rules.registry import DEFAULT_RULES, rule_set
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.rules.setup import Combatant, Force, Setup

T = TypeVar("T")
Entrant = Combatant[Any, Any]

RULES = battle_rules(rule_set(DEFAULT_RULES))
START, GROUND = TypeAdapter(RULES.start_type), TypeAdapter(RULES.ground_type)
# Clockwise round the board from the north, as the compass goes.
OUTER_SQUARES = ("b3", "c3", "c2", "c1", "b1", "a1", "a2", "a3")
WINDS = ("W", "SE")
"""Neither is dead ahead of a ship as she starts, nor blows from an exit that she must reach."""


def pick(rng: Random, items: Sequence[T]) -> T:
    """Of a generator's methods, only `random` is promised to give the same in every version of Python."""
    return items[int(rng.random() * len(items))]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


class Lie(NamedTuple):
    """One of the eight ways in which the board can be turned and turned over."""

    quarter_turns: int
    mirrored: bool

    def of(self, value: Any) -> Any:
        """The same data, with every square and compass point in it moved."""
        if isinstance(value, Mapping):
            return {self.of(key): self.of(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.of(item) for item in value]
        for ring in (COMPASS, OUTER_SQUARES):
            if value in ring:
                return ring[(ring.index(value) * (-1 if self.mirrored else 1) + 2 * self.quarter_turns) % 8]
        return value


@dataclass(frozen=True)
class Plot:
    era: Era
    aim: Aim
    first_role: int
    """The side that has the aim's first role."""
    waters: Waters
    wind: str | None
    lie: Lie
    title: str

    @classmethod
    def dealt(cls, rng: Random, era: Era, aim: Aim) -> "Plot":
        return cls(
            era,
            aim,
            first_role=pick(rng, (0, 1)),
            waters=deck().waters[pick(rng, [name for name in aim.waters if name not in era.without])],
            wind=pick(rng, WINDS) if era.under_sail else None,
            lie=Lie(pick(rng, range(4)), pick(rng, (False, True))),
            title=pick(rng, aim.titles),
        )

    def role(self, side: int) -> Role:
        return self.aim.roles[side != self.first_role]

    def lean(self, side: int) -> float:
        return self.aim.lean if side == self.first_role else -self.aim.lean

    def set_up(self, squadrons: Sequence[Sequence[Entrant]], charge: Entrant | None) -> AnySetup:
        """`charge` is the merchantman or the fort, if the aim has one."""
        ships = []
        for side, squadron in enumerate(squadrons):
            role = self.role(side)
            placed = [self._placed(ship, side, start) for ship, start in zip(squadron, role.starts, strict=False)]
            if role.quarry == "flagship":
                placed[0] = replace(placed[0], errand="run")
            elif role.quarry and charge:
                errand: Any = "fight" if charge.fort else "run"
                placed.append(replace(self._placed(charge, side, role.quarry_start), errand=errand))
            ships += placed
        quarry = next((ship.id for ship in ships if ship.fort or ship.errand == "run"), "")
        ground = {**self.waters.ground, "wind": self.wind}
        ground["land"] = [*ground.get("land", ()), *self.aim.land]
        return Setup(
            RULES.name,
            deck().edition,
            deck().options,
            (self._force(0, quarry), self._force(1, quarry)),
            tuple(ships),
            GROUND.validate_python(self.lie.of(ground)),
        )

    def _placed(self, ship: Entrant, side: int, start: Table) -> Entrant:
        under_sail = self.era.under_sail and not ship.fort
        return replace(ship, side=side, start=START.validate_python({**self.lie.of(start), "under_sail": under_sail}))

    def _force(self, side: int, quarry: str) -> Force:
        def named(ships: Sequence[str]) -> tuple[str, ...]:
            return tuple(quarry for ship in ships if ship == QUARRY)

        role, name = self.role(side), self.era.navies[side].name
        goals = (replace(g, beat=named(g.beat), escape=named(g.escape), survive=named(g.survive)) for g in role.wins_by)
        return Force(new_id(name), name, tuple(self.lie.of(role.exits)), tuple(goals))

    def briefing(self, setup: AnySetup, side: int, fairness: str = "") -> str:
        """What that side is told."""
        quarry = _quarry(setup)
        facts = (
            {"quarry": short_name(quarry.name), "exit": in_words(setup.sides[quarry.side].exits[0])} if quarry else {}
        )
        wind = f"No ship can sail straight into the {in_words(self.lie.of(self.wind))} wind." if self.wind else ""
        return " ".join(filter(None, (self.role(side).briefing.format(**facts), fairness, self.waters.note, wind)))


def _quarry(setup: AnySetup) -> Entrant | None:
    return next((ship for ship in setup.ships if ship.fort or ship.errand == "run"), None)


def why_it_is_fair(setup: AnySetup) -> str:
    """Of an even fight that does not look it, since one side has twice the numbers or more."""
    few, many = sorted(([ship for ship in setup.ships if ship.side == side] for side in (0, 1)), key=len)
    if len(many) < 2 * len(few):
        return ""
    if not (quarry := _quarry(setup)):
        why = "the sides are matched by strength, not by numbers"
    elif quarry in few:
        why = f"{short_name(quarry.name)} need only {'hold out' if quarry.fort else 'get away'}"
    else:
        why = f"only {short_name(quarry.name)} need be {'silenced' if quarry.fort else 'stopped'}"
    return f"It is {len(many)} to {len(few)}, but fair: {why}."
