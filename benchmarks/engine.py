"""The speed of the rules, on which the computer's strength depends."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.measuring import PlainFigure, Result
from benchmarks.release import RELEASE, ROOT, run_under, seconds_a_game, the_release
from campaign.ai.battle_players import choose
from campaign.core.dice import SeededDice
from campaign.core.names import short_name
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup
from campaign.service.content import library
from campaign.service.menu.new_game import recast

DUELS, ROUNDS = 3000, 5
HARD_MOVES = """
import time
from campaign.ai.{module} import choose
from campaign.core.dice import SeededDice
from campaign.rules.registry import rule_set
from campaign.service.content import library
setup, times = library().scenario("mirror").setup, []
for game in range(2):
    battle = rule_set(setup.rules).begin(setup)
    position, step = battle.opening(), 0
    while decision := battle.decision(position):
        battle = rule_set(setup.rules).begin(setup)
        level, started, step = "hard" if decision.side else "easy", time.process_time(), step + 1
        choice = choose(level, battle, position, (game,), step)
        times += [time.process_time() - started] * (decision.weighty and level == "hard")
        position = battle.play(position, choice, SeededDice(game))
print(sum(times) / len(times))
"""
"""The mean of two games. As in the app, each move starts with nothing worked out."""


def a_hard_move() -> float:
    """The CPU time of a move in a duel, which is the yardstick for the computer's other work."""
    return run_under(ROOT, HARD_MOVES.format(module="battle_players"))


def run() -> Iterator[Result | PlainFigure]:
    with the_release() as release:
        ours, released = seconds_a_game(release, "mirror", "random", DUELS, ROUNDS)
        yield Result(
            f"Random duels on one core, against release {RELEASE}", 1 / ours, 1 / released, "a second", least=1.5
        )
        ours = a_hard_move()
        released = run_under(release, HARD_MOVES.format(module="captains"))
        yield Result(f"A move by `hard` in a duel, against release {RELEASE}", ours, released, "s", 1)
    yield PlainFigure("A move by `normal` in a duel", thinking(library().scenario("cherbourg").setup, "normal"), "s")
    for level in ("normal", "hard"):
        yield PlainFigure(f"A move by `{level}` in four against four", thinking(four_a_side(), level), "s")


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
