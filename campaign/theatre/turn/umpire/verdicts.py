"""Correcting who won a battle. No fleet moves again for it, and no station changes hands."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.theatre.battles.engagements import outcome
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import CaptainEvent, Event, FrontMoved, MissionEvent, VerdictCorrected
from campaign.theatre.model.records import UMPIRE, DatedEvent, Engagement
from campaign.theatre.model.standing import score
from campaign.theatre.model.standing.funds import pay_for_a_mission
from campaign.theatre.model.turn_state import Closed
from campaign.theatre.model.view import view_for
from campaign.theatre.roster import captains
from campaign.theatre.turn.intelligence import report_of, send_word
from campaign.theatre.turn.missions import land_war
from campaign.theatre.turn.signals import tell_side

RULED = "by the umpire's ruling"


def overrule(draft: Draft, battle: Engagement, winner: str | None, why: str, that_day: Sequence[Event]) -> Engagement:
    """`that_day` is all the news of the day on which it was fought."""
    if winner not in (None, *(force.id for force in battle.setup.sides)):
        raise Illegal(f"That side did not lead a camp in {battle.title}.")
    if winner == battle.winner:
        raise Illegal("That is the verdict already.", "Choose another.")
    is_over = draft.world.is_charted and draft.world.turn_state.phase == "over"
    stood = score.standing(view_for(draft.world, UMPIRE)) if is_over else None
    ruled = replace(battle, winner=winner, overruled=(*battle.overruled, battle.result))
    draft.remove(ruled := replace(ruled, result=f"{outcome(ruled)} {RULED}"))
    told = VerdictCorrected(battle.title, winner, battle.winner, why)
    draft.written.append(DatedEvent(draft.world.state.date, told, engagement=battle.id))
    if battle.mission is not None and draft.world.chart_rules.missions[battle.mission].side in (winner, battle.winner):
        _rejudge(draft, ruled, battle.mission, that_day)
    if stood and (stands := score.standing(view_for(draft.world, UMPIRE))) != stood:
        draft.tell(stands)
    return ruled


def _rejudge(draft: Draft, battle: Engagement, number: int, that_day: Sequence[Event]) -> None:
    """A mission that failed is now done, or the other way about."""
    rules, first_new = draft.world.chart_rules, len(draft.written)
    card, forfeit = rules.missions[number], rules.offers.forfeit if rules.offers else 0
    is_done, state = battle.winner == card.side, draft.world.side_states[card.side]
    sign, was = 1 if is_done else -1, Closed(number, battle.turn, not is_done)
    closed = tuple(one._replace(done=is_done) if one == was else one for one in state.mission_book.closed)
    book = replace(state.mission_book, closed=closed)
    draft.put(replace(state, points=state.points + sign * (card.reward + forfeit), mission_book=book))
    pay_for_a_mission(draft, card.side, sign * card.reward)
    tell_side(
        draft, card.side, MissionEvent("done", number) if is_done else MissionEvent("failed", number, forfeit=forfeit)
    )
    _credit_the_captains(draft, battle, number, that_day)
    if is_done:
        report = replace(report_of(draft, card.area), date=battle.date)
        send_word(draft, card.side, MissionEvent("heard done", number), report, card.reward)
        land_war.push(draft, card.side, card.push)
    else:
        _unsay(draft, number)
        gained = sum(isinstance(event, FrontMoved) and event.gainer == card.side for event in that_day)
        _pull_back(draft, card.side, min(card.push, gained))
    # It all belongs to the day of the battle, which is also how a later ruling finds it.
    draft.written[first_new:] = [
        replace(item, date=battle.date) if isinstance(item, DatedEvent) else item for item in draft.written[first_new:]
    ]


def _credit_the_captains(draft: Draft, battle: Engagement, number: int, that_day: Sequence[Event]) -> None:
    """A trait that has been offered or picked is kept."""
    world = draft.world
    card = world.chart_rules.missions[number]
    deeds = (e for e in that_day if isinstance(e, CaptainEvent) and e.kind in ("mission", "mission overruled"))
    is_done, credited = battle.winner == card.side, {deed.captain for deed in deeds if deed.detail == card.title}
    for captain in [captain for captain in world.captains.values() if captain.id in credited]:
        draft.put(replace(captain, missions=max(0, captain.missions + (1 if is_done else -1))))
    if is_done and not credited:
        fought = (world.ships.get(ship.id) for ship in battle.setup.ships)
        ours = [ship.id for ship in fought if ship and (ship.side, ship.fate) == (card.side, "afloat")]
        captains.credit(draft, ours, "mission", card.title)


def _unsay(draft: Draft, number: int) -> None:
    """Word of the success is stopped, and those who have had it take its points off again."""
    world, word = draft.world, MissionEvent("heard done", number)
    card, post = world.chart_rules.missions[number], world.turn_state.post
    unaware = {dispatch.side for dispatch in post if dispatch.event == word}
    draft.amend(post=tuple(dispatch for dispatch in post if dispatch.event != word))
    for state in [state for state in world.side_states.values() if state.id not in (card.side, *unaware)]:
        draft.put(state.hearing_of(card.side, -min(card.reward, state.points_heard_of.get(card.side, 0))))


def _pull_back(draft: Draft, side: str, steps: int) -> None:
    """Unlike a push by the enemy, it scores him nothing."""
    if not ((war := draft.world.chart_rules.land_war) and steps):
        return
    draft.amend(front=(front := war.pushed(draft.world.front, side, -steps)))
    lost = steps * war.points
    for state in list(draft.world.side_states.values()):
        draft.put(replace(state, points=state.points - lost) if state.id == side else state.hearing_of(side, -lost))
    draft.tell(
        f"On land, the front goes back to {war.post(front).name} ({-lost:+d} for {draft.world.sides[side].name})"
    )
