"""What each side must do to win, and afterwards who won, why, and where the battle turned."""

import re
from collections.abc import Sequence

from campaign.core.ledger import HULL
from campaign.rules.battle import Event, Standing, Verdict
from campaign.rules.narration.reports import Narrator, Weight
from campaign.rules.narration.summary import MOST_NAMED, Turn, turns
from campaign.rules.narration.words import Words, joined, say, side_name
from campaign.rules.ruleset import AnyBattle, Rules, battle_rules
from campaign.rules.shared.goals import wording

# How a ship ended, as it is said of one and of several.
FATES = {
    "sunk": ("was sunk", "were sunk"),
    "destroyed": ("was destroyed", "were destroyed"),
    "captured": ("surrendered", "surrendered"),
    "silenced": ("was silenced", "were silenced"),
    "fled": ("was driven off", "were driven off"),
    "left": ("got away", "got away"),
}
A_CRISIS_COUNTS = 0.5
"""In finding the turning point, as a share of the ship."""


def aim_of(rules: Rules, battle: AnyBattle, side: int) -> str:
    """What a side must do to win, saying what it takes to beat a ship under these rules."""
    setup = battle.setup
    names = {ship.id: name for ship, name in zip(setup.ships, setup.names, strict=True)}
    forts = {ship.id for ship in setup.ships if ship.fort}
    sink = "sink or capture" if battle_rules(rules).takes_prizes(setup.options) else "sink"
    goals = (wording([g], names, "silence" if forts >= set(g.beat) else sink) for g in setup.sides[side].goals)
    return ", or ".join(goals) or battle.terms(side)


def victory(narrator: Narrator, winner: int | None) -> Words:
    return say("A draw.") if winner is None else say("Victory for ", side_name(narrator.setup, winner), ".")


def why(narrator: Narrator, battle: AnyBattle, standings: Sequence[Standing], verdict: Verdict) -> Words:
    """What became of the ships, why the battle stopped, and what that settled."""
    return joined([*_fates(narrator, standings), say(_grounds(narrator.rules, battle, verdict))], " ", " ")


def _fates(narrator: Narrator, standings: Sequence[Standing]) -> list[Words]:
    rules, setup = narrator.rules, narrator.setup
    ships: dict[tuple[str, int], list[int]] = {}
    for index, (ship, end) in enumerate(zip(setup.ships, standings, strict=True)):
        fate: str = end.where if end.fate == "afloat" else "destroyed" if ship.fort and end.fate == "sunk" else end.fate
        if fate == "left" and rules.hull(ship.card, end.damage) <= rules.critical_point(ship.card):
            fate = "fled"
        if fate in FATES:
            ships.setdefault((fate, ship.side), []).append(index)
    return [
        say(
            joined(map(narrator.name, alike))
            if len(alike) <= MOST_NAMED
            else say(f"{len(alike)} ships of ", side_name(setup, side)),
            f" {FATES[fate][len(alike) > 1]}.",
        )
        for (fate, side), alike in sorted(ships.items(), key=lambda item: list(FATES).index(item[0][0]))
    ]


def _grounds(rules: Rules, battle: AnyBattle, verdict: Verdict) -> str:
    (winner, reason), sides = verdict, battle.setup.sides
    if points := re.fullmatch(r"([\d.]+ \w+ to [\d.]+) \((.+)\)", reason):
        return f"{_stop(points[2])} The score was {points[1]}."
    stop = "" if reason.startswith("the goal was") else f"{_stop(reason)} "
    if winner is None:
        return f"{stop}Neither side did better than the other at what it came to do."
    if sides[winner].goals:
        return f"{stop}The winner's task was to {aim_of(rules, battle, winner)}."
    if sides[1 - winner].goals:
        return f"{stop}The loser's task was to {aim_of(rules, battle, 1 - winner)}."
    return stop.strip() if "no ship left" in reason else f"{stop}Only one side still had a ship there that could fight."


def _stop(reason: str) -> str:
    if gone := re.fullmatch(r"(.+) has no ship left in the battle", reason):
        return f"That left {gone[1]} with no ship in the battle."
    return "The battle ended because " + re.sub(r"\b(has|have)\b", "had", reason) + "."


def turning_point(narrator: Narrator, events: Sequence[Event], winner: int | None) -> Turn | None:
    """The turn that did most for the winner, or in a draw the hardest fought. None if no harm decided it."""
    rules, ships = narrator.rules, narrator.setup.ships

    def swing(turn: Turn) -> float:
        blows = [
            (e.ship, -e.change / rules.hull(ships[e.ship].card))
            for e in turn.events
            if e.part == HULL and e.ship is not None
        ]
        fallen = (r for r in turn.reports if r.weight <= Weight.CRISIS and r.words[-1][1] == "bad")
        blows += [(report.ship, A_CRISIS_COUNTS) for report in fallen if report.ship is not None]
        return sum(-share if ships[ship].side == winner else share for ship, share in blows)

    best = max(turns(narrator, events), key=swing, default=None)
    return best if best and swing(best) > 0 else None
