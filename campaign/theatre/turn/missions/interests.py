"""A side's interests: areas that pay a ship for calling, and more or less if foreign warships are there."""

from dataclasses import replace

from campaign.theatre.model.definition.mission_rules import Interests
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Visit
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.influences import Knowledge
from campaign.theatre.turn.intelligence import report_of, send_word, sight
from campaign.theatre.turn.signals import is_hiding


def pays_from(known: Knowledge, side: str, area: str) -> int:
    """The first turn in which it will pay again."""
    last = known.side_states[side].mission_book.visits.get(area)
    return last + known.chart_rules.interests[side].again_after + 1 if last else 1


def pay_visits(draft: Draft) -> None:
    """A fleet that has met the enemy this turn, or hides, has had no time for them."""
    world = draft.world
    busy = {fleet for contact in world.turn_state.contacts for fleet in contact.fleets}
    for side, interests in world.chart_rules.interests.items():
        for fleet in [fleet for fleet in world.sailing_fleets() if fleet.side == side and fleet.id not in busy]:
            is_due = fleet.area in interests.areas and pays_from(world, side, fleet.area) <= world.turn
            if is_due and not is_hiding(world, fleet):
                _visit(draft, fleet, interests)


def _visit(draft: Draft, fleet: Fleet, interests: Interests) -> None:
    world, commander = draft.world, draft.world.commander_of(fleet)
    if not (ships := [s for s in world.squadron(fleet.id) if not (s.prize_crew or world.is_critical(s))]):
        return
    near = (other for other in world.sailing_fleets() if other.area == fleet.area and not is_hiding(world, other))
    foreign = (other for other in near if not world.are_allied(fleet.side, other.side))
    company = [ship for other in foreign for ship in world.squadron(other.id) if ship.role == "warship"]
    sight(draft, fleet.area, company, closely=False, by=[commander])
    interest, report = interests.areas[fleet.area], report_of(draft, fleet.area, ships)
    points = interest.in_company if company else interest.alone
    draft.tell(Visit(interests.title, report.ships, fleet.area, tuple(s.id for s in company), points), commander)
    if points:
        state = world.side_states[fleet.side]
        book = replace(state.mission_book, visits={**state.mission_book.visits, fleet.area: world.turn})
        draft.put(replace(state, points=state.points + points, mission_book=book))
        send_word(draft, fleet.side, None, report, points)
