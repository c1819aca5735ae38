"""A save's whole past, read once. Asking for it ship by ship would cost the square of a long campaign."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache

from campaign.core.ledger import FLAG, Entry, Line, fold
from campaign.core.names import short_name
from campaign.service.readers import readers_told
from campaign.service.session import Session
from campaign.service.ships import history
from campaign.theatre.model import events
from campaign.theatre.model.digests import Meeting, Occasion, Toll, occasion, tolls
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import DatedEvent, Ship, TrackPoint
from campaign.theatre.model.view import View
from campaign.theatre.views.career.craft import numbered
from campaign.theatre.views.career.record import ServiceRecord, service_record
from campaign.theatre.views.career.sources import Sources


def ships_ever(session: Session, ids: Iterable[str]) -> list[Ship]:
    """Those that have been removed, too."""
    found = (session.world.ships.get(key) or session.archive.removed_ship(key) for key in sorted(ids))
    return list(filter(None, found))


def former_names(session: Session, view: View) -> Callable[[str, str], str]:
    """In a story, a mission's craft are told from their namesakes."""

    @cache
    def former(kind: str, key: str) -> str:
        name = session.archive.former_name(kind, key)
        return numbered(view, key, name) if kind == "ship" else name

    return former


def beaten_in(session: Session, battle: Meeting) -> list[str]:
    if len(battle.ships) != len(battle.standings):
        raise session.save.database.damaged("A battle's result does not fit its ships.")
    ends = zip(battle.ships, battle.standings, strict=True)
    return [ship for (ship, _), end in ends if not end.present and not end.left]


def known_tolls(view: View, found: Iterable[Toll]) -> list[Toll]:
    """A result that was typed with no battle is known only to those whom it hurt."""
    has_secrets = history.reader(view)
    return [toll for toll in found if not has_secrets or isinstance(toll.occasion, int) or toll.ship in view.ships]


def track_of(ship: str, points: Sequence[TrackPoint]) -> list[tuple[date, str]]:
    return [(point.date, areas[ship]) for point in points for areas in point.areas.values() if ship in areas]


def record_from(session: Session, sources: Sources, names: Naming) -> ServiceRecord:
    try:
        return service_record(sources, names)
    except LookupError:
        raise session.save.database.damaged("Her record tells of a place that is not there.") from None


def _ships_in(view: View, event: events.Event) -> Iterable[str]:
    """Those whose stories it may belong to."""
    match event:
        case events.Prose(text=text):
            return [ship.id for ship in view.roster() if short_name(ship.name) in text] if view.is_charted else ()
        case events.Chase(runners=runners, chasers=chasers):
            return runners.ships + chasers.ships
        case events.Passing(sides=sides):
            return [ship for side in sides for ship in side]
        case events.CardEvent(cast=cast):
            return [cast.ship]
        case events.WoundEvent(ship=ship) | events.CaptainEvent(ship=ship) | events.Recalled(ship=ship):
            return [ship]
    ships: tuple[str, ...] = getattr(event, "ships", ())
    return ships


class Annals:
    def __init__(self, session: Session, view: View, names: Naming | None = None) -> None:
        self._session, self._view, archive = session, view, session.archive
        self.names = names or session.world.naming(former_names(session, view))
        self.news = archive.every_item(history.audience(view))
        self.tracks = history.known_tracks(session, view) if view.is_charted else []
        self._fought = archive.ships_that_fought()
        self._read_ledgers()
        self._news: defaultdict[str, list[DatedEvent]] = defaultdict(list)
        self._notes: defaultdict[str, list[DatedEvent]] = defaultdict(list)
        for item in self.news:
            if item.kind in ("news", "service"):
                for ship in dict.fromkeys(_ships_in(view, item.event)):
                    self._news[ship].append(item)
            elif "note" in item.kind and item.ship:
                self._notes[item.ship].append(item)

    def _read_ledgers(self) -> None:
        session = self._session
        written = [entry for entries in session.archive.ledgers().values() for entry in entries]
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in history.with_notes_for(session, self._view, written):
            self._entries[entry.ship].append(entry)
        self.ledgers: dict[str, list[Line]] = {}
        self.occasions: defaultdict[Occasion, dict[str, list[Line]]] = defaultdict(dict)
        """What each battle or typed result wrote, ship by ship."""
        self._blows: defaultdict[str, dict[Occasion, set[str]]] = defaultdict(dict)
        for ship in ships_ever(session, self._entries):
            self.ledgers[ship.id] = fold(ship.first_side, self._entries[ship.id], session.world.rules.parts(ship.card))
            for line in self.ledgers[ship.id]:
                self.occasions[when := occasion(line.entry)].setdefault(ship.id, []).append(line)
                if line.entry.attacker:
                    self._blows[line.entry.attacker].setdefault(when, set()).add(ship.id)
        self._flags = cache(self._flags_of)

    def _flags_of(self, key: str) -> list[tuple[date, str]]:
        first = [(date.min, ship.first_side) for ship in ships_ever(self._session, [key])]
        return first + [(one.entry.date, one.after.side) for one in self.ledgers.get(key, ()) if one.entry.kind == FLAG]

    def record(self, key: str) -> ServiceRecord:
        session, view, news = self._session, self._view, self._news[key]
        hers = history.history_from(session, view, key, self._entries.get(key, []), self._notes.get(key, []))
        battles = session.archive.meetings(key) if key in self._fought else []
        met = {when: set(victims) for when, victims in self._blows.get(key, {}).items()}
        for battle in battles:
            met.setdefault(battle.id, set()).update(beaten_in(session, battle))
        for line in hers.lines:
            if line.entry.attacker and not line.entry.engagement:
                met.setdefault(occasion(line.entry), set()).add(line.entry.attacker)
        for item in news:
            if isinstance(item.event, events.ResultTyped):
                met.setdefault((item.date, item.event.place), set()).update(item.event.ships)
        pairs = [(when, other) for when, others in met.items() for other in sorted(others - {key})]
        found = (toll for when, other in pairs for toll in tolls(self.occasions[when].get(other, ()), key))
        sources = Sources(
            view=view,
            history=hers,
            battles=battles,
            tolls=known_tolls(view, found),
            flags={ship: self._flags(ship) for ship in (key, *(other for _, other in pairs))},
            news=news,
            track=track_of(key, self.tracks),
            readers=readers_told(session, view, self._notes.get(key, [])),
        )
        return record_from(session, sources, self.names)
