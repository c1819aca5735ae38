"""Changes among the players of a game under way: war and peace, and who commands what."""

from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.names import clean_name, new_id, plain
from campaign.theatre.model.books import cabled
from campaign.theatre.model.definition.chart_rules import SAILING
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FleetEvent, Prose, RelationChanged
from campaign.theatre.model.records import UMPIRE, Fleet, Junior, JuniorState, Relation, Side
from campaign.theatre.model.standing.score import victors_over
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.intelligence import sight
from campaign.theatre.turn.missions.judging import withdraw_battles
from campaign.theatre.turn.order_kinds.registry import kind_of
from campaign.theatre.turn.signals import cable_the_books


def set_relation(draft: Draft, one: str, other: str, relation: Relation) -> None:
    """It holds at once, and everyone is told. What was scored for ships stays scored."""
    world = draft.world
    if world.is_charted:
        require_orders_phase(world)
    if one == other:
        raise Illegal("Choose two different sides.")
    if world.relation(one, other) == relation:
        raise Illegal(f"{world.sides[one].name} and {world.sides[other].name} are {relation} already.")
    for ship in [ship for ship in world.ships.values() if ship.fate != "afloat" or ship.side != ship.first_side]:
        # Her own side scores nothing for her, so it stands for nobody.
        draft.put(replace(ship, lost_to=tuple(victors_over(world, ship)) or (ship.first_side,)))
    for side, towards in ((one, other), (other, one)):
        draft.put(_standing(world.sides[side], towards, relation))
    draft.tell(RelationChanged(relation, one, other))
    if not world.is_charted:
        return
    for fleet in [fleet for fleet in world.sailing_fleets() if fleet.side in (one, other)]:
        _bring_into_line(draft, fleet)
    if friendless := [side for side in (one, other) if not world.enemies_of(side)]:
        for side in friendless:
            withdraw_battles(draft, side)
        cable_the_books(draft)


def _standing(side: Side, towards: str, relation: Relation) -> Side:
    at_peace, allied = ([key for key in keys if key != towards] for keys in (side.at_peace_with, side.allied_with))
    return replace(
        side,
        at_peace_with=(*at_peace, *[towards] * (relation != "hostile")),
        allied_with=(*allied, *[towards] * (relation == "allied")),
    )


def _bring_into_line(draft: Draft, fleet: Fleet) -> None:
    """It leaves a harbour that is closed to it, and drops an order that has lost its object."""
    world, now = draft.world, fleet
    if fleet.harbour and not world.is_open_to(fleet.side, fleet.harbour):
        now = replace(now, harbour=None)
        draft.tell(FleetEvent("turned out", fleet.name, fleet.harbour), world.commander_of(fleet))
    if _has_lost_its_object(world, fleet):
        now = replace(now, order=Order())
    if now != fleet:
        draft.put(now)


def _has_lost_its_object(world: World, fleet: Fleet) -> bool:
    if not (harbour := world.chart.harbours.get(fleet.order.harbour or "")):
        return False
    view = view_for(world, world.commander_of(fleet))
    return harbour.id not in kind_of(fleet.order).targets(view, fleet, harbour.area)


def set_player(draft: Draft, player: str, played_by: str) -> None:
    side = draft.world.sides[draft.world.side_of(player)]
    juniors = tuple(junior._replace(player=played_by) if junior.id == player else junior for junior in side.juniors)
    if (changed := replace(side, player=played_by if player == side.id else side.player, juniors=juniors)) != side:
        draft.put(changed)


def commander_called(draft: Draft, side_id: str, name: str) -> str:
    """A name that the side has not got makes a new junior, who is a person and knows what the senior does."""
    world, side, name = draft.world, draft.world.sides[side_id], clean_name(name, "A commander's name")
    if known := next((p.id for p in side.players if plain(name) in (plain(p.name), plain(p.title))), None):
        return known
    if any(plain(name) == plain(other) for other in (UMPIRE, *(each.name for each in world.sides.values()))):
        raise Illegal(f"A junior commander cannot be called {name}.", "Choose another name.")
    junior, state = Junior(new_id(f"{side_id} {name}", world.players), name), world.side_states[side_id]
    draft.put(replace(side, juniors=(*side.juniors, junior)))
    draft.put(JuniorState(junior.id, cabled(state), sightings=state.sightings, reports=state.reports))
    for fleet in [fleet for fleet in world.fleets.values() if world.commander_of(fleet) == side_id]:
        sight(draft, fleet.area, world.squadron(fleet.id), closely=True, by=[junior.id])
    return junior.id


def give_command(draft: Draft, fleet_id: str, player: str) -> None:
    """It keeps its orders. Its old commander knows it as it is today."""
    world, fleet = draft.world, draft.world.fleets[fleet_id]
    require_orders_phase(world)
    if not any(ship.role in SAILING for ship in world.squadron(fleet_id)):
        raise Illegal(f"{fleet.name} has no ship that can sail.")
    if (old := world.commander_of(fleet)) == player:
        raise Illegal(f"{fleet.name} is his already.")
    draft.put(replace(fleet, commander="" if player == fleet.side else player))
    sight(draft, fleet.area, world.ships_of(fleet_id), closely=True, by=[old])
    draft.tell_each(Prose(f"The umpire puts {fleet.name} under {world.players[player].title}"), [old, player])
