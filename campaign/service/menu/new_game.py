"""Starting a new save from a scenario or a campaign."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from campaign.ai.battle_players import BATTLE_PLAYERS, DEFAULT_LEVEL
from campaign.content.campaign.file import Campaign
from campaign.content.scenarios import Scenario
from campaign.content.ships import Design
from campaign.core.errors import Illegal
from campaign.core.ledger import HULL, Entry
from campaign.core.names import find, new_id
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import battle_rules
from campaign.rules.setup import Combatant, Situation
from campaign.service.session import Session
from campaign.store.save import Save
from campaign.theatre.battles.engagements import open_engagement, title_for
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import (
    PERSON,
    SHARED,
    UMPIRE,
    CampaignDefinition,
    CampaignState,
    Engagement,
    Ship,
    Side,
    find_player,
)
from campaign.theatre.model.world import World
from campaign.theatre.roster.editing import FIRST_FLEET
from campaign.theatre.turn import beginnings
from campaign.theatre.turn.sequence import begin_campaign

LARGEST_SEED = 2**63 - 1
WITH_SENIOR = "with the senior"
"""In place of a player for a junior command, whose fleets then go to the senior."""


@dataclass(frozen=True)
class NewGameOptions:
    """How the player wants to play. Whatever is left out is as the scenario or campaign has it."""

    play: str | None = None
    """The side or command that a person takes against the computer. With none, people play every side."""
    level: str = DEFAULT_LEVEL
    seed: int | None = None
    edition: str | None = None
    options: tuple[str, ...] | None = None
    own_dice: bool = False
    guided: bool = False
    curtain: bool = False
    """The people in a campaign on a chart take turns at the keyboard, instead of having an umpire."""
    players: Mapping[str, str] = field(default_factory=dict)
    """By player's id: a person, a level, or WITH_SENIOR."""
    historical: bool = False
    """The seed varies nothing at the start."""


def create(path: Path, content: Scenario | Campaign, options: NewGameOptions) -> Session:
    Save.create(path, found(content, options), f"start {content.definition.title}")
    return Session(path)


def found(content: Scenario | Campaign, options: NewGameOptions) -> Draft:
    """The first action of a new campaign."""
    draft = seated(content, options)
    begin(draft, content, options)
    return draft


def seated(content: Scenario | Campaign, options: NewGameOptions) -> Draft:
    """Its rules, its calendar and its sides, with no ship yet."""
    seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
    if abs(seed) > LARGEST_SEED:
        raise Illegal("That seed is too large.", "Give one of 18 digits or fewer.")
    definition = _amended(content.definition, options)
    if isinstance(content, Scenario):
        # An open campaign with that battle waiting. Later battles are fought with the campaign options.
        carried_on = replace(definition, options=rule_set(definition.rules).open_options, briefing="")
        draft = Draft(World(carried_on, seed, CampaignState(content.date)))
        _seat(draft, [Side(force.id, force.name) for force in content.setup.sides], options)
        return draft
    usual = definition.chart_rules
    if usual and not options.historical:
        definition = replace(definition, chart_rules=beginnings.varied(usual, seed))
    draft = Draft(World(definition, seed, content.state))
    draft.put(content.state)
    if content.sides:
        _seat(draft, content.sides, options)
    elif options.play:
        raise Illegal(f"{definition.title} starts with no sides, so there is none to play.", "Leave out --play.")
    return draft


def begin(draft: Draft, content: Scenario | Campaign, options: NewGameOptions) -> None:
    """Bring in its ships, and open its first turn or its battle."""
    if isinstance(content, Scenario):
        definition = _amended(content.definition, options)
        setup = replace(content.setup, edition=definition.edition, options=definition.options)
        engagement = stage(draft, replace(content, definition=definition, setup=setup), options.own_dice)
        draft.put(replace(engagement, guided=options.guided))
    elif usual := content.definition.chart_rules:
        begin_campaign(draft)
        beginnings.tell_of_the_trade(draft, usual.chart)
        beginnings.deal_aims(draft, options.historical)


