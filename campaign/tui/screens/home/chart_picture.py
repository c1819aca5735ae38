"""Drawing the chart, with whatever a screen wants marked on it."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from campaign.theatre.model.chart import Chart
from campaign.theatre.model.view import View
from campaign.tui.screens.home.projection import Projection
from campaign.tui.screens.shared.cards import fleet_letters
from campaign.tui.toolkit.styled_text import Canvas, Line, side_role, styled, width_of

Track = tuple[Sequence[str], str]
"""Areas in order, and the roles to draw them in."""


def known_marks(view: View) -> dict[str, Line]:
    """By area: own fleets' letters, the age of the latest report of the enemy, and missions."""
    marks: dict[str, Line] = {area: [] for area in view.chart.areas}
    sides = list(view.sides)
    for key, letter in fleet_letters(view).items():
        fleet = view.fleets[key]
        marks[fleet.area].append((letter, f"bold reverse {side_role(sides.index(fleet.side))}"))
    if side_state := view.side_states.get(view.viewer):
        afloat = {ship.id for ship in view.strangers.values() if ship.fate == "afloat"}
        latest = {ship: report for report in side_state.reports for ship in report.ships if ship in afloat}
        for area, turn in {
            report.area: report.turn for report in sorted(latest.values(), key=lambda r: r.turn)
        }.items():
            marks[area].append((f"?{view.turn - turn}", f"bold {side_role(1 - sides.index(side_state.id))}"))
        cards = [(view.chart_rules.missions[mission.card], mission) for mission in side_state.missions]
        for area in {card.to if mission.carrier else card.area for card, mission in cards} & set(marks):
            marks[area].append(("!", "accent bold"))
    for area in view.chart_rules.truces(view.turn) & set(marks):
        marks[area].append(("=", "good bold"))
    return marks


class ChartPicture:
    """The coast is drawn once for a size. Marks and labels are laid over a copy of it."""

    def __init__(self, chart: Chart, width: int, height: int, plain: bool) -> None:
        self.chart, self.key = chart, (width, height, plain)
        self.projection = projection = Projection(chart, width, height)
        self._base = canvas = Canvas(width, height)
        canvas.shade(0, 0, width, height, "sea")
        for y in range(height):
            for x, (upper, lower) in enumerate(
                zip(projection.land_row(y - 0.25), projection.land_row(y + 0.25), strict=True)
            ):
                if upper and lower:
                    canvas.shade(x, y, 1, 1, "ashore")
                    canvas.write(x, y, (":" if plain else "░", "inland"))
                elif (upper or lower) and not plain:
                    canvas.write(x, y, ("▀" if upper else "▄", "coast"))
        for area in chart.areas.values():
            for link in area.links:
                river = area.river or chart.areas[link].river
                if area.id < link and (river or width > 60):
                    self._trace(canvas, [area.id, link], "≈" if river else "·", "side2" if river else "faint")

    def _trace(self, canvas: Canvas, areas: Sequence[str], mark: str, roles: str) -> None:
        for origin, area in pairwise(areas):
            for x, y in self.projection.line(origin, area):
                canvas.write(x, y, (mark, roles))

    def draw(self, marks: Mapping[str, Line], tracks: Sequence[Track] = (), chosen: str = "") -> list[Line]:
        canvas = self._base.copy()
        for areas, roles in tracks:
            self._trace(canvas, areas, "•", roles)
        taken: set[tuple[int, int]] = set()
        # Whatever is marked gets the first choice of room, and a label that finds none is left as a dot.
        for key in sorted(self.chart.areas, key=lambda key: (not marks.get(key), key != chosen)):
            here = marks.get(key, [])
            label = (self.chart.areas[key].label, "accent bold reverse" if key == chosen else "" if here else "muted")
            for text in (styled(label, " " if here else "", here), here or [("○", label[1])]):
                if spot := self._room_for(key, width_of(text), width_of(text[0]), taken):
                    canvas.write(*spot, text)
                    break
        return canvas.lines()

    def _room_for(self, area: str, width: int, centred: int, taken: set[tuple[int, int]]) -> tuple[int, int] | None:
        x, y = self.projection.spots[area]
        for down, across in sorted(
            ((down, across) for down in (0, -1, 1) for across in range(centred // 2 - width - 1, centred // 2 + 2)),
            key=lambda shift: 3 * abs(shift[0]) + abs(shift[1]),
        ):
            left, row = x - centred // 2 + across, y + down
            cells = {(column, row) for column in range(left, left + width)}
            if 0 <= left <= self.projection.width - width and 0 <= row < self.projection.height and not cells & taken:
                taken |= {*cells, (left - 1, row), (left + width, row)}
                return left, row
        return None

    def area_at(self, x: int, y: int) -> str:
        spots = self.projection.spots
        return min(spots, key=lambda area: math.hypot(spots[area][0] - x, 2 * (spots[area][1] - y)))


def area_towards(chart: Chart, origin: str, east: int, north: int) -> str:
    """The nearest area in the direction of an arrow key, favouring those that are linked and dead ahead."""
    here = chart.areas[origin]

    def effort(area: str) -> float:
        dx, dy = (there - start for there, start in zip(chart.areas[area].at, here.at, strict=True))
        along, aside = dx * east + dy * north, abs(dx * north + dy * east)
        return (along + 2 * aside) * (1 if area in here.links else 1.3) if along > 0 else math.inf

    best = min(chart.areas, key=effort)
    return best if effort(best) < math.inf else origin
