"""Throwing for the initiative."""

from collections.abc import Sequence

from campaign.core.dice import Dice, Roll
from campaign.rules.battle import Event
from campaign.rules.setup import Force


def throw_for_initiative(
    forces: Sequence[Force], flagships: Sequence[str], turn: int, dice: Dice, log: list[Event] | None
) -> int:
    """The side that wins it. A tie is thrown again."""
    if turn == 1 and (given := [side for side in (0, 1) if forces[side].first_initiative]):
        if log is not None:
            log.append(Event(turn, "initiative", f"{forces[given[0]].name} has the first initiative"))
        return given[0]
    (first, second), wave, lead = flagships, 0, 0
    while not lead:
        faces = dice.roll(1, "for initiative", turn, first, "", wave) + dice.roll(
            1, "for initiative", turn, second, "", wave
        )
        wave += 1
        lead = faces[0] + forces[0].initiative - faces[1] - forces[1].initiative
        if log is not None:
            rolls = tuple(
                Roll(force.name, (face,), modifier=force.initiative or None)
                for force, face in zip(forces, faces, strict=True)
            )
            log.append(Event(turn, "initiative", f"{forces[lead < 0].name} wins" if lead else "a tie", rolls=rolls))
    return int(lead < 0)
