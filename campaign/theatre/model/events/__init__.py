"""What the news tells of. An event holds ids and figures, and is put into words only when it is shown.

A fleet goes by the name that it had, since fleets come and go.
"""

from campaign.theatre.model.events.at_sea import Chase, FleetEvent, Outcome, Pace, Passing, ShipEvent, WoundEvent
from campaign.theatre.model.events.club import (
    CounterChanged,
    CounterDeed,
    Doing,
    Letter,
    Recalled,
    RelationChanged,
    Relayed,
    ResultTyped,
    SeenBy,
    VerdictCorrected,
)
from campaign.theatre.model.events.naming import Names, Prose, Ships
from campaign.theatre.model.events.officers import DEEDS, CaptainEvent, Deed
from campaign.theatre.model.events.trade import (
    DEALINGS,
    ConvoyEvent,
    ConvoyRaid,
    Dealing,
    FundsEvent,
    Prize,
    Raid,
    RaidReport,
    convoy_name,
)
from campaign.theatre.model.events.war import (
    BattleEnded,
    CardEvent,
    Cast,
    Conceded,
    FrontMoved,
    MissionEvent,
    StationFell,
    Verdict,
    Visit,
)

__all__ = [
    "DEALINGS",
    "DEEDS",
    "BattleEnded",
    "CaptainEvent",
    "CardEvent",
    "Cast",
    "Chase",
    "Conceded",
    "ConvoyEvent",
    "ConvoyRaid",
    "CounterChanged",
    "CounterDeed",
    "Dealing",
    "Deed",
    "Doing",
    "Event",
    "FleetEvent",
    "FrontMoved",
    "FundsEvent",
    "Letter",
    "MissionEvent",
    "Names",
    "Outcome",
    "Pace",
    "Passing",
    "Prize",
    "Prose",
    "Raid",
    "RaidReport",
    "Recalled",
    "RelationChanged",
    "Relayed",
    "Reported",
    "ResultTyped",
    "SeenBy",
    "ShipEvent",
    "Ships",
    "StationFell",
    "Verdict",
    "VerdictCorrected",
    "Visit",
    "WoundEvent",
    "convoy_name",
]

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
    | ConvoyEvent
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
