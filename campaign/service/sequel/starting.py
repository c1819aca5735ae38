"""Founding a sequel, and giving each survivor her place in it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from campaign.content.campaign.file import Campaign
from campaign.content.scenarios import Scenario
from campaign.core.names import counted, ids_for, plain, short_name
from campaign.rules.card_schema import SIZES
from campaign.rules.wounds import OPTION as WOUNDS
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.sequel.carrying import Carrying
from campaign.service.sequel.casting import Casting, cast, under_their_rules
from campaign.service.sequel.legacy import Legacy
from campaign.service.session import Session
from campaign.store.save import Save
from campaign.theatre.model.definition.chart_rules import Arrival
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship, Side
from campaign.theatre.model.standing.influences import in_battle, weak_scars
from campaign.theatre.model.world import World
from campaign.theatre.roster import captains
from campaign.theatre.turn.intelligence import sight
from campaign.theatre.turn.meetings.stations import yard_of


def create_as_usual(
    path: Path, content: Scenario | Campaign, options: new_game.NewGameOptions, old_save: Path, keeps_its_rules: bool
) -> list[str]:
    """Each side joins the one of its own name. Returns what the player should know."""
    legacy = Legacy(old_save)
    casting = cast(legacy, content if keeps_its_rules else under_their_rules(library(), legacy, content))
    create(path, legacy, casting, options)
    return casting.remarks


def create(path: Path, legacy: Legacy, casting: Casting, options: new_game.NewGameOptions) -> Session:
    content = _with_room_for(legacy, casting)
    draft = new_game.seated(content, _with_wounds_if_carried(legacy, casting, options))
    _add_sides(draft, legacy, casting)
    if isinstance(content, Campaign) and draft.world.is_charted:
        _begin_on_a_chart(draft, legacy, casting, content, options)
    else:
        Carrying(draft, legacy, casting).everything(_fleets_as_before(draft, legacy, casting))
        new_game.begin(draft, _recast(draft, casting, content) if isinstance(content, Scenario) else content, options)
    old = legacy.world.definition.title
    draft.tell(f"A sequel to {legacy.session.path.stem} ({old}), with {counted(len(casting.ships), 'survivor')}")
    Save.create(path, draft, f"start {content.definition.title}")
    return Session(path)


def _with_wounds_if_carried(
    legacy: Legacy, casting: Casting, options: new_game.NewGameOptions
) -> new_game.NewGameOptions:
    """Without that rule, a wound could be neither seen nor mended."""
    rules, usual = legacy.world.wound_rules, options.options or casting.content.definition.options
    is_wounded = rules and any(ship.scars or rules.open_in(ship.damage) for ship in casting.ships)
    return replace(options, options=(*usual, WOUNDS)) if is_wounded and WOUNDS not in usual else options


def _old_sides(legacy: Legacy, casting: Casting) -> list[Side]:
    """Those that keep their own ids, with no juniors."""
    kept = [side for side in legacy.world.sides.values() if casting.joins.get(side.id) == side.id]
    ids = {side.id for side in kept}
    return [
        Side(
            side.id,
            side.name,
            at_peace_with=tuple(other for other in side.at_peace_with if other in ids),
            allied_with=tuple(other for other in side.allied_with if other in ids),
        )
        for side in kept
    ]


def _add_sides(draft: Draft, legacy: Legacy, casting: Casting) -> None:
    for side in _old_sides(legacy, casting):
        if side.id not in draft.world.sides:
            draft.put(side)


def _with_room_for(legacy: Legacy, casting: Casting) -> Scenario | Campaign:
    """An open campaign gets the old sides. A chart's fleets lose the ships and captains that are coming anyway."""
    content, rules = casting.content, casting.content.definition.chart_rules
    if isinstance(content, Scenario):
        return content
    if not rules:
        return replace(content, sides=tuple(_old_sides(legacy, casting)))
    coming = {ship.id for ship in casting.ships}
    serving = {plain(ship.captain) for ship in casting.ships} | {
        plain(captain.name)
        for captain in legacy.view.captains.values()
        if captain.side in casting.joins and (captain.status == "ashore" or captain.ship in coming)
    }

    def without_them(number: int, arrival: Arrival) -> Arrival:
        left = [
            replace(recruit, captain="", trait="") if plain(recruit.captain) in serving else recruit
            for place, recruit in enumerate(arrival.ships)
            if (number, place) not in casting.parts
        ]
        return replace(arrival, ships=tuple(left)) if left else arrival

    arrivals = tuple(without_them(number, arrival) for number, arrival in enumerate(rules.arrivals))
    if rules.funds:
        # One who was bought in the old campaign is not for sale again.
        owned = {plain(ship.name) for ship in casting.ships}
        for_sale = (one for one in rules.funds.ships if plain(arrivals[one.arrival].ships[0].name) not in owned)
        rules = replace(rules, funds=replace(rules.funds, ships=tuple(for_sale)))
    return replace(content, definition=replace(content.definition, chart_rules=replace(rules, arrivals=arrivals)))


def _fleets_as_before(draft: Draft, legacy: Legacy, casting: Casting) -> dict[str, str]:
    def fleet_of(ship: Ship) -> str:
        side, name = casting.joins[ship.side], legacy.world.fleets[ship.fleet].name
        return draft.id_named(name, side) or draft.add_fleet(side, name).id

    return {ship.id: fleet_of(ship) for ship in casting.ships}


