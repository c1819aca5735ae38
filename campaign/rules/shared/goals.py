"""Judging a scenario's victory terms, which are the same for every rule set."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from campaign.core.names import listed
from campaign.rules.setup import Goal


class Tally(NamedTuple):
    """The ids of the ships that have been beaten and that have got away, and whether a side holds the board."""

    beaten: Collection[str]
    escaped: Collection[str]
    holds: bool


def has_beaten(goal: Goal, beaten: Collection[str]) -> bool:
    return (any if goal.any_one and goal.beat else all)(ship in beaten for ship in goal.beat)


def is_met(goal: Goal, tally: Tally) -> bool:
    return (
        has_beaten(goal, tally.beaten)
        and all(ship in tally.escaped for ship in goal.escape)
        and not any(ship in tally.beaten for ship in goal.survive)
        and (tally.holds or not goal.hold)
    )


def is_settled(goal: Goal, tally: Tally) -> bool:
    """Met, in a way that nothing later can take back."""
    return not goal.hold and all(ship in tally.escaped for ship in goal.survive) and is_met(goal, tally)


def wording(goals: Collection[Goal], names: Mapping[str, str], beat: str = "beat") -> str:
    """Such as "beat Monitor or Minnesota and get Virginia away"."""

    def one(goal: Goal) -> str:
        parts = {
            f"{beat} {{}}" if goal.slow_to is None else f"slow {{}} to {goal.slow_to}": listed(
                (names[ship] for ship in goal.beat), "or" if goal.any_one else "and"
            ),
            "get {} away": listed(names[ship] for ship in goal.escape),
            "keep {} unbeaten": listed(names[ship] for ship in goal.survive),
            "hold the {}": "board" if goal.hold else "",
        }
        return " and ".join(phrase.format(ships) for phrase, ships in parts.items() if ships)

    return ", or ".join(map(one, goals))
