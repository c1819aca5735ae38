"""Is it a good game, and does damage matter? `python -m benchmarks.good_game [NAME ...] [--parts PART ...]`

The plain admiral is `normal`, and `easy` captains fight the battles. Every comparison plays the same seeds again.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing import Pool

from benchmarks.balance import GAMES
from benchmarks.campaign_games import Played, Trial
from benchmarks.tricks import FAULTS, TRICKS
from campaign.content.campaign.file import Campaign
from campaign.core.dice import generator
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.view import view_for
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS

SEED = 3141
"""Nothing has been tuned on it."""
LONG_BATTLE = 12
RARELY_BOUGHT = 0.05
SEEN_ENOUGH = 10
"""The times that a card must have been answered before its choices are judged."""
MOST_FOR_A_TRICK, MOST_FOR_A_FAULT, LEAST_FOR_HARD = 8, -10, 15
WHO_NEGLECTS = ("confederacy", "britain")
PUT_RIGHT = ("patched", "mended", "made up", "prize gun")

Row = tuple[str, str, str]


def _wins(games: Sequence[Played], side: str) -> str:
    return f"{statistics.fmean(game.winner == side for game in games):.0%}"


def plain(trial: Trial) -> Iterator[Row]:
    games, mean = trial.usual, statistics.fmean
    for side, name in trial.sides.items():
        points = mean(game.totals[side] for game in games)
        yield f"{name} wins", f"{_wins(games, side)}, scoring {points:.0f}", "40-60%"
    if free := [(game.free_until, game.ended) for game in games if game.free_until is not None]:
        half = mean(until >= min(ended, trial.rules.turns // 2) for until, ended in free)
        end = mean(until == ended for until, ended in free)
        yield "Alabama is free at half-time; at the end", f"{half:.0%}; {end:.0%}", "at least 65%; 30-60%"
    overtaken = mean(game.leader not in (None, game.winner) for game in games)
    early = mean(game.ended < trial.rules.turns for game in games)
    yield "The leader at two thirds does not win; it ends early", f"{overtaken:.0%}; {early:.0%}", ""
    shots = statistics.median(game.shots for game in games)
    yield "Engagements with a shot fired, median", f"{shots:g}", "6-14 in raider, 8-18 in madasahatta"
    long = [turns > LONG_BATTLE for game in games for turns in game.battle_turns]
    yield f"Battles that pass {LONG_BATTLE} turns", f"{mean(long or [0]):.1%} of {len(long)}", "under 8%"
    yield "Choices on cards that are never taken, or always", _dull_choices(trial), "under a tenth"
    yield f"Purchases made in under {RARELY_BOUGHT:.0%} of games", _rare_purchases(trial), "none"


def _dull_choices(trial: Trial) -> str:
    cards = trial.rules.deck.cards if trial.rules.deck else ()
    taken = Counter(choice for game in trial.usual for choice in game.choices)
    dealt = Counter(card for card, _ in taken.elements())
    judged = [(n, c) for n, card in enumerate(cards) if dealt[n] >= SEEN_ENOUGH for c in range(len(card.choices))]
    dull = [f"{cards[n].title}, {c + 1}" for n, c in judged if taken[n, c] in (0, dealt[n])]
    return f"{len(dull)} of the {len(judged)} on cards dealt {SEEN_ENOUGH} times or more: {'; '.join(dull)}"


def _rare_purchases(trial: Trial) -> str:
    if not trial.rules.funds:
        return "nothing is for sale"
    view = view_for(new_game.found(trial.campaign, new_game.NewGameOptions(seed=0)).world, UMPIRE)
    kinds = PURCHASE_KINDS.values()
    wares = {(ware.kind, ware.item) for kind in kinds for side in trial.sides for ware in kind.wares(view, side)}
    bought = Counter(ware for game in trial.usual for ware in game.bought)
    rare = [" ".join(ware).strip() for ware in sorted(wares) if bought[ware] < RARELY_BOUGHT * len(trial.seeds)]
    return ", ".join(rare) or "none"


def damage(trial: Trial) -> Iterator[Row]:
    counts = sum((game.damage for game in trial.usual), Counter[str]())

    def share(part: str, *whole: str) -> str:
        total = sum(counts[key] for key in whole)
        return f"{counts[part] / total:.1%} of {total}" if total else "none"

    yield "Enter a battle with damage, a wound or a scar", share("entered hurt", "entered"), "at least 40%, and 30%"
    yield "End afloat after two battles, with a wound or a scar", share("marked", "veterans"), "at least half"
    for way in ("patched", "mended"):
        yield f"Wounds put right: {way}", share(way, *PUT_RIGHT), "at least a fifth"
    for side in [side for side in trial.sides if side in WHO_NEGLECTS]:
        yield _habit(trial, side, "never-mend", MOST_FOR_A_FAULT)


def _habit(trial: Trial, side: str, habit: str, most: int) -> Row:
    gain = trial.gain(trial.player("normal", (side, habit)), trial.usual, side, most)
    return f"{trial.sides[side]} gains by {habit}", str(gain), f"at most {most:+}"


def faults(trial: Trial) -> Iterator[Row]:
    return (_habit(trial, side, habit, MOST_FOR_A_FAULT) for side in trial.sides for habit in FAULTS)


def tricks(trial: Trial) -> Iterator[Row]:
    for side in trial.sides:
        possible = (h for h in TRICKS if trial.rules.scores[side].prize or not h.startswith("hide"))
        for habit in [h for h in possible if trial.rules.convoys or "convoy" not in h]:
            yield _habit(trial, side, habit, MOST_FOR_A_TRICK)


def levels(trial: Trial) -> Iterator[Row]:
    easy = trial.mapper(trial.player("easy"), trial.seeds)
    for side, name in trial.sides.items():
        gain = trial.gain(trial.player("easy", None, **{side: "hard"}), easy, side, LEAST_FOR_HARD)
        yield f"{name} gains by `hard` against `easy`", f"{gain}, from {_wins(easy, side)}", "at least +15"
        seeds = trial.seeds[: len(trial.seeds) // 4 or 1] if trial.stops_early else trial.seeds
        games = trial.mapper(trial.player("random", None, **{side: "easy"}), seeds)
        yield f"{name}'s `easy` beats random orders", f"{_wins(games, side)} ({len(games)} games)", "at least 85%"


PARTS = {part.__name__: part for part in (plain, damage, levels, faults, tricks)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["raider", "madasahatta"])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--stop-early", action="store_true", help="End a comparison once its verdict is beyond doubt.")
    parser.add_argument("--jobs", type=int, help="How many processes play. One for each core, unless given.")
    asked = parser.parse_args()
    seeds = [generator(asked.seed, number).getrandbits(48) for number in range(asked.games)]
    print(f"| Campaign | Measure, over {asked.games} games | Result | Target |\n|---|---|---|---|")
    with Pool(asked.jobs) as pool:
        for name in asked.names:
            campaign = library().load(name)
            if not isinstance(campaign, Campaign) or not campaign.sides:
                parser.error(f"{name} is not a campaign with a chart")
            trial = Trial(campaign, seeds, pool.map, asked.stop_early)
            for row in (row for part in asked.parts for row in PARTS[part](trial)):
                print(f"| `{name}` | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
