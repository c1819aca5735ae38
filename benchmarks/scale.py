"""A usual campaign of 30 ships and 20 battles, against ten and a hundred times that."""

import asyncio
import statistics
from collections.abc import Iterator
from random import Random

from benchmarks.imports import bring_in, roster_file
from benchmarks.measuring import OURS, Result, interleaved, key_cost, new_save
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import roster
from campaign.tui.app import NavalApp

# What is pressed first, what is timed, and what puts things back.
KEYS = {
    "A key in the roster": (["3"], ["down", "up"], []),
    "An action (ending a turn)": ([], ["w"], ["u"]),
    "A ship's history": (["3"], ["enter"], ["escape"]),
}
ROUNDS = 3


def build(times: int) -> Session:
    """Every battle is fought out and kept. The first ship has been in one at every size, so her history is the same."""
    session, rng = new_save("open", f"times-{times}"), Random(1)
    bring_in(session, roster_file(30 * times))
    for number in range(20 * times):
        others = list(session.world.ships.values())[2:]
        fit = [[s.id for s in others if s.side == side and s.fate == "afloat"] for side in session.world.sides]
        pair = list(map(rng.choice, fit)) if number else ["ship-0", "ship-1"]
        battles.finish(session, battles.start(session, pair).id)
        for ship in [session.world.ships[key] for key in pair if number]:
            if ship.fate == "sunk":
                results.refloat(session, ship.id, 4)
            if session.world.ships[ship.id].damage:
                roster.dock(session, ship.id)
        turns.end_turn(session)
    turns.advance(session, 5, auto=False)
    return session


def run() -> Iterator[Result]:
    paths = {times: build(times).path for times in (1, 10, 100)}
    launches = dict(
        zip(paths, interleaved(*(([*OURS, str(path)], "Needs you") for path in paths.values())), strict=True)
    )
    costs = {}
    for name, (first, keys, between) in KEYS.items():
        rounds = [
            [
                asyncio.run(key_cost(NavalApp(Session(path)), keys, first, between, presses=17))
                for path in paths.values()
            ]
            for _ in range(ROUNDS)
        ]
        costs[name] = dict(zip(paths, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for times, most in ((10, 1.2), (100, 2)):
        yield Result(f"Opening, at {times} times", launches[times].seconds, launches[1].seconds, "s", most)
        for name, cost in costs.items():
            yield Result(f"{name}, at {times} times", cost[times], cost[1], "ms", most)
        yield Result(f"Memory, at {times} times", launches[times].megabytes, launches[1].megabytes, "MB", 1.5)
        sizes = (paths[size].stat().st_size / 1e6 for size in (times, 1))
        yield Result(f"File size, at {times} times", *sizes, "MB", times)
