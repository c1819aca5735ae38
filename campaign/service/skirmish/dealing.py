"""Dealing a skirmish. It depends on the seed and on our own data, and in a run on what has gone before."""

import math
import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice
from random import Random
from typing import NamedTuple

from campaign.content.scenarios import Scenario
from campaign.content.skirmishes import Era, deck
from campaign.core.dice import SeededDice, generator
from campaign.core.errors import Malformed
from campaign.rules.ruleset import AnySetup
from campaign.service.skirmish.evening import Field
from campaign.service.skirmish.musters import Muster
from campaign.service.skirmish.plots import RULES, Entrant, Plot, pick, shuffled, why_it_is_fair
from campaign.service.skirmish.runs import NAME, label, source_for
from campaign.theatre.model.records import CampaignDefinition
from campaign.theatre.model.world import World

INVENTED = "The meeting is invented."
SIZES = (1, 1, 1, 2, 2, 2, 3, 3, 4)
"""How many warships a side is dealt, each as likely as it is frequent here."""
FRESH_SEEDS = 100_000
"""Few enough that one can be read out to a friend."""
MATCHES = 16
PLOTS = 4
NEAR_ENOUGH = 0.45
"""A plot whose best match falls further short than this gives way to the next."""


class Run(NamedTuple):
    """What a fight after the first is dealt for."""

    world: World
    era: Era
    number: int
    side: int
    squadron: Sequence[Entrant]


@dataclass(frozen=True)
class Skirmish:
    seed: int
    number: int
    """Its place in a run, from 1."""
    side: int
    """The player's, unless they choose the other."""
    plot: Plot
    setup: AnySetup
    date: date
    place: str
    captains: dict[str, str]

    @property
    def title(self) -> str:
        return f"{label(self.seed, self.number)}{self.plot.title}"

    @property
    def side_name(self) -> str:
        return self.setup.sides[self.side].name

    def briefing(self, side: int) -> str:
        # Only a run's first fight is dealt at evens.
        fairness = why_it_is_fair(self.setup) if self.number == 1 else ""
        return self.plot.briefing(self.setup, side, fairness)

    def scenario(self, side: int | None) -> Scenario:
        """Briefed for one side or, with none, for two people."""
        briefing = self.briefing(self.side if side is None else side)
        reader = f"To {self.side_name}: " if side is None else ""
        setup, source = self.setup, source_for(self.plot.era.name)
        definition = CampaignDefinition(
            self.title, source, setup.rules, setup.edition, setup.options, f"{reader}{briefing} {INVENTED}"
        )
        return Scenario(definition, self.date, self.place, setup, self.captains)


def read_seed(text: str) -> int:
    """As it is typed, or as it is copied from a title."""
    if not (digits := re.fullmatch(r"(?:seed\s*)?#?(-?\d{1,18}):?", text.strip().casefold())):
        raise Malformed(f"{text.strip()[:30]!r} is not a seed.", "Type a whole number, such as 1862.")
    return int(digits[1])


def chance_in(number: int) -> float:
    """What the player's side is dealt: evens at first, and a twentieth less each time, down to one in five."""
    return max(0.2, 0.5 - 0.05 * (number - 1))


def deal(seed: int | None = None, run: Run | None = None) -> Skirmish:
    seed = secrets.randbelow(FRESH_SEEDS) if seed is None else seed
    number = run.number if run else 1
    rng = generator(NAME, seed, number)
    era = run.era if run else pick(rng, deck().eras)
    side = run.side if run else pick(rng, (0, 1))
    musters = [Muster(era, each, run.world if run else None) for each in (0, 1)]
    wanted = math.log(chance_in(number) / (1 - chance_in(number)))
    spared = [ship.id for ship in run.squadron] if run else []

    tried: list[tuple[float, Plot, Field]] = []
    for plot in _plots(rng, era, side, run):
        field = Field(_matches(rng, plot, musters, run), side, plot.lean(side), spared)
        tried.append((field.shortfall(wanted), plot, field))
        shortfall, plot, field = min(tried, key=lambda attempt: attempt[0])
        if shortfall <= NEAR_ENOUGH or (len(tried) >= PLOTS and shortfall < math.inf):
            break

    day = run.world.state.date + timedelta(pick(rng, range(3, 10))) if run else _day_in(rng, era)
    place, captains = pick(rng, era.places), musters[0].captains | musters[1].captains
    return Skirmish(seed, number, side, plot, field.nearest(wanted, rng), day, place, captains)


def _day_in(rng: Random, era: Era) -> date:
    return era.from_date + timedelta(pick(rng, range(150)))


def _plots(rng: Random, era: Era, side: int, run: Run | None) -> Iterator[Plot]:
    """In a run, only those with a place for each of the player's ships."""
    aims = [aim for aim in deck().aims for _ in range(aim.share)]
    while True:
        plot = Plot.dealt(rng, era, pick(rng, aims))
        if not run or len(run.squadron) <= len(plot.role(side).starts):
            yield plot


def _matches(rng: Random, plot: Plot, musters: Sequence[Muster], run: Run | None) -> list[AnySetup]:
    """Different ways to man the plot. One side's numbers are held, or the choice would always fall on small fights."""
    held = run.side if run else 1 - plot.first_role
    sizes = [[size for size in SIZES if size <= len(plot.role(side).starts)] for side in (0, 1)]
    sizes[held] = [pick(rng, sizes[held])]
    charges = musters[plot.first_role].charges.get(plot.role(plot.first_role).quarry or "")
    charge = pick(rng, charges) if charges else None

    def setups() -> Iterator[AnySetup]:
        seen = []
        for _ in range(3 * MATCHES):
            squadrons = [shuffled(rng, musters[side].warships)[: pick(rng, sizes[side])] for side in (0, 1)]
            if run:
                squadrons[run.side] = list(run.squadron)
            if squadrons not in seen:
                seen.append(squadrons)
                yield plot.set_up(squadrons, charge)

    return list(islice(filter(_opens_with_a_shot, setups()), MATCHES))


def _opens_with_a_shot(setup: AnySetup) -> bool:
    battle = RULES.begin(setup)
    opening = battle.opening()
    decision = battle.decision(battle.play(opening, battle.options(opening)[0], SeededDice()))
    return decision is not None and decision.kind == "fire"
