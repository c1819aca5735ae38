"""A backup belongs to its campaign, and no restore loses anything."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from campaign.core.errors import SaveError
from campaign.service import folders
from campaign.service.menu import saves
from campaign.service.session import Session
from campaign.service.ships import roster
from campaign.store import backups
from tests.helpers import also_under_own, new_save

NAMES = ("club", "Club", "autumn", "x.y")


def notes_in(path):
    return tuple(note.event.text for note in Session(path).archive.news(None, kind="note"))


class Desk:
    """A saves folder, and what its owner knows to be true. Every action is a note that says whose it is."""

    def __init__(self, cli, rng):
        self.cli, self.rng, self.count = cli, rng, 0
        self.states = {}
        """For each living save, by name: every state that it has been in."""
        self.abandoned = {}
        """And those that a restore took it away from."""

    def step(self):
        free = [name for name in NAMES if not folders.path_for(name).exists()]
        living = sorted(self.states)
        moves = [self.start] * bool(free) + [self.play, self.play, self.restore, self.restore, self.delete] * bool(
            living
        )
        moves += [self.rename, self.copy, self.lose_and_restore] * bool(free and living)
        self.rng.choice(moves)(self.rng.choice(living or [None]), self.rng.choice(free or [None]))

    def start(self, _, name):
        new_save("open", name)
        self.states[name], self.abandoned[name] = {()}, set()

    def play(self, name, _):
        session = Session(folders.path_for(name))
        for _ in range(self.rng.randint(1, 3)):
            self.count += 1
            roster.write_note(session, f"action {self.count}")
            self.states[name].add(notes_in(session.path))
        if self.rng.random() < 0.5:
            session.back_up()

    def restore(self, name, _):
        before, kept = notes_in(path := folders.path_for(name)), len(backups.backups_of(path))
        number = ["--backup", self.rng.randint(1, kept)] if kept and self.rng.random() < 0.5 else []
        if self.cli.attempt("restore", name, *number).code == 0:
            self.abandoned[name].add(before)
        assert notes_in(path) in self.states[name]

    def lose_and_restore(self, name, _):
        """With its file gone or empty, only its name can say which campaign it was."""
        roster.write_note(session := Session(path := folders.path_for(name)), "just before")
        self.states[name].add(notes_in(path))
        session.back_up()
        path.write_bytes(b"")
        if self.rng.random() < 0.5:
            path.unlink()
        self.cli("restore", name)
        assert notes_in(path)[-1] == "just before"
        assert notes_in(path) in self.states[name]

    def rename(self, name, new):
        saves.rename(folders.path_for(name), folders.path_for(new))
        self.states[new], self.abandoned[new] = self.states.pop(name), self.abandoned.pop(name)

    def copy(self, name, new):
        by_hand = self.rng.random() < 0.5
        (shutil.copy if by_hand else saves.copy)(folders.path_for(name), folders.path_for(new))
        notes = notes_in(folders.path_for(new))
        self.states[new], self.abandoned[new] = {notes[:n] for n in range(len(notes) + 1)}, set()
        if by_hand:
            # Until it is played, nothing can tell it from its original.
            self.play(new, None)

    def delete(self, name, _):
        (Path.unlink if self.rng.random() < 0.7 else saves.delete)(folders.path_for(name))
        del self.states[name], self.abandoned[name]

    def check(self):
        for name, states in self.states.items():
            offered = set()
            for backup in backups.backups_of(folders.path_for(name)):
                with suppress(SaveError):
                    offered.add(notes_in(backup.path))
            assert offered <= states, f"{name} is offered another campaign's backup"
            assert self.abandoned[name] <= offered, f"{name} has lost a state"


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_housekeeping_keeps_each_campaigns_newest_state_and_never_swaps_two(cli, seed, either_rules):
    desk = Desk(cli, Random(f"{either_rules} {seed}"))
    for step in range(30):
        desk.step()
        if step % 3 == 2:
            desk.check()


@also_under_own
def test_restoring_again_and_again_keeps_the_newest_state_once(cli):
    new_save("open")
    cli("advance", "game", "--turns", 20)
    for _ in range(4):
        cli("restore", "game")
    listed = cli("restore", "game", "--list").splitlines()
    assert len(listed) == 3
    (newest,) = [line.split()[0] for line in listed if "21 May 1862" in line]
    cli("restore", "game", "--backup", newest)
    assert Session(folders.path_for("game")).world.state.turn == 21


@also_under_own
def test_a_new_campaign_under_an_old_name_leaves_the_old_one_restorable(cli):
    old = new_save("open", "club")
    roster.write_note(old, "old")
    old.path.unlink()
    assert "campaign restore club" in cli.refused("roster", "club")
    new_save("cherbourg", "club").path.write_bytes(b"")
    assert "campaign restore club-earlier" in cli.refused("restore", "club")
    cli("restore", "club-earlier")
    assert notes_in(folders.path_for("club-earlier")) == ("old",)


@also_under_own
def test_backups_follow_a_rename_by_hand_but_not_a_copy_left_behind(cli):
    session = new_save("open")
    roster.write_note(session, "one")
    shutil.copy(session.path, folders.path_for("copy"))
    roster.write_note(session, "two")
    session.back_up()
    session.path.rename(folders.path_for("renamed"))
    assert "no backup" in cli.refused("restore", "copy")
    cli("restore", "renamed", "--backup", 2)
    assert notes_in(folders.path_for("renamed")) == ("one",)


def test_the_first_releases_backups_are_still_found_and_only_by_their_own_save(cli):
    folder = folders.saves_folder()
    shutil.copytree(Path(__file__).with_name("kept") / "format-1" / "backups", folder / "backups")
    assert "before a restore: 17 Jul 1864, 2 ships" in cli("restore", "club", "--list")
    cli("restore", "club", "--backup", 1)
    assert "24 Jul 1864" in cli("advance", "club")
    (folder / "club.campaign").unlink()
    new_save("open", "club")
    assert "no backup" in cli.refused("restore", "club")
