"""The tables of a save. Every row names the action that wrote it, and a change is a newer row.

A record's table is made from its fields, so that they are declared once. No object of these classes leaves the store.
"""

from collections.abc import Sequence
from dataclasses import fields
from datetime import date
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import create_model
from sqlalchemy import Index, Table
from sqlmodel import Field, SQLModel

from campaign.core.ledger import Entry
from campaign.theatre.model import records
from campaign.theatre.model.definition.captain import Captain


class DefinitionRow(SQLModel, table=True):
    __tablename__ = "charter"
    id: int = Field(primary_key=True)
    seed: int
    retractions: int
    """How often undo has taken back something that had been revealed."""
    charter: str
    """The campaign's definition, as JSON."""


class ActionRow(SQLModel, table=True):
    """Undone actions always come last, so the live ones are those up to the newest that is not undone."""

    __tablename__ = "action"
    __table_args__ = {"sqlite_autoincrement": True}
    id: int = Field(primary_key=True)
    token: str
    label: str
    made_at: str
    undone: bool
    reveals: bool
    """It showed its player dice or news that were unknown before."""
    curtain: bool
    """It handed the keyboard to another player."""
    rows_so_far: int
    """How many rows this action and those before it wrote, so that the loss of one is noticed."""


class Version(SQLModel):
    """Of a record that changes. One that has been removed, or an engagement that is over, is `gone`."""

    row: int = Field(primary_key=True)
    action: int = Field(foreign_key="action.id", index=True)
    gone: bool


class Written(SQLModel):
    id: int = Field(primary_key=True)
    action: int = Field(foreign_key="action.id", index=True)


def _column_type(hint: Any) -> Any:
    """None for a field that is stored as JSON."""
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        inner = _column_type(get_args(hint)[0])
        return inner and inner | None
    if hint is date or get_origin(hint) is Literal:
        return str
    return hint if hint in (int, str, bool) else None


def _table(name: str, record: type[Any], base: type[SQLModel], *indexes: Sequence[str], unique: bool = False) -> Table:
    hints, columns = get_type_hints(record), dict[str, Any]()
    for field in [field.name for field in fields(record) if field.name not in base.model_fields]:
        plain = _column_type(hints[field])
        columns[field] = (plain or str, Field(sa_column_kwargs={"info": {"json": not plain}}))
    create_model(name, __base__=base, __cls_kwargs__={"table": True}, **columns)
    table = SQLModel.metadata.tables[name]
    for index in indexes:
        Index(f"ix_{name}_{index[0]}", *(table.c[column] for column in index), unique=unique)
    return table


DEFINITION, ACTION = (SQLModel.metadata.tables[name] for name in ("charter", "action"))
VERSIONED: dict[type[Any], Table] = {
    record: _table(name, record, Version, ("id", "action", *more))
    for name, record, *more in (
        ("clock", records.CampaignState),
        ("side", records.Side),
        ("staff", records.SideState),
        ("junior", records.JuniorState),
        ("fleet", records.Fleet),
        ("ship", records.Ship),
        ("captain", Captain),
        ("engagement", records.Engagement, "gone"),
    )
}
TABLES: dict[type[Any], Table] = {
    **VERSIONED,
    records.Participant: _table("participant", records.Participant, Written, ["ship"], ["engagement"]),
    records.BattleStep: _table("step", records.BattleStep, Written, ["engagement", "number"], unique=True),
    Entry: _table("damage", Entry, Written, ["ship"], ["engagement"]),
    records.DatedEvent: _table("news", records.DatedEvent, Written, ["kind"], ["ship"]),
    records.Readership: _table("readership", records.Readership, Written, ["note"]),
    records.TrackPoint: _table("fix", records.TrackPoint, Written),
}
