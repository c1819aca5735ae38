"""One save: its present state, and the actions that change it."""

import shutil
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, TableClause, TextClause, bindparam, delete, insert, select, text, update

from campaign.core.errors import SaveError, Stale, Unwritable
from campaign.core.names import counted
from campaign.rules.registry import RULE_SETS
from campaign.store import backups, formats
from campaign.store.codec import Decoder, encode, read_definition, schema
from campaign.store.database import Database
from campaign.store.files import building, vacuum_into
from campaign.store.identity import new_token
from campaign.store.tables import ACTION, DEFINITION, TABLES, VERSIONED
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import CampaignDefinition, CampaignState, Engagement
from campaign.theatre.model.world import COLLECTIONS, World
from campaign.theatre.turn.consistency import inconsistencies

FAULTS_NAMED = 3
# Every transaction asks one of these, and to build a query costs more than to run it.
_HEAD = select(ACTION).where(~ACTION.c.undone).order_by(ACTION.c.id.desc()).limit(1)
_TOKEN = select(ACTION.c.token).where(ACTION.c.id == bindparam("id"))


class Action(NamedTuple):
    id: int
    token: str
    """Tells this action from one with the same number in a copy of the save that has gone its own way."""
    label: str
    made_at: datetime
    reveals: bool
    curtain: bool


class Snapshot(NamedTuple):
    world: World
    head: Action
    """The newest action that has not been undone."""


class ActionInfo(NamedTuple):
    """What is known of an action before it is written."""

    label: str
    reveals: bool = False
    curtain: bool = False


def _action(row: RowMapping) -> Action:
    made_at = schema(datetime).validate_python(row["made_at"])
    return Action(row["id"], row["token"], row["label"], made_at, row["reveals"], row["curtain"])


class Save:
    def __init__(self, path: Path, only_to_read: bool = False) -> None:
        """An older format is upgraded. If that is unwanted or cannot be written, an upgraded copy is read instead."""
        formats.require_save(path)
        self.path, self.database = path, Database(path)
        self._unwritable: SaveError | None = None
        if (version := formats.format_of(self.database)) == formats.FORMAT:
            return
        from campaign.store import migration

        try:
            if only_to_read:
                raise Unwritable(f"{path} is open only for reading.")
            backups.back_up(self.database, f"format-{version}")
            migration.migrate(self.database, formats.FORMAT)
        except Unwritable as error:
            self._unwritable, folder = error, tempfile.mkdtemp()
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            with building(copy := Path(folder, path.name)) as unfinished:
                vacuum_into(self.database, unfinished)
            self.database = Database(copy, shown_as=path)
            migration.migrate(self.database, formats.FORMAT)

    def _writing(self) -> AbstractContextManager[Connection]:
        if self._unwritable:
            raise self._unwritable
        return self.database.transaction(write=True)

    @staticmethod
    def create(path: Path, draft: Draft, label: str) -> None:
        with building(path) as unfinished, Database(unfinished).transaction(write=True) as connection:
            formats.lay_out(connection)
            definition = schema(CampaignDefinition).dump_json(draft.world.definition).decode()
            connection.execute(
                insert(DEFINITION), {"id": 1, "seed": draft.world.seed, "charter": definition, "retractions": 0}
            )
            _write(connection, draft, ActionInfo(label))
        backups.claim_name(path)

    def load(self) -> Snapshot:
        with self.database.transaction() as connection:
            founding = connection.execute(select(DEFINITION)).first()
            head = self._head(connection)
            if not founding:
                raise self.database.damaged()
            self._require_every_row(connection)
            definition = read_definition(founding.charter)
            if definition.rules not in RULE_SETS:
                raise SaveError(f"{self.path} uses rules that this release lacks.", "Upgrade to open it.")
            self.decoder = Decoder(RULE_SETS[definition.rules])
            seed = schema(int).validate_python(founding.seed)
            self.founding, state = self.decoder.with_cards(definition), self._campaign_state(connection, head.id)
            world = World(self._definition(state), seed, state)
            return Snapshot(self._refresh(connection, world, head.id), head)

    def commit(self, head: Action, draft: Draft, info: ActionInfo) -> Snapshot:
        with self._writing() as connection:
            self._require_head(connection, head)
            if connection.execute(select(ACTION.c.id).where(ACTION.c.id > head.id).limit(1)).first():
                for rows in TABLES.values():
                    connection.exec_driver_sql(f"DELETE FROM {rows.name} WHERE action > ?", (head.id,))
                connection.execute(delete(ACTION).where(ACTION.c.id > head.id))
            return Snapshot(draft.world, _write(connection, draft, info))

    def neighbour(self, head: Action, later: bool) -> Action | None:
        """The action that redo would bring back, or the one that undo would go back to."""
        query = select(ACTION).where(ACTION.c.id > head.id if later else ACTION.c.id < head.id)
        with self.database.transaction() as connection:
            self._require_head(connection, head)
            row = connection.execute(query.order_by(ACTION.c.id if later else ACTION.c.id.desc()).limit(1))
            return next(map(_action, row.mappings()), None)

    def move_head(self, snapshot: Snapshot, to: Action) -> Snapshot:
        """Undo or redo one action, reading back only what it touched."""
        flagged = max(snapshot.head.id, to.id)
        with self._writing() as connection:
            self._require_head(connection, snapshot.head)
            connection.execute(update(ACTION).where(ACTION.c.id == flagged).values(undone=to.id < flagged))
            if to.id < flagged and snapshot.head.reveals:
                connection.execute(update(DEFINITION).values(retractions=DEFINITION.c.retractions + 1))
            world = replace(snapshot.world, state=(state := self._campaign_state(connection, to.id)))
            if state.additions != snapshot.world.state.additions:
                world = replace(world, definition=self._definition(state))
            return Snapshot(self._refresh(connection, world, to.id, touched_by=flagged), to)

    def _definition(self, state: CampaignState) -> CampaignDefinition:
        try:
            return self.founding.with_additions(state.additions)
        except KeyError:
            raise self.database.damaged("An area is linked to one that is not on the chart.") from None

    def _campaign_state(self, connection: Connection, head: int) -> CampaignState:
        for row in _newest(connection, VERSIONED[CampaignState], head, [1]):
            return self.decoder.decode(CampaignState, row)
        raise self.database.damaged("Its calendar is not there.")

    def _require_every_row(self, connection: Connection) -> None:
        counts = " + ".join(f"(SELECT count(*) FROM {rows.name})" for rows in TABLES.values())
        if (lost := _rows_so_far(connection) - connection.exec_driver_sql(f"SELECT {counts}").scalar_one()) > 0:
            raise self.database.damaged(f"It has lost {counted(lost, 'row')}.")

    def _head(self, connection: Connection) -> Action:
        if not (row := connection.execute(_HEAD).mappings().first()):
            raise self.database.damaged()
        return _action(row)

    @contextmanager
    def reading(self, head: Action) -> Iterator[Connection]:
        """A look at the past up to an action, which must still be in the file."""
        with self.database.transaction() as connection:
            if connection.scalar(_TOKEN, {"id": head.id}) != head.token:
                raise Stale("The save was changed elsewhere, by another terminal or a sync tool.", "Open it again.")
            yield connection

    def _require_head(self, connection: Connection, head: Action) -> None:
        if self._head(connection).token != head.token:
            raise Stale(
                "The save was changed elsewhere, by another terminal or a sync tool, so nothing was done.",
                "Look at it as it is now, and try again.",
            )

    def _refresh(self, connection: Connection, world: World, head: int, touched_by: int | None = None) -> World:
        """The world with every record read afresh, or only those that one action wrote."""
        collections: dict[str, Any] = {}
        retired = set(world.retired)
        for kind, collection in COLLECTIONS.items():
            rows, records = VERSIONED[kind], dict(getattr(world, collection))
            ids = None
            if touched_by is not None:
                ids = connection.scalars(select(rows.c.id).where(rows.c.action == touched_by)).all()
                retired -= {(collection, key) for key in ids}
            found = {row["id"]: row for row in _newest(connection, rows, head, ids, kind is not Engagement)}
            if ids and any(key not in records and not row["gone"] for key, row in found.items()):
                # A record that comes back must take its old place in the order.
                records, ids = {}, None
                found = {row["id"]: row for row in _newest(connection, rows, head, None, kind is not Engagement)}
            for key in found if ids is None else ids:
                if key in found and not found[key]["gone"]:
                    records[key] = self.decoder.decode(kind, found[key])
                    continue
                records.pop(key, None)
                retired |= {(collection, key)} if key in found else set()
            collections[collection] = records
        world = replace(world, retired=frozenset(retired), **collections)
        if faults := list(islice(inconsistencies(world), FAULTS_NAMED)):
            raise self.database.damaged(*faults)
        return world


