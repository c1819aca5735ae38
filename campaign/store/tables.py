"""The tables of a save. Every row names the action that wrote it, and a change is a newer row.

Columns have the names of the fields that they hold. No object of these classes leaves the store.
"""

from typing import Any

from sqlalchemy import Index, Table
from sqlmodel import Field, SQLModel


def json_text() -> Any:
    return Field(sa_column_kwargs={"info": {"json": True}})


class DefinitionRow(SQLModel, table=True):
    __tablename__ = "charter"
    id: int = Field(primary_key=True)
    seed: int
    retractions: int
    """How often undo has taken back something that had been revealed."""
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
    reveals: bool
    """It showed its player dice or news that were unknown before."""
    curtain: bool
    """It handed the keyboard to another player."""
    rows_so_far: int
    """How many rows this action and those before it wrote, so that the loss of one is noticed."""


class Version(SQLModel):
    row: int = Field(primary_key=True)
    action: int = Field(foreign_key="action.id", index=True)
    gone: bool


class Written(SQLModel):
    id: int = Field(primary_key=True)
    action: int = Field(foreign_key="action.id", index=True)


class CampaignStateRow(Version, table=True):
    __tablename__ = "clock"
    __table_args__ = (Index("ix_clock_id", "id", "action"),)
    id: int
    date: str
    turn: int
    days_a_turn: int
    dock_rate: int
    engagements: int
    seat: str
    turn_state: str = json_text()


class SideRow(Version, table=True):
    __tablename__ = "side"
    __table_args__ = (Index("ix_side_id", "id", "action"),)
    id: str
    name: str
    player: str


class SideStateRow(Version, table=True):
    __tablename__ = "staff"
    __table_args__ = (Index("ix_staff_id", "id", "action"),)
    id: str
    points: int
    enemy_points: int
    ready: bool
    missions_dealt: int
    sightings: str = json_text()
    reports: str = json_text()
    missions: str = json_text()
    alarms: str = json_text()
    prizes: str = json_text()
    coal_drawn: str = json_text()


class FleetRow(Version, table=True):
    __tablename__ = "fleet"
    __table_args__ = (Index("ix_fleet_id", "id", "action"),)
    id: str
    side: str
    name: str
    area: str
    harbour: str | None
    came_from: str
    order: str = json_text()
    raided: int
    port_turns: int


class ShipRow(Version, table=True):
    __tablename__ = "ship"
    __table_args__ = (Index("ix_ship_id", "id", "action"),)
    id: str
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
    role: str
    sails: bool
    coal: int
    bunker: int
    cleaned: int
    coaled: str = json_text()
    troops: bool
    prize_crew: bool


class EngagementRow(Version, table=True):
    """One that is over, or was called off, is `gone`."""

    __tablename__ = "engagement"
    __table_args__ = (Index("ix_engagement_id", "id", "action", "gone"),)
    id: int
    title: str
    date: str
    turn: int
    place: str
    result: str
    winner: str | None
    own_dice: bool
    guided: bool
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


class TrackPointRow(Written, table=True):
    __tablename__ = "fix"
    turn: int
    date: str
    areas: str = json_text()


def table(name: str) -> Table:
    return SQLModel.metadata.tables[name]
