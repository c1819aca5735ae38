"""Computer against computer, many times over. Nothing here touches a save."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from campaign.ai.captains import CAPTAINS, fight_out
from campaign.content.scenarios import Scenario
from campaign.core.dice import SeededDice
from campaign.core.errors import Malformed
from campaign.core.names import find
from campaign.rules.registry import rule_set

GAMES_WORTH_A_POOL = 8


class Game(NamedTuple):
    winner: int | None


@dataclass(frozen=True)
class Simulation:
    sides: tuple[str, ...]
    players: tuple[str, ...]
    games: Sequence[Game]

    @property
    def wins(self) -> Counter[int | None]:
        return Counter(game.winner for game in self.games)

    def margin(self, count: int) -> float:
        """Half the width of the 95% Wilson interval for this share of the games."""
        games, z = len(self.games), 1.96
        return z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)


def read_players(text: str) -> tuple[str, str]:
    names = [find(name.strip(), CAPTAINS, "computer player") for name in text.split(",")]
    if len(names) > 2:
        raise Malformed(f"There are two sides, but {len(names)} players.", "Give two, such as easy,random.")
    return names[0], names[-1]


def _play(scenario: Scenario, players: Sequence[str], seed: int, numbers: range) -> list[Game]:
    battle = rule_set(scenario.setup.rules).begin(scenario.setup)
    games = []
    for number in numbers:
        verdict = battle.verdict(fight_out(battle, players, SeededDice(seed, number), (seed, number)))
        assert verdict
        games.append(Game(verdict.winner))
    return games


def _batches(play: Callable[[range], list[Game]], games: int, jobs: int) -> Iterator[list[Game]]:
    size = max(1, min(200, games // (20 * jobs)))
    batches = [range(first, min(games, first + size)) for first in range(0, games, size)]
    if jobs == 1 or games < GAMES_WORTH_A_POOL:
        yield from map(play, batches)
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def simulate(
    content: Scenario,
    games: int,
    players: tuple[str, str],
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> Simulation:
    """Each game has its own seed, so the result does not depend on how many processes play."""
    played: list[Game] = []
    cores = os.cpu_count() or 1
    for batch in _batches(partial(_play, content, players, seed), games, min(jobs or cores, 2 * cores)):
        played += batch
        progress(len(played))
    return Simulation(tuple(side.name for side in content.setup.sides), players, played)
