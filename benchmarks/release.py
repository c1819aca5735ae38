"""Simulation against the last release, which is taken from the repository's own history."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Result

RELEASE = "ea205da"
ROOT = Path(__file__).parent.parent
GAMES, ROUNDS = 15, 2
PROGRAM = """
import sys, time
from campaign.service.content import library
from {module} import simulate
raider, games = library().load("raider"), int(sys.argv[1])
started = time.process_time()
simulate(raider, games, ("easy", "easy"), seed=int(sys.argv[2]), jobs=1)
print((time.process_time() - started) / games)
"""


def seconds_a_game(root: Path, module: str, seed: int) -> float:
    """In CPU time, with the code under that folder."""
    command = [sys.executable, "-c", PROGRAM.format(module=module), str(GAMES), str(seed)]
    path = os.pathsep.join([str(root), str(root / "data")])
    return float(subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONPATH": path}))


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT))) as tar:
            tar.extractall(folder, filter="data")
        versions = (ROOT, "campaign.service.battle.simulation"), (Path(folder), "campaign.service.simulation")
        rounds = [[seconds_a_game(*version, seed) for version in versions] for seed in range(ROUNDS)]
    ours, released = map(statistics.fmean, zip(*rounds, strict=True))
    yield Result(f"A simulated raider game with `easy` admirals, against release {RELEASE}", ours, released, "s", 0.5)
