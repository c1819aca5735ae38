"""Running through the stages of a turn, until someone must decide or the battle is over."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaign.core.names import counted
from campaign.rules.shared.fleet import ending, firing
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.position import NotesT
from campaign.rules.shared.fleet.working_position import WorkingPosition

MOVE, FIRE, TORPEDO = "move", "fire", "torpedo"


class Ask(NamedTuple):
    """A stage in which one side gives orders. It is passed over if there are none to give."""

    phase: str
    second: bool = False
    """The side that moves second in this turn."""


Stage = Ask | Callable[[WorkingPosition[NotesT]], object]
"""Any other stage runs by itself, and returns true if it has left someone to decide."""


def advance(battle: FleetBase[NotesT], stages: Sequence[Stage[NotesT]], working: WorkingPosition[NotesT]) -> None:
    while not (reason := ending.reason_to_stop(battle, working.now)):
        if working.now.stage + 1 < len(stages):
            working.change(stage=working.now.stage + 1)
        elif reason := ending.reason_for_last_turn(battle, working.now):
            break
        else:
            working.change(turn=working.now.turn + 1, stage=0)
        stage = stages[working.now.stage]
        if _ask(battle, working, stage) if isinstance(stage, Ask) else stage(working):
            return
    _end(battle, working, reason)


def _ask(battle: FleetBase[NotesT], working: WorkingPosition[NotesT], stage: Ask) -> bool:
    side = working.now.first ^ stage.second
    working.change(phase=stage.phase, side=side)
    if stage.phase == MOVE:
        working.close_up(
            lambda index: working.now.ships[index].status == "fighting" and battle.speed(working.now, index)
        )
        lines = (
            line
            for line in working.now.divisions
            if working.now.turn > 1 or battle.setup.ships[line[0]].start.under_way
        )
        working.change(waiting=tuple(index for line in lines for index in line if battle.sides[index] == side))
        return bool(working.now.waiting)
    if in_range := firing.has_a_shot(battle, working.now):
        working.change(last_in_range=working.now.turn)
    return in_range


def _end(battle: FleetBase[NotesT], working: WorkingPosition[NotesT], reason: str) -> None:
    standings = battle.standings(working.now)
    if battle.is_on_points:
        most, least = sorted((ending.score_of(battle, standings, side) for side in (0, 1)), reverse=True)
        reason = f"{counted(most, battle.scores_in)} to {least:g} ({reason})"
    working.change(phase="over", winner=battle.winner(standings), reason=reason)
    result = "A draw" if working.now.winner is None else f"{battle.setup.sides[working.now.winner].name} wins"
    working.tell("end", f"{result}: {reason}")
