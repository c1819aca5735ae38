"""Who may read a row of the news, in SQL."""

from datetime import date
from functools import lru_cache
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Select, bindparam, func, select, true

from campaign.store.tables import TABLES
from campaign.theatre.model.records import DatedEvent, Readership
from campaign.theatre.model.standing.notes import EVERYONE, Reader

NEWS, READERSHIP = TABLES[DatedEvent], TABLES[Readership]
Head = int | BindParameter[int]
Narrowing = tuple[tuple[str, str | int], ...]
"""Fields, each with the value that it must have."""


def _has_a_readership(head: Head) -> ColumnElement[bool]:
    return NEWS.c.note.in_(select(READERSHIP.c.note).where(READERSHIP.c.action + 0 <= head))


def _is_meant_for(reader: Reader, head: Head) -> ColumnElement[bool]:
    live = READERSHIP.alias()
    newest = select(func.max(live.c.id)).where(live.c.action + 0 <= head).group_by(live.c.note)
    named = func.json_each(READERSHIP.c.readers).table_valued("value")
    his = select(READERSHIP.c.note).select_from(READERSHIP.join(named, true()))
    return NEWS.c.note.in_(his.where(READERSHIP.c.id.in_(newest), named.c.value.in_([EVERYONE, *reader.names])))


def _was_sent_to(reader: Reader) -> ColumnElement[bool]:
    sent = true() if reader.player is None else NEWS.c.side.is_(None) | (NEWS.c.side == reader.player)
    # Nobody was asked whether a note of format 1 might be posted, so the public has one only if it is given it.
    return sent if reader.names or reader.player else sent & (NEWS.c.note == 0)


def may_read(reader: Reader | None, head: Head) -> ColumnElement[bool]:
    """Whoever has every player's news has each piece once."""
    if reader is None:
        return ~NEWS.c.repeated
    readable = (_was_sent_to(reader) & ~_has_a_readership(head)) | _is_meant_for(reader, head)
    return readable & ~NEWS.c.repeated if reader.player is None else readable


def is_kept_from(reader: Reader, head: Head) -> ColumnElement[bool]:
    return _has_a_readership(head) & ~_is_meant_for(reader, head)


def first_given_since(reader: Reader, day: date, head: int) -> ColumnElement[bool]:
    """A later change that only concerns others makes no difference to him."""
    named = func.json_each(READERSHIP.c.readers).table_valued("value")
    his = select(READERSHIP.c.note).select_from(READERSHIP.join(named, true()))
    his = his.where(READERSHIP.c.action + 0 <= head, named.c.value.in_([EVERYONE, *reader.names]))
    return NEWS.c.note.in_(his.group_by(READERSHIP.c.note).having(func.min(READERSHIP.c.given) >= day.isoformat()))


def sendings(head: int) -> Select[Any]:
    """A row for each piece of news, with the `hearers` whom it reached together."""
    alike = (
        NEWS.c[name] for name in ("action", "date", "heard", "kind", "event", "truth", "note", "ship", "engagement")
    )
    # A row that is for everyone is never one of a batch.
    apart = func.iif(NEWS.c.side.is_(None), NEWS.c.id, 0)
    query = select(NEWS, func.json_group_array(NEWS.c.side).label("hearers"))
    return query.where(NEWS.c.action + 0 <= head, NEWS.c.kind != "service").group_by(*alike, apart)


def narrowed(exactly: Narrowing) -> list[ColumnElement[bool]]:
    """A note that came with a roster is for her page and her card, and is no news."""
    is_from_a_roster = (NEWS.c.kind == "ship note") & NEWS.c.ship.is_not(None) & NEWS.c.engagement.is_(None)
    newsworthy = [] if "kind" in dict(exactly) else [NEWS.c.kind != "service", ~is_from_a_roster]
    return newsworthy + [NEWS.c[field] == value for field, value in exactly]


# Home asks these after every action, and they cost far more to build than to run. Each is given a `head`.


@lru_cache(64)
def news(reader: Reader | None, exactly: Narrowing = ()) -> Select[Any]:
    head: BindParameter[int] = bindparam("head")
    return select(NEWS).where(NEWS.c.action + 0 <= head, *narrowed(exactly), may_read(reader, head))


@lru_cache(64)
def newest_news(reader: Reader | None, exactly: Narrowing) -> Select[Any]:
    return news(reader, exactly).order_by(NEWS.c.id.desc()).limit(bindparam("count")).offset(bindparam("skip"))


@lru_cache(64)
def count_fresh(reader: Reader | None) -> Select[Any]:
    return _count(reader).where(NEWS.c.action == _of_the_newest("action", news(reader)))


@lru_cache(64)
def count_since_note(reader: Reader | None) -> Select[Any]:
    return _count(reader).where(NEWS.c.id > _of_the_newest("id", news(reader, (("kind", "note"),))))


def _count(reader: Reader | None) -> Select[Any]:
    return news(reader).with_only_columns(func.count(NEWS.c.id))


def _of_the_newest(column: str, rows: Select[Any]) -> ColumnElement[Any]:
    return rows.with_only_columns(NEWS.c[column]).order_by(NEWS.c.id.desc()).limit(1).correlate(None).scalar_subquery()
