"""The part of the sea that is in sight. It fits the fleets until the player pans or zooms."""

from collections.abc import Sequence
from functools import partial

from campaign.pictures.shapes import ROW
from campaign.tui.toolkit.keys import Key

Point = tuple[float, float]


class Viewport:
    def __init__(self, zooms: Sequence[Point], stride: int) -> None:
        """Each zoom is the distance across a column and down a row, the closest first. A key takes `stride` of them."""
        self._stride = stride
        self._zooms, self._zoom = zooms, len(zooms) - 1
        self._centre: Point = (0, 0)
        self._focus: Point | None = None
        self._fitting = True
        self.whole = False
        """It fits the whole of both fleets, even in a close fight."""
        self.width = self.height = 0

    @property
    def zoom(self) -> Point:
        return self._zooms[self._zoom]

    def frame(self, width: int, height: int, points: Sequence[Point], focus: Point | None) -> None:
        """The ship in hand is brought into sight whenever she changes."""
        self.width, self.height = width, height
        if self._fitting and points:
            xs, ys = zip(*points, strict=True)
            across, down = (max(xs) - min(xs)) / max(1, width - 4), (max(ys) - min(ys)) / max(1, height - 3)
            fitting = (n for n, (column, row) in enumerate(self._zooms) if column >= across and row >= down)
            self._zoom = next(fitting, len(self._zooms) - 1)
            self._centre = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        if focus and (self._fitting or focus != self._focus):
            spans = (self.zoom[0] * (width - 4) / 2, self.zoom[1] * (height - 3) / 2)
            x, y = (
                at + max(-span, min(span, centre - at)) * (1 if abs(centre - at) <= span else 0.6)
                for centre, at, span in zip(self._centre, focus, spans, strict=True)
            )
            self._centre = x, y
        self._focus = focus

    @property
    def _origin(self) -> tuple[int, int]:
        return self.width // 2 - round(self._centre[0] / self.zoom[0]), self.height // 2 + round(
            self._centre[1] / self.zoom[1]
        )

    @property
    def in_sight(self) -> object:
        """It changes whenever the view does."""
        return self._origin, self.zoom, self.width, self.height

    def spot(self, x: float, y: float) -> Point:
        """Where a point of the sea falls in the picture."""
        (left, bottom), (column, row) = self._origin, self.zoom
        return left + 0.5 + x / column, ROW * (bottom + 0.5 - y / row)

    def point(self, x: int, y: int) -> Point:
        (left, bottom), (column, row) = self._origin, self.zoom
        return (x - left) * column, (bottom - y) * row

    def _change_zoom(self, by: int) -> None:
        if self._fitting and self._focus and by < 0:
            self._centre = self._focus
        self._fitting, self._zoom = False, max(0, min(len(self._zooms) - 1, self._zoom + by * self._stride))

    def _pan(self, east: int, north: int) -> None:
        (x, y), (column, row) = self._centre, self.zoom
        self._fitting, self._centre = (
            False,
            (x + east * column * (self.width // 4), y + north * row * (self.height // 4)),
        )

    def _fit(self) -> None:
        self.whole, self._fitting = self._fitting and not self.whole, True

    def keys(self) -> list[Key]:
        pans = {
            "H shift+left": (-1, 0, "west"),
            "J shift+down": (0, -1, "south"),
            "K shift+up": (0, 1, "north"),
            "L shift+right": (1, 0, "east"),
        }
        return [
            Key("z", "fit", self._fit, "Fit the close fight in sight, or the whole of both fleets"),
            Key("+ =", "zoom", partial(self._change_zoom, -1), "Zoom in"),
            Key("-", "zoom", partial(self._change_zoom, 1), "Zoom out"),
            *(Key(keys, "pan", partial(self._pan, x, y), f"Look {way}") for keys, (x, y, way) in pans.items()),
        ]
