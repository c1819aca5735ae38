"""The other players, and what is known of their ships, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.core.names import listed
from campaign.theatre.model.records import PERSON, Player, Relation
from campaign.theatre.model.view import Stranger, View

MARKS: dict[Relation, str] = {"hostile": "?", "allied": "f", "neutral": "n"}
"""On the chart, for an enemy, a friend and a neutral."""


class Heard(NamedTuple):
    """Ships that stand alike to the viewer, and were last heard of in one area. The freshest is first."""

    area: str
    relation: Relation
    ships: list[Stranger]
    turns_ago: int

    @property
    def mark(self) -> str:
        return f"{MARKS[self.relation]}{self.turns_ago}"

    def words(self, view: View) -> str:
        first, *more = self.ships
        name = (
            f"{view.names[first.id]}?"
            if self.relation == "hostile"
            else f"{MARKS[self.relation]} {view.names[first.id]}"
        )
        return name + (f" +{len(more)}" if more else "")


def heard_of(view: View) -> list[Heard]:
    """Enemies first."""
    state, groups = view.side_states.get(view.side), dict[tuple[str, Relation], Heard]()
    latest = {ship: report for report in state.reports for ship in report.ships} if state else {}
    for key, report in sorted(latest.items(), key=lambda heard: -heard[1].turn):
        if (ship := view.strangers.get(key)) and ship.fate == "afloat":
            group = report.area, view.relation(view.side, ship.side)
            groups.setdefault(group, Heard(*group, [], report.age_in(view.turn))).ships.append(ship)
    return sorted(groups.values(), key=lambda heard: heard.relation != "hostile")


def standing_of(view: View, side: str) -> str:
    """What another player of that side is to the viewer."""
    if side == view.side:
        return "partner"
    return {"allied": "ally", "neutral": "neutral", "hostile": "enemy"}[view.relation(view.side, side)]


def whose(view: View, ship: Stranger) -> str:
    """Her side's name, or that she is a partner's. Blank where she can only be the enemy's."""
    if not view.is_charted or (view.is_a_duel and view.are_hostile(view.side, ship.side)):
        return ""
    return "partner's" if ship.side == view.side else view.side_name(ship.side)


def mark_of(view: View, ship: Stranger) -> str:
    """To go before her name, as on the chart."""
    return MARKS[view.relation(view.side, ship.side)] if whose(view, ship) and ship.fate == "afloat" else ""


def played_by(player: Player) -> str:
    return "a person" if player.played_by == PERSON else f"computer, {player.played_by}"


def relations_of(view: View, side: str) -> Iterator[str]:
    """Such as "At war with Britain."."""
    headings: dict[Relation, str] = {"hostile": "At war with", "allied": "Allied to", "neutral": "Neutral towards"}
    for relation, heading in headings.items():
        if names := [s.name for s in view.sides.values() if s.id != side and view.relation(side, s.id) == relation]:
            yield f"{heading} {listed(names)}."
