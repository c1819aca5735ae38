"""The write-up's charts: one for each chapter, and one for each ship."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from campaign.core.figures import MONTHS, show_date
from campaign.exchange.documents.blocks import Picture
from campaign.exchange.documents.figures.chart import Pin, Route, chart_picture
from campaign.pictures.chart.lanes import Lanes
from campaign.theatre.views.career.words.phrases import a_few
from campaign.theatre.views.chronicle.chapters import Chapter
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.past import Past
from campaign.theatre.views.chronicle.stations import falls, holders_on
from campaign.theatre.views.chronicle.wakes import Stop, moves, wakes
from campaign.theatre.views.tracks import area_named

MOST_TRACKS, MOST_DATED = 6, 2
"""In a chapter's chart. Any other track has only the date of its last stop."""
FEWEST_PLACES = 4
"""For a ship to have a chart of her own."""


class Charts:
    def __init__(self, past: Past, actions: Sequence[Clash]) -> None:
        self._past, self._view = past, past.view
        self._lanes, self._wakes, self._falls = Lanes(past.view.chart), wakes(past), falls(past)
        self._actions: dict[str, list[Clash]] = {}
        for clash in actions:
            for party in clash.parties:
                self._actions.setdefault(party.id, []).append(clash)

    def _pins(self, actions: Sequence[Clash]) -> list[Pin]:
        areas = ((area_named(self._view, clash.place), clash) for clash in actions)
        return [Pin(area, "battle", "", mark=str(clash.number)) for area, clash in areas if area]

    def _picture(self, caption: str, routes: Sequence[Route], pins: Sequence[Pin], day: date) -> Picture:
        legs = (leg for route in routes for leg in pairwise(route.areas))
        framed = {area for here, there in legs for area in (here, *self._view.chart.routes(here).get(there, ()))}
        framed |= {pin.area for pin in pins}
        held = f"Stations are as they were held on {show_date(day, year=False)}." if self._falls else ""
        caption = " ".join(filter(None, [caption, "A number marks an action." if pins else "", held]))
        holders = holders_on(self._past, self._falls, day)
        return chart_picture(self._view, caption, routes, pins, framed, self._lanes, holders=holders)

    def of_a_chapter(self, chapter: Chapter) -> Iterator[Picture]:
        """With the tracks of the ships that it tells of. Those that kept together share one."""
        assert chapter.turns
        first, last = chapter.turns
        together: dict[tuple[Stop, ...], list[str]] = {}
        for ship in [ship for ship in chapter.cast or self._wakes if ship in self._wakes]:
            stops = moves([stop for stop in self._wakes[ship] if first - 1 <= stop.turn <= last])
            if len(stops) > 1:
                together.setdefault(tuple(stops), []).append(self._view.names[ship])
        routes = [
            Route(
                [stop.area for stop in stops],
                stops[0].side,
                a_few(names, 2),
                {s.area: show_date(s.date, year=False) for s in (stops[:0:-1] if n < MOST_DATED else stops[-1:])},
            )
            for n, (stops, names) in enumerate(list(together.items())[:MOST_TRACKS])
        ]
        pins = self._pins([part for part in chapter.parts if isinstance(part, Clash)])
        if routes or pins:
            yield self._picture("Tracks, with dates of arrival." if routes else "", routes, pins, chapter.last)

    def of_a_ship(self, ship: str) -> Iterator[Picture]:
        stops = moves(self._wakes.get(ship, ()))
        if len({stop.area for stop in stops}) >= FEWEST_PLACES:
            in_years = stops[0].date.year != stops[-1].date.year
            dates = {
                stop.area: f"{MONTHS[stop.date.month - 1][:3]} {stop.date.year}"
                if in_years
                else show_date(stop.date, False)
                for stop in reversed(stops)
            }
            route = Route([stop.area for stop in stops], stops[0].side, dates=dates)
            caption = "Her track, with the date on which she first came to each place."
            yield self._picture(caption, [route], self._pins(self._actions.get(ship, ())), stops[-1].date)
