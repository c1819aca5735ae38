"""Missions and the war on land, in words."""

from typing import Literal, NamedTuple

from campaign.core.names import counted, listed
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS, SET_PIECES


class Listed(NamedTuple):
    mission: Mission
    card: MissionCard
    state: Literal["on offer", "in hand", "done", "failed"]
    """Once it is over, its mission is due in the turn that it ended."""

    @property
    def is_over(self) -> bool:
        return self.state in ("done", "failed")


def missions_of(view: View) -> list[Listed]:
    """Those on offer, those in hand, and then those that are over, the latest first."""
    cards, sides = view.chart_rules.missions, view.side_states.values()
    return [
        *(Listed(m, cards[m.card], "on offer") for side in sides for m in side.mission_book.offer),
        *(Listed(m, cards[m.card], "in hand") for side in sides for m in side.missions),
        *(
            Listed(Mission(closed.card, closed.turn), cards[closed.card], "done" if closed.done else "failed")
            for side in sides
            for closed in reversed(side.mission_book.closed)
        ),
    ]


def area_of(view: View, one: Listed) -> str:
    """Where its next step is, as far as is known."""
    quarry = view.known(one.card.ship)
    if quarry and quarry.id in view.strangers:
        return view.strangers[quarry.id].area
    return one.card.to if one.mission.carrier else one.card.area


def reward(view: View, card: MissionCard) -> str:
    funds, war = view.chart_rules.funds, view.chart_rules.land_war
    parts = [counted(card.reward, "point")]
    parts += [f"{funds.mission * card.reward} in funds"] if funds and funds.mission else []
    parts += [f"{counted(card.push, 'step')} on land ({card.push * war.points:+d})"] if war and card.push else []
    return listed(parts)


def progress(view: View, one: Listed) -> str:
    if one.state != "in hand":
        return one.state
    return MISSION_KINDS[one.card.kind].progress(view, one.mission, one.card)


def opponents(view: View, card: MissionCard) -> list[str]:
    """Such as "Wespe (hull 4, speed 2, turret 1/2)"."""
    rules, found = view.rules, []
    for extra in SET_PIECES[card.kind].opponents(card) if card.cast else ():
        hers = rules.recall_card(extra.cells)
        facts = [f"hull {rules.hull(hers)}", *(rules.batteries(hers, {}) or ["unarmed"])]
        found.append(f"{extra.name} ({', '.join(facts)})")
    return found


def front_in_brief(view: View) -> str:
    if not (war := view.chart_rules.land_war):
        return ""
    leader = view.side_name(war.sides[view.front < 0])
    standing = f"{leader} +{abs(view.front)}" if view.front else "level"
    return f"Front: {war.post(view.front).name}, {standing}"
