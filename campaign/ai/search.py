"""Choosing by play-outs: try each choice many times, with the quick policy playing on for both sides."""

import math
from random import Random

from campaign.core.dice import LooseDice
from campaign.rules.battle import Battle, ChoiceT, PositionT

HORIZON = 3
"""Turns after which a play-out stops, if the rule set can then estimate who is winning."""
TRUST_IN_THE_QUICK_CHOICE = 0.12
"""How far another choice must lead to be preferred. It is divided by the root of the play-outs, as the noise is."""


def play_outs_for(battle: Battle[PositionT, ChoiceT], position: PositionT, effort: int) -> int:
    """`effort` is the count for a duel. Each play-out of a larger battle costs more, so it gets fewer."""
    ships = sum(standing.present for standing in battle.standings(position))
    to_the_end = battle.estimate(position, 0) is None
    return max(8, int(effort / max(1, ships / 2) ** 1.75 / (2 if to_the_end else 1)))


def worth(battle: Battle[PositionT, ChoiceT], position: PositionT, side: int) -> float:
    """From 0 to 1: the victory terms, and then the ships. Losing one that was to be kept safe weighs most."""
    verdict = battle.verdict(position)
    assert verdict
    result = 0.5 if verdict.winner is None else float(verdict.winner == side)
    ships = list(zip(battle.setup.ships, battle.standings(position), strict=True))
    lost = [0.0, 0.0]
    for ship, standing in ships:
        lost[ship.side] += (standing.fate != "afloat") / sum(other.side == ship.side for other, _ in ships)
    care = 0.6 if any(ship.side == side and ship.errand != "fight" for ship, _ in ships) else 0.1
    return (1 - care) * result + care * (1 - 0.75 * lost[side] - 0.25 * (1 - lost[1 - side]))


def _play_out(
    battle: Battle[PositionT, ChoiceT], position: PositionT, choice: ChoiceT, side: int, dice: LooseDice, rng: Random
) -> float:
    horizon: float = battle.turn(position) + HORIZON
    position = battle.play(position, choice, dice)
    while decision := battle.decision(position):
        if decision.turn >= horizon and decision.weighty:
            if (estimate := battle.estimate(position, side)) is not None:
                return estimate
            horizon = math.inf
        position = battle.play(position, battle.quick_choice(position, rng), dice)
    return worth(battle, position, side)


def search(battle: Battle[PositionT, ChoiceT], position: PositionT, rng: Random, effort: int) -> ChoiceT:
    """Successive halving: each round shares its play-outs among the choices still in, and drops the worse half."""
    decision = battle.decision(position)
    assert decision
    if not decision.weighty:
        return battle.considered_choice(position, rng, effort)
    quick, budget = battle.quick_choice(position, rng), play_outs_for(battle, position, effort)
    choices = list(dict.fromkeys([quick, *battle.promising(position)]))[: max(2, budget // 8)]
    rounds = math.ceil(math.log2(len(choices)))
    totals, tries = dict.fromkeys(choices, 0.0), 0
    for _ in range(rounds):
        for _ in range(max(1, budget // rounds // len(choices))):
            # Every choice meets the same dice, so that the choice is all that differs.
            dice, tries = LooseDice(rng), tries + 1
            for choice in choices:
                totals[choice] += _play_out(battle, position, choice, decision.side, dice, rng)
        lead = TRUST_IN_THE_QUICK_CHOICE * math.sqrt(tries)
        scores = {choice: totals[choice] + (lead if choice == quick else 0) for choice in choices}
        choices = sorted(choices, key=scores.__getitem__, reverse=True)[: (len(choices) + 1) // 2]
    return choices[0]
