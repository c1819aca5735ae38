"""What a save shows to sqlite3."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaign.core.ledger import fold
from campaign.service.battle import battles
from campaign.service.session import Session
from tests.helpers import also_under_own, new_save

KEPT = Path(__file__).with_name("kept") / "format-1"


def rows(session, query):
    with closing(sqlite3.connect(session.path)) as connection:
        return sorted(connection.execute(query))


@pytest.mark.parametrize("kept", ["battle", "undone", "raider-battle", "madasahatta-over"])
def test_the_views_hold_the_present_of_an_upgraded_save_as_it_plays_on(cli, kept):
    assert_the_views_follow(cli, Path(shutil.copy(KEPT / f"{kept}.campaign", ".")), ["advance", "--auto"])


@also_under_own
def test_the_views_hold_the_present_after_a_typed_result(cli):
    assert_the_views_follow(cli, new_save().path, ["result", "kea -2 port -1 by ala, ala struck"])


def assert_the_views_follow(cli, path, action):
    for step in (["check"], action, ["undo"]):
        cli(step[0], path, *step[1:])
        session = Session(path)
        world, fought = session.world, [*session.archive.finished(), *session.world.engagements.values()]
        ships = rows(session, "SELECT id, side, fate, damage, hull_lost FROM current_ships")
        assert [(*ship[:3], json.loads(ship[3]), ship[4]) for ship in ships] == sorted(
            (s.id, s.side, s.fate, s.damage, s.damage.get("hull", 0)) for s in world.ships.values()
        )
        assert rows(session, "SELECT id, task FROM current_fleets") == sorted(
            (f.id, f.order.task) for f in world.fleets.values()
        )
        assert rows(session, "SELECT id, over FROM current_engagements") == sorted(
            (b.id, bool(b.result)) for b in fought
        )
        assert rows(session, "SELECT * FROM current_participants") == sorted(
            (b.id, ship.id, b.setup.sides[ship.side].id) for b in fought for ship in b.setup.ships
        )
        standing = (line.entry for ledger in session.archive.ledgers().values() for line in fold("", ledger, ()))
        assert rows(session, "SELECT id, change FROM current_damage") == sorted((e.id, e.change) for e in standing)


@also_under_own
def test_a_battle_that_was_called_off_is_in_no_view():
    battles.call_off(session := new_save(), 1)
    assert (
        rows(session, "SELECT * FROM current_engagements") == rows(session, "SELECT * FROM current_participants") == []
    )


def test_the_manuals_queries_run():
    session = Session(Path(shutil.copy(KEPT / "battle.campaign", ".")))
    page = (Path(__file__).parents[2] / "docs" / "saves.md").read_text(encoding="utf-8")
    battles_fought, hits = (rows(session, query) for query in re.findall(r"```sql\n(.*?)```", page, re.S))
    assert battles_fought == [("CSS Alabama", 2, 1), ("USS Kearsarge", 2, 2)]
    assert ("1864-06-19", "kearsarge", "hull", -2, "table result", None, "") in hits
