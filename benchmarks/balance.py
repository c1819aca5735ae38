"""Are the campaigns and scenarios good games? `python -m benchmarks.balance [NAME ...]`"""

import sys

from campaign.content.campaign.file import Campaign
from campaign.service.battle.simulation import simulate
from campaign.service.content import library

GAMES = 200
SEED = 2718
"""Not one that the numbers were tuned on."""
NAMES = (
    "raider",
    "raider-short",
    "madasahatta",
    "emden",
    "arkansas",
    "rams",
    "madasahatta-bar",
    "tanganyika",
    "yellow-sea",
    "shannon-chesapeake",
    "jutland",
    "jutland-half",
    "lissa",
    "heligoland",
    "elli",
    "goeben",
    "squadrons",
    "otranto",
    "sweep",
    "bombardment",
)


def main() -> None:
    for name in sys.argv[1:] or NAMES:
        content = library().load(name)
        result = simulate(content, GAMES, ("easy", "easy"), SEED)
        measures = {f"{side} wins": result.wins[number] / GAMES for number, side in enumerate(result.sides)}
        if isinstance(content, Campaign):
            measures |= result.campaign_measures
        print(name, ", ".join(f"{measure} {value:.3g}" for measure, value in measures.items()), flush=True)


if __name__ == "__main__":
    main()
