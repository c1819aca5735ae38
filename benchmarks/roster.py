"""Keys in a roster of 2,000 ships with 40 tracks each, against 30 such ships."""

import asyncio
import gc
import re
import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.imports import bring_in
from benchmarks.measuring import Result
from campaign.service import folders
from campaign.service.content import load
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.tui.app import NavalApp

FEW, MANY, TRACKS = 30, 2000, 40
ROUNDS = 5
MOST = 1.5
SYLLABLES = ("ra", "ne", "vo", "li", "da", "mu", "ter", "son", "ga", "por")

TOP = ["home", "down", "down"]


class Trial(NamedTuple):
    first: Sequence[str]
    timed: Sequence[str]
    then_shown: str
    """So that the keys are known to have done their job."""
    last: Sequence[str] = ()


TRIALS = {
    "Opening the Ships tab": Trial([], ["3"], "F filter"),
    "Moving in the roster": Trial([], ["down"] * 14, "Squadron 1", TOP),
    "Marking a ship": Trial([], ["space"] * 10, "10 marked", ["escape", *TOP]),
    "Marking all that are shown": Trial([], ["A"] * 5, "0 marked", ["escape"]),
    "Showing more columns": Trial([], ["right"] * 3, "Track20", ["left"] * 4),
    "Opening the filter": Trial([], ["F"], "What you can type"),
    "A letter of a filter by words": Trial([], [*"north", "space", *"damaged"], "north damaged", ["escape"]),
    "A letter of a filter on a track": Trial(["F"], [*"track17<30"], "Track17 Track18", ["escape"]),
    "Sorting by a track": Trial(["S", *"track23"], ["enter"], "by Track23"),
    "Turning that round": Trial(["S"], ["enter"], "by Track23 ▼"),
    "Sorting by name": Trial(["S", *"ship"], ["enter"], "by Ship"),
    "Sorting by state": Trial(["S", *"state"], ["enter"], "by State"),
}


def build(ships: int) -> Path:
    """No two cards are alike, and a third of the ships are damaged."""
    rng, path = Random(1), folders.path_for(f"ships-{ships}")
    rows = [["Side", "Fleet", "Ship", "Class", "Hull", *(f"Track{n}" for n in range(1, TRACKS)), "Hull left"]]
    for number in range(ships):
        name = "".join(rng.choices(SYLLABLES, k=3)).title()
        hull, *tracks = (rng.randint(10, 60) for _ in range(TRACKS))
        known_as = [("North", "South")[number % 2], f"Squadron {number // 20}", f"{name} {number}", "Cruiser"]
        rows.append([*known_as, *map(str, [hull, *tracks, hull - 5 * (number % 3 == 0)])])
    # Without her, the last letter of "north dama" would take a row off the screen among 2,000 ships and none among 30.
    rows[3][2] = "Damuvo 2"
    sheet = path.with_suffix(".csv")
    session = new_game.create(path, load("open", "own"), new_game.NewGameOptions(seed=1))
    sheet.write_text("\n".join(map(",".join, rows)))
    bring_in(session, sheet)
    assert len(session.world.ships) == ships
    assert len(session.world.rules.parts(next(iter(session.world.ships.values())).card)) == TRACKS
    return path


async def costs(path: Path) -> dict[str, list[float]]:
    """The CPU time of each key, in milliseconds."""
    found = {}
    async with NavalApp(Session(path)).run_test(size=(80, 24)) as pilot:

        async def cost_of(keys: Sequence[str]) -> list[float]:
            spent = []
            for key in keys:
                started = time.process_time()
                await pilot.press(key)
                await pilot.pause()
                spent.append(1000 * (time.process_time() - started))
            return spent

        await pilot.pause(0.3)
        for name, trial in TRIALS.items():
            await pilot.press(*trial.first)
            await pilot.pause()
            gc.collect()
            found[name] = await cost_of(trial.timed)
            shown = "".join(re.findall("<text[^>]*>([^<]*)", pilot.app.export_screenshot())).replace("&#160;", "")
            assert trial.then_shown.replace(" ", "") in shown, f"{name}: {trial.then_shown!r} is not on the screen"
            await pilot.press(*trial.last)
    return found


def run() -> Iterator[Result]:
    paths = build(MANY), build(FEW)
    rounds = [[asyncio.run(costs(path)) for path in paths] for _ in range(ROUNDS)]
    for name in rounds[0][0]:
        # Each key's median over the rounds. Then their mean, so that work that is done only once counts.
        many, few = (
            list(map(statistics.median, zip(*(one[n][name] for one in rounds), strict=True))) for n in range(2)
        )
        yield Result(f"{name}, 2,000 ships against 30", statistics.mean(many), statistics.mean(few), "ms", MOST)
        if "letter" in name:
            worst = max(zip(many, few, strict=True), key=lambda pair: pair[0] - pair[1])
            yield Result("The letter of it that the ships slow most", *worst, "ms", MOST)
