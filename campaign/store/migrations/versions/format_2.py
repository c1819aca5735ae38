"""The second format: typed events, entries with a kind, any number of sides, plainer names, and a count of rows."""

import json

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

TABLES = ("clock", "side", "staff", "fleet", "ship", "engagement", "participant", "step", "damage", "news", "fix")


def upgrade() -> None:
    renamed = "json_remove(json_set(charter, '$.chart_rules', json_extract(charter, '$.terms')), '$.terms')"
    op.execute(f"UPDATE charter SET charter = {renamed}")
    op.execute("ALTER TABLE clock RENAME COLUMN affairs TO turn_state")

    op.execute("ALTER TABLE news RENAME COLUMN text TO event")
    op.execute("UPDATE news SET event = json_object('text', event, 'kind', 'prose')")

    op.add_column("damage", sa.Column("kind", sa.String(), nullable=False, server_default="part"))
    op.execute("UPDATE damage SET kind = part, part = '' WHERE part IN ('fate', 'flag', 'crew')")

    _allow_more_sides()
    _allow_cards()
    _list_participants()
    _make_room_for_captains()
    _count_rows()
    op.add_column("fleet", sa.Column("if_met", sa.String()))
    op.add_column("staff", sa.Column("mission_book", sa.String(), nullable=False, server_default="{}"))
    _allow_endings()
    _allow_wounds()
    _allow_funds()
    _allow_commanders()
    _allow_an_umpire()
    for table, name in (("clock", "template"), ("ship", "marks")):
        op.add_column(table, sa.Column(name, sa.String(), nullable=False, server_default="null"))


def _allow_more_sides() -> None:
    """What was said of "the enemy" now names a side."""
    connection = op.get_bind()
    op.add_column("side", sa.Column("at_peace_with", sa.String(), nullable=False, server_default="[]"))
    for name in ("points_heard_of", "losses_heard_of"):
        op.add_column("staff", sa.Column(name, sa.String(), nullable=False, server_default="{}"))
    enemy = "(SELECT id FROM side WHERE side.id != staff.id)"
    op.execute(f"UPDATE staff SET points_heard_of = json_object({enemy}, enemy_points) WHERE enemy_points")
    # Otherwise a view that the user has made of this table would stop it being rebuilt.
    op.execute("PRAGMA legacy_alter_table = ON")
    with op.batch_alter_table("staff") as table:
        table.drop_column("enemy_points")
    op.execute("PRAGMA legacy_alter_table = OFF")

    sides = connection.exec_driver_sql("SELECT DISTINCT id FROM side").scalars().all()
    in_the_post = "SELECT row, turn_state FROM clock WHERE json_array_length(turn_state, '$.post')"
    for row, text in connection.exec_driver_sql(in_the_post).all():
        state = json.loads(text)
        for dispatch in state["post"]:
            dispatch["event"] = {"text": dispatch.pop("text"), "kind": "prose"}
            dispatch["about"] = next((side for side in sides if side != dispatch["side"]), "")
        connection.exec_driver_sql("UPDATE clock SET turn_state = ? WHERE row = ?", (json.dumps(state), row))


def _allow_commanders() -> None:
    for table, name, default in (
        ("side", "allied_with", "[]"),
        ("side", "senior", ""),
        ("side", "juniors", "[]"),
        ("fleet", "commander", ""),
        ("ship", "lost_to", "[]"),
    ):
        op.add_column(table, sa.Column(name, sa.String(), nullable=False, server_default=default))
    op.add_column("news", sa.Column("repeated", sa.Boolean(), nullable=False, server_default="0"))
    op.create_table(
        "junior",
        sa.Column("row", sa.Integer(), primary_key=True),
        sa.Column("action", sa.Integer(), sa.ForeignKey("action.id"), nullable=False, index=True),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("gone", "ready")),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("id", "books", "sightings", "reports")),
    )
    op.create_index("ix_junior_id", "junior", ["id", "action"])


def _allow_wounds() -> None:
    op.add_column("damage", sa.Column("spot", sa.String()))
    op.add_column("damage", sa.Column("refit", sa.String(), nullable=False, server_default="null"))
    for name, default in (("scars", "[]"), ("mending", "ask"), ("remedies", "{}"), ("in_hand", "")):
        op.add_column("ship", sa.Column(name, sa.String(), nullable=False, server_default=default))
    op.add_column("ship", sa.Column("turns_spent", sa.Integer(), nullable=False, server_default="0"))


