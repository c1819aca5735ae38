"""The tables of a save. Every row names the action that wrote it, and a change is a newer row.

Columns have the names of the fields that they hold. No object of these classes leaves the store.
"""

from typing import Any

from sqlalchemy import Index, Table
from sqlmodel import Field, SQLModel


def json_text() -> Any:
    return Field(sa_column_kwargs={"info": {"json": True}})


class CharterRow(SQLModel, table=True):
    __tablename__ = "charter"
    id: int = Field(primary_key=True)
    seed: int
    charter: str = json_text()


class ActionRow(SQLModel, table=True):
    """Undone actions always come last, so the live ones are those up to the newest that is not undone."""

    __tablename__ = "action"
    __table_args__ = {"sqlite_autoincrement": True}
    id: int = Field(primary_key=True)
    token: str
    label: str
    made_at: str
    undone: bool


class Version(SQLModel):
    action: int = Field(primary_key=True, foreign_key="action.id")
    gone: bool


class Written(SQLModel):
    id: int = Field(primary_key=True)
    action: int = Field(foreign_key="action.id", index=True)


class ClockRow(Version, table=True):
    __tablename__ = "clock"
    __table_args__ = (Index("ix_clock_id", "id", "action"),)
    id: int = Field(primary_key=True)
    date: str
    turn: int
    days_a_turn: int
    dock_rate: int
    engagements: int
    seat: str


class SideRow(Version, table=True):
    __tablename__ = "side"
    __table_args__ = (Index("ix_side_id", "id", "action"),)
    id: str = Field(primary_key=True)
    name: str
    player: str


class FleetRow(Version, table=True):
    __tablename__ = "fleet"
    __table_args__ = (Index("ix_fleet_id", "id", "action"),)
    id: str = Field(primary_key=True)
    side: str
    name: str


class ShipRow(Version, table=True):
    __tablename__ = "ship"
    __table_args__ = (Index("ix_ship_id", "id", "action"),)
    id: str = Field(primary_key=True)
    name: str
    side: str
    fleet: str
    card: str = json_text()
    first_side: str
    joined: str
    damage: str = json_text()
    fate: str
    last_entry: str | None
    captain: str
    battles: int
    docked: bool
    mend_first: str | None


class EngagementRow(Version, table=True):
    """One that is over, or was called off, is `gone`."""

    __tablename__ = "engagement"
    __table_args__ = (Index("ix_engagement_id", "id", "action", "gone"),)
    id: int = Field(primary_key=True)
    title: str
    date: str
    turn: int
    place: str
    result: str
    winner: str | None
    own_dice: bool
    bout: int
    players: str = json_text()
    standings: str = json_text()
    briefing: str
    setup: str = json_text()


class StepRow(Written, table=True):
    __tablename__ = "step"
    __table_args__ = (Index("ix_step_engagement", "engagement", "number", unique=True),)
    engagement: int
    number: int
    choice: str
    position: str = json_text()
    events: str = json_text()


class DamageRow(Written, table=True):
    __tablename__ = "damage"
    ship: str = Field(index=True)
    date: str
    part: str
    change: int
    cause: str
    place: str
    becomes: str
    attacker: str | None
    battery: str
    range: str
    rolls: str = json_text()
    engagement: int | None = Field(index=True)
    step: int | None
    note: str
    corrects: int | None


class NewsRow(Written, table=True):
    __tablename__ = "news"
    date: str
    text: str
    kind: str = Field(index=True)
    side: str | None
    ship: str | None = Field(index=True)
    engagement: int | None


def table(name: str) -> Table:
    return SQLModel.metadata.tables[name]
