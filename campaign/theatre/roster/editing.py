"""Adding, changing, moving and removing sides, fleets and ships."""

from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.ledger import FLAG, Entry
from campaign.core.names import clean_name, counted
from campaign.rules.card_schema import Card
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, UMPIRE, Fleet, Ship, Side
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.world import World
from campaign.theatre.roster.fleets import is_free
from campaign.theatre.roster.refits import refit

MOST_SHIPS = 5000
FIRST_FLEET = "Squadron"


def require_free(world: World, ship: Ship, doing: str) -> None:
    if engagement := world.engagement_of(ship.id):
        raise Illegal(
            f"{ship.name} cannot {doing} while she is in a battle: {engagement.title}.",
            "Finish the battle, or call it off.",
        )


def _require_no_fort(world: World, *fleets: str) -> None:
    if world.is_charted and any(ship.role == "fort" for fleet in fleets for ship in world.ships_of(fleet)):
        raise Illegal("A fort stands alone at its station.", "Choose another fleet.")


def _unique_name(draft: Draft, name: str, side: str = "", own_id: str | None = None) -> str:
    """For a side or, given one, for a fleet of it."""
    what = "fleet" if side else "side"
    name = clean_name(name, f"A {what}'s name")
    if draft.id_named(name, side) not in (None, own_id):
        raise Illegal(f"There is a {what} called {name} already.", "Choose another name.")
    return name


def add_side(draft: Draft, name: str, player: str = PERSON) -> Side:
    if draft.world.is_charted:
        raise Illegal(f"This campaign has its own sides, and {name[:60]!r} is not one of them.")
    name = _unique_name(draft, name)
    side_id = draft.new_id(Side, name)
    side = Side(draft.new_id(Side, f"{name} side") if side_id == UMPIRE else side_id, name, player)
    draft.put(side)
    return side


def side_called(draft: Draft, name: str) -> Side:
    """The side of this name, which is added if there is none."""
    return draft.world.sides[known] if (known := draft.id_named(name)) else add_side(draft, name)


def edit_side(draft: Draft, side_id: str, name: str, player: str) -> None:
    draft.put(replace(draft.world.sides[side_id], name=_unique_name(draft, name, own_id=side_id), player=player))


def remove_side(draft: Draft, side_id: str) -> None:
    world = draft.world
    if world.is_charted:
        raise Illegal("This campaign needs all of its sides.")
    for fleet in [fleet for fleet in world.fleets.values() if fleet.side == side_id]:
        remove_fleet(draft, fleet.id)
    draft.remove(world.sides[side_id])
    if world.state.seat == side_id:
        draft.put(replace(world.state, seat=UMPIRE))


def add_fleet(draft: Draft, side: str, name: str) -> Fleet:
    name, world = _unique_name(draft, name, side), draft.world
    if not world.is_charted:
        return draft.add_fleet(side, name)
    # On a chart it forms where the side's first fleet began, and the umpire can move it from there.
    return draft.add_fleet(
        side, name, next((a.area for a in world.chart_rules.arrivals if a.side == side), next(iter(world.chart.areas)))
    )


def fleet_called(draft: Draft, side_name: str, name: str) -> Fleet:
    """The fleet of this name on the side of that name. Either is added if there is none."""
    side, name = side_called(draft, side_name), name.strip() or FIRST_FLEET
    return draft.world.fleets[known] if (known := draft.id_named(name, side.id)) else add_fleet(draft, side.id, name)


def edit_fleet(draft: Draft, fleet_id: str, name: str, side: str) -> None:
    """Rename a fleet, or hand it to another side with all its ships."""
    world, fleet = draft.world, draft.world.fleets[fleet_id]
    name = clean_name(name, "A fleet's name")
    is_his_to_use = side == fleet.side and is_free(world, fleet, name)
    draft.put(fleet := replace(fleet, name=name if is_his_to_use else _unique_name(draft, name, side, fleet_id)))
    if side != fleet.side:
        if any(ship.role == "fort" for ship in world.ships_of(fleet_id)):
            raise Illegal("A fort goes with its station.", "Hand the station over with an event.")
        draft.put(replace(fleet, side=side, harbour=None, order=Order()))
        for ship in world.ships_of(fleet_id):
            _transfer(draft, ship, side)


def remove_fleet(draft: Draft, fleet_id: str) -> None:
    for ship in draft.world.ships_of(fleet_id):
        remove_ship(draft, ship.id)
    draft.remove(draft.world.fleets[fleet_id])


def add_ship(draft: Draft, fleet_id: str, name: str, card: Card, captain: str = "", fort: bool = False) -> Ship:
    world = draft.world
    if len(world.ships) >= MOST_SHIPS:
        raise Illegal(f"A campaign may have {counted(MOST_SHIPS, 'ship')} at most.")
    _require_no_fort(world, fleet_id)
    if world.is_charted and not fort and not world.rules.speed(card, {}):
        raise Illegal("On a chart a ship must be able to move.", "Give her a speed.")
    name, side = clean_name(name, "A ship's name"), world.fleets[fleet_id].side
    ship = Ship(
        id=draft.new_id(Ship, name),
        name=name,
        side=side,
        fleet=fleet_id,
        card=world.rules.up_to_date(card),
        first_side=side,
        joined=world.state.date,
        captain=_captain(captain),
    )
    draft.put(ship)
    return ship


def _captain(name: str) -> str:
    return clean_name(name, "A captain's name") if name.strip() else ""


def edit_ship(draft: Draft, ship_id: str, name: str, card: Card, captain: str) -> None:
    ship = draft.world.ships[ship_id]
    draft.put(replace(ship, name=clean_name(name, "A ship's name"), captain=_captain(captain)))
    if card != ship.card:
        require_free(draft.world, ship, "have her card changed")
        refit(draft, ship_id, card)


def move_ship(draft: Draft, ship_id: str, fleet_id: str) -> None:
    ship, fleet = draft.world.ships[ship_id], draft.world.fleets[fleet_id]
    if fleet_id != ship.fleet:
        require_free(draft.world, ship, "change fleets")
        _require_no_fort(draft.world, fleet_id, ship.fleet)
        draft.put(replace(ship, fleet=fleet_id))
        if fleet.side != ship.side:
            _transfer(draft, ship, fleet.side)


def _transfer(draft: Draft, ship: Ship, side: str) -> None:
    require_free(draft.world, ship, "change sides")
    cause = f"handed over to {draft.world.sides[side].name}"
    draft.enter(Entry.of_kind(FLAG, ship.id, draft.world.state.date, cause, "", side))


def remove_ship(draft: Draft, ship_id: str) -> None:
    ship = draft.world.ships[ship_id]
    require_free(draft.world, ship, "be removed")
    draft.remove(ship)
