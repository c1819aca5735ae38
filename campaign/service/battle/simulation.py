"""Computer against computer, many times over. Nothing here touches a save."""

import math
import multiprocessing
import os
import signal
import statistics
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import IMapIterator, Pool
from typing import NamedTuple

from campaign.ai.battle_players import BATTLE_PLAYERS, fight_out
from campaign.content.campaign.file import Campaign
from campaign.content.scenarios import Scenario
from campaign.core.dice import SeededDice, generator
from campaign.core.errors import Illegal, Malformed
from campaign.core.ledger import HULL
from campaign.core.names import find
from campaign.play.turn_loop import run_on
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnyBattle, AnySetup, battle_rules
from campaign.service.menu import new_game
from campaign.theatre.model.records import UMPIRE, BattleStep, Engagement
from campaign.theatre.model.standing import score
from campaign.theatre.model.view import view_for
from campaign.theatre.turn import arrivals

GAMES_WORTH_A_POOL = 8
MOST_PROCESSES = 61
"""All that Windows allows a pool."""
Z = 1.96
"""Standard errors in a 95% margin."""


class Game(NamedTuple):
    winner: int | None
    ships: tuple[tuple[int, bool], ...] = ()
    """In a battle: each ship's hull lost, and whether she was sunk or taken."""
    engagements: int = 0
    """In a campaign: those in which a shot was fired."""
    carried_damage: bool = False
    """In a campaign: a ship entered a battle with damage from an earlier one."""
    early_rout: bool = False
    """In a campaign: before half-time a side had no warship left, or to come."""


class Prospect(NamedTuple):
    name: str
    side: int
    hull: int
    lost: float
    """The mean, followed by its 95% margin."""
    margin: float
    beaten: int
    """The games in which she was sunk or taken."""


@dataclass(frozen=True)
class Simulation:
    sides: tuple[str, ...]
    players: tuple[str, ...]
    games: Sequence[Game]
    setup: AnySetup | None = None

    @property
    def prospects(self) -> list[Prospect]:
        found = []
        for index, ship in enumerate(self.setup.ships if self.setup else ()):
            assert self.setup
            lost, beaten = zip(*(game.ships[index] for game in self.games), strict=True)
            margin = Z * statistics.pstdev(lost) / math.sqrt(len(lost))
            hull = rule_set(self.setup.rules).hull(ship.card, ship.damage)
            found.append(
                Prospect(self.setup.full_name(index), ship.side, hull, statistics.fmean(lost), margin, sum(beaten))
            )
        return found

    @property
    def wins(self) -> Counter[int | None]:
        return Counter(game.winner for game in self.games)

    @property
    def campaign_measures(self) -> dict[str, float]:
        return {
            "median_engagements": statistics.median(game.engagements for game in self.games),
            "carried_damage": statistics.fmean(game.carried_damage for game in self.games),
            "early_routs": statistics.fmean(game.early_rout for game in self.games),
        }

    def margin(self, count: int) -> float:
        """Half the width of the 95% Wilson interval for this share of the games."""
        games = len(self.games)
        return Z * math.sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)

    def bounds(self, count: int) -> tuple[float, float]:
        """The ends of that interval."""
        middle = (count + Z * Z / 2) / (len(self.games) + Z * Z)
        return max(0, middle - self.margin(count)), min(1, middle + self.margin(count))


