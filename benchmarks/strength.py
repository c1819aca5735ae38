"""How well the computer plays, in the mirror duel. `python -m benchmarks.strength [GAMES [PLAYER,OPPONENT ...]]`"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from typing import Any

from campaign.ai.battle_players import BATTLE_PLAYERS, fight_out
from campaign.core.dice import SeededDice
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.model.board import ZONES, range_between
from campaign.rules.games.ironclad.moves.movement import manoeuvres
from campaign.service.content import library

SEED = "measured"
TARGETS = {
    ("easy", "random"): 0.75,
    ("normal", "easy"): 0.58,
    ("hard", "easy"): 0.78,
    ("hard", "normal"): 0.57,
    **{(level, trick): 0.5 for level in ("easy", "normal", "hard") for trick in ("idle", "hider", "rammer")},
}


def hider(battle: Any, position: Any, rng: Random) -> Any:
    """Goes into a zone whenever she may, and otherwise keeps as far off as she can."""
    return _keen_on(battle, position, rng, lambda move, gap: (move.place in ZONES, gap))


def rammer(battle: Any, position: Any, rng: Random) -> Any:
    """Rams whenever she can, and otherwise closes."""
    return _keen_on(battle, position, rng, lambda move, gap: (move.ram is not None, move.place not in ZONES, -gap))


def _keen_on(battle: IroncladBattle, position: Any, rng: Random, liking: Any) -> Any:
    if position.phase != "move":
        return battle.quick_choice(position, rng)
    index = position.waiting[0]
    enemy, moves = position.ships[1 - index].place, manoeuvres(battle.scene, position, index)
    moves = [move for move in moves if not move.leave] or list(moves)
    rng.shuffle(moves)
    return max(
        moves, key=lambda m: liking(m, 0 if {m.place, enemy} & set(ZONES) else range_between(m.place, enemy))
    ).choice


@cache
def _mirror() -> IroncladBattle:
    """One for each process, so that what `hard` has worked out in one game serves in the next."""
    return IroncladBattle(library().scenario("mirror").setup)


def score(pair: tuple[str, str], game: int) -> float:
    """The first player's, who takes each end in turn. A draw counts half."""
    BATTLE_PLAYERS.update(hider=hider, rammer=rammer)
    battle, end = _mirror(), game % 2
    last = fight_out(battle, pair[:: -1 if end else 1], SeededDice(SEED, game), (SEED, game))
    return 0.5 if last.winner is None else float(last.winner == end)


def main() -> None:
    games, pairs = int(next(iter(sys.argv[1:]), 200)), sys.argv[2:]
    print("| Player | Against | Games | Score | Target |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for pair, target in TARGETS.items():
            if not pairs or ",".join(pair) in pairs:
                scores = list(pool.map(partial(score, pair), range(games), chunksize=2))
                mean, margin = statistics.fmean(scores), 1.96 * statistics.stdev(scores) / games**0.5
                missed = ": **missed**" * (mean < target)
                print(f"| {' | '.join(pair)} | {games} | {mean:.2f} ± {margin:.2f} | {target}{missed} |", flush=True)


if __name__ == "__main__":
    main()