def _amended(definition: CampaignDefinition, options: NewGameOptions) -> CampaignDefinition:
    edition = find(options.edition or definition.edition, rule_set(definition.rules).editions, "edition")
    return replace(
        definition, edition=edition, options=definition.options if options.options is None else options.options
    )


def _seat(draft: Draft, sides: Sequence[Side], options: NewGameOptions) -> None:
    level = find(options.level, BATTLE_PLAYERS, "computer player")
    players = [player for side in sides for player in side.players]
    seat = find_player(options.play, sides).id if options.play else UMPIRE
    chosen = {player.id: PERSON if seat in (UMPIRE, player.id) else level for player in players} | dict(options.players)
    for side in sides:
        juniors = tuple(one._replace(player=chosen[one.id]) for one in side.juniors if chosen[one.id] != WITH_SENIOR)
        senior = "" if side.juniors and not juniors else side.senior
        draft.put(replace(side, player=chosen[side.id], senior=senior, juniors=juniors))
    if options.curtain and seat == UMPIRE:
        people = [key for key, played_by in chosen.items() if played_by == PERSON]
        if not people:
            raise Illegal("The computer plays every part.", "Give one to a person, or keep the save as umpire.")
        seat = SHARED if len(people) > 1 else people[0]
    draft.put(replace(draft.world.state, seat=seat))


def stage(draft: Draft, scenario: Scenario, own_dice: bool) -> Engagement:
    """Open the scenario's battle. New ships join the roster, and each begins with the hull that it gives her."""
    setup, definition = scenario.setup, scenario.definition
    for ship in setup.ships:
        side = setup.sides[ship.side]
        if ship.id not in draft.world.ships:
            draft.put(
                Ship(
                    id=ship.id,
                    name=ship.name,
                    side=side.id,
                    fleet=draft.fleet_named(side.id, ship.fleet or FIRST_FLEET).id,
                    card=ship.card,
                    first_side=side.id,
                    joined=scenario.date,
                    captain=scenario.captains.get(ship.id, ""),
                    sails=ship.sails,
                )
            )
        if change := draft.world.ships[ship.id].damage.get(HULL, 0) - ship.damage.get(HULL, 0):
            cause = "patched by her crew" if change > 0 else "strained by long service"
            draft.enter(Entry(ship.id, scenario.date, HULL, change, cause))
    return open_engagement(draft, setup, scenario.place, definition.title, definition.briefing, own_dice)


def recast(scenario: Scenario, fleets: Sequence[Sequence[Design]], in_full: bool = False) -> Scenario:
    """The scenario's sides, date and place, as a plain meeting of other ships."""
    ships: dict[str, Combatant[Any, Any]] = {}
    captains = {}
    for side, designs in enumerate(fleets):
        if not designs:
            raise Illegal(f"{scenario.setup.sides[side].name} has no ship.", "Pick at least one.")
        for design in designs:
            ship_id = new_id(design.name, ships)
            ships[ship_id] = Combatant(ship_id, design.name, side, design.card, None, sails=design.sails)
            captains[ship_id] = design.captain
    if [(s.name, s.side) for s in ships.values()] == [(s.name, s.side) for s in scenario.setup.ships]:
        return scenario.in_full() if in_full else scenario
    for extra in scenario.optional if in_full else ():
        ships.setdefault(extra.id, replace(extra, start=None))
    first, second = (replace(force, goals=(), first_initiative=False) for force in scenario.setup.sides)
    setup = replace(
        scenario.setup, sides=(first, second), ships=tuple(sorted(ships.values(), key=lambda ship: ship.side))
    )
    setup = battle_rules(rule_set(setup.rules)).arrange(setup, Situation())
    definition = replace(scenario.definition, title=title_for(setup), briefing="")
    return replace(scenario, definition=definition, setup=setup, captains=captains, optional=())