def _recast(draft: Draft, casting: Casting, scenario: Scenario) -> Scenario:
    """A survivor fights in her namesake's place. The rest take ids that no old ship had."""
    world, ids, ships = draft.world, dict[str, str](), []
    taken = {*world.ships, *(key for kind, key in world.retired if kind == "ships")}
    spoken_for = taken | {ship.id for ship in scenario.setup.ships}
    for place, was in enumerate(scenario.setup.ships):
        if survivor := casting.parts.get((0, place)):
            she = world.ships[survivor.id]
            ship = replace(was, id=she.id, name=she.name, card=she.card, damage=she.damage, sails=she.sails)
            ship = replace(ship, scars=weak_scars(world, she), modifiers=in_battle(world, she))
        else:
            ship = (
                replace(was, id=next(k for k in ids_for(was.name) if k not in spoken_for)) if was.id in taken else was
            )
        ids[was.id] = ship.id
        spoken_for.add(ship.id)
        ships.append(ship)

    def renamed(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ids.get(key, key) for key in keys)

    first, second = (
        replace(
            force,
            goals=tuple(
                replace(goal, beat=renamed(goal.beat), escape=renamed(goal.escape), survive=renamed(goal.survive))
                for goal in force.goals
            ),
        )
        for force in scenario.setup.sides
    )
    setup = replace(scenario.setup, sides=(first, second), ships=tuple(ships))
    return replace(scenario, setup=setup, captains={ids.get(k, k): name for k, name in scenario.captains.items()})


def _begin_on_a_chart(
    draft: Draft, legacy: Legacy, casting: Casting, content: Campaign, options: new_game.NewGameOptions
) -> None:
    usual = casting.content.definition.chart_rules
    assert usual
    fleets, hidden = _fleets_on_the_chart(draft, legacy, casting, usual.arrivals)
    Carrying(draft, legacy, casting).everything(fleets)
    for (number, place), survivor in casting.parts.items():
        # A secret aim knows her by the campaign's spelling of her name.
        recruit, ship = usual.arrivals[number].ships[place], draft.world.ships[survivor.id]
        bunker = ship.bunker if legacy.world.is_charted else recruit.coal
        has_troops = recruit.role == "transport" and _is_in_a_yard(draft.world, ship)
        ship = replace(ship, name=recruit.name, role=recruit.role, sails=recruit.sails or ship.sails, troops=has_troops)
        draft.put(replace(ship, coal=bunker, bunker=bunker, captain=ship.captain or recruit.captain))
    for ship in [draft.world.ships[key] for key in fleets]:
        if captains.rules_for(draft.world) and ship.role == "warship" and not draft.world.captain_of(ship.id):
            if ship.captain:
                captains.commission(draft, ship.id, ship.captain)
            else:
                captains.fill_vacancy(draft, ship, from_ashore=True)
    new_game.begin(draft, content, options)
    for fleet in [fleet for fleet in dict.fromkeys(fleets.values()) if fleet not in hidden]:
        sight(draft, draft.world.fleets[fleet].area, draft.world.squadron(fleet), closely=True, at_the_start=True)


def _is_in_a_yard(world: World, ship: Ship) -> bool:
    harbour = world.fleets[ship.fleet].harbour
    return harbour is not None and world.chart.harbours[harbour].kind == "yard"


def _fleets_on_the_chart(
    draft: Draft, legacy: Legacy, casting: Casting, usual: tuple[Arrival, ...]
) -> tuple[Mapping[str, str], set[str]]:
    """Each ship's, and those that start hidden. A namesake starts where the ship would have, and the rest at home."""
    fleets, hidden = dict[str, str](), set[str]()
    for number in dict.fromkeys(number for number, _ in casting.parts):
        arrival = draft.world.chart_rules.arrivals[number]
        ships = [ship for (its, _), ship in casting.parts.items() if its == number]
        is_whole = len(ships) == len(usual[number].ships)
        name = arrival.name if is_whole else short_name(ships[0].name)
        fleet = draft.add_fleet(arrival.side, name, arrival.area, arrival.harbour, arrival.commander)
        fleets |= {ship.id: fleet.id for ship in ships}
        hidden |= {fleet.id} if arrival.hidden else set()
        if is_whole:
            draft.amend(arrived=(*draft.world.turn_state.arrived, number))
    formed: dict[tuple[str, str, str | None], str] = {}
    for ship in [ship for ship in casting.ships if ship.id not in fleets]:
        side = casting.joins[ship.side]
        area, harbour = _home_of(draft.world, side, ship)
        if (ship.fleet, area, harbour) not in formed:
            name = legacy.world.fleets[ship.fleet].name
            formed[ship.fleet, area, harbour] = draft.add_fleet(side, name, area, harbour).id
        fleets[ship.id] = formed[ship.fleet, area, harbour]
    return fleets, hidden


def _home_of(world: World, side: str, ship: Ship) -> tuple[str, str | None]:
    """Her side's yard or, if it has none that she could leave, where one of its fleets starts."""
    yard, chart = yard_of(world, side), world.chart
    places = [(yard.area, yard.id)] if yard else list[tuple[str, str | None]]()
    places += [(arrival.area, arrival.harbour) for arrival in world.chart_rules.arrivals if arrival.side == side]
    places += [(area, None) for area in chart.areas]
    size = SIZES.index(world.rules.size(ship.card))
    return next((place for place in places if len(chart.routes(place[0], size)) > 1), places[0])
