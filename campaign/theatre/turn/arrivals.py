"""The fleets that a campaign starts with, and those that join it."""

from dataclasses import replace

from campaign.theatre.model.definition.chart_rules import Arrival
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.model.records import Ship
from campaign.theatre.model.world import World
from campaign.theatre.roster import captains, editing
from campaign.theatre.turn.intelligence import report_of, send_word, sight
from campaign.theatre.turn.meetings.stations import yard_of
from campaign.theatre.turn.signals import tell_of
from campaign.theatre.turn.supply.treasury import begin_hire


def has_warship(world: World, side: str) -> bool:
    return any((s.side, s.role, s.fate) == (side, "warship", "afloat") for s in world.ships.values())


def still_to_come(world: World) -> dict[int, Arrival]:
    """A ship that has been bought is due when the seller said."""
    bought = {number: turn for state in world.side_states.values() for number, turn in state.holdings.ships}
    arrived = world.turn_state.arrived
    return {
        number: replace(arrival, turn=bought[number]) if number in bought else arrival
        for number, arrival in enumerate(world.chart_rules.arrivals)
        if number not in arrived
    }


def is_spent(world: World, side: str) -> bool:
    """It has no warship left, or to come."""
    if has_warship(world, side):
        return False
    coming = (arrival for arrival in still_to_come(world).values() if arrival.turn <= world.chart_rules.turns)
    return not any(arrival.side == side for arrival in coming)


def bring_in(draft: Draft) -> None:
    turn = draft.world.state.turn
    for number, arrival in still_to_come(draft.world).items():
        if arrival.turn > turn or (arrival.if_none_left and has_warship(draft.world, arrival.side)):
            continue
        draft.amend(arrived=(*draft.world.turn_state.arrived, number))
        if turn > 1:
            begin_hire(draft, number, join(draft, arrival))
            continue
        area, ships = muster(draft, arrival)
        begin_hire(draft, number, ships)
        if not arrival.hidden:
            sight(draft, area, ships, closely=True, at_the_start=True)


def join(draft: Draft, arrival: Arrival) -> list[Ship]:
    """Other sides hear of it after the usual delay, unless it is hidden."""
    area, ships = muster(draft, arrival)
    report = report_of(draft, area, ships)
    joined, fleet = ShipEvent("joined", report.ships, area, arrival.side), draft.world.fleets[ships[0].fleet]
    tell_of(draft, fleet, joined)
    if not arrival.hidden:
        send_word(draft, arrival.side, joined, report)
    return ships


def join_in_secret(draft: Draft, arrival: Arrival) -> None:
    """Word of a ship that a card brings would give away the one that she joins."""
    area, ships = muster(draft, arrival)
    draft.tell(ShipEvent("joined", tuple(ship.id for ship in ships), area, arrival.side), arrival.side)


def muster(draft: Draft, arrival: Arrival) -> tuple[str, list[Ship]]:
    world, area, harbour = draft.world, arrival.area, arrival.harbour
    if harbour and not world.is_open_to(arrival.side, harbour):
        yard = yard_of(world, arrival.side)
        area, harbour = (yard.area, yard.id) if yard else (area, None)
    commander = arrival.commander if arrival.commander in world.junior_states else ""
    fleet, ships = draft.add_fleet(arrival.side, arrival.name, area, harbour, commander), []
    in_yard = harbour is not None and world.chart.harbours[harbour].kind == "yard"
    for recruit in arrival.ships:
        ship = replace(
            editing.add_ship(draft, fleet.id, recruit.name, recruit.card, recruit.captain, recruit.role == "fort"),
            role=recruit.role,
            sails=recruit.sails,
            coal=recruit.coal,
            bunker=recruit.coal,
            cleaned=world.state.turn,
            troops=in_yard and recruit.role == "transport",
        )
        draft.put(ship)
        captains.muster(draft, ship, recruit)
        ships.append(draft.world.ships[ship.id])
    return area, ships
