"""Where each ship has been."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from campaign.theatre.model.records import Engagement, TrackPoint
from campaign.theatre.model.view import View


class ShipTrack(NamedTuple):
    ship: str
    side: str
    areas: list[str]


def area_of(view: View, battle: Engagement) -> str:
    """Blank for one that was fought off the chart."""
    return area_named(view, battle.place)


def area_named(view: View, place: str) -> str:
    """That of this name, or of the harbour of this name."""
    chart = view.chart
    places = {area.name: key for key, area in chart.areas.items()} | {h.name: h.area for h in chart.harbours.values()}
    return places.get(place, "")


def tracks_of(view: View, points: Sequence[TrackPoint], battles: Sequence[Engagement]) -> Iterator[ShipTrack]:
    """A point is where she ended a turn, so a battle that she fell back from, or was lost in, is added."""
    last = points[-1].turn if points else 0
    for side in view.sides:
        for ship in dict.fromkeys(ship for point in points for ship in point.areas.get(side, ())):
            # In an ally's camp she fought under his name.
            camps = {key for key in view.sides if view.are_allied(side, key)}
            visits = [
                (battle.turn, area)
                for battle in battles
                if battle.turn <= last and (area := area_of(view, battle))
                if any(one.id == ship and battle.setup.sides[one.side].id in camps for one in battle.setup.ships)
            ]
            visits += [(point.turn, point.areas[side][ship]) for point in points if ship in point.areas.get(side, ())]
            in_order = (area for _, area in sorted(visits, key=lambda visit: visit[0]))
            yield ShipTrack(ship, side, [area for area, _ in groupby(in_order)])
