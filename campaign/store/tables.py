"""The tables of a save, as queries see them. Every row names the action that wrote it, and a change is a newer row.

A record's columns are made from its fields, so that they are declared once. `models` adds the keys and the indexes,
and is kept apart because opening a save would take a fifth longer with SQLModel to load.
"""

from dataclasses import fields
from datetime import date
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from sqlalchemy import Boolean, Integer, String, TableClause, column, table

from campaign.core.ledger import Entry
from campaign.theatre.model import records
from campaign.theatre.model.definition.captain import Captain

_VERSIONED: dict[type[Any], str] = {
    records.CampaignState: "clock",
    records.Side: "side",
    records.SideState: "staff",
    records.JuniorState: "junior",
    records.Fleet: "fleet",
    records.Ship: "ship",
    Captain: "captain",
    records.Engagement: "engagement",
}
_WRITTEN: dict[type[Any], str] = {
    records.Participant: "participant",
    records.BattleStep: "step",
    Entry: "damage",
    records.DatedEvent: "news",
    records.Readership: "readership",
    records.TrackPoint: "fix",
}
_SQL_TYPES: dict[Any, Any] = {int: Integer, int | None: Integer, bool: Boolean, bool | None: Boolean}


def _column_type(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        inner = _column_type(get_args(hint)[0])
        return inner and inner | None
    if hint is date or get_origin(hint) is Literal:
        return str
    return hint if hint in (int, str, bool) else None


def _column_types(record: type[Any]) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {field.name: _column_type(hints[field.name]) for field in fields(record)}


def _table(name: str, /, **columns: Any) -> TableClause:
    return table(name, *(column(key, _SQL_TYPES.get(kind, String)) for key, kind in columns.items()))


COLUMN_TYPES = {record: _column_types(record) for record in _VERSIONED | _WRITTEN}
"""What each field of each record is stored as, or None for JSON."""

DEFINITION = _table("charter", id=int, seed=int, retractions=int, charter=str)
ACTION = _table(
    "action", id=int, token=str, label=str, made_at=str, undone=bool, reveals=bool, curtain=bool, rows_so_far=int
)
VERSIONED = {
    record: _table(name, row=int, action=int, gone=bool, **COLUMN_TYPES[record]) for record, name in _VERSIONED.items()
}
TABLES = VERSIONED | {
    record: _table(name, **{"id": int, "action": int} | COLUMN_TYPES[record]) for record, name in _WRITTEN.items()
}
