"""Thousands of random keys, clicks and resizes. Arguments: how many seeds (3), and the first of them (1)."""

import asyncio
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from tempfile import TemporaryDirectory

from campaign.tui.toolkit import shell
from tests.tui.monkey import STARTS, run_wild

EVENTS = 250


def trial(start: str, seed: int) -> set[str]:
    shell.HELD_KEY_GAP = shell.FIRST_REPEAT = 0
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(CAMPAIGN_SAVES=folder, CAMPAIGN_CONTENT=folder)
        try:
            return asyncio.run(run_wild(start, seed, EVENTS))
        except Exception as error:
            raise RuntimeError(f"from {start!r} with seed {seed}") from error


def main() -> None:
    count, first = map(int, [*sys.argv[1:], *["3", "1"][len(sys.argv) - 1 :]])
    runs = [(start, seed) for seed in range(first, first + count) for start in STARTS]
    with ProcessPoolExecutor() as pool:
        trials = [pool.submit(trial, *run) for run in runs]
    if failures := [error for done in trials if (error := done.exception())]:
        raise BaseExceptionGroup("The app crashed", failures)
    seen = sorted(set().union(*(done.result() for done in trials)) - {"NoneType", "Topic"})
    print(f"{len(runs) * EVENTS} events and no crash, on: {', '.join(seen)}")


if __name__ == "__main__":
    main()
