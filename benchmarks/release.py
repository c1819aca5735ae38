"""Simulation against the last release, which is taken from the repository's own history."""

import io
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from benchmarks.measuring import Result

RELEASE = "ea205da"
ROOT = Path(__file__).parent.parent
GAMES, ROUNDS = 15, 4
PROGRAM = """
import sys, time
from campaign.service.content import library
from {module} import simulate
name, level, games, seed = sys.argv[1:]
content = library().load(name)
started = time.process_time()
simulate(content, int(games), (level, level), seed=int(seed), jobs=1)
print((time.process_time() - started) / int(games))
"""


def run_under(root: Path, program: str, *arguments: object) -> float:
    """The figure that a program prints, with the code under that folder."""
    command = [sys.executable, "-c", program, *map(str, arguments)]
    path = os.pathsep.join([str(root), str(root / "data")])
    return float(subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONPATH": path}))


@contextmanager
def the_release() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
        ZipFile(io.BytesIO(archive)).extractall(folder)
        yield Path(folder)


def seconds_a_game(release: Path, name: str, level: str, games: int, rounds: int) -> tuple[float, float]:
    """Ours and the release's, in CPU time, taken in turn so that both meet the same noise."""
    versions = (ROOT, "campaign.service.battle.simulation"), (release, "campaign.service.simulation")
    times = [
        [run_under(root, PROGRAM.format(module=module), name, level, games, seed) for root, module in versions]
        for seed in range(rounds)
    ]
    ours, released = map(statistics.fmean, zip(*times, strict=True))
    return ours, released


def run() -> Iterator[Result]:
    with the_release() as release:
        ours, released = seconds_a_game(release, "raider", "easy", GAMES, ROUNDS)
    yield Result(f"A simulated raider game with `easy` admirals, against release {RELEASE}", ours, released, "s", 0.5)
