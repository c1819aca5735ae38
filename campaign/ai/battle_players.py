"""The computer's choices in a battle, under any rule set."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from campaign.ai.search import search
from campaign.core.dice import Dice, LazyGenerator
from campaign.rules.battle import Battle, ChoiceT, PositionT

BattlePlayer = Callable[[Battle[PositionT, ChoiceT], PositionT, Random], ChoiceT]

EFFORTS = {"normal": 400, "hard": 2000}


def _at_random(battle: Battle[PositionT, ChoiceT], position: PositionT, rng: Random) -> ChoiceT:
    options = battle.options(position)
    return options[0] if len(options) == 1 else rng.choice(options)


def _hardest(battle: Battle[PositionT, ChoiceT], position: PositionT, rng: Random) -> ChoiceT:
    calculated = battle.calculated_choice(position)
    return search(battle, position, rng, EFFORTS["hard"]) if calculated is None else calculated


BATTLE_PLAYERS: dict[str, BattlePlayer[Any, Any]] = {
    "random": _at_random,
    "idle": lambda battle, position, rng: battle.options(position)[0],
    "easy": lambda battle, position, rng: battle.quick_choice(position, rng),
    "normal": partial(search, effort=EFFORTS["normal"]),
    "hard": _hardest,
}
LEVELS = {
    "easy": "Looks one move ahead.",
    "normal": "Tries a 3 x 3 move hundreds of times, and sees a fleet one turn on.",
    "hard": "Works a 3 x 3 duel out up to five turns on, and sees a fleet two turns on.",
    "random": "Moves at random.",
    "idle": "Lies still, and fires at whatever it can.",
}
DEFAULT_LEVEL = "normal"
QUICK_LEVEL = "easy"


def choose(
    level: str, battle: Battle[PositionT, ChoiceT], position: PositionT, key: Sequence[object], step: int
) -> ChoiceT:
    """Each decision has a generator of its own, which tells nothing of the dice to come."""
    player: BattlePlayer[PositionT, ChoiceT] = BATTLE_PLAYERS[level]
    return player(battle, position, LazyGenerator(*key, "captain", step))


def positions(
    battle: Battle[PositionT, ChoiceT],
    levels: Sequence[str],
    dice: Dice,
    key: Sequence[object],
    start: PositionT | None = None,
) -> Iterator[PositionT]:
    """Each position of a battle between two computer players, from the first, with no log kept."""
    position, step = battle.opening() if start is None else start, 0
    yield position
    while decision := battle.decision(position):
        step += 1
        position = battle.play(position, choose(levels[decision.side], battle, position, key, step), dice)
        yield position


def fight_out(
    battle: Battle[PositionT, ChoiceT],
    levels: Sequence[str],
    dice: Dice,
    key: Sequence[object],
    start: PositionT | None = None,
) -> PositionT:
    """The last of those."""
    return deque(positions(battle, levels, dice, key, start), maxlen=1)[0]
