"""The schema of a save, with its keys and indexes. It is loaded only to lay out a new save."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import create_model
from sqlalchemy import Index
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlmodel import Field, SQLModel

from campaign.core.ledger import Entry
from campaign.store.tables import COLUMN_TYPES, TABLES, VERSIONED
from campaign.theatre.model import records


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


def _declare(record: type[Any], base: type[SQLModel], *indexes: Sequence[str], unique: bool = False) -> None:
    name, kinds = TABLES[record].name, COLUMN_TYPES[record]
    columns: dict[str, Any] = {
        key: (kind or str, Field()) for key, kind in kinds.items() if key not in base.model_fields
    }
    create_model(name, __base__=base, __cls_kwargs__={"table": True}, **columns)
    rows = SQLModel.metadata.tables[name]
    for index in indexes:
        Index(f"ix_{name}_{index[0]}", *(rows.c[column] for column in index), unique=unique)


for _record in VERSIONED:
    _declare(_record, Version, ["id", "action", "gone"] if _record is records.Engagement else ["id", "action"])
_declare(records.Participant, Written, ["ship"], ["engagement"])
_declare(records.BattleStep, Written, ["engagement", "number"], unique=True)
_declare(Entry, Written, ["ship"], ["engagement"])
_declare(records.DatedEvent, Written, ["kind"], ["ship"])
_declare(records.Readership, Written, ["note"])
_declare(records.TrackPoint, Written)

METADATA = SQLModel.metadata


@cache
def create_statements() -> list[str]:
    """To compile them costs more than to run them."""
    tables = METADATA.sorted_tables
    indexes = sorted((index for rows in tables for index in rows.indexes), key=lambda index: str(index.name))
    dialect = sqlite.dialect()
    statements: list[CreateTable | CreateIndex] = [*map(CreateTable, tables), *map(CreateIndex, indexes)]
    return [str(statement.compile(dialect=dialect)) for statement in statements]
