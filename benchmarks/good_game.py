"""Is it a good game? `python -m benchmarks.good_game [NAME ...] [--games N] [--seed N] [--parts PART ...]`

The plain admiral is `normal`, and `easy` captains fight the battles. Every comparison plays the same seeds again.
"""

import argparse
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from multiprocessing import Pool
from typing import NamedTuple

from benchmarks.balance import GAMES, SEED
from benchmarks.tricks import FAULTS, TRICKS
from campaign.ai.habits import Habits
from campaign.content.campaign.file import Campaign
from campaign.core.dice import generator
from campaign.play.turn_loop import run_on
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.theatre.model import score
from campaign.theatre.model.records import UMPIRE, BattleStep
from campaign.theatre.model.view import view_for
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS

FLAGSHIP = "alabama"
LONG_BATTLE = 12
RARELY_BOUGHT = 0.05
SEEN_ENOUGH = 10
"""The times that a card must have been answered before its choices are judged."""
PARTS = ("plain", "tricks", "faults", "levels")


class Played(NamedTuple):
    winner: str | None
    totals: Mapping[str, int]
    free_until: int | None
    """The last turn that the flagship ended afloat under her own flag, if the campaign has her."""
    ended: int
    shots: int
    battle_turns: list[int]
    choices: list[tuple[int, int]]
    bought: set[tuple[str, str]]


@dataclass
class Bookkeeper(Habits):
    wares: set[tuple[str, str]] = field(default_factory=set)

    def has_bought(self, purchase: Purchase) -> None:
        self.wares.add((purchase.kind, purchase.item))


def play(campaign: Campaign, levels: Mapping[str, str], habit: tuple[str, str] | None, seed: int) -> Played:
    draft, book = new_game.found(campaign, new_game.NewGameOptions(seed=seed)), Bookkeeper()
    habits: dict[str, Habits] = dict.fromkeys(levels, book)
    if habit:
        habits[habit[0]] = (TRICKS | FAULTS)[habit[1]]()
    free_until = 0 if FLAGSHIP in draft.world.ships else None
    while draft.world.turn_state.phase != "over":
        turn = draft.world.turn
        run_on(draft, auto=True, levels=levels, habits=habits)
        if (ship := draft.world.ships.get(FLAGSHIP)) and (ship.fate, ship.side) == ("afloat", ship.first_side):
            free_until = turn
    view, steps = view_for(draft.world, UMPIRE), [step for step in draft.written if isinstance(step, BattleStep)]
    return Played(
        winner=score.leader(view),
        totals={side: score.score_of(view, side).total for side in view.sides},
        free_until=free_until,
        ended=view.turn,
        shots=len({step.engagement for step in steps if any(event.kind == "fire" for event in step.events)}),
        battle_turns=list({step.engagement: step.position.turn for step in steps}.values()),
        choices=[(one.card, one.choice) for state in view.side_states.values() for one in state.hand.played],
        bought=book.wares,
    )


Row = tuple[str, str, str]
Mapper = Callable[[Callable[[int], Played], Sequence[int]], list[Played]]


def _gain(games: Sequence[Played], baseline: Sequence[Played], side: str) -> str:
    """In wins in 100, with the 95% margin of the difference, seed by seed."""
    gains = [100 * ((one.winner == side) - (two.winner == side)) for one, two in zip(games, baseline, strict=True)]
    return f"{statistics.fmean(gains):+.0f} ±{1.96 * statistics.pstdev(gains) / math.sqrt(len(gains)):.0f}"


def _wins(games: Sequence[Played], side: str) -> str:
    return f"{statistics.fmean(game.winner == side for game in games):.0%}"


