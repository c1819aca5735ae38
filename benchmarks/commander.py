"""How well the commander plays an even fleet action. `python -m benchmarks.commander [GAMES [PLAYER,OPPONENT ...]]`"""

import statistics
import sys

from benchmarks.fleets import even_fight
from campaign.service.battle.simulation import Z, simulate

SEED = 1916
"""Not one that he was tuned on."""
FIGHTS = {"jutland-half": 8, "goeben": 4, "heligoland": 6, "elli": 8, "lissa": 8}
TARGETS = {("easy", "random"): 0.85, ("normal", "easy"): 0.5, ("hard", "easy"): 0.6}


def scores(name: str, pair: tuple[str, str], games: int) -> list[float]:
    """The first player's, who takes each side for half of the games, with the same dice. A draw counts half."""
    fight = even_fight(name, FIGHTS[name])
    return [
        0.5 if game.winner is None else float(game.winner == side)
        for side, players in enumerate((pair, pair[::-1]))
        for game in simulate(fight, games // 2, players, SEED).games
    ]


def main() -> None:
    games, pairs = int(next(iter(sys.argv[1:]), 200)), sys.argv[2:]
    print("| Ships a side, from | Player | Against | Score | Target |\n|---|---|---|---|---|")
    for pair, target in TARGETS.items():
        for name in FIGHTS if not pairs or ",".join(pair) in pairs else ():
            played = scores(name, pair, games)
            mean, margin = statistics.fmean(played), Z * statistics.stdev(played) / len(played) ** 0.5
            figures = f"{mean:.2f} ± {margin:.2f} | {target}{': **missed**' * (mean < target)}"
            print(f"| {FIGHTS[name]}, `{name}` | {' | '.join(pair)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
