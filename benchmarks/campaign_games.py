"""Playing a campaign, computer against computer, and keeping what the tables of balance ask about it."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from benchmarks.tricks import HABITS, Departure
from campaign.content.campaign.file import Campaign
from campaign.core.ledger import HULL
from campaign.play.turn_loop import run_on
from campaign.service.menu import new_game
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import WoundEvent
from campaign.theatre.model.records import UMPIRE, BattleStep, DatedEvent, Engagement
from campaign.theatre.model.standing import score
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.turn.purchases.base import Purchase

FLAGSHIP = "alabama"
BATCH = 40
BEYOND_DOUBT = 3
"""Standard errors."""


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
    damage: Counter[str]
    leader: str | None
    """After two thirds of the turns."""


class Bookkeeper(Departure):
    def __init__(self) -> None:
        self.wares: set[tuple[str, str]] = set()

    def has_bought(self, purchase: Purchase) -> None:
        self.wares.add((purchase.kind, purchase.item))


def play(campaign: Campaign, levels: Mapping[str, str], habit: tuple[str, str] | None, seed: int) -> Played:
    """`habit` names a side, and the way in which it departs from its admiral's advice."""
    draft, book, damage = new_game.found(campaign, new_game.NewGameOptions(seed=seed)), Bookkeeper(), Counter[str]()
    habits: dict[str, Departure] = dict.fromkeys(levels, book)
    if habit:
        habits[habit[0]] = HABITS[habit[1]]()
    free_until = 0 if FLAGSHIP in draft.world.ships else None
    leader = None
    while (before := draft.world).turn_state.phase != "over":
        scarred = {ship.id for ship in before.ships.values() if ship.scars}
        for side, its_habits in habits.items():
            its_habits.before_the_turn(draft, side)
        run_on(draft, auto=True, levels=levels, habits=habits)
        damage += _entering_battle(draft, before.state.engagements, scarred)
        if before.turn == before.chart_rules.turns * 2 // 3:
            leader = score.leader(view_for(draft.world, UMPIRE))
        if (ship := draft.world.ships.get(FLAGSHIP)) and (ship.fate, ship.side) == ("afloat", ship.first_side):
            free_until = before.turn
    view, steps = view_for(draft.world, UMPIRE), [step for step in draft.written if isinstance(step, BattleStep)]
    events = (news.event for news in draft.written if isinstance(news, DatedEvent))
    return Played(
        winner=score.leader(view),
        totals={side: score.score_of(view, side).total for side in view.sides},
        free_until=free_until,
        ended=view.turn,
        shots=len({step.engagement for step in steps if any(event.kind == "fire" for event in step.events)}),
        battle_turns=list({step.engagement: step.position.turn for step in steps}.values()),
        choices=[(one.card, one.choice) for state in view.side_states.values() for one in state.hand.played],
        bought=book.wares,
        damage=damage + _veterans(draft.world) + Counter(e.kind for e in events if isinstance(e, WoundEvent)),
        leader=leader,
    )


def _entering_battle(draft: Draft, fought_before: int, scarred: set[str]) -> Counter[str]:
    """The craft that a mission is fought over are not counted, and are gone by now."""
    warships, counts = {ship.id for ship in draft.world.ships.values() if ship.role == "warship"}, Counter[str]()
    for number in range(fought_before + 1, draft.world.state.engagements + 1):
        battle, _ = draft.changed[Engagement, number]
        assert isinstance(battle, Engagement)
        for ship in [ship for ship in battle.setup.ships if ship.id in warships]:
            counts.update({"entered": 1, "entered hurt": bool(ship.damage or ship.id in scarred)})
    return counts


def _veterans(world: World) -> Counter[str]:
    ships = [s for s in world.ships.values() if (s.role, s.fate) == ("warship", "afloat") and s.battles >= 2]
    return Counter(veterans=len(ships), marked=sum(bool(s.scars or s.damage.keys() - {HULL}) for s in ships))


class Gain(NamedTuple):
    """In wins in 100, seed by seed."""

    mean: float
    error: float
    games: int

    @classmethod
    def of(cls, games: Sequence[Played], baseline: Sequence[Played], side: str) -> "Gain":
        gains = [100 * ((one.winner == side) - (two.winner == side)) for one, two in zip(games, baseline, strict=False)]
        return cls(statistics.fmean(gains), statistics.pstdev(gains) / math.sqrt(len(gains)), len(gains))

    def __str__(self) -> str:
        """With its 95% margin."""
        return f"{self.mean:+.0f} ±{1.96 * self.error:.0f} ({self.games} games)"


Mapper = Callable[[Callable[[int], Played], Sequence[int]], list[Played]]


class Trial:
    """One campaign, on one list of seeds."""

    def __init__(self, campaign: Campaign, seeds: Sequence[int], mapper: Mapper, stops_early: bool) -> None:
        assert campaign.definition.chart_rules
        self.campaign, self.rules, self.seeds, self.mapper = campaign, campaign.definition.chart_rules, seeds, mapper
        self.sides, self.stops_early = {side.id: side.name for side in campaign.sides}, stops_early

    def player(self, level: str, habit: tuple[str, str] | None = None, **others: str) -> Callable[[int], Played]:
        return partial(play, self.campaign, dict.fromkeys(self.sides, level) | others, habit)

    @cached_property
    def usual(self) -> list[Played]:
        return self.mapper(self.player("normal"), self.seeds)

    def gain(self, player: Callable[[int], Played], baseline: Sequence[Played], side: str, target: float) -> Gain:
        """It may stop once there is no doubt on which side of the target the gain lies."""
        games: list[Played] = []
        for start in range(0, len(self.seeds), BATCH):
            games += self.mapper(player, self.seeds[start : start + BATCH])
            gain = Gain.of(games, baseline, side)
            if self.stops_early and abs(gain.mean - target) > BEYOND_DOUBT * gain.error:
                break
        return gain
