"""What only the umpire may do in a charted campaign. Each deed is written in the news."""

from dataclasses import replace

from campaign.core.errors import Illegal, Malformed
from campaign.core.names import clean_text, listed
from campaign.service.session import Session
from campaign.theatre.model.events import Prose
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.standing.funds import change_funds, change_goodwill
from campaign.theatre.model.standing.influences import bunker
from campaign.theatre.model.turn_state import Order, Truth
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.intelligence import tip_off
from campaign.theatre.turn.meetings import stations


def require_umpire(session: Session) -> None:
    if not session.view().may_edit:
        raise Illegal(
            "Only the umpire can do that in this campaign.", "In the app, press : and take the umpire's chair."
        )


def move_fleet(session: Session, fleet_id: str, area: str, harbour: str | None = None) -> None:
    require_umpire(session)
    world, fleet, chart = session.world, session.world.fleets[fleet_id], session.world.chart
    require_orders_phase(world)
    if fleet not in world.sailing_fleets():
        raise Illegal(f"{fleet.name} has no ship that can sail.")
    if harbour and not world.is_open_to(fleet.side, harbour):
        raise Illegal(f"{chart.harbours[harbour].name} is the enemy's, or a neutral's own.")
    place = chart.harbours[harbour].name if harbour else chart.areas[area].name
    with session.act(f"move {fleet.name} to {place}") as draft:
        draft.put(replace(fleet, area=area, harbour=harbour, came_from="", order=Order(), raided=0, port_turns=0))
        draft.tell(f"The umpire moves {fleet.name} to {place}", world.commander_of(fleet))


def set_coal(session: Session, ship_id: str, coal: int) -> None:
    require_umpire(session)
    ship = session.world.ships[ship_id]
    if not 0 <= coal <= (most := bunker(session.world, ship)):
        raise Illegal(f"{ship.name} holds from 0 to {most} coal.")
    with session.act(f"set the coal of {ship.name}") as draft:
        draft.put(replace(ship, coal=coal))
        draft.tell(f"The umpire sets the coal of {ship.name} to {coal}", session.world.commander_over(ship), ship.id)


def award(session: Session, side: str, funds: int, power: str = "", goodwill: int = 0) -> None:
    """Give or take funds, or a neutral's goodwill."""
    require_umpire(session)
    told = [f"{funds:+d} in funds"] * bool(funds) + [f"{goodwill:+d} goodwill with {power}"] * bool(power and goodwill)
    if not told:
        raise Malformed("Give some funds, or a power and some goodwill.")
    with session.act(f"make an award to {session.world.sides[side].name}") as draft:
        change_funds(draft, side, funds)
        if power:
            change_goodwill(draft, side, power, goodwill)
        draft.tell(f"The umpire gives {session.world.sides[side].name} {listed(told)}", side)


def report_a_ship(session: Session, player: str, ship_id: str, area: str) -> Truth:
    """Word that reaches a player at once and goes on his chart, just as an agent's would. Says whether it is true."""
    require_umpire(session)
    world, ship = session.world, session.world.ships[ship_id]
    if ship.fate != "afloat" or world.commander_over(ship) == player:
        raise Illegal(f"{world.players[player].title} knows well enough where {ship.name} is.")
    truth: Truth = "true" if world.fleets[ship.fleet].area == area else "planted"
    with session.act(f"send a report of {ship.name}") as draft:
        tip_off(draft, player, ship, area, truth)
    return truth


def add_event(
    session: Session,
    text: str,
    reader: str | None = None,
    gainer: str | None = None,
    points: int = 0,
    station: str = "",
    truth: Truth = "true",
) -> None:
    """News for one player or for all, which may bring a side points or a station, as from a campaign on land."""
    require_umpire(session)
    world = session.world
    if not (text := clean_text(text)):
        raise Malformed("Say what has happened.")
    if (points or station) and not gainer:
        raise Malformed("Say which side gains by it.")
    if (points or station) and truth != "true":
        raise Malformed("Only what is true can bring points or a station.")
    with session.act("add an event") as draft:
        told = Prose(f"{text} ({points:+d} for {world.sides[gainer].name})" if gainer and points else text)
        draft.written.append(DatedEvent(world.state.date, told, side=reader, truth=truth))
        for side in world.side_states.values():
            if points and side.id == gainer:
                draft.put(replace(side, points=side.points + points))
            elif points and gainer and reader in (None, side.id):
                draft.put(side.hearing_of(gainer, points))
        if gainer and station and world.holder(station) != gainer:
            require_orders_phase(world)
            stations.hand_over(draft, station, gainer)
