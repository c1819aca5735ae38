"""Opening a mission's battle. Its own ships join the roster for that turn alone."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from campaign.core.names import possessive
from campaign.rules.ruleset import AnySetup, arranged, has_layouts
from campaign.rules.setup import Errand, Situation
from campaign.theatre.battles import engagements
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.definition.mission_rules import Extra
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, UMPIRE, Ship
from campaign.theatre.model.turn_state import RUNNING, Contact
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster import editing
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.intelligence import meet_captains, sight
from campaign.theatre.turn.meetings import waters
from campaign.theatre.turn.mission_kinds.registry import SET_PIECES
from campaign.theatre.turn.order_kinds.registry import task_in_hand

STAND_IN = "easy"
"""Who fights for a person whose own ships are not there."""
DAYLIGHT = 8
"""The turns that it may last in open water."""


def with_patrols(world: World, contact: Contact, busy: Collection[str]) -> Contact:
    """An enemy who is searching the area, and is not busy, hears a mission's guns and must choose whether to join."""
    if contact.mission is None or not _fit_warships(world, contact.fleets):
        return contact
    side = world.chart_rules.missions[contact.mission].side
    for enemy in world.enemies_of(side):
        patrols = (fleet for fleet in _on_patrol(world, enemy, contact.area) if fleet not in busy)
        if comers := [fleet for fleet in patrols if _fit_warships(world, [fleet])]:
            return replace(contact, fleets=(*contact.fleets, *comers))
    return contact


def open_battle(draft: Draft, contact: Contact) -> Contact:
    world = draft.world
    assert contact.mission is not None
    card = world.chart_rules.missions[contact.mission]
    fleets = tuple(fleet for fleet in contact.fleets if contact.stances[world.fleets[fleet].side] not in RUNNING)
    fit = _fit_warships(world, fleets)
    ours, theirs = ([ship for ship in fit if (ship.side == card.side) == mine] for mine in (True, False))
    if contact.engagement is not None or not ours:
        return contact
    kind, enemy = SET_PIECES[card.kind], theirs[0].side if theirs else world.enemies_of(card.side)[0]
    charge = _muster(draft, card.cast[0], card.side if kind.charge_is_ours else enemy, contact.area)
    others = [_muster(draft, extra, enemy, contact.area) for extra in card.cast[1:]]
    ships = [*ours, *theirs, *others, charge]
    setup = _with_terms(draft.world, engagements.line_up(draft.world, ships), card, charge, ours[0])
    keepers = [force.id for force in setup.sides].index(charge.side)
    situation = waters.laid_out(world, Situation(quarry=keepers, charge=charge.id), contact.area, mission=card.kind)
    if kind.in_open_water and not has_layouts(world.rules):
        situation = replace(situation, kind=kind.in_open_water[0], night_after=DAYLIGHT)
    briefing = f"{possessive(world.sides[card.side].name)} mission: {kind.terms(world, card)}"
    if theirs:
        briefing += f" The gunfire has brought up {world.naming().ships(ship.id for ship in theirs)}."
    setup = arranged(world.rules, setup, situation)
    place = world.chart.areas[contact.area].name
    battle = engagements.open_engagement(draft, setup, place, briefing=waters.briefed(briefing, situation))
    draft.put(battle := replace(battle, mission=contact.mission))
    if not theirs and world.sides[enemy].player == PERSON:
        first, second = (STAND_IN if f.id == enemy else p for f, p in zip(setup.sides, battle.players, strict=True))
        draft.put(replace(battle, players=(first, second)))
    sight(draft, contact.area, ships, closely=True, by=world.commanders_in(ship.fleet for ship in ships))
    meet_captains(draft, ships)
    return replace(contact, fleets=fleets, stances={**contact.stances, enemy: "fight"}, engagement=battle.id)


def _on_patrol(world: World, side: str, area: str) -> list[str]:
    here = (fleet for fleet in world.sailing_fleets() if (fleet.side, fleet.area, fleet.harbour) == (side, area, None))
    return [fleet.id for fleet in here if task_in_hand(fleet).searches]


def _fit_warships(world: World, fleets: Sequence[str]) -> list[Ship]:
    """The stoutest first. Transports stand off."""
    ships = (ship for fleet in fleets for ship in world.squadron(fleet))
    fit = (ship for ship in ships if ship.role == "warship" and not (ship.prize_crew or world.is_critical(ship)))
    return sorted(fit, key=lambda ship: -world.rules.hull(ship.card, ship.damage))


def _muster(draft: Draft, extra: Extra, side: str, area: str) -> Ship:
    fleet, card = draft.add_fleet(side, extra.name, area), draft.world.rules.recall_card(extra.cells)
    ship = replace(editing.add_ship(draft, fleet.id, extra.name, card, fort=True), role="extra", sails=extra.sails)
    draft.put(ship)
    return ship


def _with_terms(world: World, setup: AnySetup, card: MissionCard, charge: Ship, leader: Ship) -> AnySetup:
    kind, view = SET_PIECES[card.kind], view_for(world, UMPIRE)

    def errand(ship: Ship) -> Errand:
        if ship.role != "extra":
            return "careful"
        return "run" if ship.id == charge.id and not kind.charge_is_a_fort else "fight"

    ships = tuple(
        replace(one, errand=errand(world.ships[one.id]), fort=one.id == charge.id and kind.charge_is_a_fort)
        for one in setup.ships
    )
    first, second = (
        replace(
            force,
            goals=(kind.goals(charge.id, leader.id)[force.id != card.side],),
            initiative=sum(modifiers.to_initiative(view, [world.ships[s.id] for s in ships if s.side == n]).values()),
        )
        for n, force in enumerate(setup.sides)
    )
    return replace(setup, sides=(first, second), ships=ships)


def dismiss_extras(draft: Draft) -> None:
    extras = {ship.id: ship for ship in draft.world.ships.values() if ship.role == "extra"}
    for ship in extras.values():
        draft.remove(ship)
    for state in list(draft.world.side_states.values()) if extras else ():
        draft.put(replace(state, sightings={key: seen for key, seen in state.sightings.items() if key not in extras}))
