"""Drawing the nine squares and their zones, at any size."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from campaign.core.compass import COMPASS, arrow
from campaign.pictures.battle import ground, gunfire, hulls
from campaign.pictures.battle.hulls import Figure, State, cells_under
from campaign.pictures.shapes import ROW, Label, Point, Shape, box
from campaign.rules.card_schema import ShipKind
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.model.board import FULL, SQUARES, ZONES, midway
from campaign.rules.games.ironclad.model.position import Position, Ship
from campaign.rules.games.ironclad.moves.movement import Manoeuvre, ships_after
from campaign.tui.boards.ironclad.layout import berths, boxes_for
from campaign.tui.boards.show import motion
from campaign.tui.boards.show.script import Moment
from campaign.tui.boards.show.stage import Emphasis, Stage
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.styled_text import Line, side_role

LENGTHS = {"small": 0.74, "medium": 0.9, "large": 1.0}
ZONE_HEADINGS = {"N": 90, "NE": 225, "E": 180, "SE": 315, "S": 270, "SW": 45, "W": 0, "NW": 135}
"""In a zone she has none, so she is drawn as she fits best."""
ROOM_FOR_A_NAME = 6
ROOM_FOR_WIND = 50
WRECKS_LIE = ((0.26, 0.8), (0.74, 0.2), (0.74, 0.8), (0.26, 0.2))


class BoardPicture(Stage[Position]):
    def __init__(
        self,
        battle: IroncladBattle,
        letters: Sequence[str],
        kinds: Sequence[ShipKind],
        size: tuple[int, int],
        paints: Paintbox,
    ) -> None:
        super().__init__(battle, letters, kinds)
        self._scene, self.made_for, self._boxes = battle.scene, (size, paints), boxes_for(*size)
        ships = battle.setup.ships
        self.kinds = [
            "frigate" if ship.start.under_sail else kind for ship, kind in zip(ships, self.kinds, strict=True)
        ]
        if wind := self._scene.ground.wind:
            self.downwind = 45 * COMPASS.index(wind) + 180
        self._sea = lru_cache(maxsize=32)(self._new_sea)

    def place_at(self, x: int, y: int) -> str | None:
        inside = (p for p, b in self._boxes.items() if 0 <= x - b.x < b.width and 0 <= ROW * y - b.y < b.height)
        return next(inside, None)

    def _new_sea(self, bearing: tuple[tuple[str, bool], ...], paint: str) -> Surface:
        """The water and the ground. Squares that guns bear on are tinted, and more deeply if they bear in full."""
        boxes, laid, (size, paints) = self._boxes, self._scene.ground, self.made_for
        shapes: list[Shape] = [
            box(*boxes[name], "sea" if (x + y) % 2 else "sea-dark") for name, (x, y) in SQUARES.items()
        ]
        for square, in_full in bearing:
            # Among 256 colours, a tint of pink would turn the sea purple.
            shapes.append(
                box(*boxes[square], *(("sea-light", 1) if paints.few_colours else (paint, 0.17 if in_full else 0.11)))
            )
        shapes += [shape for square in laid.shoals for shape in ground.shoal(boxes[square])]
        shapes += ground.land([boxes[square] for square in laid.land])
        shapes += [shape for square in laid.mines for shape in ground.mines(boxes[square])]
        if not paints.few_colours:
            shapes += [shape for square in SQUARES for shape in ground.gloom(boxes[square], laid.light)]
        return Surface(*size, paints, "offing").draw(shapes)

    def _captions(self, position: Position) -> list[Label]:
        """The names of the squares and zones. They give way to ships and their names."""
        laid, labels = self._scene.ground, []
        for square in SQUARES:
            features = {"land": laid.land, "shoal": laid.shoals, "mines": laid.mines, "boom": position.booms}
            words = [square, *(word for word, squares in features.items() if square in squares)]
            x, y = self._boxes[square][:2]
            labels.append(Label(x + 1, y, " ".join(words), "muted" if words[1:] else "faint"))
        for zone in ZONES:
            (x, y, width, height), sides = self._boxes[zone], self.setup.sides
            owners = [n for n, side in enumerate(sides) if zone in side.exits]
            words = [zone, *(["exit"] if owners else [])]
            words += ["wind", arrow(self.downwind)] if zone == laid.wind else []
            words += [laid.light] if laid.light != "day" and zone in ("N", "S") else []
            paint = side_role(owners[0]) if len(owners) == 1 else "muted" if words[1:] else "faint"
            rows = [" ".join(words)] if len(" ".join(words)) <= width else words[-int(height // ROW) :]
            middle = y + (height - ROW * len(rows)) / 2
            top = y + height - ROW * len(rows) if "S" in zone else y if "N" in zone else middle
            labels += [Label(x + (width - len(row)) // 2, top + ROW * n, row, paint) for n, row in enumerate(rows)]
        whole = self._boxes["a3"]._replace(width=self._boxes["N"].width, height=self._boxes["W"].height)
        return labels + (ground.wind(whole, self.downwind % 360) if laid.wind and whole.width > ROOM_FOR_WIND else [])

    def figures(self, position: Position, fates_from: Position) -> list[Figure]:
        ships = [
            ship._replace(status=fated.status, burning=fated.burning)
            for ship, fated in zip(position.ships, fates_from.ships, strict=True)
        ]
        figures: dict[int, Figure] = {}
        for place in {ship.place for ship in ships}:
            here = sorted((n for n, ship in enumerate(ships) if ship.place == place), key=self._scene.sides.__getitem__)
            area, longest = self._boxes[place], self._boxes["b2"].side * (0.95 if place in SQUARES else 0.6)
            if present := [n for n in here if ships[n].status in ("fighting", "reserve", "silenced")]:
                spots, length = berths(area, [_heading(ships[n]) for n in present], longest)
                figures |= {n: self._figure(n, ships[n], at, length) for n, at in zip(present, spots, strict=True)}
            for number, index in enumerate(n for n in here if n not in present):
                # A wreck makes way for any other ship.
                aside = len(here) > 1 and place in SQUARES
                at = area.spot(*WRECKS_LIE[number % len(WRECKS_LIE)]) if aside else area.spot()
                figures[index] = self._figure(index, ships[index], at, longest * (0.5 if aside else 0.85))
        return [figures[index] for index in range(len(ships))]

    def _figure(self, index: int, ship: Ship, at: Point, length: float) -> Figure:
        state: State = "fighting" if ship.status == "reserve" else ship.status
        length *= 0.55 if self._scene.forts[index] else LENGTHS[self.sizes[index]] if length > 12 else 1
        under_way = ship.under_way and ship.place in SQUARES and not (ship.aground or self._scene.fixed[index])
        kind = "fort" if self._scene.forts[index] else "casemate" if self.kinds[index] == "fort" else self.kinds[index]
        heading = 0 if kind == "fort" else _heading(ship)
        return Figure(
            kind, self.paints[index], at, heading, max(hulls.SMALLEST_HULL, length), state, under_way, ship.burning
        )

    def is_in_a_crowd(self, index: int, figures: Sequence[Figure], position: Position) -> bool:
        place, figure = position.ships[index].place, figures[index]
        sharing = sum(ship.place == place and figures[n].state == "fighting" for n, ship in enumerate(position.ships))
        return sharing > 2 and figure.length < ROOM_FOR_A_NAME

    def has_a_heading(self, index: int, position: Position) -> bool:
        return position.ships[index].place in SQUARES

    def note(self, index: int, position: Position) -> str:
        ship = position.ships[index]
        if ship.place in ZONES and ship.due > position.turn:
            return f"till turn {ship.due}"
        return "aground" if ship.aground else "in reserve" if ship.status == "reserve" else ""

    def draw(
        self, moment: Moment, chosen: int | None, plan: Manoeuvre | None, aims: Collection[int | None]
    ) -> list[Line]:
        position: Position = moment.round.after
        emphasis, captions, dice = Emphasis(), self._captions(position), {}
        if chosen is not None:
            planned = (
                position._replace(ships=tuple(ships_after(self._scene, position.ships, plan))) if plan else position
            )
            emphasis, dice = self._emphasis(position, chosen, planned, aims), self._arcs(planned, chosen)
        paint = self.paints[chosen or 0]
        captions = [self._pips(square, count, paint) for square, (count, _) in dice.items()] + captions
        surface = self._sea(tuple((square, in_full) for square, (_, in_full) in dice.items()), paint).copy()
        booms = (position if moment.fired else moment.round.before).booms
        surface.draw(shape for square in booms for shape in ground.boom(self._boxes[square]))
        tags = self.paint(surface, moment, emphasis)
        tags.add_where_clear(captions)
        return surface.draw(tags.labels).lines()

    def _emphasis(self, position: Position, chosen: int, planned: Position, aims: Collection[int | None]) -> Emphasis:
        figures = self.figures(position, position)
        pairs = enumerate(zip(position.ships, planned.ships, strict=True))
        moving = [n for n, (now, then) in pairs if now[:2] != then[:2] and now.status == "fighting"]
        if not moving:
            lines = ([figures[chosen].at, figures[target].at] for target in set(aims) if target is not None)
            return Emphasis(chosen, aims, [dot for line in lines for dot in gunfire.dotted(line, "accent")])
        ends = self.figures(planned, planned)
        start, end = figures[chosen], ends[chosen]
        track = gunfire.dotted([motion.course(start, end, n / 4) for n in range(5)], "accent", "•")
        # On a rolling sea the others shift too.
        ghosts = [shape for n in moving for shape in hulls.ghost(ends[n])]
        # They go under the ships, or a turn on the spot would hide her.
        return Emphasis(chosen, (), [*track, *ghosts], keep_clear=cells_under(end))

    def _pips(self, square: str, dice: int, paint: str) -> Label:
        area = self._boxes[square]
        text = "●" * dice if dice <= min(6, area.width / 2) else f"●×{dice}"
        return Label(area.x + area.width - len(text) - 1, area.y + area.height - ROW, text, paint)

    def _arcs(self, position: Position, index: int) -> dict[str, tuple[int, bool]]:
        """For each square that her guns would bear on: how many dice, and whether any battery bears in full."""
        scene, ships, (place, heading) = self._scene, position.ships, position.ships[index][:2]
        arcs = {}
        screens = scene.land | {s.place for n, s in enumerate(ships) if n != index and s.status == "fighting"}
        manned = {ship.place for ship in ships}
        for square in () if place in ZONES or scene.is_critical(ships, index) else SQUARES:
            if square == place or midway(place, square) in screens or square in scene.land - manned:
                continue
            shares = [
                (left, scene.bears(battery.mounting, place, heading, square))
                for battery, left in zip(scene.cards[index].batteries, ships[index].guns, strict=True)
                if scene.reaches(battery.penetration, place, square)
            ]
            if dice := sum(left * share // 2 for left, share in shares):
                arcs[square] = dice, any(left and share == FULL for left, share in shares)
        return arcs


def _heading(ship: Ship) -> float:
    return ZONE_HEADINGS.get(ship.place, 45 * ship.heading)
