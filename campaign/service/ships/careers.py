"""Service records, as one view may see them."""

from collections.abc import Iterable
from functools import cache

from campaign.core.ledger import Line, fold
from campaign.core.names import short_name
from campaign.service.session import Session
from campaign.service.ships.history import as_seen, reader, ship_history
from campaign.theatre.model.events import ResultTyped
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.career.record import ServiceRecord, service_record
from campaign.theatre.views.career.sources import Sources
from campaign.theatre.views.ship_history import ShipHistory


def record_of(session: Session, view: View, ship_id: str) -> ServiceRecord:
    archive, side = session.archive, reader(view)
    history = ship_history(session, view, ship_id)
    battles = archive.fought_by(ship_id)
    news = archive.news_of(side, ship_id, short_name(history.ship.name))

    typed = {line.entry.attacker for line in history.lines if line.entry.attacker and not line.entry.engagement}
    typed |= {other for item in news if isinstance(item.event, ResultTyped) for other in item.event.ships}
    beaten = {
        one.id
        for battle in battles
        for one, end in zip(battle.setup.ships, battle.standings, strict=True)
        if not end.present and not end.left
    }
    others = {key: _ship(session, key) for key in (archive.hurt_by(ship_id) | typed | beaten) - {ship_id}}
    ledgers = archive.ledgers(others)

    def seen(ship: Ship) -> list[Line]:
        lines = fold(ship.first_side, ledgers.get(ship.id, ()), view.rules.parts(ship.card))
        return as_seen(lines, view.side) if side else lines

    track = [
        (point.date, areas[ship_id])
        for point in (archive.tracks() if view.is_charted else ())
        for whose, areas in point.areas.items()
        if ship_id in areas and (not side or whose == view.side)
    ]
    sources = Sources(
        view=view,
        history=history,
        battles=battles,
        turns=archive.battle_lengths(ship_id),
        others={key: seen(ship) for key, ship in others.items() if ship},
        first_sides={key: ship.first_side for key, ship in others.items() if ship},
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
        return service_record(Sources(view, history, [], {}, {}, {}, [], []), names)

    return [
        record_of(session, view, key) if view.is_charted or key in eventful else blank(view.ships[key]) for key in ships
    ]


def the_lost(view: View) -> list[Known]:
    """Our own first, and the latest of them first. A fort is rebuilt, so it is never lost for good."""
    lost = [s for s in view.roster() if s.role != "fort" and (s.fate != "afloat" or s.side != s.first_side)]
    lost.sort(key=lambda ship: (ship.last_entry if isinstance(ship, Ship) else ship.seen) or view.today, reverse=True)
    return sorted(lost, key=lambda ship: ship.first_side != view.side)


def _ship(session: Session, key: str) -> Ship | None:
    return session.world.ships.get(key) or session.archive.removed_ship(key)


def turns_of_hits(session: Session, engagement: int | None) -> dict[int, int]:
    """The turn in which each step of a battle did its damage."""
    return session.archive.turns_of_steps(engagement) if engagement else {}
