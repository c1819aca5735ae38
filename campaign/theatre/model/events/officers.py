"""What befalls captains."""

from dataclasses import dataclass
from typing import Literal

from campaign.theatre.model.events.naming import Names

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
