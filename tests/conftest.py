import gc
import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from campaign.cli import main
from tests.own_copies import put_in_their_place

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Every app is a large graph of cycles, and each collection of them would walk all the modules too."""
    gc.freeze()
    gc.set_threshold(50_000)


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
