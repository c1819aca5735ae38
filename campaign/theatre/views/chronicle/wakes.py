"""Where each ship was, and when."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from campaign.theatre.views.chronicle.past import Past
from campaign.theatre.views.tracks import area_of


class Stop(NamedTuple):
    turn: int
    date: date
    area: str
    side: str


def wakes(past: Past) -> dict[str, list[Stop]]:
    """A track has where she ended each turn, so a battle that she fell back from, or was lost in, is added."""
    found: defaultdict[str, list[Stop]] = defaultdict(list)
    for point in past.tracks:
        for side, areas in point.areas.items():
            for ship, area in areas.items():
                found[ship].append(Stop(point.turn, point.date, area, side))
    battles: defaultdict[str, list[Stop]] = defaultdict(list)
    for battle in (fought.battle for fought in past.battles):
        if area := area_of(past.view, battle):
            for ship in [ship.id for ship in battle.setup.ships if ship.id in found]:
                side = next((stop.side for stop in reversed(found[ship]) if stop.turn < battle.turn), "")
                battles[ship].append(Stop(battle.turn, battle.date, area, side or found[ship][0].side))
    return {
        ship: sorted([*battles[ship], *stops], key=lambda stop: stop.turn)
        for ship, stops in found.items()
        if ship in past.records
    }


def moves(stops: Sequence[Stop]) -> list[Stop]:
    """Only her arrival in each place."""
    return [stop for before, stop in zip([None, *stops], stops, strict=False) if not before or before.area != stop.area]
