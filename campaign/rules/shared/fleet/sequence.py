"""Running through the stages of a turn, until someone must decide or the battle is over."""

from collections.abc import Callable
from typing import Any, NamedTuple

from campaign.core.names import counted
from campaign.rules.shared.fleet import ending, firing
from campaign.rules.shared.fleet.working_position import Sea

MOVE, FIRE, TORPEDO = "move", "fire", "torpedo"


class Ask(NamedTuple):
    """A stage in which one side gives orders. It is passed over if there are none to give."""

    phase: str
    second: bool = False
    """The side that moves second in this turn."""


Stage = Ask | Callable[[Sea[Any]], object]
"""Any other stage runs by itself, and returns true if it has left someone to decide."""


def go_on(sea: Sea[Any]) -> None:
    battle = sea.battle
    while not (reason := ending.reason_to_stop(battle, sea.now)):
        if sea.now.stage + 1 < len(battle.stages):
            sea.change(stage=sea.now.stage + 1)
        elif reason := ending.reason_to_part(battle, sea.now):
            break
        else:
            sea.change(turn=sea.now.turn + 1, stage=0)
        stage = battle.stages[sea.now.stage]
        if _ask(sea, stage) if isinstance(stage, Ask) else stage(sea):
            return
    _end(sea, reason)


def _ask(sea: Sea[Any], stage: Ask) -> bool:
    battle, side = sea.battle, sea.now.first ^ stage.second
    sea.change(phase=stage.phase, side=side)
    if stage.phase == MOVE:
        sea.close_up(lambda index: sea.now.ships[index].status == "fighting" and battle.speed(sea.now, index))
        lines = (line for line in sea.now.divisions if sea.now.turn > 1 or battle.setup.ships[line[0]].start.under_way)
        sea.change(waiting=tuple(index for line in lines for index in line if battle.sides[index] == side))
        return bool(sea.now.waiting)
    if in_range := firing.has_a_shot(battle, sea.now):
        sea.change(last_in_range=sea.now.turn)
    return in_range


def _end(sea: Sea[Any], reason: str) -> None:
    battle, standings = sea.battle, sea.battle.standings(sea.now)
    if battle.is_on_points:
        most, least = sorted((ending.score_of(battle, standings, side) for side in (0, 1)), reverse=True)
        reason = f"{counted(most, battle.scores_in)} to {least:g} ({reason})"
    sea.change(phase="over", winner=battle.winner(standings), reason=reason)
    result = "A draw" if sea.now.winner is None else f"{battle.setup.sides[sea.now.winner].name} wins"
    sea.tell("end", f"{result}: {reason}")
