"""A scenario: one battle, with its ships, ground and victory terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from campaign.content.fields import Name
from campaign.content.headers import Header, read_definition
from campaign.content.reading import Problems
from campaign.content.ships import Design, ShipKeys, design_of
from campaign.core.errors import Ambiguous
from campaign.core.names import find, new_id
from campaign.rules.die_table import DieTable
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.rules.setup import Combatant, Errand, Force, Goal, Setup
from campaign.theatre.battles.engagements import MOST_SHIPS_ENGAGED
from campaign.theatre.model.records import UMPIRE, CampaignDefinition


@dataclass(frozen=True)
class Scenario:
    definition: CampaignDefinition
    date: date
    place: str
    setup: AnySetup
    captains: Mapping[str, str]
    optional: tuple[Combatant[Any, Any], ...] = ()
    """Ships that take part only if the player asks."""

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.setup.sides)

    def with_table(self, table: DieTable | None) -> "Scenario":
        return replace(self, definition=replace(self.definition, table=table), setup=replace(self.setup, table=table))

    def in_full(self) -> "Scenario":
        ships = sorted((*self.setup.ships, *self.optional), key=lambda ship: ship.side)
        return replace(self, setup=replace(self.setup, ships=tuple(ships)), optional=())


@dataclass(frozen=True, kw_only=True)
class StartingShip(ShipKeys):
    start: Mapping[str, Any] = field(default_factory=dict)
    errand: Errand = "fight"
    fleet: Name | None = None
    optional: bool = False
    fort: bool = False


@dataclass(frozen=True, kw_only=True)
class SideKeys:
    name: Name
    exits: Sequence[str] = ()
    first_initiative: bool = False
    wins_by: Sequence[Goal] = ()
    ships: Annotated[Sequence[StartingShip], Field(min_length=1, max_length=MOST_SHIPS_ENGAGED // 2)]


@dataclass(frozen=True, kw_only=True)
class ScenarioFile(Header):
    place: Name = "At sea"
    ground: Mapping[str, Any] = field(default_factory=dict)
    sides: Annotated[Sequence[SideKeys], Field(min_length=2, max_length=2)]


def read_scenario(name: str, data: Mapping[str, Any], problems: Problems, catalogue: Sequence[Design]) -> Scenario:
    file = problems.validate(ScenarioFile, data)
    problems.stop_if_any()
    assert file
    definition = read_definition(name, file, problems)
    rules = battle_rules(rule_set(definition.rules))
    models = [design for design in catalogue if design.rules == rules.name]
    ships: dict[str, Combatant[Any, Any]] = {}
    captains, optional = {}, []
    for side, table in enumerate(file.sides):
        for number, ship in enumerate(table.ships, 1):
            key, ship_id = f"sides[{side + 1}].ships[{number}]", new_id(ship.name, ships)
            design = design_of(ship, rules, models, problems, key)
            start = problems.validate(rules.start_type, ship.start, f"{key}.start")
            ships[ship_id] = Combatant(
                ship_id,
                ship.name,
                side,
                design.card,
                start,
                errand=ship.errand,
                fort=ship.fort,
                fleet=ship.fleet or "",
                sails=design.sails,
            )
            captains[ship_id] = design.captain
            if ship.optional:
                optional.append(ship_id)
        if all(ship.optional for ship in table.ships):
            problems.add(f"sides[{side + 1}].ships", "They are all optional. A side needs one that is not.")
    extras = tuple(ships.pop(ship_id) for ship_id in optional)
    first, second = (_force(table, side, ships, problems) for side, table in enumerate(file.sides))
    if first.id == second.id:
        second = replace(second, id=new_id(second.name, [first.id]))
    if first.name == second.name:
        problems.add("sides[2].name", "Both sides have this name. Change one.")
    ground = problems.validate(rules.ground_type, file.ground, "ground")
    problems.stop_if_any()
    setup = Setup(rules.name, definition.edition, definition.options, (first, second), tuple(ships.values()), ground)
    scenario = Scenario(definition, file.date, file.place, setup, captains, extras)
    with problems.at("sides"):
        rules.begin(setup)
        rules.begin(scenario.in_full().setup)
    problems.stop_if_any()
    return scenario


def _force(table: SideKeys, side: int, ships: Mapping[str, Combatant[Any, Any]], problems: Problems) -> Force:
    key = f"sides[{side + 1}]"

    def ship_id(name: str, whose: int) -> str:
        """Of two namesakes, the one on the side that the goal is about."""
        try:
            return find(name, ships.values(), "ship", lambda ship: ship.name, lambda ship: ship.id).id
        except Ambiguous:
            among = (ship for ship in ships.values() if ship.side == whose)
            return find(name, among, "ship", lambda ship: ship.name, lambda ship: ship.id).id

    def ids(names: Sequence[str], whose: int = side) -> tuple[str, ...]:
        return tuple(ship_id(name, whose) for name in names)

    goals = []
    for number, goal in enumerate(table.wins_by, 1):
        with problems.at(f"{key}.wins_by[{number}]"):
            goals.append(
                replace(goal, beat=ids(goal.beat, 1 - side), escape=ids(goal.escape), survive=ids(goal.survive))
            )
        if goal.slow_to is not None and not goal.beat:
            problems.add(f"{key}.wins_by[{number}]", "It names no ship to slow. Give beat too.")
        elif not (goal.beat or goal.escape or goal.survive or goal.hold):
            problems.add(f"{key}.wins_by[{number}]", "It asks for nothing. Give beat, escape, survive or hold.")
    exits = tuple(zone.upper() for zone in table.exits)
    return Force(new_id(table.name, [UMPIRE]), table.name, exits, tuple(goals), first_initiative=table.first_initiative)
