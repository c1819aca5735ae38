"""Prizes, convoys and funds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign.core.figures import signed
from campaign.core.names import counted, listed
from campaign.theatre.model.definition.funds_rules import PrizeWords
from campaign.theatre.model.events.naming import Names, Ships


class Prize(NamedTuple):
    name: str
    cargo: str
    dollars: int
    coal: int
    fate: Literal["burnt", "bonded", "stripped", "held"] = "burnt"

    def words(self, period: PrizeWords) -> str:
        coal, fate = f"with {self.coal} coal" if self.coal else "", "" if self.fate == "burnt" else self.fate
        return ", ".join(filter(None, [self.name, self.cargo, period.money(self.dollars), coal, fate]))


def convoy_name(title: str) -> str:
    """As it stands inside a sentence."""
    return f"the {title.removeprefix('The ')}" if title.startswith("The ") else title


class ConvoyRaid(NamedTuple):
    title: str
    points: int
    escorts: int
    wounds: int

    @property
    def handicaps(self) -> str:
        counts = ((self.escorts, "escort"), (self.wounds, "wound"))
        return listed(counted(*one) for one in counts if one[0])


@dataclass(frozen=True)
class Raid:
    fleet: str
    ships: Ships
    area: str
    faces: tuple[int, ...]
    prizes: tuple[Prize, ...]
    kind: Literal["raid"] = "raid"
    convoy: ConvoyRaid | None = None

    def words(self, names: Names) -> str:
        haul = f"{self.fleet} takes {counted(len(self.prizes), 'prize') if self.prizes else 'nothing'}"
        if not self.faces:
            return f"{haul}, {names.place(self.area)}: the trade has fled"
        if convoy := self.convoy:
            haul += f" from {convoy_name(convoy.title)}{f' (+{convoy.points})' if convoy.points else ''}"
            haul += f", held back by {convoy.handicaps}" if convoy.handicaps else ""
        told = f"{haul}, {names.place(self.area)} (rolled {' '.join(map(str, self.faces))})"
        return f"{told}: {'; '.join(prize.words(names.prizes) for prize in self.prizes)}" if self.prizes else told


@dataclass(frozen=True)
class RaidReport:
    """As much of a raid as the enemy hears."""

    ships: Ships
    area: str
    prizes: tuple[str, ...]
    kind: Literal["raid report", "bond report"] = "raid report"
    convoy: ConvoyRaid | None = None

    def words(self, names: Names) -> str:
        fate = names.prizes.fate if self.kind == "raid report" else "released on bond"
        if convoy := self.convoy:
            loss = f"{counted(len(self.prizes), 'ship')} {fate} by {names.ships(self.ships)}"
            return f"{convoy.title}: {loss}, for {counted(convoy.points, 'point')} ({listed(self.prizes)})"
        return f"{listed(self.prizes)} {fate} by {names.ships(self.ships)}, {names.place(self.area)}"


@dataclass(frozen=True)
class ConvoyEvent:
    kind: Literal["convoy due", "convoy sails", "convoy home"]
    title: str
    area: str
    left: int
    """Its ships."""
    turn: int = 0
    """That in which it will sail, or be home."""
    lost: int = 0
    side: str = ""
    points: int = 0

    def words(self, names: Names) -> str:
        ships, place = counted(self.left, "ship"), names.place(self.area)
        if self.kind == "convoy due":
            return f"{self.title}: {ships} will sail in turn {self.turn}, {place}"
        if self.kind == "convoy sails":
            return f"{self.title}: at sea until the end of turn {self.turn}, {place}"
        if not self.left:
            return f"{self.title}: not a ship has come home"
        gain = f"{names.side(self.side)} +{self.points}"
        return f"{self.title}: {self.left} of {counted(self.left + self.lost, 'ship')} safe home ({gain})"


Dealing = Literal[
    "bought",
    "refitted",
    "met collier",
    "collier gun",
    "collier left",
    "collier found",
    "collier followed",
    "collier taken",
    "collier lost",
    "agent's word",
    "seen to sail",
    "in port with",
    "prize settled",
    "stripped",
    "prisoners landed",
    "prisoners shipped",
    "prisoners talk",
    "goodwill",
]


DEALINGS: dict[Dealing, str] = {
    "bought": "Paid {amount} for {what}",
    "refitted": "{ships} is fitted with {what} at {place}",
    "met collier": "{ships} takes {amount} coal from the collier at {place}",
    "collier gun": "{ships} takes a {what} from the collier at {place}",
    "collier left": "The collier at {place} has gone home",
    "collier found": "An enemy collier is traced to {place}. Put in to take her, or leave her as bait",
    "collier followed": "{ships} seen beside the collier at {place}",
    "collier taken": "{ships} takes an enemy collier at {place}, worth {amount} in funds",
    "collier lost": "Our collier at {place} has been taken",
    "agent's word": "Our agent at {place} has seen {ships} there",
    "seen to sail": "Our agent at {place} saw {ships} sail for {what}",
    "in port with": "{ships} seen lying at {place}, where nobody may fight",
    "prize settled": "{ships} {what}, {place}",
    "stripped": "{ships} strips {what}, {place}, which takes turn {amount}",
    "prisoners landed": "{ships} lands {crews} at {place}",
    "prisoners shipped": "{ships} sends {crews} home in the collier at {place}",
    "prisoners talk": "Prisoners landed at {place} tell all that they know of {ships}",
    "goodwill": "The goodwill of {what} is now {level}",
}


@dataclass(frozen=True)
class FundsEvent:
    """Purchases, prizes and neutrals, and what comes of them."""

    kind: Dealing
    ships: Ships = ()
    place: str = ""
    what: str = ""
    amount: int = 0

    def words(self, names: Names) -> str:
        ships, place = names.ships(self.ships), self.place and names.place(self.place)
        crews, what = counted(self.amount, "captured crew"), self.what
        if self.kind == "prize settled" and what.startswith("burns "):
            what = names.prizes.verb("burn") + what.removeprefix("burn")
        return DEALINGS[self.kind].format(
            ships=ships, place=place, what=what, amount=self.amount, crews=crews, level=signed(self.amount)
        )
