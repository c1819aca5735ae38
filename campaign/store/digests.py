"""The queries behind a service record, which sum up in SQL what would be slow to decode."""

from datetime import date

from sqlalchemy import Connection, bindparam, text

from campaign.rules.battle import Standing
from campaign.store.codec import read_json, schema
from campaign.theatre.model.digests import Meeting, TableResults, Toll

# The + 0 keeps SQLite from choosing the index of actions, which narrows nothing here.
_MEETINGS = text("""
    SELECT battle.id, battle.date, battle.place, battle.winner, battle.standings, (
        SELECT json_group_array(json_array(ship, side))
        FROM (SELECT ship, side FROM participant WHERE engagement = battle.id ORDER BY id)
    ), (
        SELECT CASE json_extract(events, '$[#-1].kind') WHEN 'end' THEN json_extract(events, '$[#-1].turn') END
        FROM step WHERE engagement = battle.id AND action + 0 <= :head ORDER BY number DESC LIMIT 1
    ), battle.mission
    FROM engagement AS battle
    WHERE battle.id IN (SELECT engagement FROM participant WHERE ship = :ship)
        AND battle.result != '' AND battle.action + 0 <= :head
        AND NOT EXISTS (SELECT 1 FROM engagement WHERE id = battle.id AND action > battle.action AND action <= :head)
    ORDER BY battle.id
""")
_REWRITTEN = text("""
    SELECT DISTINCT ship FROM (
        SELECT ship, corrects, date, lag(date) OVER (PARTITION BY ship ORDER BY id) AS date_before
        FROM damage WHERE ship IN :ships AND action + 0 <= :head
    ) WHERE corrects IS NOT NULL OR date < date_before
""").bindparams(bindparam("ships", expanding=True))
_TOLLS = text("""
    SELECT ship, engagement, date, place,
        -total(change) FILTER (WHERE part = 'hull' AND attacker = :enemy),
        count() FILTER (WHERE attacker = :enemy),
        substr(max(printf('%020d', id) || attacker) FILTER (WHERE part = 'hull'), 21),
        count() FILTER (WHERE becomes = 'sunk'),
        count() FILTER (WHERE kind = 'flag'),
        json_group_array(json_array(part, -change)) FILTER (WHERE part NOT IN ('hull', '') AND attacker = :enemy)
    FROM damage
    WHERE ship IN :ships AND action + 0 <= :head AND (change < 0 OR becomes = 'sunk' OR kind = 'flag')
        AND (engagement IS NULL OR engagement IN (SELECT engagement FROM participant WHERE ship = :enemy))
    GROUP BY ship, coalesce(engagement, date || place)
""").bindparams(bindparam("ships", expanding=True))
_TYPED_ENTRIES = text("""
    SELECT ship, date, place, attacker, CASE kind WHEN 'flag' THEN becomes END, engagement IS NULL FROM damage
    WHERE (kind = 'flag' AND becomes != '' OR engagement IS NULL AND change < 0) AND action + 0 <= :head
        AND id NOT IN (SELECT corrects FROM damage WHERE corrects IS NOT NULL AND action + 0 <= :head)
        AND (corrects IS NULL OR id IN (
            SELECT max(id) FROM damage WHERE corrects IS NOT NULL AND action + 0 <= :head GROUP BY corrects
        ))
    ORDER BY date, coalesce(corrects, id)
""")
_TYPED_RESULTS = text("""
    SELECT date, json_extract(event, '$.place'), json_extract(event, '$.ships') FROM news
    WHERE instr(event, '"result"') AND json_extract(event, '$.kind') = 'result' AND action + 0 <= :head
        AND json_array_length(event, '$.ships') > 1
""")


def table_results(connection: Connection, head: int) -> TableResults:
    found = TableResults([], [], [])
    for ship, day, place, attacker, flag, is_typed in connection.execute(_TYPED_ENTRIES, {"head": head}):
        if flag:
            found.flags.append((ship, day, flag))
        if is_typed:
            found.harm.append(((day, place), ship, None if flag else attacker))
    for day, place, ships in connection.execute(_TYPED_RESULTS, {"head": head}):
        found.named.append(((day, place), read_json(list[str], ships)))
    return found


def meetings(connection: Connection, head: int, ship: str) -> list[Meeting]:
    rows = connection.execute(_MEETINGS, {"head": head, "ship": ship})
    return [
        schema(Meeting).validate_python(
            (*row, read_json(list[tuple[str, str]], ships), read_json(list[Standing], standings), turns or 0, mission)
        )
        for *row, standings, ships, turns, mission in rows
    ]


def rewritten(connection: Connection, head: int, ships: list[str]) -> set[str]:
    """Those with a correction or a backdated entry. In any other ledger, each entry did just what it says."""
    return set(connection.scalars(_REWRITTEN, {"head": head, "ships": ships}))


def tolls(connection: Connection, head: int, ships: list[str], enemy: str) -> list[Toll]:
    rows = connection.execute(_TOLLS, {"head": head, "ships": ships, "enemy": enemy})
    return [
        Toll(
            ship,
            battle or (schema(date).validate_python(day), place),
            int(dealt),
            hit > 0,
            last,
            sunk > 0,
            taken > 0,
            tuple(sorted(read_json(list[tuple[str, int]], wounds))),
        )
        for ship, battle, day, place, dealt, hit, last, sunk, taken, wounds in rows
    ]
