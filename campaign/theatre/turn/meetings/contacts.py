"""Step 4 of a turn: fight or run, and the battle's set-up."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.names import agreeing, is_plural
from campaign.rules.ruleset import AnySetup, arranged
from campaign.rules.setup import Errand, Goal, Situation, SituationKind
from campaign.theatre.battles import engagements
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Passing
from campaign.theatre.model.records import UMPIRE, Ship
from campaign.theatre.model.turn_state import RUNNING, Contact, Stance
from campaign.theatre.model.view import Encounter, View, undecided, view_for
from campaign.theatre.model.world import World
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.intelligence import meet_captains, sight
from campaign.theatre.turn.meetings import chase, waters
from campaign.theatre.turn.signals import tell_those_met

LEAVING = " To leave before a ship of yours is beaten is only to run late: a chase follows, at -{0.leaving}."


def ships_in(world: World, contact: Contact) -> list[Ship]:
    return [ship for fleet in contact.fleets for ship in world.squadron(fleet)]


def stances_open(view: View, encounter: Encounter) -> list[Stance]:
    """A side that has left a meeting can only run, and one that forced it can only fight.

    One at anchor cannot get away, so neither laming nor lightening helps.
    """
    has_degrees = view.chart_rules.contact is not None and not encounter.harbour and encounter.mission is None
    own = [view.ships[ship] for ship in encounter.ours if ship in view.ships]
    own = [ship for ship in own if view.commander_of(view.fleets[ship.fleet]) == encounter.player]
    may_fight, may_run = encounter.left_by != encounter.side, not encounter.must_fight
    allowed: dict[Stance, bool] = {
        "fight": may_fight,
        "aim high": may_fight and has_degrees and view.wound_rules is not None and view.wound_rules.can_aim_high,
        "run": may_run,
        "lighten": may_run and has_degrees and len(own) == len(encounter.ours) and bool(chase.guns_to_throw(view, own)),
    }
    return [stance for stance, is_open in allowed.items() if is_open]


def choose(draft: Draft, side: str, area: str, stance: Stance) -> None:
    turn_state = draft.world.turn_state
    waiting = [
        contact for contact in turn_state.contacts if contact.area == area and side in undecided(draft.world, contact)
    ]
    if turn_state.phase != "contact" or not waiting:
        raise Illegal("There is no contact to decide there.")
    view = view_for(draft.world, waiting[0].leader_of(side))
    if stance not in stances_open(view, next(met for met in view.encounters if (met.side, met.area) == (side, area))):
        raise Illegal(f"{view.side_name(side)} cannot {stance} there.")
    chosen = replace(waiting[0], stances={**waiting[0].stances, side: stance})
    draft.amend(contacts=tuple(chosen if contact is waiting[0] else contact for contact in turn_state.contacts))


def is_station(world: World, contact: Contact) -> bool:
    return contact.harbour is not None and world.chart.harbours[contact.harbour].kind == "station"


def settle(draft: Draft, contact: Contact) -> Contact:
    """Carry out both sides' choices, which may open an engagement."""
    world = draft.world
    if contact.engagement is not None or contact.runner is not None:
        return contact
    ships = ships_in(world, contact)
    if is_station(world, contact):
        assert contact.harbour
        # Transports stand off, and a silenced fort has nothing to say.
        defender = world.holder(contact.harbour)
        ships = [
            ship for ship in ships if ship.role != "transport" and not (ship.role == "fort" and world.is_critical(ship))
        ]
        return _engage(draft, contact, ships, "station", defender)
    runners = [side for side, stance in contact.stances.items() if stance in RUNNING]
    sides = world.camps_in(contact)
    groups = tuple(tuple(ship.id for ship in ships if contact.camp_of(ship.side) == side) for side in sides)
    if len(groups) < 2 or not all(groups):
        return contact
    if len(runners) == 2:
        tell_those_met(draft, contact, Passing("both ran", contact.area, groups))
        return replace(contact, runner="")
    at_anchor = [contact.camp_of(world.fleets[fleet].side) for fleet in contact.fleets if world.fleets[fleet].harbour]
    contact = replace(contact, runner=next(iter(runners), None))
    kind: SituationKind = "at anchor" if at_anchor else "break-out" if runners else "meeting"
    prelude = ""
    if contact.runner and contact.runner not in at_anchor:
        rolled = chase.roll_chase(draft, contact, ships)
        if rolled.got_clear:
            return contact
        kind = "running fight" if rolled.outcome == "running fight" and not at_anchor else kind
        ships, prelude = ships_in(draft.world, contact), f"{rolled.words(world.naming())}. "
    return _engage(draft, contact, ships, kind, next(iter([*at_anchor, *runners, *sides])), prelude)


