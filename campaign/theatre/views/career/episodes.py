"""What can befall a ship. An episode holds ids and figures, and `prose` puts it into words."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from campaign.core.ledger import HULL, Line
from campaign.theatre.model.events import CaptainEvent, CardEvent, ConvoyRaid, FundsEvent, Prize

Ending = Literal["sunk", "destroyed", "taken", "silenced", "left", "saved", "stayed"]
"""How a ship came out of an action. One that was `saved` had struck, but her side held the field. A fort is `destroyed`
only in the story of whoever did it."""


@dataclass(kw_only=True)
class Episode:
    kind: ClassVar[str]
    date: datetime.date
    place: str = ""
    since: datetime.date | None = None
    """When it began, if it took more than a day. `date` is when it ended, and `place` is where it began."""
    lines: Sequence[Line] = ()
    """Its entries in her ledger."""
    engagement: int | None = None
    number: int = 0
    """How many of its kind came before it."""
    entered: int = 0
    """How many lines her ledger had by its end."""
    card: bool = False
    """It came of the card that is told just before it."""
    dateline: datetime.date = datetime.date.min
    """The date to show: when it began, unless something that is told before it came later."""
    told: str = ""
    """Its words, if they came with her from an earlier campaign."""

    @property
    def hull_change(self) -> int:
        return sum(line.effect for line in self.lines if line.entry.part == HULL)


@dataclass(kw_only=True)
class Joined(Episode):
    kind = "joined"
    side: str
    captain: str = ""


@dataclass(kw_only=True)
class Passage(Episode):
    kind = "sailed"
    areas: Sequence[str]
    """From where she began. There is only one if she kept her station."""


@dataclass(kw_only=True)
class PortCall(Episode):
    kind = "put in"
    harbour: str
    visit: int = 1


@dataclass(kw_only=True)
class Encounter(Episode):
    meeting: int = 1
    """Which meeting with the first of her enemies this was."""
    is_sequel: bool = False
    """It followed from an action earlier that day, and the two are one meeting."""
    is_repeat: bool = False
    """With that one enemy it has gone just this way before."""


@dataclass(kw_only=True)
class Chased(Encounter):
    """Enemies sighted each other, and there was no battle."""

    kind = "chased"
    others: Sequence[str]
    ran: Literal["she", "they", "both"]
    got_clear: bool = True
    margin: int = 0
    """By how much the runner's roll beat the chaser's."""
    lightened: bool = False
    """She threw a gun overboard."""


class Beaten(NamedTuple):
    ship: str
    ending: Ending


@dataclass(kw_only=True)
class Action(Encounter):
    kind = "fought"
    enemies: Sequence[str] = ()
    """Those with whom she traded the most damage come first. A typed result may not show who any of them were."""
    consorts: Sequence[str] = ()
    others: Sequence[str] = ()
    """Those of other sides in a typed result, who are not shown to have been either."""
    dealt: Mapping[str, int] = field(default_factory=dict)
    taken: Mapping[str, int] = field(default_factory=dict)
    """Hull, by the enemy that it was dealt to or taken from."""
    wounds_dealt: Mapping[str, Sequence[tuple[str, int]]] = field(default_factory=dict)
    """By enemy: each part, and the points."""
    beaten: Sequence[Beaten] = ()
    """The enemies to whom she gave the last blow."""
    ending: Ending = "stayed"
    enemy_left: bool = False
    won: bool | None = None
    turns: int = 0
    """0 if it was fought on a real table."""
    ran: Literal["she", "they", None] = None
    """Who had been run down."""
    mission: str = ""
    """The title of her own side's, if that brought her there."""


@dataclass(kw_only=True)
class Wounded(Episode):
    """All the lasting harm of one action or mishap."""

    kind = "wounded"
    in_action: bool

    @property
    def hull_change(self) -> int:
        return 0


@dataclass(kw_only=True)
class Incident(Episode):
    """A card, and what came of it."""

    kind = "incident"
    event: CardEvent


@dataclass(kw_only=True)
class Mishap(Episode):
    """Harm that no enemy did, such as a gale's."""

    kind = "damaged"


@dataclass(kw_only=True)
class Prizes(Episode):
    kind = "took a prize"
    prizes: Sequence[Prize]
    areas: Sequence[str]
    so_far: int = 0
    """With these."""
    hearsay: bool = False
    """Only their names have reached us."""
    plunder: Sequence[str] = ()
    """What she stripped from any of them."""
    convoy: ConvoyRaid | None = None


@dataclass(kw_only=True)
class Mended(Episode):
    kind = "mended"


@dataclass(kw_only=True)
class Patched(Mended):
    kind = "patched"


@dataclass(kw_only=True)
class Refitted(Episode):
    kind = "refitted"
    fittings: Sequence[str] = ()
    """What was bought for her, if that is what it was."""


@dataclass(kw_only=True)
class Command(Episode):
    """Something befell her captain."""

    kind = "captain"
    events: Sequence[CaptainEvent]

    @property
    def is_final(self) -> bool:
        """It tells what became of him when she was lost."""
        return any(
            e.kind in ("drowned", "picked up", "fished out", "taken", "interned with her", "killed")
            for e in self.events
        )


@dataclass(kw_only=True)
class NewCaptain(Command):
    kind = "changed captain"


@dataclass(kw_only=True)
class ChangedHands(Episode):
    kind = "changed hands"
    side: str


@dataclass(kw_only=True)
class Lost(Episode):
    kind = "lost"
    fate: Literal["sunk", "interned"]
    last_blow: Line | None = None


@dataclass(kw_only=True)
class Returned(Episode):
    """She was raised, rebuilt or released."""

    kind = "returned"


@dataclass(kw_only=True)
class Reported(Episode):
    """Word of an enemy, which may be only rumour."""

    kind = "reported"
    harbours: Sequence[str]
    """By name."""
    in_dock: bool = False


@dataclass(kw_only=True)
class Errand(Episode):
    kind = "mission"
    title: str
    is_done: bool = False
    is_sequel: bool = False
    """Her last action was for this mission."""


@dataclass(kw_only=True)
class Supplied(Episode):
    """Her dealings with colliers, dockyards and prisoners."""

    kind = "supplied"
    events: Sequence[FundsEvent]


@dataclass(kw_only=True)
class Epilogue(Episode):
    """The campaign is over."""

    kind = "ended"
    winner: str | None


@dataclass(kw_only=True)
class Recollection(Episode):
    """Something from the chart of an earlier campaign, or her coming to this one."""

    kind = "recalled"


@dataclass(kw_only=True)
class Note(Episode):
    kind = "note"
    text: str
    readers: str = ""
    """To follow "for". Blank unless this view may know."""