def _newest(
    connection: Connection, rows: TableClause, head: int, ids: Sequence[Any] | None, with_gone: bool = True
) -> Iterator[RowMapping]:
    """The newest live version of each record, in the order in which they were first written."""
    yield from connection.execute(
        _newest_query(rows, ids is not None, with_gone), {"head": head, "ids": ids}
    ).mappings()


@cache
def _newest_query(rows: TableClause, of_some: bool, with_gone: bool) -> TextClause:
    """Written out, because opening a save would spend longer building one for each table than running them."""
    query = text(f"""
        SELECT {", ".join(f'record."{column.name}"' for column in rows.columns)}
        FROM {rows.name} AS record JOIN (
            SELECT id, max(action) AS newest, min(row) AS born FROM {rows.name}
            WHERE action <= :head {"AND id IN :ids" if of_some else ""} GROUP BY id
        ) AS latest ON record.id = latest.id AND record.action = latest.newest
        {"" if with_gone else "WHERE record.gone = 0"} ORDER BY latest.born
    """)
    return query.bindparams(bindparam("ids", expanding=True)) if of_some else query


def _rows_so_far(connection: Connection) -> int:
    rows = connection.scalar(select(ACTION.c.rows_so_far).order_by(ACTION.c.id.desc()).limit(1))
    return int(schema(int).validate_python(rows or 0))


def _write(connection: Connection, draft: Draft, info: ActionInfo) -> Action:
    now, token = datetime.now(UTC).replace(microsecond=0), new_token()
    rows = _rows_so_far(connection) + len(draft.changed) + len(draft.written)
    row = {"token": token, "made_at": now.isoformat(), "undone": False, "rows_so_far": rows, **info._asdict()}
    number = connection.execute(insert(ACTION), row).lastrowid
    batches: defaultdict[type[Any], list[dict[str, Any]]] = defaultdict(list)
    for record, gone in draft.changed.values():
        batches[type(record)].append({**encode(record), "action": number, "gone": gone})
    for written in draft.written:
        batches[type(written)].append({**encode(written), "action": number})
    for kind, batch in batches.items():
        connection.execute(insert(TABLES[kind]), batch)
    return Action(number, token, info.label, now, info.reveals, info.curtain)
