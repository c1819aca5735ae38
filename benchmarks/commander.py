"""How well the commander plays an even fleet action against random orders. `python -m benchmarks.commander [GAMES]`"""

import sys

from benchmarks.fleets import even_fight
from campaign.service.battle.simulation import simulate

SEED = 1916
"""Not one that he was tuned on."""
FIGHTS = {"jutland-half": 8, "heligoland": 6, "lissa": 8, "elli": 8, "goeben": 4}
TARGET = 0.85


def main() -> None:
    games = int(next(iter(sys.argv[1:]), 100))
    print("| Rules | Ships a side, from | As the first side | As the second | Target |\n|---|---|---|---|---|")
    for name, ships in FIGHTS.items():
        fight, scores = even_fight(name, ships), []
        for side, players in enumerate((("easy", "random"), ("random", "easy"))):
            wins = simulate(fight, games, players, SEED).wins
            scores.append((wins[side] + wins[None] / 2) / games)
        figures, missed = " | ".join(f"{score:.2f}" for score in scores), ": **missed**" * (min(scores) < TARGET)
        print(f"| `{fight.setup.rules}` | {ships}, `{name}` | {figures} | {TARGET}{missed} |", flush=True)


if __name__ == "__main__":
    main()
