"""What the news tells of. An event holds ids and figures, and is put into words only when it is shown.

A fleet goes by the name that it had, since fleets come and go.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple, Protocol

from campaign.core.figures import signed
from campaign.core.ledger import Damage
from campaign.core.names import agreeing, counted, listed
from campaign.theatre.model.chart_rules import MissionCard
from campaign.theatre.model.deck import EventCard, filled
from campaign.theatre.model.funds_rules import PrizeWords

Ships = tuple[str, ...]


class Names(Protocol):
    @property
    def prizes(self) -> PrizeWords: ...
    def ships(self, ids: Iterable[str]) -> str: ...
    def full_name(self, ship: str) -> str: ...
    def captain(self, captain: str) -> str: ...
    def side(self, side: str) -> str: ...
    def card(self, number: int) -> EventCard: ...
    def place(self, area_or_harbour: str) -> str: ...
    def mission(self, card: int) -> MissionCard: ...


@dataclass(frozen=True)
class Prose:
    """A person's own words, a campaign file's, or news from before there were events."""

    text: str
    kind: Literal["prose"] = "prose"

    def words(self, names: Names) -> str:
        return self.text


@dataclass(frozen=True)
class ShipEvent:
    kind: Literal["joined", "reported", "sighted", "interned", "gale", "leak", "left dock", "refloated"]
    ships: Ships
    place: str = ""
    side: str = ""

    def words(self, names: Names) -> str:
        if self.kind in ("left dock", "refloated"):
            what = "leaves dock, fully repaired" if self.kind == "left dock" else "is back in service"
            return f"{names.full_name(self.ships[0])} {what}"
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
    kind: Literal["patched", "mended", "made up", "gave way", "prize gun", "in dock", "left dock wounded"]
    ship: str
    wound: str = ""
    place: str = ""
    """By name, since an open campaign has no chart."""

    def words(self, names: Names) -> str:
        ship = names.ships([self.ship])
        return {
            "gave way": f"The patch on {ship}'s {self.wound} gives way in a gale, {self.place}",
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


class Prize(NamedTuple):
    name: str
    cargo: str
    dollars: int
    coal: int
    fate: Literal["burnt", "bonded", "stripped", "held"] = "burnt"

    def words(self, period: PrizeWords) -> str:
        coal, fate = f"with {self.coal} coal" if self.coal else "", "" if self.fate == "burnt" else self.fate
        return ", ".join(filter(None, [self.name, self.cargo, period.money(self.dollars), coal, fate]))


@dataclass(frozen=True)
class Raid:
    fleet: str
    ships: Ships
    area: str
    faces: tuple[int, ...]
    prizes: tuple[Prize, ...]
    kind: Literal["raid"] = "raid"

    def words(self, names: Names) -> str:
        haul = f"{self.fleet} takes {counted(len(self.prizes), 'prize') if self.prizes else 'nothing'}"
        if not self.faces:
            return f"{haul}, {names.place(self.area)}: the trade has fled"
        told = f"{haul}, {names.place(self.area)} (rolled {' '.join(map(str, self.faces))})"
        return f"{told}: {'; '.join(prize.words(names.prizes) for prize in self.prizes)}" if self.prizes else told


@dataclass(frozen=True)
class RaidReport:
    """As much of a raid as the enemy hears."""

    ships: Ships
    area: str
    prizes: tuple[str, ...]
    kind: Literal["raid report", "bond report"] = "raid report"

    def words(self, names: Names) -> str:
        fate = names.prizes.fate if self.kind == "raid report" else "released on bond"
        return f"{listed(self.prizes)} {fate} by {names.ships(self.ships)}, {names.place(self.area)}"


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


@dataclass(frozen=True)
class MissionEvent:
    kind: Literal["offered", "dealt", "loaded", "done", "failed", "heard of", "heard done"]
    card: int
    due: int = 0
    ships: Ships = ()
    forfeit: int = 0
    overruled: bool = False

    def words(self, names: Names) -> str:
        card = names.mission(self.card)
        heading = {
            "offered": "A new offer of missions, led by",
            "dealt": f"New mission, for {card.reward} points by turn {self.due}",
            "loaded": f"{names.ships(self.ships)} has taken it aboard",
            "done": f"Mission done, for {card.reward} points",
            "failed": "Mission failed" + (f", at a cost of {counted(self.forfeit, 'point')}" if self.forfeit else ""),
            "heard of": f"{agreeing(names.side(card.side), 'has')} a mission",
            "heard done": f"{agreeing(names.side(card.side), 'has')} done a mission",
        }[self.kind]
        return f"{heading}: {card.title}" + (" (since overruled by the umpire)" if self.overruled else "")


@dataclass(frozen=True)
class Visit:
    """To one of a side's interests."""

    title: str
    ships: Ships
    area: str
    company: Ships
    points: int
    kind: Literal["visit"] = "visit"

    def words(self, names: Names) -> str:
        company = f", with {names.ships(self.company)} in sight" if self.company else ""
        gain = counted(self.points, "point") if self.points else "nothing"
        return f"{self.title}: {gain} for {names.ships(self.ships)}, {names.place(self.area)}{company}"


