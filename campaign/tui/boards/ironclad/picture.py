"""Drawing the nine squares and their zones, at any size."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from campaign.rules.drawing import arrow
from campaign.rules.games.ironclad.model.board import COMPASS, FULL, SQUARES, ZONES, bears_on, midway, place_at
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.moves.movement import Manoeuvre
from campaign.tui.toolkit.styled_text import Canvas, Line, side_role, width_of

# A ship seen from above, for each heading. Her letter goes in place of the @.
HULLS = (
    ("   ▲   ", "  ▐@▌  ", "  ▐█▌  "),
    ("    ▄◥ ", "  ▄@▀  ", " █▀    "),
    ("       ", " ██@█▶ ", "       "),
    (" █▄    ", "  ▀@▄  ", "    ▀◢ "),
    ("  ▐█▌  ", "  ▐@▌  ", "   ▼   "),
    ("    ▄█ ", "  ▄@▀  ", " ◣▀    "),
    ("       ", " ◀█@██ ", "       "),
    (" ◤▄    ", "  ▀@▄  ", "    ▀█ "),
)
HULL_WIDTH = 7


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Token(NamedTuple):
    letter: str
    heading: int | None
    roles: str
    mark: str = ""
    """▸ for the ship in hand, × for her target and ! for one that is critical."""
    ghost: bool = False


class BoardPicture:
    def __init__(self, scene: Scene, letters: Sequence[str], width: int, height: int) -> None:
        self._scene, self._letters, self.size = scene, letters, (width, height)
        zone_high = 1 if height < 20 else 2
        high = max(1, (height - 2 * zone_high - 4) // 3)
        wide = max(5, min(4 * high + 1, (width - 12) // 3))
        left, top = (width - 3 * wide - 4) // 2, (height - 3 * high - 4) // 2
        # The extent of each column and row of places, from the western and the southern zones onwards.
        across = [(0, left), *((left + 1 + n * (wide + 1), wide) for n in range(3))]
        across.append((left + 3 * wide + 4, width - left - 3 * wide - 4))
        up = [(top + 3 * high + 4, height - top - 3 * high - 4), *((top + 1 + n * (high + 1), high) for n in (2, 1, 0))]
        up.append((0, top))
        self._boxes: dict[str, Box] = {}
        for column, (x, w) in enumerate(across, -1):
            for row, (y, h) in enumerate(up, -1):
                self._boxes[place_at(column, row)] = _joined(self._boxes.get(place_at(column, row)), Box(x, y, w, h))
        self._background = self._draw_background(left, top, wide, high)

    def place_at(self, x: int, y: int) -> str | None:
        inside = (p for p, b in self._boxes.items() if 0 <= x - b.x < b.width and 0 <= y - b.y < b.height)
        return next(inside, None)

    def _draw_background(self, left: int, top: int, wide: int, high: int) -> Canvas:
        canvas = Canvas(*self.size)
        right, bottom = left + 3 * wide + 3, top + 3 * high + 3
        for y in range(canvas.height):
            canvas.write(left, y, ("┆", "faint"))
            canvas.write(right, y, ("┆", "faint"))
        for y in (top, bottom):
            canvas.write(0, y, ("┄" * canvas.width, "faint"))
        for y in range(top, bottom):
            canvas.write(left, y, ("║" + "│".join([" " * wide] * 3) + "║", "faint"))
        for row, (first, line, cross, last) in enumerate(map(list, ("╔═╤╗", "╟─┼╢", "╟─┼╢", "╚═╧╝"))):
            canvas.write(left, top + row * (high + 1), (first + cross.join([line * wide] * 3) + last, "faint"))
        canvas.shade(left + 1, top + 1, right - left - 1, bottom - top - 1, "sea")
        for square in SQUARES:
            box = self._boxes[square]
            canvas.write(box.x + 1, box.y - 1, (square, "muted"))
            self._draw_ground(canvas, square, box)
        for zone in ZONES:
            self._label_zone(canvas, zone)
        return canvas

    def _label_zone(self, canvas: Canvas, zone: str) -> None:
        box = self._boxes[zone]
        owners = [n for n, side in enumerate(self._scene.setup.sides) if zone in side.exits]
        words = [zone, *(["exit"] if owners else []), *(["wind"] if zone == self._scene.ground.wind else [])]
        roles = side_role(owners[0]) if len(owners) == 1 else "accent" if len(words) > 1 else "muted"
        if len(zone) == 1 and zone in "WE":
            for row, word in enumerate(words):
                canvas.write(box.x + (box.width - len(word)) // 2, box.y + row, (word, roles))
            return
        label = " ".join(words) if len(" ".join(words)) <= box.width else words[-1]
        x = box.x + (1 if len(zone) == 1 else (box.width - len(label)) // 2)
        canvas.write(x, box.y + box.height - 1 if zone.startswith("S") else box.y, (label, roles))

    def _draw_ground(self, canvas: Canvas, square: str, box: Box) -> None:
        ground = self._scene.ground
        kinds = [
            ("land", "░", "land") if square in ground.land else None,
            ("shoal", "≈ ", "shoal") if square in ground.shoals else None,
            ("mines", "*   ", "bad") if square in ground.mines else None,
        ]
        for name, pattern, roles in filter(None, kinds):
            for row in range(box.height):
                shift = row * len(pattern) // 2 % len(pattern)
                canvas.write(box.x, box.y + row, ((pattern * (box.width + 1))[shift : shift + box.width], roles))
            canvas.write(box.x + 4, box.y - 1, (name, roles))

    def draw(
        self,
        position: Position,
        chosen: int | None,
        plan: Manoeuvre | None,
        targets: Collection[int | None],
        plain: bool,
    ) -> list[Line]:
        canvas, scene = self._background.copy(), self._scene
        for square in position.booms:
            box = self._boxes[square]
            canvas.write(box.x + 4, box.y - 1, ("boom", "warn"))
            canvas.write(box.x, box.y + box.height // 2, (("○─" * box.width)[: box.width], "warn"))
        tokens: dict[str, list[Token]] = {}
        for index, ship in enumerate(position.ships):
            if ship.status in ("fighting", "reserve", "silenced"):
                critical = scene.is_critical(position.ships, index)
                mark = "▸" if index == chosen else "×" if index in targets else "!" if critical else ""
                heading = None if ship.place in ZONES or scene.forts[index] else ship.heading
                roles = side_role(scene.sides[index]) if ship.status == "fighting" else "muted"
                tokens.setdefault(ship.place, []).append(Token(self._letters[index], heading, roles, mark))
        if chosen is not None:
            ship = position.ships[chosen]
            place, heading = (plan.place, plan.heading) if plan else (ship.place, ship.heading)
            self._shade_arcs(canvas, position, chosen, place, heading)
            if plan and (place, heading) != (ship.place, ship.heading):
                ghost = Token(self._letters[chosen], heading if place in SQUARES else None, "accent", ghost=True)
                tokens.setdefault(place, []).append(ghost)
        for place, here in tokens.items():
            _draw_tokens(canvas, self._boxes[place], here, plain, place)
        return canvas.lines()

    def _shade_arcs(self, canvas: Canvas, position: Position, index: int, place: str, heading: int) -> None:
        """Tint each square that her guns would bear on, and write in it how many dice."""
        scene, ships = self._scene, position.ships
        if place in ZONES or scene.is_critical(ships, index):
            return
        screens = scene.land | {s.place for n, s in enumerate(ships) if n != index and s.status == "fighting"}
        for square in SQUARES:
            if square == place or midway(place, square) in screens:
                continue
            shares = [
                (left, bears_on(battery.mounting, place, heading, square, scene.wide_bow))
                for battery, left in zip(scene.cards[index].batteries, ships[index].guns, strict=True)
                if scene.edition.reaches(battery.penetration, scene.edition.range(place, square))
            ]
            if dice := sum(left * share // 2 for left, share in shares):
                box, full = self._boxes[square], any(left and share == FULL for left, share in shares)
                canvas.shade(*box, "arc-full" if full else "arc-half")
                canvas.write(box.x + box.width - len(f"{dice}d"), box.y + box.height - 1, (f"{dice}d", "good"))


def _joined(first: Box | None, second: Box) -> Box:
    if first is None:
        return second
    x, y = min(first.x, second.x), min(first.y, second.y)
    right = max(first.x + first.width, second.x + second.width)
    return Box(x, y, right - x, max(first.y + first.height, second.y + second.height) - y)


def _small(token: Token, plain: bool) -> Line:
    heading = "" if token.heading is None else f":{COMPASS[token.heading]}" if plain else arrow(45 * token.heading)
    text = f"({token.letter}{heading})" if token.ghost else f"{token.letter}{heading}"
    return [(token.mark, "accent" if token.mark == "▸" else "bad bold"), (text, f"bold {token.roles}")]


def _draw_tokens(canvas: Canvas, box: Box, tokens: Sequence[Token], plain: bool, place: str) -> None:
    if box.height >= 3 and len(tokens) * HULL_WIDTH <= box.width and place in SQUARES and not plain:
        x = box.x + (box.width - len(tokens) * HULL_WIDTH) // 2
        for number, token in enumerate(tokens):
            _draw_hull(canvas, x + number * HULL_WIDTH, box.y + (box.height - 3) // 2, token)
        return
    rows: list[Line] = [[]]
    crowded = len(tokens) > 2 * box.height
    for text in (_small(token, plain) for token in tokens):
        if rows[-1] and width_of(rows[-1]) + width_of(text) + (not crowded) > box.width and len(rows) < box.height:
            rows.append([])
        rows[-1] += [(" " if rows[-1] and not crowded else "", ""), *text]
    y = box.y + (box.height - len(rows)) // 2
    if place in ZONES and place not in ("E", "W"):
        # The zone's name has the outer row. Where that is the only row, her letter takes its place.
        y = box.y if place.startswith("S") else box.y + box.height - len(rows)
        canvas.write(box.x, y, " " * box.width if len(place) == 2 else "")
    for number, row in enumerate(rows):
        canvas.write(box.x + max(0, (box.width - width_of(row)) // 2), y + number, row)


def _draw_hull(canvas: Canvas, x: int, y: int, token: Token) -> None:
    shape = ("  ▄ ▄  ", "  █@█  ", "  ▀▀▀  ") if token.heading is None else HULLS[token.heading]
    for row, text in enumerate(shape):
        for column, character in enumerate(text):
            if character == "@":
                canvas.write(
                    x + column, y + row, (token.letter, f"bold {token.roles} {'' if token.ghost else 'reverse'}")
                )
            elif character != " ":
                faded = "░" if token.ghost and character in "█▀▄▐▌" else character
                canvas.write(x + column, y + row, (faded, token.roles))
    canvas.write(x, y + 1, (token.mark, "accent" if token.mark == "▸" else "bad bold"))
