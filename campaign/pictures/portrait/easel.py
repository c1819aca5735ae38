"""Drawing in a ship's own measure, on a picture of any size.

Her stern is at 0 and her bow at 100, and heights run up from the waterline to about 36. Everything is snapped to a
terminal's dots and is at least one dot big, so that a funnel is still there in a picture seven rows high.
"""

import math
from collections.abc import Sequence

from campaign.pictures.portrait.likeness import Gun, Likeness, Mast
from campaign.pictures.shapes import Point, Polygon, Stroke, box, oval

TALLEST = 36
MIZZEN_ABAFT, FOREMAST_BEFORE = 35, 60
STAY = 0.5
"""The opacity of standing rigging, which only a fine picture has."""


class Easel:
    def __init__(self, ship: Likeness, left: float, length: float, waterline: float, height: float, fine: bool) -> None:
        """A picture that is `fine` has no dots to snap to."""
        self.ship, self.shapes, self.fine = ship, list[Polygon | Stroke](), fine
        self._left, self._across, self._waterline, self._up = left, length / 100, waterline, height / TALLEST
        self.is_small = height < 18
        self.anchors: dict[str, Point] = {}
        """Where a hit on a named part is marked."""
        self.deck = 8.0
        self.colours = f"side{ship.side}"

    def at(self, x: float, y: float) -> Point:
        across, down = self._left + x * self._across, self._waterline - y * self._up
        return (across, down) if self.fine else (round(2 * across) / 2, round(down))

    def anchor(self, part: str, x: float, y: float) -> None:
        self.anchors.setdefault(part, self.at(x, y))

    def outline(self, paint: str, *points: Point) -> None:
        self.shapes.append(Polygon([self.at(*point) for point in points], paint))

    def block(self, paint: str, x: float, y: float, width: float, height: float) -> None:
        """Standing on `y`, and centred on `x`."""
        across, down = width * self._across, height * self._up
        if not self.fine:
            # A stripe or a gun port is one dot high wherever it lies. Anything taller must meet what stands on it.
            across = max(0.5, round(2 * across) / 2)
            down = max(1, self.at(x, y)[1] - self.at(x, y + height)[1] if height > 2 else round(down))
        left, foot = self.at(x - width / 2, y)
        self.shapes.append(box(left, foot - down, across, down, paint))

    def line(self, paint: str, *points: Point) -> None:
        lift = 0 if self.fine else 0.5
        self.shapes.append(Stroke([(x, y - lift) for x, y in (self.at(*point) for point in points)], paint))

    def cloud(self, paint: str, x: float, y: float, radius: float, opacity: float) -> None:
        self.shapes.append(
            oval(self.at(x, y), 1.5 * radius * self._across, max(0.6, radius * self._up), paint, opacity)
        )

    def hull(self, paint: str, deck: float, *outline: Point) -> None:
        """The outline runs from the waterline aft, over her deck, to the waterline forward."""
        self.deck, stern, bow = deck, outline[0][0], outline[-1][0]
        beak = [(bow + 6, -1), (bow + 6, -2.5)] if self.ship.ram else []
        self.outline("copper", (stern, 0), (bow, 0), *beak, (bow - 3, -4.5), (stern + 3, -4.5))
        self.outline(paint, *outline)
        self.anchor("steering", stern, 1)
        self.anchor("engine", 44, 1)

    def funnel(self, x: float, foot: float, top: float, width: float, paint: str = "funnel") -> None:
        wounds = self.ship.wounds
        if not (self.ship.sunk or "engine" in wounds):
            # A riddled funnel will not draw, so her smoke hangs low.
            rise = -0.6 if "funnel" in wounds else 1.3
            for puff in range(1, 3 if self.is_small else 5):
                self.cloud("smoke", x - 4.5 * puff + 2, top + 1 + rise * puff, 1 + puff / 3, 0.5 - puff / 12)
        self.block(paint, x, foot, width, top - foot)
        if not self.is_small:
            self.block("soot", x, top - 1.4, width, 1.4)
        if "funnel" in wounds:
            for across, up in ((-0.2, 0.3), (0.2, 0.6)):
                self.block("gunport", x + across * width, foot + up * (top - foot), 1, 1)
        self.anchor("funnel", x, (foot + top) / 2)

    def _tracks_of_mast(self, x: float) -> list[Mast]:
        place = "aft" if x < MIZZEN_ABAFT else "fore" if x > FOREMAST_BEFORE else "midships"
        return [mast for mast in self.ship.masts if mast.place == place]

    def left_of_mast(self, x: float) -> float:
        """The share of the one that stands there, by a club's own tracks."""
        return min((mast.left for mast in self._tracks_of_mast(x)), default=1)

    def mast(self, x: float, foot: float, top: float, sails: int = 0, spread: float = 0, furled: bool = False) -> None:
        """With square sails in tiers from the top down. Cut rigging brings down the first mast drawn."""
        stump = "rigging" in self.ship.wounds and "rigging" not in self.anchors
        self.anchor("rigging", x, foot + (top - foot) * 0.6)
        for track in self._tracks_of_mast(x):
            self.anchor(track.part, x, foot + (top - foot) * 0.6)
        if stump or not (left := self.left_of_mast(x)):
            self.block("spar", x, foot, 0.8, (top - foot) * 0.45)
            self.line("spar", (x, foot + (top - foot) * 0.45), (x - 11, foot + 2))
            return
        self.block("spar", x, foot, 0.8, top - foot)
        if self.fine and sails:
            self.shapes += [
                Stroke([self.at(x, top - 1), self.at(x + reach, foot)], "spar", STAY) for reach in (-7, -4, 19)
            ]
        tier = (top - foot - 4) / 3
        # A mast that is hurt carries less canvas aloft.
        for number in range(sails - math.ceil(sails * left), sails):
            head, half = top - 2 - number * tier, spread * (0.5 + 0.25 * number) / 2
            if furled or self.ship.sunk:
                self.block("sail", x, head - 1.2, 2 * half, 1)
            else:
                foot_of_sail, flare = head - tier + (2.6 if self.is_small else 1.4), half + spread / 10
                self.outline(
                    "sail", (x - half, head), (x + half, head), (x + flare, foot_of_sail), (x - flare, foot_of_sail)
                )

    def ensign(self, x: float, foot: float, top: float) -> None:
        self.block("spar", x, foot, 0.6, top - foot)
        if not self.ship.sunk:
            self.block(self.colours, x - 3.2, top - 3.5, 5.6, 3.5)

    def ports(self, guns: Sequence[Gun], stern: float, bow: float, y: float, usual: int = 0) -> None:
        """A row of gun ports for her broadside: two for each of its dice or guns, or the `usual` number."""
        size, lost = max((gun.size for gun in guns), default=0), max((gun.lost for gun in guns), default=0)
        count = min(2 * size or usual, 7 if self.is_small else 12, int(bow - stern) // 6)
        for number in range(count):
            wrecked = size and number >= count * (size - lost) / size
            self.block("bad" if wrecked else "gunport", stern + (bow - stern) * (number + 0.5) / count, y, 2.8, 1.6)
        for gun in guns:
            self.anchor(gun.part, bow - (bow - stern) / 4 if gun.place == "starboard" else stern + (bow - stern) / 4, y)

    def gun(self, gun: Gun | None, x: float, y: float, facing: int = 1, width: float = 3, height: float = 1.6) -> None:
        """On a carriage or, if it is big enough, in a turret. One that is wrecked has its barrel askew."""
        wrecked, reach = gun is not None and gun.lost == gun.size, width / 2 + max(4, width * 0.6)
        level = y + height * (0.45 if height > 3 else 0.9)
        self.line(
            "bad" if gun and gun.lost else "steel", (x, level), (x + facing * reach, level + (3 if wrecked else 0))
        )
        self.block("bad" if wrecked else "steel", x, y, width, height)
        if gun:
            self.anchor(gun.part, x, y + height + 2)