def _allow_funds() -> None:
    texts = {
        "staff": {"goodwill": "{}", "holdings": "{}"},
        "ship": {"policy": "burn", "refits": "[]", "known_as": "{}"},
    }
    for table, defaults in texts.items():
        for name, default in defaults.items():
            op.add_column(table, sa.Column(name, sa.String(), nullable=False, server_default=default))
    for table, name in (("staff", "funds"), ("ship", "prisoners"), ("ship", "stripping")):
        op.add_column(table, sa.Column(name, sa.Integer(), nullable=False, server_default="0"))


def _allow_an_umpire() -> None:
    """Old notes get a number, and keep their readers. Nothing told a rumour from a true report of a call in port."""
    for table, name, default in (
        ("clock", "additions", "{}"),
        ("engagement", "overruled", "[]"),
        ("news", "truth", "true"),
    ):
        op.add_column(table, sa.Column(name, sa.String(), nullable=False, server_default=default))
    for table, name in (("clock", "notes"), ("news", "note"), ("damage", "note_number")):
        op.add_column(table, sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column("engagement", sa.Column("mission", sa.Integer()))
    op.add_column("news", sa.Column("heard", sa.String()))
    op.execute("UPDATE news SET note = -id WHERE kind IN ('note', 'ship note')")
    op.execute(
        "UPDATE news SET truth = 'unknown' WHERE kind = 'news' AND side NOT NULL AND instr(event, ' reported at ')"
    )
    op.create_table(
        "readership",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("action", sa.Integer(), sa.ForeignKey("action.id"), nullable=False, index=True),
        sa.Column("note", sa.Integer(), nullable=False, index=True),
        sa.Column("readers", sa.String(), nullable=False),
        sa.Column("given", sa.String()),
    )


def _allow_endings() -> None:
    op.add_column("staff", sa.Column("aim", sa.String(), nullable=False, server_default=""))
    op.add_column("staff", sa.Column("conceded", sa.Boolean(), nullable=False, server_default="0"))


def _list_participants() -> None:
    op.create_table(
        "participant",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("action", sa.Integer(), sa.ForeignKey("action.id"), nullable=False, index=True),
        sa.Column("engagement", sa.Integer(), nullable=False, index=True),
        sa.Column("ship", sa.String(), nullable=False, index=True),
        sa.Column("side", sa.String(), nullable=False),
    )
    op.execute(
        """INSERT INTO participant (action, engagement, ship, side)
        SELECT action, engagement.id, json_extract(ship.value, '$.id'),
            json_extract(setup, '$.sides[' || json_extract(ship.value, '$.side') || '].id')
        FROM engagement, json_each(setup, '$.ships') AS ship
        WHERE row IN (SELECT min(row) FROM engagement GROUP BY id) ORDER BY row, ship.key"""
    )


def _allow_cards() -> None:
    op.add_column("staff", sa.Column("hand", sa.String(), nullable=False, server_default="{}"))
    op.add_column("fleet", sa.Column("detained", sa.Integer(), nullable=False, server_default="0"))


def _make_room_for_captains() -> None:
    """The table starts empty: in a game under way a captain stays a name on his ship."""
    texts = ("id", "name", "side", "ship", "traits", "status", "offer")
    op.create_table(
        "captain",
        sa.Column("row", sa.Integer(), primary_key=True),
        sa.Column("action", sa.Integer(), sa.ForeignKey("action.id"), nullable=False, index=True),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("gone", "invented")),
        *(sa.Column(name, sa.String(), nullable=False) for name in texts),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("fit_from", "actions", "prizes", "missions")),
    )
    op.create_index("ix_captain_id", "captain", ["id", "action"])


def _count_rows() -> None:
    """So that a save can tell when it has lost some."""
    op.add_column("action", sa.Column("rows_so_far", sa.Integer(), nullable=False, server_default="0"))
    written = " + ".join(f"(SELECT count(*) FROM {table} WHERE action = action.id)" for table in TABLES)
    connection = op.get_bind()
    if totals := connection.exec_driver_sql(f"SELECT sum({written}) OVER (ORDER BY id), id FROM action").all():
        connection.exec_driver_sql("UPDATE action SET rows_so_far = ? WHERE id = ?", [tuple(row) for row in totals])
