"""The speed of the rules, on which the computer's strength depends."""

from collections.abc import Iterator

from benchmarks.measuring import Result, seconds_for
from campaign.service.content import library
from campaign.service.simulation import simulate

THROW_AWAY_ENGINE = 1800
"""Random duels a second from a trial engine with no log, options or extras. It is a fixed figure, not rerun."""


def run() -> Iterator[Result]:
    duel, games = library().scenario("cherbourg"), 3000
    rate = games / seconds_for(lambda: simulate(duel, games, ("random", "random"), jobs=1))
    yield Result("Random duels on one core, against a trial engine", rate, THROW_AWAY_ENGINE, "a second", least=0.2)
