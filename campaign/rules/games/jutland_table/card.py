"""A damage card seen from above, with a box for each gun in its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from campaign.core.ledger import Part, Place
from campaign.rules.shared.fleet.attack import BEAMS, Arc
from campaign.rules.shared.fleet.position import Lost
from campaign.rules.shared.jutland.card import BATTERIES, STEPS, Class, JutlandCard

Station = Literal["fore", "midships", "side", "aft"]

TURRET_LETTERS: dict[Place, str] = {"fore": "ABCDEF", "midships": "PQRSTU", "aft": "XYZWVO"}
END_ON: dict[Arc, Place] = {"ahead": "fore", "astern": "aft"}


class Gun(NamedTuple):
    gun_class: Class
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.gun_class}{self.modifier:+d}" if self.modifier else self.gun_class


class Mount(NamedTuple):
    station: Station
    barrels: int
    """On each side, if that is its station."""


class Battery(NamedTuple):
    gun: Gun
    mounts: tuple[Mount, ...]

    @property
    def barrels(self) -> int:
        return sum(mount.barrels * (2 if mount.station == "side" else 1) for mount in self.mounts)


def _parts_of(name: str, battery: Battery) -> Iterator[Part]:
    """Heavy main guns on the centre line go by their turrets' letters. Any others are counted by place."""
    places: tuple[Place, ...] = ("fore", "midships", "port", "starboard", "aft")
    for place in places:
        mounts = [m.barrels for m in battery.mounts if m.station == ("side" if place in BEAMS else place)]
        if name == BATTERIES[0] and place in TURRET_LETTERS and STEPS[battery.gun.gun_class] <= STEPS["CA"]:
            for letter, barrels in zip(TURRET_LETTERS[place], mounts, strict=False):
                yield Part(f"{letter} turret", "guns", barrels, place, letter)
        elif mounts:
            yield Part(f"{place} {name}", "guns", sum(mounts), place, str(battery.gun))


@dataclass(frozen=True)
class Card(JutlandCard):
    batteries: tuple[Battery, ...]

    def gun_parts(self) -> Iterator[tuple[str, Part]]:
        for name, battery in zip(BATTERIES, self.batteries, strict=False):
            yield from ((name, part) for part in _parts_of(name, battery))

    def show_speed(self, speed: float) -> str:
        return f"{speed:g}"

    def armament(self, lost: Lost) -> list[str]:
        pairs = zip(BATTERIES, self.batteries, strict=False)
        return [f"{battery.gun} x{self.left(lost, name)}" for name, battery in pairs] + self.torpedo_words(lost)

    @cached_property
    def _mounts(self) -> list[list[tuple[int, Part]]]:
        return [[(n, part) for n, part in enumerate(self.parts) if self.systems[n] == name] for name in BATTERIES]

    def bearing(self, lost: Lost, battery: int, arc: Arc) -> int:
        """The barrels that bear. Ahead or astern they are those at that end, and one from each side."""
        barrels = 0
        for number, part in self._mounts[battery]:
            left = part.size - lost[number]
            if arc in BEAMS:
                barrels += left if part.place == arc or part.place not in BEAMS else 0
            elif part.place in BEAMS:
                barrels += min(1, left)
            elif part.place == END_ON[arc]:
                barrels += left
        return barrels
