"""Reading a save's past: ledgers, battles and news."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Integer, bindparam, exists, func, or_, select, true

from campaign.core.ledger import Entry, Line, Tail
from campaign.rules.battle import Event
from campaign.rules.ruleset import Rules
from campaign.store import digests, readers
from campaign.store.codec import read_json, to_json
from campaign.store.identity import FOUNDING
from campaign.store.save import Action, Save
from campaign.store.tables import DEFINITION, TABLES
from campaign.theatre.battles import rulings
from campaign.theatre.model.digests import Meeting, TableResults, Toll
from campaign.theatre.model.records import (
    EARLIER,
    BattleStep,
    DatedEvent,
    Engagement,
    Participant,
    Readership,
    Ship,
    Side,
    TrackPoint,
)
from campaign.theatre.model.standing.notes import Reader, Readers

T = TypeVar("T")

DAMAGE, STEP, NEWS, ENGAGEMENT, SHIP = (TABLES[kind] for kind in (Entry, BattleStep, DatedEvent, Engagement, Ship))

_BATTLE, _HEAD = bindparam("engagement", type_=Integer), bindparam("head", type_=Integer)
_SHIPS_IN = select(func.json_array_length(ENGAGEMENT.c.setup, "$.ships")).where(ENGAGEMENT.c.id == _BATTLE).limit(1)
_STEPS = select(STEP).where(STEP.c.action + 0 <= _HEAD, STEP.c.engagement == _BATTLE).order_by(STEP.c.id)


class Archive:
    """The past as it stood after one action."""

    def __init__(self, save: Save, head: Action) -> None:
        self._save = save
        self._action, self._head = head, head.id

    def _read(self, kind: type[T], *where: ColumnElement[bool], newest: int | None = None, skip: int = 0) -> list[T]:
        """In the order written, or the `newest` so many, newest first."""
        rows = TABLES[kind]
        # The + 0 keeps SQLite from choosing the index of actions, which narrows nothing here.
        query = select(rows).where(rows.c.action + 0 <= self._head, *where)
        query = query.order_by(rows.c.id.desc()).limit(newest).offset(skip) if newest else query.order_by(rows.c.id)
        with self._save.reading(self._action) as connection:
            return [self._save.decoder.decode(kind, row) for row in connection.execute(query).mappings()]

    def _count(self, kind: type[Any], *where: ColumnElement[bool]) -> int:
        rows = TABLES[kind]
        query = select(func.count()).select_from(rows).where(rows.c.action + 0 <= self._head, *where)
        with self._save.reading(self._action) as connection:
            return connection.execute(query).scalar_one()

    def ledger(self, ship: str) -> list[Entry]:
        return self._read(Entry, DAMAGE.c.ship == ship)

    def ledger_since(self, ship: Ship, day: date, rules: Rules) -> Tail:
        """Enough of her ledger to enter something on a day. An older row of hers holds the fold of all the rest."""
        hers = select(SHIP).where(SHIP.c.id == ship.id, SHIP.c.action <= self._head, SHIP.c.fate == "afloat")
        query = hers.where(SHIP.c.last_entry <= day.isoformat()).order_by(SHIP.c.action.desc()).limit(1)
        with self._save.reading(self._action) as connection:
            row = connection.execute(query).mappings().first()
            then = self._save.decoder.decode(Ship, row) if row else None
        if not (row and then and then.last_entry):
            return Tail(self.ledger(ship.id))
        later = self._read(Entry, DAMAGE.c.ship == ship.id, DAMAGE.c.action > row["action"])
        if (earliest := min((entry.date for entry in later), default=day)) < then.last_entry:
            return self.ledger_since(ship, earliest, rules)
        corrects_the_rest = {entry.corrects for entry in later} - {None, *(entry.id for entry in later)}
        parts = next((entry.refit.old_parts for entry in later if entry.refit), rules.parts(ship.card))
        # In format 1, a card could be changed with no entry.
        if corrects_the_rest or parts != rules.parts(then.card):
            return Tail(self.ledger(ship.id))
        return Tail(later, Line(Entry(ship.id, then.last_entry, "", 0, "brought forward"), 0, then.condition))

    def ledgers(self, ships: Collection[str] | None = None, **exactly: str) -> dict[str, list[Entry]]:
        """Of some ships or of all, narrowed by any field."""
        where = [DAMAGE.c[field] == value for field, value in exactly.items()]
        by_ship: dict[str, list[Entry]] = {}
        for entry in self._read(Entry, *where, *([] if ships is None else [DAMAGE.c.ship.in_(ships)])):
            by_ship.setdefault(entry.ship, []).append(entry)
        return by_ship

    def corrected(self, battles: Collection[int], ships: Collection[str]) -> set[str]:
        """Of these ships, and of those that were in these battles, each that has a correction in her ledger."""
        fought = select(TABLES[Participant].c.ship).where(TABLES[Participant].c.engagement.in_(battles))
        query = select(DAMAGE.c.ship).where(DAMAGE.c.corrects.is_not(None), DAMAGE.c.action + 0 <= self._head)
        with self._save.reading(self._action) as connection:
            return set(connection.scalars(query.where(DAMAGE.c.ship.in_(fought) | DAMAGE.c.ship.in_(ships)).distinct()))

    def hurt_by(self, ship: str) -> set[str]:
        """The ships whose ledgers name her, or did until they were corrected."""
        query = select(DAMAGE.c.ship).where(DAMAGE.c.attacker == ship, DAMAGE.c.action + 0 <= self._head)
        with self._save.reading(self._action) as connection:
            return set(connection.scalars(query.distinct()))

    def ships_that_fought(self) -> set[str]:
        """Some may have been sent only into a battle that was undone."""
        with self._save.reading(self._action) as connection:
            return set(connection.scalars(select(TABLES[Participant].c.ship).distinct()))

    def removed_ship(self, key: str) -> Ship | None:
        """As she last was."""
        return next(iter(self._read(Ship, SHIP.c.id == key)[-1:]), None)

    def former_name(self, kind: str, key: str) -> str:
        """That of a "ship" or a "side" that has been removed."""
        rows = SHIP if kind == "ship" else TABLES[Side]
        query = select(rows.c.name).where(rows.c.id == key, rows.c.action <= self._head)
        with self._save.reading(self._action) as connection:
            return connection.scalar(query.order_by(rows.c.action.desc()).limit(1)) or key

    def steps(self, engagement: int) -> list[BattleStep]:
        with self._save.reading(self._action) as connection:
            ships = connection.scalar(_SHIPS_IN, {"engagement": engagement}) or 0
            rows = connection.execute(_STEPS, {"engagement": engagement, "head": self._head}).mappings()
            steps = [self._save.decoder.decode(BattleStep, row) for row in rows]
        named = {ship for step in steps for event in step.events for ship in (event.ship, event.attacker)}
        in_order = all(step.number == n and len(step.position.ships) == ships for n, step in enumerate(steps, 1))
        if not (in_order and named <= {None, *range(ships)}):
            raise self._save.database.damaged(f"The steps of battle {engagement} do not fit together.")
        return steps

    def finished(self, newest: int | None = None, skip: int = 0, earlier_too: bool = False) -> list[Engagement]:
        """This campaign's, unless those that came with a sequel's ships are wanted too."""
        since = true() if earlier_too else ENGAGEMENT.c.turn != EARLIER
        return self._read(Engagement, self._is_over(), since, newest=newest, skip=skip)

    def _is_over(self) -> ColumnElement[bool]:
        """A corrected verdict is a newer row."""
        later = ENGAGEMENT.alias()
        newer = later.c.id == ENGAGEMENT.c.id, later.c.action > ENGAGEMENT.c.action, later.c.action <= self._head
        return (ENGAGEMENT.c.result != "") & ~exists().where(*newer)

    def count_finished(self) -> int:
        return self._count(DatedEvent, NEWS.c.kind == "battle")

    def engagement(self, number: int) -> Engagement | None:
        """One that is over."""
        return next(iter(self._read(Engagement, ENGAGEMENT.c.id == number, self._is_over())), None)

    def fought_by(self, ship: str) -> list[Engagement]:
        fought = select(TABLES[Participant].c.engagement).where(TABLES[Participant].c.ship == ship)
        return self._read(Engagement, self._is_over(), ENGAGEMENT.c.id.in_(fought))

    def meetings(self, ship: str) -> list[Meeting]:
        with self._save.reading(self._action) as connection:
            return digests.meetings(connection, self._head, ship)

    def table_results(self) -> TableResults:
        with self._save.reading(self._action) as connection:
            return digests.table_results(connection, self._head)

    def tolls(self, ships: Collection[str], enemy: str) -> tuple[list[Toll], set[str]]:
        """With those of the ships whose past has been rewritten, whose ledgers must be folded to tell."""
        with self._save.reading(self._action) as connection:
            rewritten = digests.rewritten(connection, self._head, list(ships))
            return digests.tolls(connection, self._head, [s for s in ships if s not in rewritten], enemy), rewritten

    def turns_of_steps(self, engagement: int) -> dict[int, int]:
        """For each step that wrote in a ledger, the turn in which it did so. No position is read."""
        query = select(STEP.c.number, STEP.c.events).where(
            STEP.c.engagement == engagement, STEP.c.action + 0 <= self._head
        )
        with self._save.reading(self._action) as connection:
            steps = [(number, read_json(tuple[Event, ...], events)) for number, events in connection.execute(query)]
        return {number: event.turn for number, events in steps for event in reversed(events) if event.part}

    def just_finished(self) -> list[Engagement]:
        """Those that the last action brought to an end."""
        ended = self._read(Engagement, ENGAGEMENT.c.action == self._head, ENGAGEMENT.c.result != "")
        return [battle for battle in ended if not battle.overruled] if self._head != FOUNDING else []

    def news(
        self, reader: Reader | None, newest: int | None = None, skip: int = 0, **exactly: str | int
    ) -> list[DatedEvent]:
        """What one reader may read, or with none all that the umpire may, narrowed by any field."""
        fields = tuple(exactly.items())
        query = readers.newest_news(reader, fields) if newest else readers.news(reader, fields).order_by(NEWS.c.id)
        with self._save.reading(self._action) as connection:
            rows = connection.execute(query, {"head": self._head, "count": newest, "skip": skip}).mappings()
            found = [self._save.decoder.decode(DatedEvent, row) for row in rows]
        return self._as_heard(reader, found)

    def _told(self, reader: Reader | None, *where: ColumnElement[bool]) -> list[DatedEvent]:
        return self._as_heard(reader, self._read(DatedEvent, *where, *self._readable_by(reader)))

    def _as_heard(self, reader: Reader | None, news: list[DatedEvent]) -> list[DatedEvent]:
        """While the war keeps secrets from him, nothing tells him a true report from a false one."""
        found = self._as_ruled(news)
        if reader is None or reader.player is None:
            return found
        return [item if item.truth == "true" else replace(item, truth="true") for item in found]

    def _as_ruled(self, news: list[DatedEvent]) -> list[DatedEvent]:
        """With the verdicts that the umpire has corrected since."""
        if not (told := [item for item in news if rulings.could_be_overruled(item.event)]):
            return news
        rules = self._save.founding.chart_rules
        # Only a chart has missions, and few battles. An open campaign may have thousands.
        about = true() if rules else ENGAGEMENT.c.id.in_([item.engagement for item in told])
        corrected = self._read(Engagement, about, ENGAGEMENT.c.overruled != "[]", self._is_over())
        return (
            [rulings.as_ruled(item, corrected, rules.missions if rules else ()) for item in news] if corrected else news
        )

    def _readable_by(self, reader: Reader | None) -> list[ColumnElement[bool]]:
        return [readers.may_read(reader, self._head)]

    def news_as_sent(self, newest: int, skip: int = 0) -> list[tuple[DatedEvent, list[str | None]]]:
        """For the umpire, newest first. What reached several at once comes once, with all of them."""
        query = readers.sendings(self._head).order_by(func.min(NEWS.c.id).desc()).limit(newest).offset(skip)
        with self._save.reading(self._action) as connection:
            rows = connection.execute(query).mappings().all()
            items = [self._save.decoder.decode(DatedEvent, row) for row in rows]
            hearers = [read_json(list[str | None], row["hearers"]) for row in rows]
        return list(zip(self._as_ruled(items), hearers, strict=True))

    def count_as_sent(self) -> int:
        with self._save.reading(self._action) as connection:
            return connection.scalar(select(func.count()).select_from(readers.sendings(self._head).subquery())) or 0

    def readerships(self, notes: Collection[int]) -> dict[int, Readers]:
        """A note from format 1 has none until it is given one."""
        return {one.note: one.readers for one in self._read(Readership, TABLES[Readership].c.note.in_(notes))}

    def notes_given(self, reader: Reader, since: date) -> list[DatedEvent]:
        """Those that he may read, and first could on that day or later."""
        return self._told(reader, readers.first_given_since(reader, since, self._head))

    def notes_kept_from(self, reader: Reader) -> list[DatedEvent]:
        """Those that a ledger may quote."""
        quoted = NEWS.c.kind == "ship note", NEWS.c.ship.is_(None)
        return self._read(DatedEvent, *quoted, readers.is_kept_from(reader, self._head))

    def every_item(self, reader: Reader | None) -> list[DatedEvent]:
        """With the lines of service that are too slight to be news."""
        return self._told(reader)

    def news_of_captain(self, reader: Reader | None, captain: str) -> list[DatedEvent]:
        about_him = func.json_extract(NEWS.c.event, "$.captain") == captain
        return self._told(reader, NEWS.c.ship.is_not(None), about_him)

    def notes_on(self, reader: Reader | None, ship: str) -> list[DatedEvent]:
        return self._told(reader, NEWS.c.ship == ship, NEWS.c.kind.in_(("note", "ship note")))

    def news_of(self, reader: Reader | None, ship: str, name: str) -> list[DatedEvent]:
        """What may be about one ship: events that hold her id, and sentences of format 1 that hold her name."""
        marks = to_json(ship), to_json(name)[1:-1]
        named = or_(*(func.instr(NEWS.c.event, mark) > 0 for mark in marks))
        # Her ledger has all that these would tell, and there may be hundreds of them.
        kind, ships = func.json_extract(NEWS.c.event, "$.kind"), func.json_array_length(NEWS.c.event, "$.ships")
        repeats = kind.in_(("fought", "patched", "mended", "made up", "gale", "leak", "fired on")) | (
            (kind == "result") & (ships == 1)
        )
        return self._told(reader, NEWS.c.kind.in_(("news", "service")), named, ~repeats)

    def count_news(self, reader: Reader | None) -> int:
        return self._count(DatedEvent, *self._readable_by(reader), *readers.narrowed(()))

    def count_fresh_news(self, reader: Reader | None) -> int:
        with self._save.reading(self._action) as connection:
            return int(connection.scalar(readers.count_fresh(reader), {"head": self._head}))

    def count_since_note(self, reader: Reader | None) -> int:
        with self._save.reading(self._action) as connection:
            return int(connection.scalar(readers.count_since_note(reader), {"head": self._head}))

    def tracks(self) -> list[TrackPoint]:
        return self._read(TrackPoint)

    def retractions(self) -> int:
        with self._save.reading(self._action) as connection:
            count: int = connection.execute(select(DEFINITION.c.retractions)).scalar_one()
            return count

    def faults(self) -> list[str]:
        """What is wrong with the file, whatever its rows may mean."""
        with self._save.reading(self._action) as connection:
            found = [row for row in connection.exec_driver_sql("PRAGMA integrity_check").scalars() if row != "ok"]
            orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars()
            found += [f"A row of {name} names an action that is not there." for name in set(orphans)]
            for rows in TABLES.values():
                # Only the newest rows are ever deleted, so their numbers have no gaps.
                if connection.exec_driver_sql(f"SELECT count(*) < max(rowid) FROM {rows.name}").scalar():
                    found.append(f"Rows of {rows.name} are missing.")
            return found

    def ships_ever(self) -> set[str]:
        """The ids of those that have been removed, too."""
        with self._save.reading(self._action) as connection:
            return set(connection.scalars(select(SHIP.c.id).distinct()))