@dataclass(frozen=True)
class FrontMoved:
    gainer: str
    place: str
    """By name."""
    points: int
    kind: Literal["front moved"] = "front moved"

    def words(self, names: Names) -> str:
        return f"On land, {agreeing(names.side(self.gainer), 'pushes')} the front to {self.place} ({self.points:+d})"


SeenBy = Literal["its side", "everyone", "the umpire"]
CounterDeed = Literal["counter", "counter edited", "counter removed"]


@dataclass(frozen=True)
class CounterChanged:
    """A line in the log of one of the umpire's counters, with its name and its readers as they then were."""

    kind: CounterDeed
    counter: int
    side: str
    name: str
    seen_by: SeenBy
    change: int = 0
    reason: str = ""

    def words(self, names: Names) -> str:
        what = {
            "counter": f"{self.change:+,}{self.reason and ', '}{self.reason}",
            "counter edited": f"is seen by {self.seen_by}",
            "counter removed": "is no longer kept",
        }[self.kind]
        return f"{names.side(self.side)}: {self.name} {what}"


@dataclass(frozen=True)
class Recalled:
    """A line of a ship's story from an earlier campaign, whose chart is not in this save."""

    ship: str
    episode: str
    """Its kind."""
    text: str
    place: str = ""
    since: date | None = None
    prizes: tuple[Prize, ...] = ()
    ran: Literal["she", "they", None] = None
    """Of a battle, whose text is only the title of any mission: who had been run down."""
    after: Damage | None = None
    """Of repairs: how they left her. The words hold only until a correction changes that."""
    kind: Literal["recalled"] = "recalled"

    def words(self, names: Names) -> str:
        return f"{names.ships([self.ship])}: {self.text}"


@dataclass(frozen=True)
class StationFell:
    station: str
    captor: str
    kind: Literal["station fell"] = "station fell"

    def words(self, names: Names) -> str:
        return f"{names.place(self.station)} falls to {names.side(self.captor)}"


@dataclass(frozen=True)
class BattleEnded:
    heading: str
    winner: str | None
    sunk: Ships
    taken: Ships
    hull_lost: tuple[tuple[str, int], ...]
    """By the ships that are still their own side's."""
    kind: Literal["battle"] = "battle"
    overruled: bool = False
    destroyed: Ships = ()
    """Forts, which do not sink."""

    def summary(self, names: Names) -> str:
        """Such as "Union wins, Alabama sunk, Kearsarge -5"."""
        words = [agreeing(names.side(self.winner), "wins") if self.winner else "a draw"]
        words[0] += " by the umpire's ruling" if self.overruled else ""
        for ships, fate in ((self.sunk, "sunk"), (self.destroyed, "destroyed"), (self.taken, "taken")):
            if ships:
                words.append(f"{names.ships(ships) if len(ships) < 4 else f'{len(ships)} ships'} {fate}")
        return ", ".join([*words, *(f"{names.ships([ship])} -{lost}" for ship, lost in self.hull_lost[:4])])

    def words(self, names: Names) -> str:
        return f"{self.heading}: {self.summary(names)}"


@dataclass(frozen=True)
class VerdictCorrected:
    title: str
    winner: str | None
    was: str | None
    why: str = ""
    kind: Literal["verdict corrected"] = "verdict corrected"

    def words(self, names: Names) -> str:
        now, was = (f"a win for {names.side(side)}" if side else "a draw" for side in (self.winner, self.was))
        return f"The umpire rules that {self.title} was {now}, and not {was}" + (f": {self.why}" if self.why else "")


@dataclass(frozen=True)
class ResultTyped:
    ships: Ships
    place: str
    kind: Literal["result"] = "result"

    def words(self, names: Names) -> str:
        return ", ".join(filter(None, [f"Table result for {names.ships(self.ships[:8])}", self.place]))


Deed = Literal[
    "appointed",
    "took over",
    "passed over",
    "left",
    "fought",
    "prizes",
    "mission",
    "mission overruled",
    "earned",
    "promoted",
    "wounded",
    "recovered",
    "killed",
    "drowned",
    "picked up",
    "fished out",
    "taken",
    "interned with her",
]
DEEDS: dict[Deed, str] = {
    "appointed": "{captain} takes command of {ship}",
    "took over": "{captain}, next in seniority, takes over {ship}",
    "passed over": "{captain} was to have had {ship}, and waits ashore",
    "left": "{captain} leaves {ship}",
    "fought": "{captain} is in action: {detail}",
    "prizes": "{captain} takes {detail}",
    "mission": "{captain} sees a mission through: {detail}",
    "mission overruled": "{captain}'s mission is ruled a failure: {detail}",
    "earned": "{captain} of {ship} has earned a second trait: {detail}",
    "promoted": "{captain} gains a trait: {detail}",
    "wounded": "{captain} of {ship} is wounded, and has no traits until turn {detail}",
    "recovered": "{captain} is back on the deck of {ship}",
    "killed": "{captain} of {ship} is killed in action: {detail}",
    "drowned": "{captain} goes down with {ship}",
    "picked up": "{captain} is picked up from the wreck of {ship}, and waits for another ship",
    "fished out": "{captain} is pulled from the wreck of {ship} by the enemy, a prisoner",
    "taken": "{captain} is taken prisoner with {ship}",
    "interned with her": "{captain} is interned with {ship}",
}


