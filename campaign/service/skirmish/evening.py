"""Choosing, among possible fights, the one nearest to given odds.

A glance at guns and hulls ranks them. Play-outs between `easy` captains then measure how far the glance is out, and the
choice moves to suit. Odds are held as their logarithm, in which a lead simply adds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from campaign.core.dice import LooseDice
from campaign.core.ledger import HULL
from campaign.rules.ruleset import AnyBattle, AnySetup
from campaign.service.skirmish.plots import RULES

DECISIONS = 2400
"""The play-outs' whole allowance. It is a count and not a time, so that every machine deals alike."""
GAMES_BETWEEN_CHOICES = 4
LONG_BATTLE = 12

TWICE_AS_QUICK = 2.0
"""The lead of a side that looks like winning in half the time."""
DOUBT_OF_A_GLANCE = 1.0
"""The variance of a lead that has not been played out."""
SHARED_ERROR = 0.6
"""How much of one match's error is expected of the others, which have the same aim and waters."""

# What a blemish costs, beside the square of how far the odds are out.
COST_OF_WEAR = 0.05
COST_OF_OUR_WEAR = 0.12
COST_OF_A_SLOW_TURN = 0.4
COST_OF_A_HASTY_TURN = 0.25
COST_OF_LONG_BATTLES = 5.0
GOOD_LENGTH = (4.0, 5.5)
"""In turns of gunfire, at a glance. A shorter fight is settled by the first dice, and a longer one drags."""
MOST_WEAR = 6


@dataclass
class _Match:
    """Two squadrons, and what their play-outs have shown."""

    battle: AnyBattle
    error: float = 0.0
    """What to add to a glance at them."""
    doubt: float = DOUBT_OF_A_GLANCE
    games: int = 0
    long_games: int = 0

    def learn(self, lead: float, won: bool) -> None:
        """A Kalman filter's step: each game counts for less as the error becomes known."""
        chance = 1 / (1 + math.exp(-lead - self.error))
        self.doubt = 1 / (1 / self.doubt + chance * (1 - chance))
        self.error += self.doubt * (won - chance)


class _Fight(NamedTuple):
    """A match with some hull taken off one side."""

    match: _Match
    setup: AnySetup
    opening: Any
    lead: float
    blemish: float


class Field:
    """The fights to choose from, as one side sees them."""

    def __init__(self, setups: Sequence[AnySetup], side: int, lean: float, spared: Sequence[str] = ()) -> None:
        """The ships in `spared` keep the hull that they have."""
        self._side, self._lean = side, lean
        self._matches = [_Match(RULES.begin(setup)) for setup in setups]
        self._fights = [fight for match in self._matches for fight in self._versions(match, spared)]

    def _versions(self, match: _Match, spared: Sequence[str]) -> list[_Fight]:
        setup = match.battle.setup
        fights = [self._fight(match, setup, 0)]
        for side, cost in ((1 - self._side, COST_OF_WEAR), (self._side, COST_OF_OUR_WEAR)):
            fights += [self._fight(match, worn, cost * n) for n, worn in enumerate(_wear(setup, side, spared), 1)]
        return fights

    def _fight(self, match: _Match, setup: AnySetup, blemish: float) -> _Fight:
        # Lost hull is all in the position, so every version can share one battle and what it has worked out.
        opening = RULES.begin(setup).opening()
        ours, theirs = (match.battle.turns_to_win(opening, side) for side in (self._side, 1 - self._side))
        assert ours and theirs
        length, (shortest, longest) = min(ours, theirs), GOOD_LENGTH
        blemish += COST_OF_A_HASTY_TURN * max(0, shortest - length) + COST_OF_A_SLOW_TURN * max(0, length - longest)
        # Rounded, since a logarithm's last digit differs between machines, and must never settle a tie.
        lead = round(self._lean + TWICE_AS_QUICK * math.log2(theirs / ours), 6)
        return _Fight(match, setup, opening, lead, blemish)

    def shortfall(self, wanted: float) -> float:
        """What the best of them seems to cost, before any is played."""
        return min((_cost(fight, wanted) for fight in self._fights), default=math.inf)

    def nearest(self, wanted: float, rng: Random) -> AnySetup:
        spent = 0
        while True:
            # At first any match is worth a try. By the end, one that is untried is a risk.
            caution = min(1, spent / DECISIONS)
            fight = min(self._fights, key=lambda fight: _cost(fight, wanted) + caution * fight.match.doubt)
            if spent >= DECISIONS:
                return fight.setup
            spent += sum(self._play_out(fight, rng) for _ in range(GAMES_BETWEEN_CHOICES))
            tried = [match.error for match in self._matches if match.games]
            for match in self._matches:
                if not match.games:
                    match.error = SHARED_ERROR * math.fsum(tried) / len(tried)

    def _play_out(self, fight: _Fight, rng: Random) -> int:
        """Returns how many decisions it took."""
        match, position, dice, decisions = fight.match, fight.opening, LooseDice(rng), 0
        while not (verdict := match.battle.verdict(position)):
            position = match.battle.play(position, match.battle.quick_choice(position, rng), dice)
            decisions += 1
        match.games += 1
        match.long_games += match.battle.turn(position) > LONG_BATTLE
        if verdict.winner is not None:
            match.learn(fight.lead, verdict.winner == self._side)
        return decisions


def _cost(fight: _Fight, wanted: float) -> float:
    match = fight.match
    dragging = match.long_games / (match.games + 8)
    return (fight.lead + match.error - wanted) ** 2 + fight.blemish + COST_OF_LONG_BATTLES * dragging


def _wear(setup: AnySetup, side: int, spared: Sequence[str]) -> list[AnySetup]:
    """The set-up with one more point of hull gone each time, round the side's ships, up to a third of each."""
    ships, versions = list(setup.ships), []
    for depth in range(1, 5):
        for index, ship in enumerate(ships):
            lost = ship.damage.get(HULL, 0)
            if ship.side == side and ship.id not in spared and lost < depth <= RULES.hull(ship.card) // 3:
                ships[index] = replace(ship, damage={**ship.damage, HULL: depth})
                versions.append(replace(setup, ships=tuple(ships)))
    return versions[:MOST_WEAR]
