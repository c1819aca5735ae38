"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "action",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("made_at", sa.String(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("reveals", sa.Boolean(), nullable=False),
        sa.Column("curtain", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "charter",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("retractions", sa.Integer(), nullable=False),
        sa.Column("charter", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "clock",
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.String(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("days_a_turn", sa.Integer(), nullable=False),
        sa.Column("dock_rate", sa.Integer(), nullable=False),
        sa.Column("engagements", sa.Integer(), nullable=False),
        sa.Column("seat", sa.String(), nullable=False),
        sa.Column("affairs", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("row"),
    )
    op.create_index(op.f("ix_clock_action"), "clock", ["action"], unique=False)
    op.create_index("ix_clock_id", "clock", ["id", "action"], unique=False)
    op.create_table(
        "damage",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("ship", sa.String(), nullable=False),
        sa.Column("date", sa.String(), nullable=False),
        sa.Column("part", sa.String(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("cause", sa.String(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("becomes", sa.String(), nullable=False),
        sa.Column("attacker", sa.String(), nullable=True),
        sa.Column("battery", sa.String(), nullable=False),
        sa.Column("range", sa.String(), nullable=False),
        sa.Column("rolls", sa.String(), nullable=False),
        sa.Column("engagement", sa.Integer(), nullable=True),
        sa.Column("step", sa.Integer(), nullable=True),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("corrects", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_damage_action"), "damage", ["action"], unique=False)
    op.create_index(op.f("ix_damage_engagement"), "damage", ["engagement"], unique=False)
    op.create_index(op.f("ix_damage_ship"), "damage", ["ship"], unique=False)
    op.create_table(
        "engagement",
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("date", sa.String(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("result", sa.String(), nullable=False),
        sa.Column("winner", sa.String(), nullable=True),
        sa.Column("own_dice", sa.Boolean(), nullable=False),
        sa.Column("guided", sa.Boolean(), nullable=False),
        sa.Column("bout", sa.Integer(), nullable=False),
        sa.Column("players", sa.String(), nullable=False),
        sa.Column("standings", sa.String(), nullable=False),
        sa.Column("briefing", sa.String(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("row"),
    )
    op.create_index(op.f("ix_engagement_action"), "engagement", ["action"], unique=False)
    op.create_index("ix_engagement_id", "engagement", ["id", "action", "gone"], unique=False)
    op.create_table(
        "fix",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("date", sa.String(), nullable=False),
        sa.Column("areas", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_fix_action"), "fix", ["action"], unique=False)
    op.create_table(
        "fleet",
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("side", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("harbour", sa.String(), nullable=True),
        sa.Column("came_from", sa.String(), nullable=False),
        sa.Column("order", sa.String(), nullable=False),
        sa.Column("raided", sa.Integer(), nullable=False),
        sa.Column("port_turns", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("row"),
    )
    op.create_index(op.f("ix_fleet_action"), "fleet", ["action"], unique=False)
    op.create_index("ix_fleet_id", "fleet", ["id", "action"], unique=False)
    op.create_table(
        "news",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("date", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("side", sa.String(), nullable=True),
        sa.Column("ship", sa.String(), nullable=True),
        sa.Column("engagement", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_news_action"), "news", ["action"], unique=False)
    op.create_index(op.f("ix_news_kind"), "news", ["kind"], unique=False)
    op.create_index(op.f("ix_news_ship"), "news", ["ship"], unique=False)
    op.create_table(
        "ship",
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("side", sa.String(), nullable=False),
        sa.Column("fleet", sa.String(), nullable=False),
        sa.Column("card", sa.String(), nullable=False),
        sa.Column("first_side", sa.String(), nullable=False),
        sa.Column("joined", sa.String(), nullable=False),
        sa.Column("damage", sa.String(), nullable=False),
        sa.Column("fate", sa.String(), nullable=False),
        sa.Column("last_entry", sa.String(), nullable=True),
        sa.Column("captain", sa.String(), nullable=False),
        sa.Column("battles", sa.Integer(), nullable=False),
        sa.Column("docked", sa.Boolean(), nullable=False),
        sa.Column("mend_first", sa.String(), nullable=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("sails", sa.Boolean(), nullable=False),
        sa.Column("coal", sa.Integer(), nullable=False),
        sa.Column("bunker", sa.Integer(), nullable=False),
        sa.Column("cleaned", sa.Integer(), nullable=False),
        sa.Column("coaled", sa.String(), nullable=False),
        sa.Column("troops", sa.Boolean(), nullable=False),
        sa.Column("prize_crew", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("row"),
    )
    op.create_index(op.f("ix_ship_action"), "ship", ["action"], unique=False)
    op.create_index("ix_ship_id", "ship", ["id", "action"], unique=False)
    op.create_table(
        "side",
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("row"),
    )
    op.create_index(op.f("ix_side_action"), "side", ["action"], unique=False)
    op.create_index("ix_side_id", "side", ["id", "action"], unique=False)
    op.create_table(
        "staff",
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("enemy_points", sa.Integer(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("missions_dealt", sa.Integer(), nullable=False),
        sa.Column("sightings", sa.String(), nullable=False),
        sa.Column("reports", sa.String(), nullable=False),
        sa.Column("missions", sa.String(), nullable=False),
        sa.Column("alarms", sa.String(), nullable=False),
        sa.Column("prizes", sa.String(), nullable=False),
        sa.Column("coal_drawn", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("row"),
    )
    op.create_index(op.f("ix_staff_action"), "staff", ["action"], unique=False)
    op.create_index("ix_staff_id", "staff", ["id", "action"], unique=False)
    op.create_table(
        "step",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("engagement", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.Column("position", sa.String(), nullable=False),
        sa.Column("events", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action"],
            ["action.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_step_action"), "step", ["action"], unique=False)
    op.create_index("ix_step_engagement", "step", ["engagement", "number"], unique=True)
