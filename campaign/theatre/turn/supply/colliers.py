"""Colliers: what a ship gets from one, and how they are found, followed, taken and sent home."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FundsEvent
from campaign.theatre.model.holdings import Collier
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.funds import change_funds, change_holdings
from campaign.theatre.roster.fleets import take_in_coal
from campaign.theatre.roster.repair import mount_gun
from campaign.theatre.turn.signals import tell_of, tell_side
from campaign.theatre.turn.supply.informers import follow_collier, put_prisoners_off


def _replace(draft: Draft, side: str, old: Collier, new: Collier) -> None:
    colliers = draft.world.side_states[side].holdings.colliers
    change_holdings(draft, side, colliers=tuple(new if collier == old else collier for collier in colliers))


def lie_beside(draft: Draft, fleet: Fleet, collier: Collier) -> None:
    """One that is empty, or has taken off prisoners, goes home at the end of the turn."""
    world, harbour = draft.world, draft.world.chart.harbours[collier.harbour]
    ships, commander = tuple(ship.id for ship in world.squadron(fleet.id)), world.commander_of(fleet)
    if coal := take_in_coal(draft, fleet.id, collier.coal):
        draft.tell(FundsEvent("met collier", ships, harbour.id, amount=coal), commander)
    gun = mount_gun(draft, draft.world.squadron(fleet.id), "a collier", harbour.name) if collier.has_a_gun else None
    if gun:
        draft.tell(FundsEvent("collier gun", (gun[0].id,), harbour.id, gun[1].word), commander)
    if crews := put_prisoners_off(draft, fleet):
        draft.tell(FundsEvent("prisoners shipped", ships, harbour.id, amount=crews), commander)
    last_turn = world.turn if crews or coal == collier.coal else collier.last_turn
    after = replace(collier, coal=collier.coal - coal, has_a_gun=collier.has_a_gun and not gun, last_turn=last_turn)
    _replace(draft, fleet.side, collier, after)


def review(draft: Draft, searches: Callable[[Fleet], bool]) -> None:
    for state in list(draft.world.side_states.values()):
        for collier in [collier for collier in state.holdings.colliers if collier.first_turn <= draft.world.turn]:
            _review(draft, state.id, collier, searches)


def _review(draft: Draft, side: str, collier: Collier, searches: Callable[[Fleet], bool]) -> None:
    world, rules, harbour = draft.world, draft.world.chart_rules.funds, draft.world.chart.harbours[collier.harbour]
    assert rules
    near = (fleet for fleet in world.sailing_fleets() if fleet.area == harbour.area)
    armed = [fleet for fleet in near if any(ship.role == "warship" for ship in world.squadron(fleet.id))]
    enemies = [fleet for fleet in armed if world.are_hostile(side, fleet.side)]
    is_guarded = any((fleet.side, fleet.harbour) == (side, harbour.id) for fleet in armed)
    is_safe = is_guarded or harbour.area in world.chart_rules.truces(world.turn)
    if not is_safe and (captor := next((fleet for fleet in enemies if fleet.harbour == harbour.id), None)):
        take_in_coal(draft, captor.id, collier.coal)
        change_funds(draft, captor.side, money := rules.colliers.prize_money)
        ships = tuple(ship.id for ship in world.squadron(captor.id))
        tell_of(draft, captor, FundsEvent("collier taken", ships, harbour.id, amount=money))
        _strike_off(draft, side, collier, FundsEvent("collier lost", place=harbour.id), [side])
    elif collier.last_turn <= world.turn:
        shadows = [state.id for state in world.side_states.values() if _follows(draft, state.id, side, harbour.id)]
        _strike_off(draft, side, collier, FundsEvent("collier left", place=harbour.id), [side, *shadows])
    else:
        for fleet in enemies:
            is_lucky = searches(fleet) and draft.roll("collier", fleet.id) >= rules.colliers.found_on
            if is_lucky or harbour.id == fleet.harbour or (harbour.id == fleet.order.harbour and not fleet.order.route):
                follow_collier(draft, fleet.side, harbour.id)


def _follows(draft: Draft, side: str, owner: str, anchorage: str) -> bool:
    return draft.world.are_hostile(side, owner) and anchorage in draft.world.side_states[side].holdings.followed


def _strike_off(draft: Draft, side: str, collier: Collier, news: FundsEvent, readers: Sequence[str]) -> None:
    for state in list(draft.world.side_states.values()):
        if state.id == side:
            change_holdings(draft, side, colliers=tuple(c for c in state.holdings.colliers if c != collier))
        elif _follows(draft, state.id, side, collier.harbour):
            change_holdings(draft, state.id, followed=tuple(a for a in state.holdings.followed if a != collier.harbour))
    for reader in readers:
        tell_side(draft, reader, news)
