"""Taking a station: which one, and the fleets that must reach it together."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from campaign.ai.aims import Ambition
from campaign.ai.beliefs import strength
from campaign.ai.plans import Plan
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.view import View

ODDS_TO_STORM = 2.4
ODDS_FOR_AN_EXPEDITION, ODDS_TO_SPARE = 3.5, 6
"""The least that he will set out with, and what he gathers if it costs no time, since the fort may not be alone."""
MOST_FLEETS = 3


class Landing(NamedTuple):
    worth: float
    station: Harbour
    party: list[Fleet]


def _stations_to_take(view: View) -> list[Harbour]:
    stations = (harbour for harbour in view.chart.harbours.values() if harbour.kind == "station")
    return [station for station in stations if view.are_hostile(view.side, view.holder(station.id))]


def _defence(view: View, station: Harbour) -> float:
    return strength(
        view, [ship for ship in view.strangers.values() if (ship.role, ship.area) == ("fort", station.area)]
    )


def _strength(view: View, party: Sequence[Fleet]) -> float:
    return strength(view, [ship for fleet in party for ship in view.squadrons[fleet.id]])


def alone(view: View, fleet: Fleet) -> Iterator[Plan]:
    """What a fleet with a transport could do with no help."""
    ships, worth = view.squadrons[fleet.id], view.chart_rules.scores[view.side].station
    if any(ship.troops for ship in ships):
        for station in _stations_to_take(view):
            if strength(view, ships) >= ODDS_TO_STORM * _defence(view, station):
                aim = Ambition(view).for_a_station(station.id)
                yield Plan((worth + aim) / 2, station.area, "attack", "the fort looks weak enough", station.id)
    elif any(ship.role == "transport" for ship in ships):
        for yard in (h for h in view.chart.harbours.values() if h.kind == "yard" and h.owner == view.side):
            yield Plan(worth / 4, yard.area, "put in", "to load troops", yard.id)


def _called_for(view: View, station: Harbour) -> int:
    """The points that hang on it besides its own: a secret aim's, a mission's, and pride if it was ours."""
    cards = (view.chart_rules.missions[mission.card] for mission in view.side_states[view.side].missions)
    rewards = sum(card.reward for card in cards if card.station == station.id)
    return Ambition(view).for_a_station(station.id) + rewards + (station.owner == view.side)


def together(view: View, fleets: Sequence[Fleet], uncalled_for: bool) -> Mapping[str, Plan]:
    """Plans for those of these fleets that make up the best landing. None attacks until all can."""
    carriers = [fleet for fleet in fleets if any(ship.troops for ship in view.squadrons[fleet.id])]
    stations = [
        station for station in _stations_to_take(view) if carriers and (uncalled_for or _called_for(view, station))
    ]
    landings = (_gather(view, carrier, fleets, station) for carrier in carriers for station in stations)
    if not (best := max(filter(None, landings), key=lambda landing: landing.worth, default=None)):
        return {}
    station, reason = best.station, f"to take {best.station.name}"
    legs = {fleet.id: len(view.routes(fleet)[station.area]) for fleet in best.party}
    if max(legs.values()) <= 1:
        return dict.fromkeys(legs, Plan(best.worth, station.area, "attack", reason, station.id))
    # Those that are early wait a leg short of it, where they give least warning.
    return {
        fleet.id: Plan(
            best.worth, (fleet.area, *view.routes(fleet)[station.area][:-1])[-1], "lie low", f"gathering {reason}"
        )
        for fleet in best.party
    }


def _gather(view: View, carrier: Fleet, fleets: Sequence[Fleet], station: Harbour) -> Landing | None:
    legs = {fleet.id: len(route) for fleet in fleets if (route := view.routes(fleet).get(station.area)) is not None}
    if carrier.id not in legs:
        return None
    others = [fleet for fleet in fleets if fleet.id in legs and fleet is not carrier]
    others.sort(key=lambda fleet: (max(legs[fleet.id], legs[carrier.id]), -_strength(view, [fleet])))
    party, defence = [carrier], _defence(view, station)
    for fleet in others[: MOST_FLEETS - 1]:
        is_a_delay = legs[fleet.id] > max(1, *(legs[one.id] for one in party))
        if _strength(view, party) < (ODDS_FOR_AN_EXPEDITION if is_a_delay else ODDS_TO_SPARE) * defence:
            party.append(fleet)
    turns = max(1, *(legs[fleet.id] for fleet in party))
    if (
        _strength(view, party) < max(1, ODDS_FOR_AN_EXPEDITION * defence)
        or view.turn + turns - 1 > view.chart_rules.turns
    ):
        return None
    # He gains it, and the enemy loses it.
    swing = 2 * view.chart_rules.scores[view.side].station + _called_for(view, station)
    return Landing(swing / (turns + 1), station, party) if swing else None
