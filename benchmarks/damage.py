"""Does damage matter? `python -m benchmarks.damage [NAME ...] [--games N] [--seed N]`

Computer against computer, warships only. Each seed is played again, with one side never patching or mending.
"""

import argparse
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from benchmarks.balance import GAMES, SEED
from campaign.content.campaign.file import Campaign
from campaign.core.dice import generator
from campaign.core.ledger import HULL
from campaign.play.turn_loop import run_on
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.theatre.model import score
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import CaptainEvent, Chase, WoundEvent
from campaign.theatre.model.records import UMPIRE, BattleStep, DatedEvent, Engagement
from campaign.theatre.model.view import view_for
from campaign.theatre.roster.mending import set_standing_order

SIDE_ON_TRIAL = {"raider": "confederacy", "raider-short": "confederacy", "madasahatta": "britain"}
Habit = Callable[[Draft, str], None]
"""What a side does at the start of each turn, before its admiral is asked."""


class Played(NamedTuple):
    winner: str | None
    counts: Counter[str]


def as_advised(draft: Draft, side: str) -> None: ...


def neglecting_wounds(draft: Draft, side: str) -> None:
    for ship in [ship for ship in draft.world.ships.values() if ship.side == side]:
        set_standing_order(draft, ship.id, "never")


def play(campaign: Campaign, seed: int, side: str, habit: Habit = as_advised) -> Played:
    draft, counts = new_game.found(campaign, new_game.NewGameOptions(seed=seed)), Counter[str]()
    while (before := draft.world).turn_state.phase != "over":
        scarred, fought = {ship.id for ship in before.ships.values() if ship.scars}, before.state.engagements
        habit(draft, side)
        run_on(draft, auto=True, levels=dict.fromkeys(before.sides, "easy"))
        # The craft that a mission is fought over are gone once it ends.
        warships = {ship.id for ship in draft.world.ships.values() if ship.role == "warship"}
        for number in range(fought + 1, draft.world.state.engagements + 1):
            battle, _ = draft.changed[Engagement, number]
            assert isinstance(battle, Engagement)
            for ship in [ship for ship in battle.setup.ships if ship.id in warships]:
                counts.update(["entered", *(["entered hurt"] if ship.damage or ship.id in scarred else ())])
    for last in draft.world.ships.values():
        if (last.role, last.fate) == ("warship", "afloat") and last.battles >= 2:
            counts.update(["veterans", *(["marked"] if last.scars or last.damage.keys() - {HULL} else ())])
    steps = (step for step in draft.written if isinstance(step, BattleStep))
    counts["shots"] = len({step.engagement for step in steps if any(event.kind == "fire" for event in step.events)})
    for event in (news.event for news in draft.written if isinstance(news, DatedEvent)):
        if isinstance(event, Chase):
            counts.update(["chases", event.outcome])
        elif isinstance(event, WoundEvent | CaptainEvent):
            counts[event.kind] += 1
    return Played(score.leader(view_for(draft.world, UMPIRE)), counts)


def _share(counts: Counter[str], part: str, *whole: str) -> str:
    total = sum(counts[key] for key in whole)
    return f"{counts[part] / total:.0%} of {total}" if total else "none"


def _given_up(plain: Sequence[Played], other: Sequence[Played], side: str) -> str:
    """With the 95% margin of the difference, seed by seed."""
    lost = [100 * ((one.winner == side) - (two.winner == side)) for one, two in zip(plain, other, strict=True)]
    return f"{statistics.fmean(lost):.1f} in 100, ±{1.96 * statistics.pstdev(lost) / math.sqrt(len(lost)):.0f}"


def measure(name: str, games: int, seed: int) -> Iterator[tuple[str, str]]:
    campaign, side = library().load(name), SIDE_ON_TRIAL[name]
    assert isinstance(campaign, Campaign)
    seeds = [generator(seed, number).getrandbits(48) for number in range(games)]
    plain = [play(campaign, seed, side) for seed in seeds]
    counts, wins = sum((game.counts for game in plain), Counter[str]()), Counter(game.winner for game in plain)
    put_right = ("patched", "mended", "made up", "prize gun")
    yield from {
        "wins": ", ".join(f"{one.name} {wins[one.id] / games:.1%}" for one in campaign.sides),
        "engagements with a shot fired, median": str(statistics.median(game.counts["shots"] for game in plain)),
        "enter a battle with damage, a wound or a scar": _share(counts, "entered hurt", "entered"),
        "end afloat after two battles, with a wound or a scar": _share(counts, "marked", "veterans"),
        **{f"wounds put right: {way}": _share(counts, way, *put_right) for way in put_right},
        **{f"chases: {end}": _share(counts, end, "chases") for end in ("clear", "running fight", "caught")},
        "captains, a game": ", ".join(
            f"{k} {counts[k] / games:.1f}" for k in ("promoted", "wounded", "killed", "taken")
        ),
    }.items()
    neglected = [play(campaign, seed, side, neglecting_wounds) for seed in seeds]
    yield f"{side} gives up by neglect", _given_up(plain, neglected, side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["raider", "madasahatta"])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=SEED)
    asked = parser.parse_args()
    for name in asked.names:
        for label, figure in measure(name, asked.games, asked.seed):
            print(f"{name}: {label}: {figure}", flush=True)


if __name__ == "__main__":
    main()
