"""Service records, as one view may see them."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import Any

from campaign.core.ledger import FLAG, fold
from campaign.core.names import short_name
from campaign.service.session import Session
from campaign.service.ships.history import audience, known_tracks, reader, ship_history
from campaign.theatre.model.digests import Toll, tolls
from campaign.theatre.model.events import ResultTyped
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.career import prose
from campaign.theatre.views.career.record import ServiceRecord, service_record
from campaign.theatre.views.career.sources import Sources
from campaign.theatre.views.career.voice import Voice
from campaign.theatre.views.ship_history import ShipHistory


def record_of(session: Session, view: View, ship_id: str) -> ServiceRecord:
    archive, side = session.archive, reader(view)
    history = ship_history(session, view, ship_id)
    battles = archive.meetings(ship_id)
    news = archive.news_of(audience(view), ship_id, short_name(history.ship.name))
    if any(len(battle.ships) != len(battle.standings) for battle in battles):
        raise session.save.database.damaged("A battle's result does not fit its ships.")

    typed = {line.entry.attacker for line in history.lines if line.entry.attacker and not line.entry.engagement}
    typed |= {other for item in news if isinstance(item.event, ResultTyped) for other in item.event.ships}
    ends = (pair for battle in battles for pair in zip(battle.ships, battle.standings, strict=True))
    beaten = {other for (other, _), end in ends if not end.present and not end.left}
    others = _ships(session, (archive.hurt_by(ship_id) | typed | beaten) - {ship_id})
    # A result that was typed with no battle is known only to those whom it hurt.
    seen = [
        t for t in _tolls(session, others, ship_id) if not side or isinstance(t.occasion, int) or t.ship in view.ships
    ]
    points = known_tracks(session, view) if view.is_charted else ()
    track = [(point.date, areas[ship_id]) for point in points for areas in point.areas.values() if ship_id in areas]
    sources = Sources(
        view=view,
        history=history,
        battles=battles,
        tolls=seen,
        flags=_flags(session, [session.world.ships[ship_id], *others]),
        news=news,
        track=track,
    )
    try:
        return service_record(sources, session.world.naming(cache(archive.former_name)))
    except LookupError:
        raise session.save.database.damaged("Her record tells of a place that is not there.") from None


def records_of(session: Session, view: View, ships: Iterable[str]) -> list[ServiceRecord]:
    """A club's list may have thousands of ships that nothing has befallen, and those cost no reading."""
    eventful, names = session.archive.ships_with_a_past(), session.world.naming()

    def blank(ship: Known) -> ServiceRecord:
        history = ShipHistory(ship, view.rules.parts(ship.card), [], {}, [], view.names)
        return service_record(Sources(view, history, [], [], {}, [], []), names)

    return [
        record_of(session, view, key) if view.is_charted or key in eventful else blank(view.ships[key]) for key in ships
    ]


def _ships(session: Session, ids: Iterable[str]) -> list[Ship]:
    """Those that have been removed, too."""
    return list(
        filter(None, (session.world.ships.get(key) or session.archive.removed_ship(key) for key in sorted(ids)))
    )


def _tolls(session: Session, ships: Sequence[Ship], enemy: str) -> list[Toll]:
    found, rewritten = session.archive.tolls([ship.id for ship in ships], enemy) if ships else ([], set())
    ledgers = session.archive.ledgers(rewritten) if rewritten else {}
    for ship in [ship for ship in ships if ship.id in rewritten]:
        found += tolls(fold(ship.first_side, ledgers[ship.id], session.world.rules.parts(ship.card)), enemy)
    return found


def _flags(session: Session, ships: Sequence[Ship]) -> dict[str, list[tuple[date, str]]]:
    ledgers, flags = session.archive.ledgers([ship.id for ship in ships], kind=FLAG), {}
    for ship in ships:
        lines = fold(ship.first_side, ledgers.get(ship.id, ()), ())
        flags[ship.id] = [(date.min, ship.first_side), *((line.entry.date, line.after.side) for line in lines)]
    return flags


def turns_of_hits(session: Session, engagement: int | None) -> dict[int, int]:
    """The turn in which each step of a battle did its damage."""
    return session.archive.turns_of_steps(engagement) if engagement else {}


def story_data(record: ServiceRecord) -> dict[str, Any]:
    """What `story --json` prints."""
    voice = Voice(record)
    return {
        "totals": record.totals._asdict(),
        "events": [
            {"date": episode.date.isoformat(), "kind": episode.kind, "text": prose.words_with_place(voice, episode)}
            for episode in record.episodes
        ],
    }
