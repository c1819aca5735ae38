"""Step 4 of a turn: fight or run, the chase, and the battle's set-up."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.rules.setup import Errand, Goal, Situation, SituationKind
from campaign.theatre.battles import engagements
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Chase, Pace, Passing
from campaign.theatre.model.records import UMPIRE, Ship
from campaign.theatre.model.turn_state import Contact, Stance
from campaign.theatre.model.view import View, undecided, view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster.fleets import burn_coal
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.intelligence import sight


def ships_in(world: World, contact: Contact) -> list[Ship]:
    return [ship for fleet in contact.fleets for ship in world.squadron(fleet)]


def choose(draft: Draft, side: str, area: str, stance: Stance) -> None:
    turn_state = draft.world.turn_state
    waiting = [
        contact for contact in turn_state.contacts if contact.area == area and side in undecided(draft.world, contact)
    ]
    if turn_state.phase != "contact" or not waiting:
        raise Illegal("There is no contact to decide there.")
    chosen = replace(waiting[0], stances={**waiting[0].stances, side: stance})
    draft.amend(contacts=tuple(chosen if contact is waiting[0] else contact for contact in turn_state.contacts))


def chase_speed(view: View, ship: Ship) -> int:
    return view.rules.speed(ship.card, ship.damage) + sum(modifiers.in_a_chase(view, ship).values())


def is_station(world: World, contact: Contact) -> bool:
    return contact.harbour is not None and world.chart.harbours[contact.harbour].kind == "station"


def settle(draft: Draft, contact: Contact) -> Contact:
    """Carry out both sides' choices, which may open an engagement."""
    world = draft.world
    ships = ships_in(world, contact)
    if is_station(world, contact):
        assert contact.harbour
        # Transports stand off, and a silenced fort has nothing to say.
        defender = world.holder(contact.harbour)
        ships = [
            ship for ship in ships if ship.role != "transport" and not (ship.role == "fort" and world.is_critical(ship))
        ]
        return _engage(draft, contact, ships, "station", defender)
    runners = [side for side, stance in contact.stances.items() if stance == "run"]
    sides = world.sides_in(contact.fleets)
    groups = tuple(tuple(ship.id for ship in ships if ship.side == side) for side in sides)
    if len(groups) < 2 or not all(groups):
        return contact
    if len(runners) == 2:
        draft.tell(Passing("both ran", contact.area, groups))
        return replace(contact, runner="")
    at_anchor = [world.fleets[fleet].side for fleet in contact.fleets if world.fleets[fleet].harbour]
    contact = replace(contact, runner=next(iter(runners), None))
    if contact.runner and contact.runner not in at_anchor and _gets_clear(draft, contact, ships):
        return contact
    kind: SituationKind = "at anchor" if at_anchor else "break-out" if runners else "meeting"
    return _engage(draft, contact, ships, kind, next(iter([*at_anchor, *runners, *sides])))


def _gets_clear(draft: Draft, contact: Contact, ships: Sequence[Ship]) -> bool:
    view = view_for(draft.world, UMPIRE)
    running, chasing = ([ship for ship in ships if (ship.side == contact.runner) == runs] for runs in (True, False))
    speeds = min(chase_speed(view, ship) for ship in running), max(chase_speed(view, ship) for ship in chasing)
    runners, chasers = (
        Pace(tuple(ship.id for ship in group), draft.roll("chase", group[0].side, contact.area), speed)
        for group, speed in zip((running, chasing), speeds, strict=True)
    )
    for fleet in contact.fleets:
        burn_coal(draft, fleet)
    draft.tell(chase := Chase(contact.area, runners, chasers))
    return chase.got_clear


def _errand(world: World, contact: Contact, ship: Ship) -> Errand:
    if ship.side == contact.runner or ship.role == "transport":
        return "run"
    scores = world.chart_rules.scores
    carrying = any(mission.carrier == ship.id for mission in world.side_states[ship.side].missions)
    at_stake = max(scores[side].warship for side in world.sides_in(contact.fleets))
    return "careful" if carrying or at_stake > scores[ship.side].warship else "fight"


def _engage(draft: Draft, contact: Contact, ships: Sequence[Ship], kind: SituationKind, quarry: str) -> Contact:
    world, chart = draft.world, draft.world.chart
    if len({ship.side for ship in ships}) < 2:
        return contact
    setup = engagements.line_up(
        world, sorted(ships, key=lambda ship: (world.is_critical(ship), ship.role == "transport"))
    )
    combatants = tuple(
        replace(one, errand=_errand(world, contact, world.ships[one.id]), fort=world.ships[one.id].role == "fort")
        for one in setup.ships
    )
    situation = Situation(kind, [force.id for force in setup.sides].index(quarry), chart.areas[contact.area].river)
    setup = battle_rules(world.rules).arrange(_with_terms(world, contact, replace(setup, ships=combatants)), situation)
    place = chart.harbours[contact.harbour].name if contact.harbour else chart.areas[contact.area].name
    briefing = {
        "meeting": "Both sides mean to fight.",
        "break-out": "{} has been caught, and must break through to its exit.",
        "at anchor": "{} has been caught at anchor, and cannot move in turn 1.",
        "station": "{} defends its station. With the fort silenced, troops can take it.",
    }[kind].format(world.sides[quarry].name)
    engagement = engagements.open_engagement(draft, setup, place, briefing=briefing)
    sight(draft, contact.area, ships, closely=True, by=[force.id for force in setup.sides])
    return replace(contact, engagement=engagement.id)


def _with_terms(world: World, contact: Contact, setup: AnySetup) -> AnySetup:
    """Each side has its modifier to the initiative, and a runner wins by getting away."""
    view = view_for(world, UMPIRE)
    runners = tuple(ship.id for ship in setup.ships if setup.sides[ship.side].id == contact.runner)
    forces = []
    for number, force in enumerate(setup.sides):
        ships = [world.ships[ship.id] for ship in setup.ships if ship.side == number]
        initiative = sum(modifiers.to_initiative(view, ships).values())
        goals = (
            (Goal(escape=runners), Goal(hold=True)) if force.id == contact.runner else (Goal(runners, True, hold=True),)
        )
        forces.append(replace(force, initiative=initiative, goals=goals if runners else ()))
    return replace(setup, sides=(forces[0], forces[1]))
