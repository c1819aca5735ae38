"""Real faults on real files. Each must leave the last completed action whole, and say what to do."""

import os
import select
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from campaign.core.errors import SaveError, Stale
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import roster
from campaign.store import backups
from tests.helpers import also_under_own, finish, new_save, reopen
from tests.store.killing import kill_once
from tests.tui.driver import playing

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(os.name != "posix", reason="made with POSIX limits and permissions")


def played():
    session = new_save()
    finish(session)
    return session


def assert_whole(session):
    assert reopen(session).world == session.world
    assert not check_save(reopen(session))


def test_killed_while_it_writes(either_rules):
    session, rng = new_save(), Random(either_rules)
    battles.call_off(session, 1)
    for _ in range(2):
        kill_once(session.path, rng)


def attempt_in_a_process(path, hobble):
    """Load everything first, since the hobbled process may not be able to."""
    code = f"""
import gc, os, pathlib, resource
gc.disable()
from campaign.core.errors import SaveError
from campaign.service.session import Session
from tests.helpers import ready_to_finish
commit = ready_to_finish(Session(pathlib.Path({str(path)!r})), note="long " * 700)
{hobble}
try:
    commit()
except SaveError as error:
    print(error)
"""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=ROOT).stdout


@posix_only
@pytest.mark.parametrize("share", [0.0, 1.0])
@also_under_own
def test_a_full_disk(share):
    """With no room for the journal, and with room for that but not for the save to grow."""
    session = new_save()
    limit = int(session.path.stat().st_size * share)
    said = attempt_in_a_process(session.path, f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))")
    assert "disk is full" in said
    assert "Make room" in said
    assert_whole(session)


@posix_only
@also_under_own
def test_a_read_only_folder():
    session = new_save()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(session.path, folder))
        path.chmod(0o666)
        path.parent.chmod(0o555)
        assert "Make the file and its folder writable" in attempt_in_a_process(path, "os.getuid() or os.setuid(65534)")
        assert Session(path).world == session.world


@pytest.mark.parametrize("size", [0, 50, 4096, 60_000])
@also_under_own
def test_a_truncated_save_points_to_its_backup(cli, size):
    session = played()
    os.truncate(session.path, size)
    with pytest.raises(SaveError, match="campaign restore"):
        turns.end_turn(session)
    assert "campaign restore" in cli.refused("roster", "game")
    assert session.path.stat().st_size == size
    assert "Restored" in cli("restore", "game")
    assert_whole(session)


@also_under_own
def test_a_save_locked_by_another_program(monkeypatch):
    monkeypatch.setattr("campaign.store.database.SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    session = played()
    for lock in ("BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM ship"):
        with closing(sqlite3.connect(session.path, isolation_level=None)) as other:
            for statement in lock.split("; "):
                other.execute(statement)
            with pytest.raises(SaveError, match="Close that program and try again"):
                turns.end_turn(session)
        assert_whole(session)
    turns.end_turn(session)
    assert reopen(session).world.state.turn == 2


@also_under_own
def test_a_save_replaced_by_a_sync_tool_while_open():
    session = played()
    elsewhere = Session(Path(shutil.copy(session.path, "laptop.campaign")))
    roster.write_note(elsewhere, "from the laptop")
    roster.write_note(session, "from the desk")
    elsewhere.path.replace(session.path)
    with pytest.raises(Stale, match="changed elsewhere"):
        turns.end_turn(session)
    turns.end_turn(session)
    assert [note.event.text for note in session.archive.news(None, kind="note")] == ["from the laptop"]


@also_under_own
async def test_two_terminals_never_lose_an_action():
    session = new_save("open")
    async with playing(session) as player:
        turns.end_turn(reopen(session))
        await player.press("w")
        player.sees("changed elsewhere", "turn 2")
        await player.press("w")
        player.sees("turn 3")


@also_under_own
async def test_the_app_outlives_its_save_being_taken_away_or_swapped_for_another():
    session, other = played(), new_save("raider", "other", play="Union")
    async with playing(session) as player:
        await player.press("enter")
        session.path.unlink()
        await player.press("4")
        await player.press("x")
        player.sees("The save cannot be read", "moved or deleted")
        other.path.replace(session.path)
        await player.press("enter")
        player.sees("Hunt the Raider")


@also_under_own
async def test_a_copy_taken_while_the_app_is_idle_is_a_whole_save():
    session = new_save()
    async with playing(session) as player:
        await player.press(*(["2", "3"] if session.world.template else ["enter"] * 3))
        copy = Session(Path(shutil.copy(session.path, "copy.campaign")))
    assert session.archive.steps(1) or session.world.ships["kearsarge"].marks
    assert (copy.world, copy.archive.steps(1)) == (session.world, session.archive.steps(1))


@also_under_own
def test_backups_roll_hourly_and_on_quitting_and_are_few(monkeypatch):
    class Clock(datetime):
        time = datetime(2026, 1, 1, tzinfo=UTC)

        @classmethod
        def now(cls, zone=None):
            return cls.time

    monkeypatch.setattr(backups, "datetime", Clock)
    session = new_save("open")

    def after(minutes, quit=False):
        Clock.time += timedelta(minutes=minutes)
        turns.end_turn(session)
        if quit:
            session.back_up()
        return [Session(backup.path).world.state.turn for backup in backups.backups_of(session.path)]

    assert [after(0), after(10), after(60), after(60), after(60)] == [[2], [2], [4, 2], [5, 4, 2], [6, 5, 4]]
    assert [after(1, quit=True) for _ in range(3)] == [[7, 6, 5], [8, 6, 5], [9, 6, 5]]


@also_under_own
def test_a_restore_can_be_taken_back(cli):
    session = new_save("open")
    turns.advance(session, 3, auto=False)
    assert "8 Jan 1862" in cli("restore", "game")
    assert "before a restore: 22 Jan 1862" in cli("restore", "game", "--list").splitlines()[0]
    cli("restore", "game", "--backup", 1)
    assert_whole(session)
    assert "no backup" in cli.refused("restore", "other")


@also_under_own
async def test_restoring_and_deleting_from_the_menu():
    session = played()
    os.truncate(session.path, 5000)
    async with playing() as player:
        await player.press("enter")
        player.sees("Restore a backup")
        await player.choose("Open")
        await player.press("b", "enter")
        assert_whole(session)
        await player.press("D", "enter")
        player.sees("Delete game?")
        assert session.path.exists()
        await player.press("y")
    assert (folders.list_saves(), backups.backups_of(session.path)) == ([], [])


@posix_only
def test_an_unexpected_error_restores_the_terminal_and_shows_no_secrets():
    import pty
    import termios

    path = new_save("raider", play="Union").path
    code = f"""
from campaign.cli import main
from campaign.tui.screens.home.page import HomePage
def fault(self):
    secret = self.game.session.world.fleets["confederacy-alabama"]
    raise KeyError(secret)
HomePage.before_painting = fault
main([{str(path)!r}])
"""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    modes = termios.tcgetattr(theirs)
    program = subprocess.Popen([sys.executable, "-c", code], stdin=theirs, stdout=theirs, stderr=theirs)
    shown = b""
    while b"errors.log" not in shown and select.select([ours], [], [], 30)[0]:
        shown += os.read(ours, 65536)
    assert program.wait() == 70
    assert termios.tcgetattr(theirs) == modes
    # Leaving the alternate screen comes before the message.
    message = shown.rpartition(b"\x1b[?1049l")[2].decode()
    assert "Your campaign is safe" in message
    assert b"azores" not in shown.lower()
    assert "KeyError" in Path(message.rpartition("details are in ")[2].strip()).read_text()
