"""Whether skirmishes are fair and brisk. `python -m benchmarks.skirmishes [DEALS [GAMES]]`

`run` is the group of that name in `python -m benchmarks`, which times the dealing.
"""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.engine import a_hard_move
from benchmarks.measuring import Result
from campaign.ai.battle_players import fight_out
from campaign.core.dice import SeededDice
from campaign.service.skirmish.dealing import deal
from campaign.service.skirmish.plots import RULES

FIRST_SEED = 70_000
"""The dealer was tuned on seeds under 1,000."""
MOST_WINS, LEAST_FAIR = 0.7, 0.9
LONG_BATTLE, MOST_LONG = 12, 0.05
DEALS_TIMED = 20


class Trial(NamedTuple):
    aim: str
    wins: tuple[int, int]
    turns: list[int]

    @property
    def is_fair(self) -> bool:
        return 0 < max(self.wins) <= MOST_WINS * sum(self.wins)


def trial(games: int, seed: int) -> Trial:
    """The games have dice of their own, which the dealer's play-outs never saw."""
    skirmish = deal(seed)
    battle = RULES.begin(skirmish.setup)
    keys = [("trial", seed, game) for game in range(games)]
    ends = [fight_out(battle, ("easy", "easy"), SeededDice(*key), key) for key in keys]
    winners = [end.winner for end in ends]
    return Trial(skirmish.plot.aim.name, (winners.count(0), winners.count(1)), [end.turn for end in ends])


def row(name: str, trials: Sequence[Trial], judged: bool = False) -> str:
    turns = [turn for trial in trials for turn in trial.turns]
    fair = statistics.fmean(trial.is_fair for trial in trials)
    long = statistics.fmean(turn > LONG_BATTLE for turn in turns)
    drawn = 1 - sum(sum(trial.wins) for trial in trials) / len(turns)
    missed = [": **missed**" * (judged and miss) for miss in (fair < LEAST_FAIR, long >= MOST_LONG)]
    figures = f"{fair:.1%}{missed[0]} | {long:.1%}{missed[1]} | {statistics.fmean(turns):.1f} | {drawn:.0%}"
    return f"| {name} | {len(trials)} | {figures} |"


def run() -> Iterator[Result]:
    """CPU time. Each deal is of a new seed, so it meets ships that it has worked nothing out for."""
    deals = []
    for seed in range(FIRST_SEED, FIRST_SEED + DEALS_TIMED):
        started = time.process_time()
        deal(seed)
        deals.append(time.process_time() - started)
    hard_move = a_hard_move()
    yield Result("Dealing a skirmish, against a move by `hard` in a duel", statistics.median(deals), hard_move, "s", 1)
    yield Result(f"The slowest of {DEALS_TIMED} deals, against the same", max(deals), hard_move, "s")


def main() -> None:
    deals, games = (*map(int, sys.argv[1:]), *(200, 100)[len(sys.argv) - 1 :])
    with ProcessPoolExecutor() as pool:
        trials = list(pool.map(partial(trial, games), range(FIRST_SEED, FIRST_SEED + deals)))
    by_aim = defaultdict(list)
    for each in trials:
        by_aim[each.aim].append(each)
    print("| Aim | Deals | Fair | Past 12 turns | Mean turns | Drawn |\n|---|---|---|---|---|---|")
    print(*(row(aim, by_aim[aim]) for aim in sorted(by_aim)), row("All", trials, judged=True), sep="\n")
    print(f"| Target | | at least {LEAST_FAIR:.0%} | under {MOST_LONG:.0%} | | |")


if __name__ == "__main__":
    main()
