"""Service records, as one view may see them."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from campaign.core.ledger import FLAG, fold
from campaign.core.names import short_name
from campaign.service.readers import readers_told
from campaign.service.session import Session
from campaign.service.ships import annals
from campaign.service.ships.history import audience, history_from, known_tracks, with_notes_for
from campaign.theatre.model.digests import Toll, tolls
from campaign.theatre.model.events import ResultTyped
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import View
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.sources import Sources
from campaign.theatre.views.career.words import prose
from campaign.theatre.views.career.words.voice import Voice


def record_of(session: Session, view: View, ship_id: str) -> ServiceRecord:
    with session.kept_open():
        sources = _sources(session, view, ship_id)
        return annals.record_from(session, sources, session.world.naming(annals.former_names(session, view)))


def _sources(session: Session, view: View, ship_id: str) -> Sources:
    archive = session.archive
    notes = archive.notes_on(audience(view), ship_id)
    history = history_from(session, view, ship_id, with_notes_for(session, view, archive.ledger(ship_id)), notes)
    battles = archive.meetings(ship_id)
    news = archive.news_of(audience(view), ship_id, short_name(history.ship.name))
    typed = {line.entry.attacker for line in history.lines if line.entry.attacker and not line.entry.engagement}
    typed |= {other for item in news if isinstance(item.event, ResultTyped) for other in item.event.ships}
    beaten = {other for battle in battles for other in annals.beaten_in(session, battle)}
    others = annals.ships_ever(session, (archive.hurt_by(ship_id) | typed | beaten) - {ship_id})
    return Sources(
        view=view,
        history=history,
        battles=battles,
        tolls=annals.known_tolls(view, _tolls(session, others, ship_id)),
        flags=_flags(session, [session.world.ships[ship_id], *others]),
        news=news,
        track=annals.track_of(ship_id, known_tracks(session, view) if view.is_charted else ()),
        readers=readers_told(session, view, notes),
    )


def records_of(session: Session, view: View, ships: Iterable[str]) -> list[ServiceRecord]:
    return list(map(annals.Annals(session, view).record, ships))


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
