"""Old news, as it stands once the umpire has corrected a verdict. The save keeps what was first told."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.events import BattleEnded, CaptainEvent, Event, MissionEvent, Relayed
from campaign.theatre.model.records import DatedEvent, Engagement

OUTCOMES = {"done": True, "heard done": True, "failed": False}


def could_be_overruled(event: Event) -> bool:
    if isinstance(event, Relayed):
        return could_be_overruled(event.event)
    is_a_mission = isinstance(event, MissionEvent) and event.kind in OUTCOMES
    return (
        is_a_mission or isinstance(event, BattleEnded) or (isinstance(event, CaptainEvent) and event.kind == "mission")
    )


def as_ruled(item: DatedEvent, corrected: Sequence[Engagement], missions: Sequence[MissionCard]) -> DatedEvent:
    event = item.event
    for battle in corrected:
        if isinstance(event, BattleEnded) and item.engagement == battle.id:
            event = replace(event, winner=battle.winner, overruled=True)
        elif battle.mission is not None and item.date == battle.date:
            card = missions[battle.mission]
            is_done = battle.winner == card.side
            if isinstance(event, MissionEvent):
                event = _outcome(event, battle.mission, is_done)
            elif isinstance(event, Relayed) and isinstance(event.event, MissionEvent):
                event = replace(event, event=_outcome(event.event, battle.mission, is_done))
            elif isinstance(event, CaptainEvent) and (event.kind, event.detail, is_done) == (
                "mission",
                card.title,
                False,
            ):
                event = replace(event, kind="mission overruled")
    return item if event is item.event else replace(item, event=event)


def _outcome(event: MissionEvent, card: int, is_done: bool) -> MissionEvent:
    return (
        replace(event, overruled=True) if event.card == card and OUTCOMES.get(event.kind, is_done) != is_done else event
    )
