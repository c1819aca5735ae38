"""Views of the present, for people who open a save with sqlite3. The program itself never reads them."""

from sqlalchemy import Connection

_LIVE = "action <= (SELECT max(id) FROM action WHERE NOT undone)"


def _newest(table: str) -> str:
    return f"(SELECT * FROM {table} WHERE row IN (SELECT max(row) FROM {table} WHERE {_LIVE} GROUP BY id))"


VIEWS = {
    "current_ships": f"""
        SELECT id, name, side, fleet, fate, coalesce(json_extract(damage, '$.hull'), 0) AS hull_lost, damage, card,
            captain, battles, docked, role, coal, joined, scars
        FROM {_newest("ship")} WHERE NOT gone""",
    "current_fleets": f"""
        SELECT id, name, side, area, harbour, json_extract("order", '$.task') AS task, "order"
        FROM {_newest("fleet")} WHERE NOT gone""",
    # One that is gone with no result was called off.
    "current_engagements": f"""
        SELECT id, title, date, turn, place, result != '' AS over, result, winner
        FROM {_newest("engagement")} WHERE NOT gone OR result != ''""",
    "current_damage": f"""
        SELECT id, date, ship, kind, part, change, cause, place, becomes, attacker, battery, range, rolls, engagement,
            note, corrects, spot
        FROM damage
        WHERE id IN (SELECT max(id) FROM damage WHERE {_LIVE} GROUP BY coalesce(corrects, id))""",
    "current_participants": f"""
        SELECT engagement, ship, side FROM participant
        WHERE {_LIVE} AND engagement IN (SELECT id FROM current_engagements)""",
}


def drop_views(connection: Connection) -> None:
    for name in VIEWS:
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")


def make_views(connection: Connection) -> None:
    for name, query in VIEWS.items():
        connection.exec_driver_sql(f"CREATE VIEW {name} AS {query}")