def read_players(text: str, sides: int = 2) -> tuple[str, ...]:
    """One for each side, or one for all."""
    names = [find(name.strip(), BATTLE_PLAYERS, "computer player") for name in text.split(",")]
    if len(names) not in (1, sides):
        count = "two" if sides == 2 else sides
        raise Malformed(f"There are {count} sides, but {len(names)} players.", f"Give {count}, or one for all.")
    return tuple(names * (sides // len(names)))


def game_ending(battle: AnyBattle, end: object) -> Game:
    verdict, pairs = battle.verdict(end), zip(battle.setup.ships, battle.standings(end), strict=True)
    assert verdict
    ships = tuple((now.damage.get(HULL, 0) - ship.damage.get(HULL, 0), now.fate != "afloat") for ship, now in pairs)
    return Game(verdict.winner, ships)


def _battles(setup: AnySetup, players: Sequence[str], seed: int, numbers: range) -> list[Game]:
    battle = battle_rules(rule_set(setup.rules)).begin(setup)
    return [game_ending(battle, fight_out(battle, players, SeededDice(seed, n), (seed, n))) for n in numbers]


def _campaigns(campaign: Campaign, players: Sequence[str], seed: int, numbers: range) -> list[Game]:
    return [_campaign(campaign, players, generator(seed, number).getrandbits(48)) for number in numbers]


def _campaign(campaign: Campaign, players: Sequence[str], seed: int) -> Game:
    draft = new_game.found(campaign, new_game.NewGameOptions(seed=seed))
    sides, early_rout = list(draft.world.sides), False
    while draft.world.turn_state.phase != "over":
        run_on(draft, auto=True, levels=dict(zip(sides, players, strict=True)))
        if draft.world.state.turn <= draft.world.chart_rules.turns / 2:
            early_rout |= any(arrivals.is_spent(draft.world, side) for side in sides)
    steps = [step for step in draft.written if isinstance(step, BattleStep)]
    shots = {step.engagement for step in steps if any(event.kind == "fire" for event in step.events)}
    winner = score.leader(view_for(draft.world, UMPIRE))
    battles = [record for record, _ in draft.changed.values() if isinstance(record, Engagement)]
    return Game(sides.index(winner) if winner else None, (), len(shots), _carries_damage(battles), early_rout)


def _carries_damage(battles: Sequence[Engagement]) -> bool:
    """Whether a ship began a battle still short of a part that her last one had damaged. Forts are left out."""
    hurt: dict[str, set[str]] = {}
    for battle in battles:
        for ship, end in zip(battle.setup.ships, battle.standings, strict=True):
            if not ship.fort and hurt.get(ship.id, set()) & set(ship.damage):
                return True
            hurt[ship.id] = {part for part, lost in end.damage.items() if lost > ship.damage.get(part, 0)}
    return False


def _batches(play: Callable[[range], list[Game]], games: int, jobs: int) -> Generator[list[Game], None, None]:
    size = max(1, min(200, games // (20 * jobs)))
    batches = [range(first, min(games, first + size)) for first in range(0, games, size)]
    if jobs == 1 or games < GAMES_WORTH_A_POOL:
        yield from map(play, batches)
        return
    # Ctrl-C is left to this process. Leaving the block ends the workers, even in the middle of a batch.
    with Pool(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        results = pool.imap(play, batches)
        for _ in batches:
            yield _next_of(results)


def _next_of(results: "IMapIterator[list[Game]]") -> list[Game]:
    while True:
        # On Windows, Ctrl-C cannot break into a wait that has no time limit.
        with suppress(multiprocessing.TimeoutError):
            return results.next(timeout=0.2)


def simulate(
    content: Scenario | Campaign,
    games: int,
    players: tuple[str, ...],
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> Simulation:
    """Each game has its own seed, so the result does not depend on how many processes play."""
    battle_rules(rule_set(content.definition.rules))
    if isinstance(content, Scenario):
        play = partial(_battles, content.setup, players, seed)
    elif content.sides:
        play = partial(_campaigns, content, players, seed)
    else:
        raise Illegal(f"{content.definition.title} has no sides and no victory, so there is nothing to simulate.")
    played: list[Game] = []
    cores = os.cpu_count() or 1
    with closing(_batches(play, games, min(jobs or cores, 2 * cores, MOST_PROCESSES))) as batches:
        for batch in batches:
            played += batch
            progress(len(played))
    return Simulation(content.side_names, players, played, content.setup if isinstance(content, Scenario) else None)
