"""What is learnt at once of ships in harbour: from agents, from prisoners, and by lying in the same port."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Dealing, FundsEvent
from campaign.theatre.model.holdings import Holdings
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.world import World
from campaign.theatre.turn.intelligence import report_of, sight
from campaign.theatre.turn.signals import pass_on, tell_side


def _enemy_players(world: World, side: str) -> list[str]:
    return [player for player in world.player_ids if world.are_hostile(side, world.side_of(player))]


def _inform(draft: Draft, player: str, kind: Dealing, ships: Sequence[Ship], harbour: Harbour, is_news: bool) -> None:
    sight(draft, harbour.area, ships, closely=True, by=[player], harbour=harbour.id)
    if is_news:
        draft.tell(news := FundsEvent(kind, tuple(ship.id for ship in ships), harbour.id), player)
        pass_on(draft, player, news, report_of(draft, harbour.area, ships, harbour.id))


def _informer(world: World, player: str, harbour: Harbour) -> Dealing | None:
    """Agents report to the senior commander."""
    holdings = world.side_states[player].holdings if player in world.side_states else Holdings()
    if harbour.id in holdings.agents:
        return "agent's word"
    if harbour.id in holdings.followed:
        return "collier followed"
    in_port = harbour.kind == "port" and world.chart_rules.neutrals
    is_there = in_port and any(
        f.harbour == harbour.id and world.commander_of(f) == player for f in world.sailing_fleets()
    )
    return "in port with" if is_there else None


def report_callers(draft: Draft) -> None:
    """A ship that was seen there last turn is seen again, but that is no news."""
    world = draft.world
    if not (world.chart_rules.funds or world.chart_rules.neutrals):
        return
    for fleet in [fleet for fleet in world.sailing_fleets() if fleet.harbour]:
        harbour, ships = world.chart.harbours[fleet.harbour or ""], world.squadron(fleet.id)
        for player in _enemy_players(world, fleet.side):
            if informer := _informer(world, player, harbour):
                lately = (r for r in world.state_of(player).reports if r.first_hand and r.turn >= world.turn - 1)
                is_known = any(report.harbour == harbour.id and ships[0].id in report.ships for report in lately)
                _inform(draft, player, informer, ships, harbour, not is_known)


def report_sailings(draft: Draft, leaving: Iterable[Fleet]) -> None:
    """These are the fleets as they lay in harbour. An agent sees only the first leg of a voyage."""
    for fleet in [fleet for fleet in leaving if fleet.order.route]:
        world, area = draft.world, draft.world.chart.areas[fleet.order.route[0]]
        for side in world.enemies_of(fleet.side):
            if fleet.harbour in world.side_states[side].holdings.agents and world.fleets[fleet.id].area != fleet.area:
                sight(draft, area.id, ships := world.squadron(fleet.id), closely=False, by=[side])
                seen = tuple(ship.id for ship in ships)
                draft.tell(news := FundsEvent("seen to sail", seen, fleet.harbour or "", area.name), side)
                pass_on(draft, side, news, report_of(draft, area.id, ships))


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
    landed = FundsEvent("prisoners landed", tuple(ship.id for ship in ships), harbour.id, amount=crews)
    draft.tell(landed, world.commander_of(fleet))
    for side in world.enemies_of(fleet.side) if harbour.kind == "port" else ():
        _inform(draft, side, "prisoners talk", ships, harbour, is_news=True)
        for collier in world.side_states[fleet.side].holdings.colliers:
            if collier.first_turn <= world.turn:
                follow_collier(draft, side, collier.harbour)


def follow_collier(draft: Draft, side: str, anchorage: str) -> None:
    if anchorage not in (followed := draft.world.side_states[side].holdings.followed):
        change_holdings(draft, side, followed=(*followed, anchorage))
        tell_side(draft, side, FundsEvent("collier found", place=anchorage))
