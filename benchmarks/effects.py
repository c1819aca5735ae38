"""What each effect of a card is really worth. `python -m benchmarks.effects CAMPAIGN [GAMES]`

In each game some effects befall a side again and again. The difference that this makes to the final margin, for each
time, is set beside what its admiral thought. A thousand games give a figure to about half a point.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from campaign.ai.cards import rates_in
from campaign.play.turn_loop import run_on
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.theatre.model.definition.deck import Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.view import view_for
from campaign.theatre.turn.deck.registry import EFFECTS
from campaign.theatre.turn.deck.terms import Case

IN_GAMES = 0.3
TRIED = {
    "3 in funds": (Term("funds", (), (3,)), 0.35),
    "a turn's delay": (Term("delay", (), (1,)), 0.6),
    "3 coal lost": (Term("coal", (), (-3,)), 0.4),
    "2 hull lost": (Term("hull", (), (-2,)), 0.25),
    "a wounded funnel": (Term("wound", ("funnel",)), 0.25),
    "a trait": (Term("trait", ("stubborn",)), 0.15),
    "sure word of the enemy": (Term("report", ("true",)), 0.6),
    "the enemy hears the truth": (Term("enemy_hears", ("the truth",)), 0.6),
}
"""Each with the share of turns in which it befalls."""


class Outcome(NamedTuple):
    leads: dict[str, int]
    tried: set[tuple[str, str]]
    times: Counter[tuple[str, str]]
    thought: dict[tuple[str, str], float]


def _befall(draft: Draft, side: str, term: Term, rng: Random) -> float | None:
    """What the admiral makes of it, if it can happen."""
    view = view_for(draft.world, side)
    ships = [ship for squadron in view.squadrons.values() for ship in squadron if ship.role == "warship"]
    if not ships or not (effect := EFFECTS[term.kind]).is_possible(case := Case(view, rng.choice(ships)), term):
        return None
    worth = effect.worth(case, term, rates_in(case))
    effect.act(draft, case, term, "a trial")
    return worth


def play(name: str, seed: int) -> Outcome:
    draft, rng = new_game.found(library().load(name), new_game.NewGameOptions(seed=seed)), Random(seed)
    sides = list(draft.world.sides)
    tried = [(side, effect) for side in sides for effect in TRIED if rng.random() < IN_GAMES]
    times, thought = Counter[tuple[str, str]](), dict.fromkeys(tried, 0.0)
    while draft.world.turn_state.phase != "over":
        for side, effect in tried:
            term, share = TRIED[effect]
            if rng.random() < share and (worth := _befall(draft, side, term, rng)) is not None:
                times[side, effect] += 1
                thought[side, effect] += worth
        run_on(draft, auto=True, levels=dict.fromkeys(sides, "normal"))
    first, second = (score_of(view_for(draft.world, UMPIRE), side).total for side in sides)
    return Outcome({sides[0]: first - second, sides[1]: second - first}, set(tried), times, thought)


def main() -> None:
    name, games = sys.argv[1], int(next(iter(sys.argv[2:]), 1000))
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(partial(play, name), range(games), chunksize=4))
    print("| Side | Effect | Worth | The admiral thinks |\n|---|---|---|---|")
    for side, effect in sorted({key for game in played for key in game.times}):
        with_it, without = ([game for game in played if ((side, effect) in game.tried) == has] for has in (True, False))
        leads, others = ([game.leads[side] for game in some] for some in (with_it, without))
        times = statistics.fmean(game.times[side, effect] for game in with_it)
        worth = (statistics.fmean(leads) - statistics.fmean(others)) / times
        margin = 1.96 * statistics.pstdev(leads + others) * (1 / len(leads) + 1 / len(others)) ** 0.5 / times
        thought = statistics.fmean(game.thought[side, effect] for game in with_it) / times
        print(f"| {side} | {effect} | {worth:+.1f} ±{margin:.1f} | {thought:+.1f} |")


if __name__ == "__main__":
    main()
