"""When a fleet action is over, and who has won it."""

from collections.abc import Sequence

from campaign.core.names import agreeing
from campaign.rules.battle import Standing
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.position import NotesT, Position
from campaign.rules.shared.goals import Tally, is_met, is_settled, wording


def score_of(battle: FleetBase[NotesT], standings: Sequence[Standing], side: int) -> float:
    return sum(battle.conceded(enemy, standings[enemy]) for enemy in battle.fleets[1 - side])


def _tally(battle: FleetBase[NotesT], standings: Sequence[Standing], side: int, over: bool) -> Tally:
    """When the battle is over, a ship that is still in it has got away."""
    ends = dict(zip(battle.ids, zip(battle.cards, standings, strict=True), strict=True))
    beaten = {ship for ship, (_, end) in ends.items() if end.fate != "afloat"}
    for goal in (goal for force in battle.setup.sides for goal in force.goals if goal.slow_to is not None):
        for ship in goal.beat:
            card, end = ends[ship]
            if card.speed_after(card.lost(end.damage)) <= (goal.slow_to or 0):
                beaten.add(ship)
    escaped = {ship for ship, (_, end) in ends.items() if end.escaped or (over and end.present)}
    return Tally(beaten, escaped, {battle.sides[n] for n, end in enumerate(standings) if end.present} == {side})


def winner(battle: FleetBase[NotesT], standings: Sequence[Standing]) -> int | None:
    """By the scenario's goals if it has any, where a side with none wins by foiling the other. Otherwise on points."""
    forces = battle.setup.sides
    tallies = [_tally(battle, standings, side, True) for side in (0, 1)]
    merits: Sequence[tuple[float, ...]]
    if battle.has_goals:
        met = [any(is_met(goal, tally) for goal in force.goals) for force, tally in zip(forces, tallies, strict=True)]
        merits = [(met[side] if forces[side].goals else not met[1 - side],) for side in (0, 1)]
    elif battle.scores_in:
        merits = [(score_of(battle, standings, n), tallies[n].holds and battle.ties_go_to_the_holder) for n in (0, 1)]
    else:
        merits = [(tally.holds,) for tally in tallies]
    return None if merits[0] == merits[1] else int(merits[1] > merits[0])


def reason_to_stop(battle: FleetBase[NotesT], position: Position[NotesT]) -> str:
    """Why the battle ends here and now, if it does."""
    for side, force in enumerate(battle.setup.sides):
        for goal in force.goals:
            if is_settled(goal, _tally(battle, battle.standings(position), side, False)):
                return f"the goal was to {wording([goal], dict(zip(battle.ids, battle.names, strict=True)))}"
    for side, force in enumerate(battle.setup.sides):
        if not any(position.ships[index].status == "fighting" for index in battle.fleets[side]):
            return f"{agreeing(force.name, 'has')} no ship left in the battle"
    return ""


def reason_for_last_turn(battle: FleetBase[NotesT], position: Position[NotesT]) -> str:
    """Why there is no turn after this one, if there is none."""
    if position.turn >= battle.last_turn:
        return "night has fallen" if position.turn < battle.turn_limit else f"{battle.last_turn} turns have been played"
    if battle.quiet_turns and position.turn - position.last_in_range >= battle.quiet_turns:
        return f"nobody has been in range for {battle.quiet_turns} turns"
    return ""
