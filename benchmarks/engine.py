"""The speed of the rules, on which the computer's strength depends."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.measuring import Result, seconds_for
from campaign.ai.battle_players import choose
from campaign.core.dice import SeededDice
from campaign.core.names import short_name
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup
from campaign.service.battle.simulation import simulate
from campaign.service.content import library
from campaign.service.menu.new_game import recast

THROW_AWAY_ENGINE = 1800
"""Random duels a second from a trial engine with no log, options or extras. It is a fixed figure, not rerun."""


def run() -> Iterator[Result]:
    duel, games = library().scenario("cherbourg"), 3000
    rate = games / seconds_for(lambda: simulate(duel, games, ("random", "random"), jobs=1))
    yield Result("Random duels on one core, against a trial engine", rate, THROW_AWAY_ENGINE, "a second", least=0.2)
    for title, setup in (("a duel", duel.setup), ("four against four", four_a_side())):
        for level, guide in (("normal", 0.2), ("hard", 1)):
            yield Result(f"A move by `{level}` in {title}, against the guide", thinking(setup, level), guide, "s")


def four_a_side() -> AnySetup:
    content = library()
    designs = {short_name(design.name): design for design in content.catalogue}
    fleets = ("Kearsarge Monitor Tuscarora Hatteras", "Alabama Virginia Florida Georgia")
    return recast(content.scenario("mirror"), [[designs[name] for name in fleet.split()] for fleet in fleets]).setup


def thinking(setup: AnySetup, level: str) -> float:
    """The median of a battle's first sixteen searches, or as many as it has."""
    battle, times = rule_set(setup.rules).begin(setup), []
    position = battle.opening()
    while (decision := battle.decision(position)) and len(times) < 16:
        started = time.perf_counter()
        choice = choose(level, battle, position, (1,), len(times))
        times += [time.perf_counter() - started] * decision.weighty
        position = battle.play(position, choice, SeededDice(1))
    return statistics.median(times)
