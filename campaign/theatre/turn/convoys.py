"""A convoy's passage: the news of it, its escort, and its coming home."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.theatre.model.definition.convoy_rules import Passage
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ConvoyEvent
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.convoys import Sailing
from campaign.theatre.model.standing.influences import Knowledge
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.turn.intelligence import score_openly


def announce(draft: Draft) -> None:
    if not (rules := draft.world.chart_rules.convoys):
        return
    turn = draft.world.turn
    for number, convoy in enumerate(rules.sailings):
        if turn == max(1, convoy.first - rules.notice):
            draft.amend(passages=(*draft.world.passages, _passage(draft.world, number)))
            if turn < convoy.first:
                draft.tell(ConvoyEvent("convoy due", convoy.title, convoy.area, convoy.ships, convoy.first))
        if turn == convoy.first:
            draft.tell(ConvoyEvent("convoy sails", convoy.title, convoy.area, convoy.ships, convoy.last))


def _passage(world: World, number: int) -> Passage:
    """Each score is the one that the other side has heard, so that a raised stake tells no secret."""
    rules = convoys.rules_of(world)

    def lead_over(raider: str) -> int:
        ours = score_of(view_for(world, raider), rules.owner).total
        return ours - score_of(view_for(world, rules.owner), raider).total

    lead = min((lead_over(side) for side in world.sides if convoys.may_raid(world, side)), default=0)
    if not rules.far_behind or abs(lead) < rules.far_behind:
        return Passage(number)
    return Passage(number, "burnt" if lead > 0 else "safe")


def escort_of(world: World, sailing: Sailing) -> list[Ship]:
    """A fleet that has met an enemy this turn has been drawn off."""
    met = {key for one in world.turn_state.contacts for key in one.fleets}
    here = (f for f in world.sailing_fleets() if f.area == sailing.convoy.area and not (f.harbour or f.id in met))
    ships = (ship for fleet in here if convoys.may_guard(world, fleet.side) for ship in world.squadron(fleet.id))
    return [ship for ship in ships if ship.role == "warship" and not (ship.prize_crew or world.is_critical(ship))]


def wounds_of(known: Knowledge, ships: Sequence[Ship]) -> int:
    """Those of the least hurt, since she leads the attack."""
    return min((len(open_wounds(known, ship)) for ship in ships if ship.role == "warship"), default=0)


def lose_ships(draft: Draft, sailing: Sailing, count: int) -> None:
    now = sailing.passage._replace(lost=sailing.passage.lost + count)
    draft.amend(passages=tuple(now if one.number == now.number else one for one in draft.world.passages))


def bring_home(draft: Draft) -> None:
    for one in [one for one in convoys.heard_of(draft.world) if one.convoy.last == draft.world.turn]:
        convoy, owner, points = one.convoy, convoys.rules_of(draft.world).owner, one.left * one.safe
        score_openly(draft, owner, points)
        home = ConvoyEvent("convoy home", convoy.title, convoy.area, one.left, lost=one.passage.lost)
        draft.tell(replace(home, side=owner, points=points))
