"""The speed of the rules, on which the computer's strength depends."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.measuring import PlainFigure, seconds_for
from campaign.ai.battle_players import choose
from campaign.core.dice import SeededDice
from campaign.core.names import short_name
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup
from campaign.service.battle.simulation import simulate
from campaign.service.content import library
from campaign.service.menu.new_game import recast


def run() -> Iterator[PlainFigure]:
    duel, games = library().scenario("cherbourg"), 3000
    rate = games / seconds_for(lambda: simulate(duel, games, ("random", "random"), jobs=1))
    yield PlainFigure("Random duels on one core", rate, "a second")
    for title, setup in (("a duel", duel.setup), ("four against four", four_a_side())):
        for level in ("normal", "hard"):
            yield PlainFigure(f"A move by `{level}` in {title}", thinking(setup, level), "s")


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
        started = time.process_time()
        choice = choose(level, battle, position, (1,), len(times))
        if decision.weighty:
            times.append(time.process_time() - started)
        position = battle.play(position, choice, SeededDice(1))
    return statistics.median(times)
