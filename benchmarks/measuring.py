"""What the benchmarks share."""

import compileall
import os
import select
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from textual.app import App

import campaign
from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.session import Session

BARE = [str(Path(__file__).with_name("bare.py"))]
OURS = ["-m", "campaign"]
LAUNCHES = 9


class Result(NamedTuple):
    name: str
    ours: float
    baseline: float
    unit: str
    most: float | None = None
    least: float | None = None

    def row(self) -> str:
        ratio = self.ours / self.baseline
        target = f"at most {self.most}" if self.most else f"at least {self.least}" if self.least else ""
        missed = ratio > (self.most or ratio) or ratio < (self.least or ratio)
        figures = " | ".join(
            f"{value:.{3 if value < 1000 else 6}g} {self.unit}" for value in (self.ours, self.baseline)
        )
        return f"| {self.name} | {figures} | {ratio:.2f} | {target}{': **missed**' * missed} |"


class PlainFigure(NamedTuple):
    """One with nothing to be set against in the same run, so it says as much of the machine as of us."""

    name: str
    ours: float
    unit: str

    def row(self) -> str:
        return f"| {self.name} | {self.ours:.3g} {self.unit} | | | |"


def new_save(source: str, name: str, **options: Any) -> Session:
    return new_game.create(
        folders.path_for(name), library().load(source), new_game.NewGameOptions(**{"seed": 1, **options})
    )


class Launch(NamedTuple):
    seconds: float
    megabytes: float


def launch(arguments: Sequence[str], text: str) -> Launch:
    """Start Python in an 80 x 24 terminal, time it until `text` is painted, and take its memory a moment later."""
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    started = time.perf_counter()
    program = subprocess.Popen([sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs)
    try:
        painted = b""
        while text.encode() not in painted:
            if not select.select([ours], [], [], 30)[0]:
                raise TimeoutError(f"{text!r} never appeared")
            painted += os.read(ours, 65536)
        seconds = time.perf_counter() - started
        time.sleep(0.3)
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(program.pid)])
        return Launch(seconds, int(kilobytes) / 1024)
    finally:
        program.kill()
        program.wait()
        os.close(ours)
        os.close(theirs)


def interleaved(*programs: tuple[Sequence[str], str]) -> list[Launch]:
    """The median launch of each, taken in turn so that all meet the same noise. The first round warms the caches."""
    # An install compiles the package, as it has the libraries, but a checkout may not have been.
    compileall.compile_dir(Path(campaign.__file__).parent, quiet=1)
    rounds = [[launch(*program) for program in programs] for _ in range(LAUNCHES + 1)][1:]
    return [Launch(*map(statistics.median, zip(*tries, strict=True))) for tries in zip(*rounds, strict=True)]


async def key_cost(
    app: App[None], keys: Sequence[str], first: Sequence[str] = (), between: Sequence[str] = (), presses: int = 50
) -> float:
    """The median CPU time of a key, in milliseconds. Pilot's own waiting is why this is not wall time."""
    costs = []
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause(0.3)
        await pilot.press(*first)
        for number in range(presses):
            started = time.process_time()
            await pilot.press(keys[number % len(keys)])
            await pilot.pause()
            costs.append(time.process_time() - started)
            await pilot.press(*between)
    return 1000 * statistics.median(costs)


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
