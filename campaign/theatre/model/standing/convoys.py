"""The convoys that there is news of, and how each stands. All of it is public but its escort."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from campaign.theatre.model.definition.convoy_rules import Convoy, ConvoyRules, Passage
from campaign.theatre.model.standing.influences import Knowledge


def _raised(points: int) -> int:
    return math.ceil(points * 1.5)


class Sailing(NamedTuple):
    convoy: Convoy
    passage: Passage

    @property
    def number(self) -> int:
        return self.passage.number

    @property
    def left(self) -> int:
        return self.convoy.ships - self.passage.lost

    @property
    def burnt(self) -> int:
        return _raised(self.convoy.burnt) if self.passage.raised == "burnt" else self.convoy.burnt

    @property
    def safe(self) -> int:
        return _raised(self.convoy.safe) if self.passage.raised == "safe" else self.convoy.safe


def rules_of(known: Knowledge) -> ConvoyRules:
    assert known.chart_rules.convoys, "this campaign has no convoys"
    return known.chart_rules.convoys


def heard_of(known: Knowledge) -> list[Sailing]:
    """Every one so far. Where a later one will sail is a secret from both sides."""
    return [Sailing(rules_of(known).sailings[passage.number], passage) for passage in known.passages]


def in_play(known: Knowledge) -> list[Sailing]:
    """Those that are due or at sea, and have a ship left."""
    return [one for one in heard_of(known) if one.left and known.turn <= one.convoy.last and known.phase != "over"]


def in_area(known: Knowledge, area: str) -> Sailing | None:
    """The next there."""
    here = (one for one in in_play(known) if one.convoy.area == area)
    return min(here, key=lambda one: one.convoy.first, default=None)


def at_sea_in(known: Knowledge, area: str) -> Sailing | None:
    return one if (one := in_area(known, area)) and one.convoy.is_at_sea(known.turn) else None


def may_raid(known: Knowledge, side: str) -> bool:
    return bool(known.chart_rules.scores[side].prize) and known.are_hostile(side, rules_of(known).owner)


def may_guard(known: Knowledge, side: str) -> bool:
    return known.are_allied(side, rules_of(known).owner)


def guns_of(known: Knowledge, sailing: Sailing) -> int:
    """The escorts that they count as. Only its owner knows of them."""
    rules = rules_of(known)
    owner = known.side_states.get(rules.owner)
    return rules.guns_count_as if owner and sailing.number in owner.holdings.armed_convoys else 0


def dice_against(ships: int, escorts: int, wounds: int = 0) -> int:
    """There is always a straggler."""
    return max(1, ships - escorts - wounds)


def arrival(turn: int, route: Sequence[str], steam: bool = False) -> int:
    """The turn in which a fleet that starts in this one begins its task at the end of the route."""
    return turn + max(0, len(route) - 1) // (2 if steam else 1)
