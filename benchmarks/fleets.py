"""Fleet actions: the cost of a key, against one in a 3 x 3 battle, and the time that the commander takes."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.engine import a_hard_move
from benchmarks.keys import in_progress
from benchmarks.measuring import PlainFigure, Result, key_cost, new_save
from campaign.content.scenarios import Scenario
from campaign.content.ships import Design
from campaign.play.fights import Fight
from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.tui.app import NavalApp

STEERING = ["left", "right", "right", "left"]
ROUNDS = 3
TURNS_TIMED = 6


def even_fight(name: str, ships: int) -> Scenario:
    """Two like fleets, of the first side's ships taken over and over."""
    scenario = library().scenario(name)
    own = [Design(ship.name, "", ship.card) for ship in scenario.setup.ships if ship.side == 0]
    fleet = [own[number % len(own)] for number in range(ships)]
    return new_game.recast(scenario, [fleet, fleet])


def _save(scenario: Scenario, name: str) -> Session:
    return new_game.create(folders.path_for(name), scenario, new_game.NewGameOptions(scenario.side_names[0], "easy", 1))


def commanders_turns(scenario: Scenario, level: str = "easy") -> list[float]:
    """The CPU time of each side's orders, dice and log, in each of the first turns."""
    world = new_game.found(scenario, new_game.NewGameOptions(level=level, seed=1)).world
    fight, seconds = Fight.of(world, world.engagements[1]), defaultdict[tuple[int, int], float](float)
    while (decision := fight.decision) and decision.turn <= TURNS_TIMED:
        started = time.process_time()
        if (decision.turn, decision.side) not in seconds:
            # As in the app, it starts with nothing worked out.
            fight = Fight.of(world, world.engagements[1], fight.steps)
        fight = fight.after(fight.computer_choice(level), fight.dice())
        seconds[decision.turn, decision.side] += time.process_time() - started
    return list(seconds.values())


def a_usual_turn(scenario: Scenario) -> float:
    return statistics.median(commanders_turns(scenario))


def looking_ahead() -> Iterator[Result]:
    duel = a_hard_move()
    for name in ("jutland-half", "lissa", "elli", "goeben"):
        fight = even_fight(name, 12)
        title = f"The dearest `hard` turn of 12 ships in `{fight.setup.rules}`, against a `hard` move in a duel"
        yield Result(title, max(commanders_turns(fight, "hard")), duel, "s", 3)


def run() -> Iterator[Result | PlainFigure]:
    cases = {
        "3 x 3": (in_progress(new_save("cherbourg", "duel", play="Union", level="easy")), STEERING),
        "Steering among 52 ships": (in_progress(new_save("jutland", "a", play="Britain"), 3), STEERING),
        "Changing target among 52": (
            in_progress(new_save("jutland", "b", play="Britain"), 3, "fire"),
            ["right", "down"],
        ),
        "Steering on hexes, 12 a side": (in_progress(_save(even_fight("elli", 12), "c")), STEERING),
        "Steering with damage cards, 12 a side": (in_progress(_save(even_fight("goeben", 12), "d")), STEERING),
        "Marking a card, 12 a side": (in_progress(_save(even_fight("goeben", 12), "e"), 2, "mark"), ["right"]),
    }
    rounds = [[asyncio.run(key_cost(NavalApp(save), keys)) for save, keys in cases.values()] for _ in range(ROUNDS)]
    costs = dict(zip(cases, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    duel = costs.pop("3 x 3")
    yield from (Result(f"{name}, against a 3 x 3 key", cost, duel, "ms", 2) for name, cost in costs.items())
    for name in ("jutland", "lissa"):
        yield PlainFigure(f"The computer's turn in `{name}`", a_usual_turn(library().scenario(name)), "s")
    twice, once = (a_usual_turn(even_fight("jutland", ships)) for ships in (52, 26))
    yield Result("The computer's turn with 104 ships, against 52", twice, once, "s", 4.5)
    yield from looking_ahead()
