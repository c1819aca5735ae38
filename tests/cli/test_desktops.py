"""Names, paths, pipes and signals, as Windows, macOS and Linux have them."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

from campaign.service import folders
from campaign.service.battle import simulation
from campaign.service.ships import roster
from campaign.store.database import uri_for
from tests.helpers import card, content, new_save

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full, /proc or a limit on file size")
PROGRAM = [sys.executable, "-m", "campaign"]


@pytest.mark.parametrize("name", ["Evening 3/4", "Evening 3\\4", "a:b", "a:b.campaign", "nul", "COM1.old", "._x"])
def test_a_name_that_would_not_give_a_listed_save_is_refused(cli, tmp_path, name):
    assert "name" in cli.refused("new", name, "--from", "open")
    assert not list(tmp_path.iterdir())


def test_a_path_still_makes_its_folder(cli):
    for path in ("club/autumn.campaign", "./other/spring", "club/winter"):
        cli("new", path, "--from", "open")
        assert Path(path).is_file()


def test_a_save_on_a_windows_share_has_no_host_in_its_address():
    assert uri_for(PureWindowsPath(r"\\nas\club\a b#.campaign")) == "file:////nas/club/a%20b%23.campaign?mode=rw"
    assert uri_for(PureWindowsPath(r"C:\club\a.campaign")) == "file:///C:/club/a.campaign?mode=rw"


def test_a_tilde_means_home_in_every_path(cli, tmp_path, monkeypatch):
    (home := tmp_path / "me").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    save, sheet, copy = (f"~{os.sep}{name}" for name in ("a.campaign", "r.csv", "c.toml"))
    cli("new", save, "--from", "cherbourg")
    cli("export", save, "roster", "--to", sheet)
    assert "2 unchanged" in cli("import", save, sheet)
    cli("copy", "cherbourg", "--to", copy)
    cli("check", copy)
    assert sorted(path.name for path in home.iterdir()) == ["a.campaign", "c.toml", "r.csv"]


def test_a_path_as_a_terminal_drags_it_in(tmp_path):
    forms = ['"My Fleet (2).csv" ', "& 'My Fleet (2).csv'", *([r"My\ Fleet\ \(2\).csv "] if os.sep == "/" else [])]
    assert {folders.typed_path(form) for form in forms} == {tmp_path / "My Fleet (2).csv"}


def test_the_files_that_macos_leaves_are_passed_over(cli, saves):
    new_save()
    cli("copy", "gunnery")
    for path in (saves / "._game.campaign", Path("content/._my-gunnery.toml")):
        path.write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    ran = cli.attempt("list")
    assert "._" not in ran.out + ran.err
    cli("new", "fleet", "--from", "elli")


def test_a_copy_keeps_its_line_endings(cli):
    cli("copy", "cherbourg", "--to", "unix.toml")
    Path("windows.toml").write_bytes(Path("unix.toml").read_bytes().replace(b"\n", b"\r\n"))
    cli("copy", "windows.toml", "--to", "again.toml")
    assert Path("again.toml").read_bytes() == Path("windows.toml").read_bytes()


def test_piped_output_is_utf_8_whatever_the_code_page():
    roster.add_ship(new_save("open"), "Россия", "", "Аврора", card("Alabama"))
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "Аврора" in subprocess.check_output([*PROGRAM, "roster", "game"], env=environment).decode()


def test_on_windows_every_python_finds_the_same_folder(tmp_path):
    usual, home = tmp_path / "AppData/Local/naval-campaign", tmp_path / "me"
    assert folders.windows_data_folder(usual, home) == home / "Naval Campaign"
    private = usual.parent / "Packages/PythonSoftwareFoundation.Python.3.12_qbz/LocalCache/Local/naval-campaign"
    for made_earlier in (usual, private):
        (made_earlier / "saves").mkdir(parents=True)
        assert folders.windows_data_folder(usual, home) == made_earlier


def test_no_more_processes_are_asked_for_than_windows_allows(monkeypatch):
    asked = []
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(simulation, "_batches", lambda play, games, jobs: (asked.append(jobs) or [] for _ in "x"))
    simulation.simulate(content("cherbourg"), 100, ("easy", "easy"))
    assert asked == [61]


@linux_only
def test_ctrl_c_stops_a_simulation_and_its_workers():
    words = ["simulate", "cherbourg", "--games", "200000", "--players", "hard", "--jobs", "2"]
    # Run in a shell's background, the tests would hand on an order to ignore Ctrl-C.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    program = subprocess.Popen([*PROGRAM, *words], stderr=subprocess.PIPE, start_new_session=True, preexec_fn=heeding)
    try:
        while len(workers := Path(f"/proc/{program.pid}/task/{program.pid}/children").read_text().split()) < 2:
            time.sleep(0.05)
        time.sleep(0.3)
        os.killpg(program.pid, signal.SIGINT)
        # One batch takes many minutes.
        assert b"Traceback" not in program.communicate(timeout=30)[1]
        assert program.returncode == 130
        assert not any(Path("/proc", worker).exists() for worker in workers)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(program.pid, signal.SIGKILL)


@linux_only
def test_output_to_a_full_disk_gives_the_cause():
    new_save()
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*PROGRAM, "roster", "game"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert "No space left" in ran.stderr


@linux_only
@pytest.mark.parametrize("words", ["copy raider --to out.toml", "export game report --to out.html"])
def test_a_file_that_does_not_fit_leaves_no_part_behind(tmp_path, words):
    import resource

    new_save()
    ran = subprocess.run(
        [*PROGRAM, *words.split()],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert "File too large" in ran.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["saves"]
