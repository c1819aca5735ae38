"""What each side must do to win, and afterwards who won, why, and where the battle turned."""

import re
from collections.abc import Sequence
from itertools import accumulate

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
    "escaped": ("got away", "got away"),
    "left": ("left the battle", "left the battle"),
}
A_CRISIS_COUNTS = 0.5
WELL_BEHIND = 0.3
"""In finding the turning point, harm is measured in shares of a ship."""


def aim_of(rules: Rules, battle: AnyBattle, side: int) -> str:
    """What a side must do to win, saying what it takes to beat a ship under these rules."""
    setup = battle.setup
    names = {ship.id: name for ship, name in zip(setup.ships, setup.names, strict=True)}
    forts = {ship.id for ship in setup.ships if ship.fort}
    sink = "sink or capture" if battle_rules(rules).takes_prizes(setup.options) else "sink"
    goals = (wording([g], names, "silence" if forts >= set(g.beat) else sink) for g in setup.sides[side].goals)
    return ", or ".join(goals).replace(" unbeaten", " safe") or battle.terms(side)


def unusual_options(rules: Rules, battle: AnyBattle) -> dict[str, str]:
    """Those that a player of these rules would not take for granted: each one's name, and what it does."""
    usual = {*rules.usual_options, *rules.campaign_options, *rules.open_options}
    return {
        option.replace("-", " ").capitalize(): about
        for option, about in rules.options.items()
        if option in battle.setup.options and option not in usual
    }


def victory(narrator: Narrator, winner: int | None) -> Words:
    return say("A draw.") if winner is None else say("Victory for ", side_name(narrator.setup, winner), ".")


def why(narrator: Narrator, battle: AnyBattle, position: object, events: Sequence[Event]) -> Words:
    """For a battle that is over: what became of the ships, why it stopped, and what that settled."""
    verdict = battle.verdict(position)
    assert verdict
    fates = _fates(narrator, battle.standings(position), events, verdict.winner)
    return joined([*fates, say(_grounds(narrator.rules, battle, verdict))], " ", " ")


def _fates(narrator: Narrator, ends: Sequence[Standing], events: Sequence[Event], winner: int | None) -> list[Words]:
    rules, setup = narrator.rules, narrator.setup
    destroyed = {event.ship for event in events if event.text == "destroyed"}
    ships: dict[tuple[str, int], list[int]] = {}
    for index, (ship, end) in enumerate(zip(setup.ships, ends, strict=True)):
        fate: str = "destroyed" if index in destroyed else end.where if end.fate == "afloat" else end.fate
        beaten = ship.side != winner and rules.hull(ship.card, end.damage) <= rules.critical_point(ship.card)
        if end.left and end.fate == "afloat" and (beaten or end.escaped):
            fate = "fled" if beaten else "escaped"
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
    if points := re.fullmatch(r"(([\d.]+) \w+ to ([\d.]+)) \((.+)\)", reason):
        tied = winner is not None and points[2] == points[3]
        return f"{_stop(points[4])} The score was {points[1]}{', and a tie goes to the side that is left' * tied}."
    stop = "" if reason.startswith("the goal was") else f"{_stop(reason)} "
    aims = [aim_of(rules, battle, side) for side in (0, 1)]
    if winner is None:
        alike = aims[0] == aims[1]
        return stop + (f"To win, a side had to {aims[0]}." if alike else "Neither side alone did what it came to do.")
    if sides[winner].goals:
        return f"{stop}The winner's task was to {aims[winner]}."
    if sides[1 - winner].goals:
        return f"{stop}The loser had to {aims[1 - winner]}, and failed."
    return stop.strip() if "no ship left" in reason else f"{stop}Only the winner still had a ship there fit to fight."


def _stop(reason: str) -> str:
    if gone := re.fullmatch(r"(.+) (?:has|have) no ship left in the battle", reason):
        return f"That left {gone[1]} with no ship in the battle."
    return "The battle ended because " + re.sub(r"\b(has|have)\b", "had", reason) + "."


def turning_point(narrator: Narrator, events: Sequence[Event], winner: int | None) -> Turn | None:
    """The turn in which the winner came from behind for good, or else the one that did most for the winner.

    In a draw it is the hardest fought, and if no harm decided the battle there is none.
    """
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

    told = turns(narrator, events)
    swings = [swing(turn) for turn in told]
    leads = list(accumulate(swings))
    if winner is not None and leads and min(leads) <= -WELL_BEHIND and leads[-1] > 0:
        return told[1 + max(number for number, lead in enumerate(leads) if lead < -1e-9)]
    return told[swings.index(max(swings))] if max(swings, default=0) > 0 else None
