"""Fleet actions: the cost of a key, against one in a 3 x 3 battle, and the time that the commander takes."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.engine import thinking
from benchmarks.keys import in_progress
from benchmarks.measuring import PlainFigure, Result, key_cost, new_save, seconds_for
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
TURNS_TIMED = range(2, 7)


def even_fight(name: str, ships: int) -> Scenario:
    """Two like fleets, of the first side's ships taken over and over."""
    scenario = library().scenario(name)
    own = [Design(ship.name, "", ship.card) for ship in scenario.setup.ships if ship.side == 0]
    fleet = [own[number % len(own)] for number in range(ships)]
    return new_game.recast(scenario, [fleet, fleet])


def _save(scenario: Scenario, name: str) -> Session:
    return new_game.create(folders.path_for(name), scenario, new_game.NewGameOptions(scenario.side_names[0], "easy", 1))


def commanders_turn(scenario: Scenario, level: str = "easy") -> float:
    """The median of turns 2 to 6, when the fleets are engaged: both sides' orders, dice and log, halved."""
    world = new_game.found(scenario, new_game.NewGameOptions(level=level, seed=1)).world
    fight, seconds = Fight.of(world, world.engagements[1]), dict.fromkeys(TURNS_TIMED, 0.0)

    def step() -> None:
        nonlocal fight
        fight = fight.after(fight.computer_choice(level), fight.dice())

    while (decision := fight.decision) and decision.turn < TURNS_TIMED.stop:
        seconds[decision.turn] = seconds.get(decision.turn, 0) + seconds_for(step) / 2
    return statistics.median(seconds[turn] for turn in TURNS_TIMED)


def looking_ahead() -> Iterator[Result]:
    duel = thinking(library().scenario("cherbourg").setup, "hard")
    for name in ("jutland-half", "lissa", "elli", "goeben"):
        fight = even_fight(name, 12)
        title = f"A `hard` turn of 12 ships in `{fight.setup.rules}`, against a move in a duel"
        yield Result(title, commanders_turn(fight, "hard"), duel, "s", 3)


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
        yield PlainFigure(f"The computer's turn in `{name}`", commanders_turn(library().scenario(name)), "s")
    twice, once = (commanders_turn(even_fight("jutland", ships)) for ships in (52, 26))
    yield Result("The computer's turn with 104 ships, against 52", twice, once, "s", 4.5)
    yield from looking_ahead()