def take_up_pursuits(draft: Draft) -> bool:
    """Each meeting that a side has left unbeaten is a contact again. Says whether there was one."""
    was = draft.world.turn_state.contacts
    left = [contact for contact in was if contact.left_by and contact.runner is None and contact.engagement]
    if left:
        contacts = tuple(replace(c, stances={}, engagement=None) if c in left else c for c in was)
        draft.amend(phase="contact", contacts=contacts)
    return bool(left)


def _errand(world: World, contact: Contact, ship: Ship) -> Errand:
    if contact.camp_of(ship.side) == contact.runner or ship.role == "transport":
        return "run"
    scores = world.chart_rules.scores
    carrying = any(mission.carrier == ship.id for mission in world.side_states[ship.side].missions)
    at_stake = max(scores[side].warship for side in world.sides_in(contact.fleets))
    return "careful" if carrying or at_stake > scores[ship.side].warship else "fight"


def _engage(
    draft: Draft, contact: Contact, ships: Sequence[Ship], kind: SituationKind, quarry: str, prelude: str = ""
) -> Contact:
    world, chart = draft.world, draft.world.chart
    if len({contact.camp_of(ship.side) for ship in ships}) < 2:
        return contact
    setup = engagements.line_up(
        world, sorted(ships, key=lambda ship: (world.is_critical(ship), ship.role == "transport")), contact.allies
    )
    combatants = tuple(
        replace(one, errand=_errand(world, contact, world.ships[one.id]), fort=world.ships[one.id].role == "fort")
        for one in setup.ships
    )
    rules = world.chart_rules.contact
    situation = Situation(
        kind,
        [force.id for force in setup.sides].index(quarry),
        chart.areas[contact.area].river,
        night_after=rules.night_after if rules and kind == "running fight" else 0,
        plain=rules is None,
    )
    situation = waters.laid_out(world, situation, contact.area, contact.harbour)
    setup = _with_terms(world, contact, replace(setup, ships=combatants), kind)
    setup = arranged(world.rules, setup, situation)
    place = chart.harbours[contact.harbour].name if contact.harbour else chart.areas[contact.area].name
    name = world.sides[quarry].name
    its = "their" if is_plural(name) else "its"
    briefing = {
        "meeting": "Both sides mean to fight." + (LEAVING.format(rules) if rules else ""),
        "running fight": f"A running fight: {name} must reach {its} exit, or last until dark."
        + (" The chasers aim high." if any(force.aims_high for force in setup.sides) else ""),
        "break-out": f"{agreeing(name, 'has')} been caught, and must break through to {its} exit."
        + (" A critical ship may limp off by any zone." if "sea-room" in setup.options else ""),
        "at anchor": f"{agreeing(name, 'has')} been caught at anchor, and cannot move in turn 1.",
        "station": f"{agreeing(name, 'defends')} {its} station. With the fort silenced, troops can take it.",
    }[kind]
    engagement = engagements.open_engagement(
        draft, setup, place, briefing=waters.briefed(prelude + briefing, situation)
    )
    sight(draft, contact.area, ships, closely=True, by=world.commanders_in(ship.fleet for ship in ships))
    meet_captains(draft, ships)
    return replace(contact, engagement=engagement.id)


def _with_terms(world: World, contact: Contact, setup: AnySetup, kind: SituationKind) -> AnySetup:
    """Each side has its modifier to the initiative, and a runner wins by getting away."""
    view = view_for(world, UMPIRE)
    runners = tuple(ship.id for ship in setup.ships if setup.sides[ship.side].id == contact.runner)
    forces = []
    for number, force in enumerate(setup.sides):
        ships = [world.ships[ship.id] for ship in setup.ships if ship.side == number]
        initiative = sum(modifiers.to_initiative(view, ships).values())
        goals: tuple[Goal, ...] = (
            (Goal(escape=runners), Goal(hold=True)) if force.id == contact.runner else (Goal(runners, True, hold=True),)
        )
        if kind == "running fight":
            goals = (Goal(survive=runners),) if force.id == contact.runner else goals
        aims_high = kind == "running fight" and contact.stances.get(force.id) == "aim high"
        forces.append(replace(force, initiative=initiative, goals=goals if runners else (), aims_high=aims_high))
    return replace(setup, sides=(forces[0], forces[1]))
