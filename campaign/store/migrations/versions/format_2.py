"""The second format: plainer names, and a count of rows."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

TABLES = ("clock", "side", "staff", "fleet", "ship", "engagement", "step", "damage", "news", "fix")


def upgrade() -> None:
    _count_rows()
    _rename_fields()


def _rename_fields() -> None:
    op.execute("ALTER TABLE clock RENAME COLUMN affairs TO turn_state")
    renamed = "json_remove(json_set(charter, '$.chart_rules', json_extract(charter, '$.terms')), '$.terms')"
    op.execute(f"UPDATE charter SET charter = {renamed} WHERE json_valid(charter)")


def _count_rows() -> None:
    """So that a save can tell when it has lost some."""
    op.add_column("action", sa.Column("rows_so_far", sa.Integer(), nullable=False, server_default="0"))
    written = " + ".join(f"(SELECT count(*) FROM {table} WHERE action = action.id)" for table in TABLES)
    connection = op.get_bind()
    totals = connection.exec_driver_sql(f"SELECT sum({written}) OVER (ORDER BY id), id FROM action").all()
    if totals:
        connection.exec_driver_sql("UPDATE action SET rows_so_far = ? WHERE id = ?", [tuple(row) for row in totals])
