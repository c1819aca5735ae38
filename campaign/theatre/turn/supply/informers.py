"""What is learnt at once of ships in harbour: from agents, from prisoners, and by lying in the same port."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.theatre.model.chart import Harbour
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Dealing, FundsEvent
from campaign.theatre.model.funds import change_holdings
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.world import World
from campaign.theatre.turn.intelligence import sight


def _enemies(world: World, side: str) -> list[str]:
    return [other for other in world.sides if world.are_hostile(side, other)]


def _inform(draft: Draft, side: str, kind: Dealing, ships: Sequence[Ship], harbour: Harbour, is_news: bool) -> None:
    sight(draft, harbour.area, ships, closely=True, by=[side], harbour=harbour.id)
    if is_news:
        draft.tell(FundsEvent(kind, tuple(ship.id for ship in ships), harbour.id), side)


def _informer(world: World, side: str, harbour: Harbour) -> Dealing | None:
    holdings = world.side_states[side].holdings
    if harbour.id in holdings.agents:
        return "agent's word"
    if harbour.id in holdings.followed:
        return "collier followed"
    in_port = harbour.kind == "port" and world.chart_rules.neutrals
    is_there = in_port and any((fleet.side, fleet.harbour) == (side, harbour.id) for fleet in world.sailing_fleets())
    return "in port with" if is_there else None


def report_callers(draft: Draft) -> None:
    """A ship that was seen there last turn is seen again, but that is no news."""
    world = draft.world
    if not (world.chart_rules.funds or world.chart_rules.neutrals):
        return
    for fleet in [fleet for fleet in world.sailing_fleets() if fleet.harbour]:
        harbour, ships = world.chart.harbours[fleet.harbour or ""], world.squadron(fleet.id)
        for side in _enemies(world, fleet.side):
            if informer := _informer(world, side, harbour):
                lately = (r for r in world.side_states[side].reports if r.first_hand and r.turn >= world.turn - 1)
                is_known = any(report.harbour == harbour.id and ships[0].id in report.ships for report in lately)
                _inform(draft, side, informer, ships, harbour, not is_known)


def report_sailings(draft: Draft, leaving: Iterable[Fleet]) -> None:
    """These are the fleets as they lay in harbour. An agent sees only the first leg of a voyage."""
    for fleet in [fleet for fleet in leaving if fleet.order.route]:
        world, area = draft.world, draft.world.chart.areas[fleet.order.route[0]]
        for side in _enemies(world, fleet.side):
            if fleet.harbour in world.side_states[side].holdings.agents and world.fleets[fleet.id].area != fleet.area:
                sight(draft, area.id, ships := world.squadron(fleet.id), closely=False, by=[side])
                seen = tuple(ship.id for ship in ships)
                draft.tell(FundsEvent("seen to sail", seen, fleet.harbour or "", area.name), side)


def put_prisoners_off(draft: Draft, fleet: Fleet) -> int:
    ships = [ship for ship in draft.world.squadron(fleet.id) if ship.prisoners]
    for ship in ships:
        draft.put(replace(ship, prisoners=0))
    return sum(ship.prisoners for ship in ships)


def land_prisoners(draft: Draft, fleet: Fleet, harbour: Harbour) -> None:
    """In a neutral's port they tell the enemy where she is, how she is hurt, and where her colliers wait."""
    if not (crews := put_prisoners_off(draft, fleet)):
        return
    world, ships = draft.world, draft.world.squadron(fleet.id)
    draft.tell(FundsEvent("prisoners landed", tuple(ship.id for ship in ships), harbour.id, amount=crews), fleet.side)
    for side in _enemies(world, fleet.side) if harbour.kind == "port" else ():
        _inform(draft, side, "prisoners talk", ships, harbour, is_news=True)
        for collier in world.side_states[fleet.side].holdings.colliers:
            if collier.first_turn <= world.turn:
                follow_collier(draft, side, collier.harbour)


def follow_collier(draft: Draft, side: str, anchorage: str) -> None:
    if anchorage not in (followed := draft.world.side_states[side].holdings.followed):
        change_holdings(draft, side, followed=(*followed, anchorage))
        draft.tell(FundsEvent("collier found", place=anchorage), side)