class Trial:
    def __init__(self, campaign: Campaign, seeds: Sequence[int], mapper: Mapper, habits: Sequence[str]) -> None:
        assert campaign.definition.chart_rules
        self.campaign, self.rules, self.seeds, self.mapper = campaign, campaign.definition.chart_rules, seeds, mapper
        self.sides, self.habits = {side.id: side.name for side in campaign.sides}, habits

    def games(self, level: str = "normal", habit: tuple[str, str] | None = None, **others: str) -> list[Played]:
        return self.mapper(partial(play, self.campaign, dict.fromkeys(self.sides, level) | others, habit), self.seeds)

    @cached_property
    def usual(self) -> list[Played]:
        return self.games()

    def plain(self) -> Iterator[Row]:
        games, mean = self.usual, statistics.fmean
        for side, name in self.sides.items():
            points = mean(game.totals[side] for game in games)
            yield f"{name} wins", f"{_wins(games, side)}, scoring {points:.0f}", "40-60%"
        if free := [(game.free_until, game.ended) for game in games if game.free_until is not None]:
            half = mean(until >= min(ended, self.rules.turns // 2) for until, ended in free)
            end = mean(until == ended for until, ended in free)
            yield "Alabama is free at half-time; at the end", f"{half:.0%}; {end:.0%}", "at least 65%; 30-60%"
        shots = statistics.median(game.shots for game in games)
        yield "Engagements with a shot fired, median", f"{shots:g}", "6-14 in raider, 8-18 in madasahatta"
        long = [turns > LONG_BATTLE for game in games for turns in game.battle_turns]
        yield f"Battles that pass {LONG_BATTLE} turns", f"{mean(long or [0]):.1%} of {len(long)}", "under 8%"
        yield "Choices on cards that are never taken, or always", self._dull_choices(), "under a tenth"
        yield f"Purchases made in under {RARELY_BOUGHT:.0%} of games", self._rare_purchases(), "none"

    def _dull_choices(self) -> str:
        taken = Counter(choice for game in self.usual for choice in game.choices)
        dealt = Counter(card for card, _ in taken.elements())
        cards = enumerate(self.rules.deck.cards if self.rules.deck else ())
        judged = [(n, c) for n, card in cards if dealt[n] >= SEEN_ENOUGH for c in range(len(card.choices))]
        dull = sum(taken[card, choice] in (0, dealt[card]) for card, choice in judged)
        return f"{dull} of the {len(judged)} on cards dealt {SEEN_ENOUGH} times or more"

    def _rare_purchases(self) -> str:
        if not self.rules.funds:
            return "nothing is for sale"
        view = view_for(new_game.found(self.campaign, new_game.NewGameOptions(seed=0)).world, UMPIRE)
        kinds = PURCHASE_KINDS.values()
        wares = {(ware.kind, ware.item) for kind in kinds for side in self.sides for ware in kind.wares(view, side)}
        bought = Counter(ware for game in self.usual for ware in game.bought)
        rare = [" ".join(ware).strip() for ware in sorted(wares) if bought[ware] < RARELY_BOUGHT * len(self.seeds)]
        return ", ".join(rare) or "none"

    def _habits(self, names: Sequence[str], target: str) -> Iterator[Row]:
        for side, name in self.sides.items():
            for habit in [h for h in names if h in self.habits]:
                if habit.startswith("hide") and not self.rules.scores[side].prize:
                    continue
                yield f"{name} gains by {habit}", _gain(self.games(habit=(side, habit)), self.usual, side), target

    def tricks(self) -> Iterator[Row]:
        return self._habits(list(TRICKS), "at most +8")

    def faults(self) -> Iterator[Row]:
        return self._habits(list(FAULTS), "-10 or less")

    def levels(self) -> Iterator[Row]:
        easy = self.games("easy")
        for side, name in self.sides.items():
            gain = _gain(self.games("easy", None, **{side: "hard"}), easy, side)
            yield f"{name} gains by `hard` against `easy`", f"{gain}, from {_wins(easy, side)}", "at least +15"
            against_random = _wins(self.games("random", None, **{side: "easy"}), side)
            yield f"{name}'s `easy` beats random orders", against_random, "at least 85%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["raider", "madasahatta"])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--habits", nargs="+", choices=[*TRICKS, *FAULTS], default=[*TRICKS, *FAULTS])
    parser.add_argument("--jobs", type=int, help="How many processes play. One for each core, unless given.")
    asked = parser.parse_args()
    seeds = [generator(asked.seed, number).getrandbits(48) for number in range(asked.games)]
    print(f"| Campaign | Measure, over {asked.games} games | Result | Target |\n|---|---|---|---|")
    with Pool(asked.jobs) as pool:
        for name in asked.names:
            campaign = library().load(name)
            if not isinstance(campaign, Campaign) or not campaign.sides:
                parser.error(f"{name} is not a campaign with a chart")
            trial = Trial(campaign, seeds, pool.map, asked.habits)
            for row in (row for part in asked.parts for row in getattr(trial, part)()):
                print(f"| `{name}` | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