@dataclass(frozen=True)
class CaptainEvent:
    kind: Deed
    captain: str
    ship: str
    detail: str = ""

    def words(self, names: Names) -> str:
        captain, ship = names.captain(self.captain), names.ships([self.ship])
        return DEEDS[self.kind].format(captain=captain, ship=ship, detail=self.detail)


class Cast(NamedTuple):
    """Who and where a card is about. The captain goes by his name, since he may be no more than one."""

    ship: str = ""
    captain: str = ""
    place: str = ""
    enemy: str = ""

    def fill(self, text: str, names: Names) -> str:
        ship, enemy = (key and names.ships([key]) for key in (self.ship, self.enemy))
        captain, place = self.captain or f"{ship}'s captain", self.place and names.place(self.place)
        return filled(text, {"ship": ship, "captain": captain, "place": place, "enemy": enemy})


@dataclass(frozen=True)
class CardEvent:
    """A card has been answered."""

    card: int
    choice: int
    cast: Cast
    face: int = 0
    need: int = 0
    """0 if there was no roll."""
    tally: tuple[str, ...] = ()
    """Each effect, as it was shown."""
    kind: Literal["card"] = "card"

    @property
    def won(self) -> bool:
        return self.face >= self.need

    @property
    def roll(self) -> str:
        return f"rolled {self.face}, needing {self.need}" if self.need else ""

    def outcome(self, names: Names) -> str:
        choice = names.card(self.card).choices[self.choice]
        told = " ".join(filter(None, [choice.then.text, (choice.win if self.won else choice.lose).text]))
        return self.cast.fill(told or f"{choice.label}.", names)

    def story(self, names: Names) -> str:
        return f"{names.card(self.card).title}: {self.outcome(names)}"

    def words(self, names: Names) -> str:
        reckoning = "; ".join(filter(None, [self.roll, *self.tally]))
        return self.story(names) + (f" ({reckoning})" if reckoning else "")


@dataclass(frozen=True)
class Verdict:
    winner: str | None
    totals: tuple[int, ...]
    """The highest first."""
    conceded: str = ""
    """The side that gave up, if one did."""
    kind: Literal["verdict"] = "verdict"

    def summary(self, names: Names) -> str:
        if self.conceded and self.winner:
            return f"{agreeing(names.side(self.conceded), 'concedes')}, and {agreeing(names.side(self.winner), 'wins')}"
        outcome = agreeing(names.side(self.winner), "wins") if self.winner else "A draw"
        return f"{outcome}, {' to '.join(map(str, self.totals))}"

    def words(self, names: Names) -> str:
        return f"The campaign is over. {self.summary(names)}"


@dataclass(frozen=True)
class RelationChanged:
    kind: Literal["allied", "neutral", "hostile"]
    one: str
    other: str

    def words(self, names: Names) -> str:
        now = {"allied": "allies", "neutral": "neutral towards each other", "hostile": "at war"}[self.kind]
        return f"{names.side(self.one)} and {names.side(self.other)} are now {now}"


@dataclass(frozen=True)
class Conceded:
    """A side has given up, and others fight on."""

    side: str
    kind: Literal["conceded"] = "conceded"

    def words(self, names: Names) -> str:
        return f"{names.side(self.side)} concedes, and the computer takes over its fleets"


@dataclass(frozen=True)
class Letter:
    kind: Literal["letter", "letter sent"]
    correspondent: str
    """By his title: the writer of one that has come, or the reader of one that has gone."""
    text: str

    def words(self, names: Names) -> str:
        return f"Letter {'from' if self.kind == 'letter' else 'to'} {self.correspondent}: {self.text}"


Doing = ShipEvent | FleetEvent | FundsEvent | MissionEvent | Raid | Chase | Passing


@dataclass(frozen=True)
class Relayed:
    """What a partner or an ally has done or seen."""

    sender: str
    """By name."""
    event: Doing
    kind: Literal["relayed"] = "relayed"

    def words(self, names: Names) -> str:
        return f"From {self.sender}: {self.event.words(names)}"


Reported = Prose | ShipEvent | RaidReport | MissionEvent | Letter | Relayed
"""What can reach a player late."""
Event = (
    Reported
    | WoundEvent
    | CaptainEvent
    | FundsEvent
    | FleetEvent
    | Passing
    | Chase
    | Raid
    | Visit
    | FrontMoved
    | CounterChanged
    | Recalled
    | StationFell
    | CardEvent
    | BattleEnded
    | VerdictCorrected
    | ResultTyped
    | RelationChanged
    | Conceded
    | Verdict
)
