"""What a picture of a fleet action is asked to show, and what all such pictures share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.position import Ship
from campaign.tui.boards.fleet.viewport import Point, Viewport
from campaign.tui.toolkit.styled_text import Canvas, Line, Span, side_role

WRECKS = {"burning": ("#", "warn bold"), "sunk": ("×", "muted")}


class Highlights(NamedTuple):
    ship: int | None = None
    """The one whose arcs and ranges are shown."""
    tracks: Sequence[Sequence[Ship]] = ()
    """The planned moves, hers first."""
    target: int | None = None
    hit: Collection[int] = ()
    followers: Collection[int] = ()


class Picture(ABC):
    zooms: Sequence[Point]
    stride = 1

    def __init__(self, battle: AnyFleetBattle, letters: Sequence[str]) -> None:
        self.battle, self.letters = battle, letters
        self.view = Viewport(self.zooms, self.stride)

    @abstractmethod
    def paint(self, canvas: Canvas, ships: Sequence[Ship], shown: Highlights) -> None: ...

    @abstractmethod
    def scale(self) -> str: ...

    def to_fit(self, ships: Sequence[Ship]) -> list[int]:
        """Ships that are only running away are left out, if their side has any that are not."""
        combatants = self.battle.setup.ships
        afloat = [index for index, ship in enumerate(ships) if ship.status == "fighting"]
        fighting = {combatants[index].side for index in afloat if combatants[index].errand != "run"}
        return [n for n in afloat if combatants[n].errand != "run" or combatants[n].side not in fighting]

    def must_show(self, index: int, ship: Ship) -> list[Point]:
        return [ship[:2]]

    def draw(self, ships: Sequence[Ship], shown: Highlights, width: int, height: int) -> list[Line]:
        focus = None if shown.ship is None else ships[shown.ship][:2]
        self.view.frame(width, height, [at for n in self.to_fit(ships) for at in self.must_show(n, ships[n])], focus)
        canvas = Canvas(width, height)
        self.paint(canvas, ships, shown)
        unseen = sum(not self.view.shows(*self.view.cell(*s[:2])) for s in ships if s.status == "fighting")
        canvas.write(0, height - 1, [(self.scale(), "muted"), (f"  {unseen} off screen " if unseen else "", "warn")])
        return canvas.lines()

    def mark(self, index: int, ship: Ship, shown: Highlights) -> Span:
        if ship.status in WRECKS:
            return WRECKS[ship.status]
        stress = "reverse" if index in (shown.ship, shown.target) else "hit" if index in shown.hit else ""
        return self.letters[index], f"{side_role(self.battle.sides[index])} bold {stress}"

    def ship_at(self, ships: Sequence[Ship], x: int, y: int) -> int | None:
        cells = {n: self.view.cell(*ship[:2]) for n, ship in enumerate(ships) if ship.status == "fighting"}
        gaps = {n: abs(column - x) + 2 * abs(row - y) for n, (column, row) in cells.items()}
        return min((n for n in gaps if gaps[n] <= 3), key=gaps.__getitem__, default=None)
