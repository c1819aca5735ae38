"""Correcting a battle's verdict."""

from collections.abc import Iterator, Sequence

from campaign.core.errors import Illegal
from campaign.core.names import clean_text
from campaign.service.club.results import Proposal, require_amendable
from campaign.service.session import Session
from campaign.theatre.model.events import Event, StationFell
from campaign.theatre.model.records import UMPIRE, Engagement
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.turn.umpire.verdicts import overrule

LONGEST_REASON = 200


def propose_verdict(session: Session, number: int, winner: str | None, why: str = "") -> Proposal:
    """A winner of None is a draw. Everyone is told the reason."""
    require_amendable(session)
    if not (battle := session.archive.engagement(number)):
        raise Illegal("Only a battle that is over has a verdict to correct.")
    why, day = " ".join(clean_text(why, "The reason", LONGEST_REASON).split()), battle.date.isoformat()
    that_day = [item.event for kind in ("news", "service") for item in session.archive.news(None, kind=kind, date=day)]
    pending = session.begin(f"correct the verdict of {battle.title}")
    ruled = overrule(pending.draft, battle, winner, why, that_day)
    changes = _on_the_chart(session.world, pending.draft.world, ruled, that_day) if session.world.is_charted else ()
    return Proposal(pending, [f"{ruled.result}.", *changes], [])


def _on_the_chart(before: World, after: World, battle: Engagement, that_day: Sequence[Event]) -> Iterator[str]:
    if battle.mission is not None:
        card = before.chart_rules.missions[battle.mission]
        if before.side_states[card.side].mission_book != after.side_states[card.side].mission_book:
            yield f"The mission is {'done' if battle.winner == card.side else 'failed'}: {card.title}."
    views = view_for(before, UMPIRE), view_for(after, UMPIRE)
    for side in before.sides.values():
        if (was := score_of(views[0], side.id).total) != (now := score_of(views[1], side.id).total):
            yield f"The score of {side.name}: {was} -> {now}."
    for event in that_day:
        if isinstance(event, StationFell) and after.holder(event.station) == event.captor != battle.winner:
            station, holder = after.chart.harbours[event.station].name, after.sides[event.captor].name
            yield f"{station} fell to {holder} that day, and stays so unless you hand it over with an event."
    yield "Damage and prizes stand, and no fleet moves."
