import compileall
import gc
import json
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from textual.css.stylesheet import Stylesheet

import campaign
from campaign.cli import main
from tests.own_copies import put_in_their_place

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait for a disk, a timer or another program."""
    return (yield) + 1


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Where Python is told to keep no bytecode, every worker and every program that a test starts would compile it."""
    compileall.compile_dir(Path(campaign.__file__).parent, quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Importing makes no garbage. Later, every app is a large graph of cycles, which is best walked seldom."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(400_000)
        gc.enable()


@pytest.fixture(autouse=True, scope="session")
def parse_each_style_sheet_once():
    """Textual keeps what it has parsed only for the life of one app."""
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(sheet, *css, **options):
        if (key := (*css, *options.items(), *sheet._variables.items())) not in parsed:
            parsed[key] = parse(sheet, *css, **options)
        return parsed[key]

    with patch.object(Stylesheet, "_parse_rules", parse_once):
        yield


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Each test has a saves folder and a home of its own."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("CAMPAIGN_SAVES", str(folder))
    for variable in ("XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.setenv("CAMPAIGN_CONTENT", str(tmp_path / "content"))
    monkeypatch.chdir(tmp_path)
    # Pilot presses keys faster than a hand can.
    monkeypatch.setattr("campaign.tui.toolkit.shell.HELD_KEY_GAP", 0)
    monkeypatch.setattr("campaign.tui.toolkit.shell.FIRST_REPEAT", 0)
    # The driver has a frame painted when the app has settled, so the clock need not ask for them on the way.
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 1)
    # A test of the show turns it on.
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")
    return folder


@pytest.fixture(params=["ironclad", "own"])
def either_rules(request, monkeypatch):
    if request.param == "own":
        put_in_their_place(monkeypatch)
    return request.param


class Ran(NamedTuple):
    code: int
    out: str
    err: str


class CommandLine:
    def __init__(self, capsys):
        self._capsys = capsys

    def attempt(self, *words):
        try:
            main([str(word) for word in words])
            code = 0
        except SystemExit as stop:
            code = stop.code or 0
        return Ran(code, *self._capsys.readouterr())

    def __call__(self, *words):
        ran = self.attempt(*words)
        assert ran.code == 0, ran.err
        return ran.out

    def json(self, *words):
        return json.loads(self(*words, "--json"))

    def refused(self, *words):
        ran = self.attempt(*words)
        assert ran.code in (1, 2), ran
        assert not ran.out
        assert "Traceback" not in ran.err
        return ran.err


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)
