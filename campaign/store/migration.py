"""Bringing a save up to the present format: all or nothing."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from campaign.core.errors import SaveError
from campaign.store.database import Database
from campaign.store.views import drop_views, make_views

SCRIPTS = str(files("campaign.store") / "migrations")


def upgrade(connection: Connection, version: int) -> None:
    """Run the revisions up to one format. Each revision's id is its format's number."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS.replace("%", "%%"))
    # A view would stand in the way of altering its table, and holds nothing that could be lost.
    drop_views(connection)
    command.upgrade(config, str(version))
    make_views(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {version}")


def migrate(database: Database, new: int) -> None:
    try:
        with database.connection() as connection:
            # Alembic rebuilds a table to alter it, and with foreign keys on that would drop its children's rows.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            upgrade(connection, new)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise SaveError("Some of its rows would have lost their actions.")
            connection.commit()
    except (LookupError, TypeError, AttributeError) as error:
        # A revision has tripped on JSON that no release wrote.
        raise database.damaged() from error
    except SaveError as error:
        raise type(error)(
            f"{database.path} could not be upgraded, and is as it was. {error.cause}", error.remedy
        ) from error
