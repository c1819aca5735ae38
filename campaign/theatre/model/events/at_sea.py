"""What befalls ships and fleets."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign.theatre.model.events.naming import Names, Ships


@dataclass(frozen=True)
class ShipEvent:
    kind: Literal["joined", "reported", "sighted", "interned", "gale", "leak", "left dock", "refloated", "covered"]
    ships: Ships
    place: str = ""
    side: str = ""

    def words(self, names: Names) -> str:
        if self.kind in ("left dock", "refloated"):
            what = "leaves dock, fully repaired" if self.kind == "left dock" else "is back in service"
            return f"{names.full_name(self.ships[0])} {what}"
        if self.kind == "covered":
            return f"The column goes forward under the guns of {names.ships(self.ships)}"
        phrase = {
            "joined": f"joins the war for {self.side and names.side(self.side)},",
            "reported": "reported at",
            "sighted": f"({self.side and names.side(self.side)}) sighted,",
            "interned": "interned at",
            "gale": "loses 1 hull in a gale,",
            "leak": "is leaking, and loses 1 hull,",
        }[self.kind]
        return f"{names.ships(self.ships)} {phrase} {names.place(self.place)}"


@dataclass(frozen=True)
class FleetEvent:
    kind: Literal[
        "put in",
        "fell back",
        "too shallow",
        "out of coal",
        "found nobody",
        "stood off",
        "turned out",
        "limps in",
        "sent in",
    ]
    fleet: str
    place: str
    ships: Ships = ()

    def words(self, names: Names) -> str:
        place = names.place(self.place)
        return {
            "put in": f"{self.fleet} puts in at {place}",
            "fell back": f"{self.fleet} falls back to {place}",
            "too shallow": f"{self.fleet} finds {place} too shallow",
            "out of coal": f"{self.fleet} has no coal left to patrol with",
            "found nobody": f"{self.fleet} clears for action, {place}, but the enemy is not there",
            "stood off": f"{self.fleet} stands off while others meet, {place}",
            "turned out": f"{self.fleet} has had to leave {place}, which is now closed to it",
            "limps in": f"{self.fleet} is too badly hurt to carry on, and makes for {place} alone",
            "sent in": f"{self.fleet} has only a prize crew, and makes for {place} alone",
        }[self.kind]


@dataclass(frozen=True)
class Passing:
    """Enemies were in one area, and did not fight."""

    kind: Literal["missed", "both ran"]
    area: str
    sides: tuple[Ships, ...]

    def words(self, names: Names) -> str:
        sides = list(map(names.ships, self.sides))
        if self.kind == "missed":
            return f"{names.place(self.area)}: {' missed '.join(sides)}"
        return f"{names.place(self.area)}: {' and '.join(sides)} sight each other, and both sheer off"


@dataclass(frozen=True)
class WoundEvent:
    kind: Literal["patched", "mended", "made up", "gave way", "prize gun", "in dock", "left dock wounded", "fired on"]
    ship: str
    wound: str = ""
    place: str = ""
    """By name, since an open campaign has no chart."""

    def words(self, names: Names) -> str:
        ship = names.ships([self.ship])
        return {
            "gave way": f"The patch on {ship}'s {self.wound} gives way in a gale, {self.place}",
            "fired on": f"{ship} is fired on from the bank, {self.place}: {self.wound}",
            "prize gun": f"{ship} takes a {self.wound} from a prize, {self.place}",
            "in dock": f"{ship} has been let into dock at {self.place}",
            "left dock wounded": f"{names.full_name(self.ship)} leaves dock, with wounds still open",
        }.get(self.kind, f"{ship} has her {self.wound} {self.kind}{self.place and ', '}{self.place}")


class Pace(NamedTuple):
    ships: Ships
    face: int
    speed: int


Outcome = Literal["clear", "running fight", "caught"]


@dataclass(frozen=True)
class Chase:
    area: str
    runners: Pace
    chasers: Pace
    outcome: Outcome
    late: bool = False
    """The runners had left a meeting."""
    kind: Literal["chase"] = "chase"

    @property
    def got_clear(self) -> bool:
        return self.outcome == "clear"

    def words(self, names: Names) -> str:
        outcome = {"clear": "outran", "running fight": "could not shake off", "caught": "could not outrun"}[
            self.outcome
        ]
        runners = names.ships(self.runners.ships) + (", running late," if self.late else "")
        who = f"{runners} {outcome} {names.ships(self.chasers.ships)}"
        rolls = " against ".join(f"{pace.face}{pace.speed:+d}" for pace in (self.runners, self.chasers))
        return f"{names.place(self.area)}: {who}, {rolls}"
