"""What a picture of a fleet action is asked to show, and what all such pictures share."""

import math
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign.core.compass import arrow
from campaign.pictures.battle import gunfire, hulls
from campaign.pictures.battle.hulls import Figure, State, cells_under
from campaign.pictures.shapes import ROW, Label, Shape, Stroke, bearing_of
from campaign.pictures.tags import Tags
from campaign.rules.card_schema import ShipKind
from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.position import Position, Ship
from campaign.tui.boards.fleet.viewport import Point, Viewport
from campaign.tui.boards.show.script import Moment
from campaign.tui.boards.show.stage import Emphasis, Stage
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.styled_text import Line
from campaign.tui.toolkit.words import capital

FEW_SHIPS = 8
CLOSE = 1 / 6
"""Of the plot's width, with both fleets in sight."""
FLAG_MARKS = {"": "", "division": "*", "fleet": "**"}
"""As Matt Fritz marks them."""


class Highlights(NamedTuple):
    ship: int | None = None
    """The one whose arcs and ranges are shown."""
    tracks: Sequence[Sequence[Ship]] = ()
    """The planned moves, hers first."""
    target: int | None = None


class Picture(Stage[Position[Any]]):
    zooms: Sequence[Point]
    stride = 1

    def __init__(self, battle: AnyFleetBattle, letters: Sequence[str], kinds: Sequence[ShipKind]) -> None:
        super().__init__(battle, letters, kinds)
        self.battle, self.view = battle, Viewport(self.zooms, self.stride)
        self._sea: tuple[object, Surface] | None = None
        self.kinds = ["fort" if index in battle.forts else kind for index, kind in enumerate(self.kinds)]

    @abstractmethod
    def sea(self) -> list[Shape]:
        """The water that is in sight."""

    @abstractmethod
    def arcs(self, index: int, ship: Ship, reach: int, paint: str) -> list[Shape]:
        """Where her guns would reach from there. Any labels are left out if they are in the way."""

    @abstractmethod
    def berths(self, ships: Sequence[Ship]) -> list[tuple[Point, float]]:
        """Where each ship is drawn, and how long."""

    def scale(self) -> str:
        return ""

    def to_fit(self, ships: Sequence[Ship]) -> list[int]:
        """Ships that are only running away are left out, if their side has any that are not."""
        combatants = self.setup.ships
        afloat = [index for index, ship in enumerate(ships) if ship.status == "fighting"]
        fighting = {combatants[index].side for index in afloat if combatants[index].errand != "run"}
        return [n for n in afloat if combatants[n].errand != "run" or combatants[n].side not in fighting]

    def must_show(self, index: int, ship: Ship) -> list[Point]:
        return [ship[:2]]

    def figures(self, position: Position[Any], fates_from: Position[Any]) -> list[Figure]:
        pairs = zip(position.ships, fates_from.ships, strict=True)
        ships = [ship._replace(status=fated.status) for ship, fated in pairs]
        figures = []
        for index, (ship, (at, length)) in enumerate(zip(ships, self.berths(ships), strict=True)):
            state: State = "sunk" if ship.status == "burning" else ship.status
            drawn = Figure(self.kinds[index], self.paints[index], at, ship.heading, length, state, ship.under_way)
            figures.append(drawn._replace(burning=ship.status == "burning"))
        return figures

    def _is_zoomed_out(self, figures: Sequence[Figure]) -> bool:
        """Then a division is one line, under its leader's name."""
        return len(figures) > FEW_SHIPS and max(figure.length for figure in figures) < hulls.SMALLEST_HULL

    def name(self, index: int, figures: Sequence[Figure], position: Position[Any]) -> str:
        name = self.setup.names[index] + FLAG_MARKS[self.setup.ships[index].start.flag]
        if not self._is_zoomed_out(figures) or index in self.battle.forts:
            return name
        line = next((line for line in position.divisions if line[0] == index), ())
        return f"{name} +{len(line) - 1}" if line[1:] else name if line else ""

    def draw(
        self, moment: Moment, final: Position[Any], shown: Highlights, size: tuple[int, int], paints: Paintbox
    ) -> list[Line]:
        """The view is framed for where the show will end, so that it holds still."""
        ships = final.ships
        self._frame(ships, self.to_fit(ships), shown.ship, size)
        if shown.ship is not None and not self.view.whole and (melee := self._close_fight(ships, shown.ship)):
            self._frame(ships, melee, shown.ship, size)
        if not self._sea or self._sea[0] != (self.view.in_sight, paints):
            self._sea = (self.view.in_sight, paints), Surface(*size, paints, "offing").draw(self.sea())
        surface, figures = self._sea[1].copy(), self.figures(final, final)
        emphasis = self._emphasis(final, figures, shown, paints.few_colours) if moment.is_at_rest else Emphasis()
        conditions = ", ".join(self.battle.conditions(final if moment.is_at_rest else moment.round.before))
        corners = [
            Label(0, ROW * (size[1] - 1), self.scale(), "muted"),
            Label(0, 0, capital(conditions), "text"),
        ]
        clear = {*emphasis.keep_clear, *((x, int(one.y) // ROW) for one in corners for x in range(len(one.text)))}
        tags = self.paint(surface, moment, emphasis._replace(keep_clear=clear))
        self._mark_the_unseen(figures, tags)
        return surface.draw([*tags.labels, *corners]).lines()

    def _frame(self, ships: Sequence[Ship], framed: Sequence[int], chosen: int | None, size: tuple[int, int]) -> None:
        points = [at for index in framed for at in self.must_show(index, ships[index])]
        self.view.frame(*size, points, None if chosen is None else ships[chosen][:2])

    def _close_fight(self, ships: Sequence[Ship], chosen: int) -> list[int]:
        """The ships round her, if an enemy is so near that with both fleets in sight they would be a jumble."""
        berths = self.berths(ships)
        gaps = {
            n: math.dist(berths[n][0], berths[chosen][0]) for n, ship in enumerate(ships) if ship.status == "fighting"
        }
        near = [index for index, gap in gaps.items() if gap < CLOSE * self.view.width]
        both_sides = len({self.battle.sides[index] for index in near}) > 1
        return near if both_sides and berths[chosen][1] < hulls.SMALLEST_HULL else []

    def _emphasis(
        self, position: Position[Any], figures: Sequence[Figure], shown: Highlights, few_colours: bool
    ) -> Emphasis:
        below: list[Shape] = []
        if shown.ship is not None:
            lying = shown.tracks[0][-1] if shown.tracks else position.ships[shown.ship]
            # Among 256 colours, a tint of pink would turn the sea purple.
            reach = self.battle.reach(position, shown.ship)
            below += self.arcs(shown.ship, lying, reach, "sea-light" if few_colours else self.paints[shown.ship])
        for line in position.divisions if self._is_zoomed_out(figures) else ():
            below.append(Stroke([figures[index].at for index in line], self.paints[line[0]], 0.3))
        if shown.ship is None:
            return Emphasis(below=below)
        if shown.target is not None:
            below += gunfire.dotted([figures[shown.ship].at, figures[shown.target].at], "accent")
        ghosts = [
            figures[shown.ship]._replace(at=self.view.spot(*track[-1][:2]), heading=track[-1].heading)
            for track in shown.tracks
        ]
        for track in shown.tracks[:1]:
            below += gunfire.dotted([self.view.spot(*step[:2]) for step in track], "accent")
        # The rest of her division is only hinted at, under the ships.
        below += [shape for ghost in ghosts[1:] for shape in hulls.hull(ghost._replace(paint="accent", opacity=0.35))]
        above = hulls.ghost(ghosts[0]) if ghosts else []
        return Emphasis(shown.ship, [shown.target], below, above, cells_under(ghosts[0]) if ghosts else ())

    def _mark_the_unseen(self, figures: Sequence[Figure], tags: Tags) -> None:
        """At the edge, an arrow to the ships of each side that lie that way."""
        width, height = self.view.width, ROW * self.view.height
        groups: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, figure in enumerate(figures):
            if figure.state == "fighting" and not (0 <= figure.at[0] < width and 0 <= figure.at[1] < height):
                groups[figure.paint, arrow(bearing_of((width / 2, height / 2), figure.at))].append(index)
        for (paint, way), (first, *more) in groups.items():
            x, y = figures[first].at
            edge = max(0, min(width - 1, math.floor(x))), max(0, min(self.view.height - 1, math.floor(y / ROW)))
            name = self.setup.names[first] + (f" +{len(more)}" if more else "")
            forms = (f"{way} {name} ", f"{way}{1 + len(more)}")
            if not any(tags.at_the_edge(edge, [(form, paint)]) for form in forms):
                tags.over((edge[0], ROW * edge[1]), [(way, f"{paint} chip")])

    def ship_at(self, ships: Sequence[Ship], x: int, y: int) -> int | None:
        berths, click = self.berths(ships), (x + 0.5, ROW * (y + 0.5))
        gaps = {n: math.dist(berths[n][0], click) for n, ship in enumerate(ships) if ship.status == "fighting"}
        return min((n for n in gaps if gaps[n] <= max(3, berths[n][1] / 2)), key=gaps.__getitem__, default=None)
